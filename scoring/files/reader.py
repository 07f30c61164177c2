"""The one way in for every table: submissions, solutions, organisers' data and rosters."""

import os
from collections.abc import Collection
from itertools import pairwise
from typing import IO, TYPE_CHECKING, Any, TypeAlias, Union

import pyarrow as pa

from scoring.files import limits
from scoring.files.delimited import read_delimited, to_utf8
from scoring.files.isolated import decode
from scoring.files.layout import is_heading, numeric_columns
from scoring.files.number_styles import dressed_number_notes, with_plain_numbers
from scoring.files.numbers import is_number
from scoring.files.table import Table
from scoring.files.typed import from_columns, from_frame
from scoring.files.unpack import PARQUET, ZIP, read_bytes, unpack
from scoring.files.wording import listing, name_key
from scoring.files.workbook import read_workbook
from scoring.messages import Message, Refusal, gettext_noop

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = Union[str, os.PathLike[str], bytes, IO[Any], pa.Table, "pd.DataFrame", "pd.Series"]

SURELY_NAMES = {"id", "usage"}
TOTALS = {"total", "totals", "totales", "grandtotal", "totalgeneral", "sum", "suma"}

EMPTY = gettext_noop("The file is empty. Check that it was saved completely, and send it again.")
NO_ROWS = gettext_noop(
    "The table is empty: it has one line (%(header)s) and no rows below it. "
    "Save it with the column names on the first line and one row on each line below."
)
NO_HEADER = gettext_noop(
    "The first line holds values (%(header)s) instead of column names. "
    "Add a line above it that gives each column a name."
)
RENAMED = gettext_noop("Columns with no name or a repeated name were given these names: %(columns)s.")
UNITS_ROW = gettext_noop(
    "Line %(line)s has words where the rows below have numbers. "
    "If it holds units or a second header, delete it: it was read as data."
)
TOTALS_ROW = gettext_noop(
    "Line %(line)s looks like a row of totals. If it is one, delete it: it was read as data."
)


def read_table(source: Source) -> Table:
    """Read a table that has a header. The format is told from the content, never from the name."""
    table = with_plain_numbers(read_cells(source))
    first_rows = [[cell or "" for cell in row.values()] for row in table.cells[:20].to_pylist()]
    numeric = numeric_columns(first_rows[1:] or first_rows)
    if table.problems:
        raise Refusal(*table.problems)
    if _is_data(table.header, numeric):
        raise no_header(table)
    return table.with_notes(*_doubts(table, is_heading(first_rows[0], numeric)))


def read_cells(source: Source, expected: Collection[str] = ()) -> Table:
    """The cells as written, with the first row as the header. `expected` names help to find that row."""
    table = _read_any_format(source, expected)
    if _has_whole_rows_in_cells(table):
        lines = [*table.header, *table.cells.column(0).to_pylist()]
        table = read_delimited("\n".join(lines).replace("\0", "").encode(), expected)
    if not table.header:
        raise Refusal(Message("empty", EMPTY))
    if not len(table.cells):
        raise Refusal(Message("no_rows", NO_ROWS, {"header": listing(table.header)}))
    return table


def no_header(table: Table) -> Refusal:
    return Refusal(Message("no_header", NO_HEADER, {"header": listing(table.header)}))


def _read_any_format(source: Source, expected: Collection[str]) -> Table:
    if isinstance(source, pa.Table):
        return from_columns(source.column_names, source.columns)
    if hasattr(source, "iloc"):
        return from_frame(source)
    packed = read_bytes(source)
    allowance = limits.unpacked_allowance(len(packed))
    data = unpack(packed, allowance)
    if data.startswith(ZIP):
        return read_workbook(data, allowance, expected)
    if data.startswith(PARQUET):
        return _read_any_format(decode("Parquet", data, allowance), expected)
    return read_delimited(to_utf8(data), expected)


def _has_whole_rows_in_cells(table: Table) -> bool:
    """What a spreadsheet saves after it opened a CSV file with another separator than its own."""
    if len(table.header) != 1 or not len(table.cells):
        return False
    first_cell = table.cells.column(0)[0].as_py()
    return any(0 < table.header[0].count(separator) <= first_cell.count(separator) for separator in ",;")


def _is_data(header: list[str], numeric: list[int]) -> bool:
    """Numbers above every column of numbers, unless they count up as years or pandas' default names do."""
    names = [header[column] for column in numeric if header[column]]
    if not names or not all(map(is_number, names)) or SURELY_NAMES & set(map(name_key, header)):
        return False
    counts_up = all(a.isdigit() and b == str(int(a) + 1) for a, b in pairwise(names))
    return not (counts_up and len(names) > 1)


def _doubts(table: Table, starts_with_units: bool) -> list[Message]:
    notes = dressed_number_notes(table)
    if renamed := [at for at, name in enumerate(table.cells.column_names) if name != table.header[at]]:
        notes.append(Message("renamed", RENAMED, {"columns": table.names(renamed)}))
    if starts_with_units:
        notes.append(Message("units_row", UNITS_ROW, {"line": table.line_of(0)}))
    if name_key(table.cells.column(0)[-1].as_py() or "") in TOTALS:
        notes.append(Message("totals_row", TOTALS_ROW, {"line": table.line_of(len(table.cells) - 1)}))
    return notes
