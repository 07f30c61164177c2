import gzip
import io
import struct
import tracemalloc
import zipfile

import numpy as np
import pyarrow as pa
import pytest
import xlsxwriter

from scoring.files import limits, read_table
from scoring.files.workbook import _needed_memory
from tests.scoring.files.samples import archive, parquet, problems, workbook

TABLE = b"a,b,c\n1,2,3\n4,5,6\n"
TOO_LARGE = {"unpacks_too_large": {"limit": 32}}


@pytest.mark.parametrize(
    ("limit", "size", "code"),
    [
        ("MAX_BYTES", len(TABLE), "too_large"),
        ("MAX_ROWS", 2, "too_many_rows"),
        ("MAX_COLUMNS", 3, "too_many_columns"),
        ("MAX_CELLS", 6, "too_many_cells"),
    ],
)
def test_a_table_at_a_limit_is_read_and_one_past_it_is_refused(monkeypatch, limit, size, code):
    monkeypatch.setattr(limits, limit, size)
    assert read_table(io.BytesIO(TABLE)).cells.shape == (2, 3)
    monkeypatch.setattr(limits, limit, size - 1)
    assert list(problems(read_table, io.BytesIO(TABLE))) == [code]


def test_the_longest_line_is_read_and_a_longer_one_is_refused():
    cell = b"x" * (limits.MAX_LINE_BYTES - 2)
    assert read_table(b"a,b\n0,y\n1,%s\n2,%s\n" % (cell, cell)).cells["b"][2].as_py() == cell.decode()
    assert problems(read_table, b"a,b\n1,%sx\n" % cell) == {"line_too_long": {"limit": 1}}


def refusal_and_peak(content):
    tracemalloc.start()
    try:
        return problems(read_table, content), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_gigabytes_in_a_gz_are_refused_without_being_held():
    found, peak = refusal_and_peak(gzip.compress(b"0" * 10**7) * 500)
    assert found == TOO_LARGE
    assert peak < 10 * limits.MEGABYTE


def test_a_zip_is_bounded_whether_or_not_it_tells_its_size():
    honest = archive({"t.csv": b"0" * 40 * limits.MEGABYTE})
    lying = honest.replace(struct.pack("<I", 40 * limits.MEGABYTE), struct.pack("<I", 100))
    for content, expected in ((honest, TOO_LARGE), (lying, {"damaged": {"format": "zip/xlsx"}})):
        found, peak = refusal_and_peak(content)
        assert found == expected
        assert peak < 10 * limits.MEGABYTE


def test_packing_that_cannot_be_bounded_is_refused():
    assert list(problems(read_table, archive({"t.csv": TABLE}, zipfile.ZIP_BZIP2))) == ["other_format"]
    assert list(problems(read_table, gzip.compress(gzip.compress(gzip.compress(TABLE))))) == [
        "nested_archives"
    ]


def test_a_workbook_that_repeats_one_long_text_is_refused():
    assert problems(read_table, workbook(Data=[["x" * 32_000] * 100] * 200)) == TOO_LARGE


def test_a_workbook_with_cells_in_opposite_corners_is_refused():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("ZZ100000", 1)
    assert problems(read_table, file.getvalue()) == TOO_LARGE


def test_parquet_that_repeats_one_long_text_is_refused():
    repeated = pa.DictionaryArray.from_arrays(np.zeros(100_000, np.int32), ["x" * 100_000])
    assert problems(read_table, parquet(pa.table({"a": repeated}), store_schema=False)) == TOO_LARGE


def test_parquet_with_too_many_rows_is_refused():
    content = parquet(pa.table({"a": pa.nulls(limits.MAX_ROWS + 1)}))
    assert problems(read_table, content) == {"too_many_rows": {"limit": limits.MAX_ROWS}}


def test_a_picture_earns_a_workbook_no_memory():
    content = workbook(Data=[["a", "b"], [1, 2]])
    file = io.BytesIO(content)
    with zipfile.ZipFile(file, "a") as packed:
        packed.writestr("xl/media/image1.png", np.random.default_rng(0).bytes(4 * limits.MEGABYTE))
    assert _needed_memory(file.getvalue()) == _needed_memory(content) < limits.MEGABYTE


def test_honest_parquet_of_many_columns_or_long_texts_is_read():
    wide = pa.table({f"c{column}": np.arange(200) % 2 for column in range(5_000)})
    wordy = pa.table({"id": range(10_000), "text": [f"{row} " + "some words " * 90 for row in range(10_000)]})
    for table in (wide, wordy):
        assert read_table(parquet(table)).cells.shape == table.shape
