"""How much the reader takes. Anything larger is refused before it can use up memory."""

from scoring.messages import Message, Refusal, gettext_noop

MEGABYTE = 1_000_000

MAX_BYTES = 1_000 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_LINE_BYTES = MEGABYTE
MAX_ROWS = 20_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 200_000_000

# Real tables pack 3 to 30 times, bombs about 1,000 times. Small results are harmless at any ratio.
MAX_PACKING_RATIO = 200
HARMLESS_UNPACKED_BYTES = 32 * MEGABYTE

# For the process that decodes xlsx and Parquet.
BASE_DECODER_MEMORY = 130 * MEGABYTE
MAX_DECODER_MEMORY = 2_000 * MEGABYTE
MAX_DECODER_SECONDS = 120

TOO_LARGE = gettext_noop(
    "The file is larger than the limit of %(limit)s MB. Save only the rows and columns that are needed."
)
UNPACKS_TOO_LARGE = gettext_noop(
    "The file is too large once unpacked: a packed file of its size may hold up to %(limit)s MB. Save only "
    "the rows and columns that are needed, as a plain CSV file."
)
LINE_TOO_LONG = gettext_noop(
    "The file has a line longer than the limit of %(limit)s MB. Save the table with one row on each line."
)
TOO_MANY_ROWS = gettext_noop("The file has more than the limit of %(limit)s rows. Save fewer rows.")
TOO_MANY_COLUMNS = gettext_noop(
    "The file has more than the limit of %(limit)s columns. "
    "Check that rows and columns are not swapped, and save only the columns that are needed."
)
TOO_MANY_CELLS = gettext_noop(
    "The table has more than the limit of %(limit)s cells (rows times columns). Save fewer rows or columns."
)


def unpacked_allowance(packed_bytes: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(HARMLESS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_bytes))


def parquet_memory(file_bytes: int, allowance: int) -> int:
    """It is decoded a few rows at a time, so little more than the file and a page of each column is held."""
    return max(70 * MEGABYTE, 15 * min(file_bytes, allowance // 10))


def workbook_memory(packed_xml_bytes: int, xml_bytes: int) -> int:
    """A sheet is held whole, at up to four times the size of its XML."""
    return min(60 * packed_xml_bytes, 5 * xml_bytes)


def unpacks_too_large(allowance: int) -> Refusal:
    return Refusal(Message("unpacks_too_large", UNPACKS_TOO_LARGE, {"limit": allowance // MEGABYTE}))


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(Message("too_large", TOO_LARGE, {"limit": MAX_BYTES // MEGABYTE}))


def check_shape(rows: int, columns: int) -> None:
    for code, template, size, limit in (
        ("too_many_rows", TOO_MANY_ROWS, rows, MAX_ROWS),
        ("too_many_columns", TOO_MANY_COLUMNS, columns, MAX_COLUMNS),
        ("too_many_cells", TOO_MANY_CELLS, rows * columns, MAX_CELLS),
    ):
        if size > limit:
            raise Refusal(Message(code, template, {"limit": limit}))


def check_line_lengths(text: bytes) -> None:
    """Hop to the last line end within reach, which reads only a few bytes of each megabyte."""
    start = 0
    while len(text) - start > MAX_LINE_BYTES:
        reach = start + MAX_LINE_BYTES + 1
        start = text.rfind(b"\n", start, reach) + 1 or text.rfind(b"\r", start, reach) + 1
        if not start:
            raise Refusal(Message("line_too_long", LINE_TOO_LONG, {"limit": MAX_LINE_BYTES // MEGABYTE}))
