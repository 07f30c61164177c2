"""Bytes in, a table of text cells out; then an answer key or aligned predictions."""

from scoring.files.reader import Source, read_cells, read_table
from scoring.files.table import Table, write_csv

__all__ = ["Source", "Table", "read_cells", "read_table", "write_csv"]
