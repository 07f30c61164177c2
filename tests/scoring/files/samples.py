"""Small synthetic files, and the containers that people put them in."""

import io
import zipfile

import pyarrow.parquet
import pytest
import xlsxwriter

from scoring import Refusal


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def archive(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


def parquet(table, **options):
    file = io.BytesIO()
    pyarrow.parquet.write_table(table, file, **options)
    return file.getvalue()


def problems(read, *arguments, **options):
    """The refusal's problems, as their parameters by code."""
    with pytest.raises(Refusal) as refusal:
        read(*arguments, **options)
    assert all(map(str, refusal.value.problems))
    return {problem.code: problem.params for problem in refusal.value.problems}


def codes(messages):
    return [message.code for message in messages]
