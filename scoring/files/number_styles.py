"""Rewrites columns such as `1.234,5` and `1,234.5` as plain numbers, where there is one reading."""

from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from scoring.files import arrays
from scoring.files.arrays import Column
from scoring.files.numbers import MISSING, NUMBER
from scoring.files.table import Table
from scoring.files.wording import quote
from scoring.messages import Message, gettext_noop

SPACES = " \u00a0\u202f'’"
SAMPLE_ROWS = 500
DIGITS = r"[0-9][0-9.,]*"
DRESSED = (
    rf"[-−(]?\p{{Sc}} ?-?{DIGITS}\)?"  # $5
    rf"|−{DIGITS}|\({DIGITS}\)"  # A typographer's or an accountant's minus
    rf"|[-−]?{DIGITS}(?:-|\p{{Zs}}?[%\p{{Sc}}]| \pL{{1,3}})"  # 5-, 5%, 5 €, 5 kg
)

DECIMAL_COMMAS = gettext_noop("These columns have decimal commas, so 1,5 was read as 1.5: %(columns)s.")
THOUSANDS_COMMAS = gettext_noop(
    "These columns have thousands separators, so 1,500 was read as 1500: %(columns)s."
)
UNCLEAR_COMMAS = gettext_noop(
    "In these columns a value such as 1,500 could mean 1.5 or 1500, so they were kept as text: "
    "%(columns)s. To use them as numbers, save them with decimal points and no thousands separators."
)
DRESSED_NUMBERS = gettext_noop(
    "These columns have numbers with units, brackets or special signs, such as %(value)s, so they were kept "
    "as text: %(columns)s. To use them as numbers, save them in a plain number format, such as -1234.5."
)
UNCLEAR_POINTS = gettext_noop(
    "The file has decimal commas, but in these columns a value such as 1.500 could mean 1.5 or 1500: "
    "%(columns)s. Save the file without thousands separators."
)


@dataclass(frozen=True)
class Style:
    point: str
    grouping: str

    def fits(self, column: Column) -> bool:
        whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{self.grouping}][0-9]{{3}})+)"
        number = rf"[+-]?(?:{whole}(?:[{self.point}][0-9]+)?|[{self.point}][0-9]+)(?:e[+-]?[0-9]+)?"
        return _all_match(column, f"{number}|[+-]?inf|{MISSING}")

    def rewrite(self, column: Column) -> Column:
        ungrouped = pc.replace_substring_regex(column, rf"([0-9])[{self.grouping}]", r"\1")
        return pc.replace_substring(ungrouped, self.point, ".")


COMMA = Style(",", "." + SPACES)
POINT = Style(".", "," + SPACES)


def with_plain_numbers(table: Table) -> Table:
    """A column that fits both styles follows the other columns of the file, if they agree."""
    columns = table.cells.columns
    styles = {
        position: [style for style in (COMMA, POINT) if style.fits(column)]
        for position, column in enumerate(columns)
        if arrays.may_hold(column, ",")
    }
    proven = {fitting[0] for fitting in styles.values() if len(fitting) == 1}
    if len(proven) == 1:
        styles = {at: list(proven) if len(fitting) == 2 else fitting for at, fitting in styles.items()}
    unclear_points = [at for at, column in enumerate(columns) if proven == {COMMA} and _is_1_500(column)]
    for position, fitting in styles.items():
        if len(fitting) == 1:
            columns[position] = fitting[0].rewrite(columns[position])
    notes = [
        Message(code, template, {"columns": table.names(positions)})
        for code, template, fitting in (
            ("decimal_commas", DECIMAL_COMMAS, [COMMA]),
            ("thousands_commas", THOUSANDS_COMMAS, [POINT]),
            ("unclear_commas", UNCLEAR_COMMAS, [COMMA, POINT]),
        )
        if (positions := [at for at in styles if styles[at] == fitting])
    ]
    problems = [Message("unclear_points", UNCLEAR_POINTS, {"columns": table.names(unclear_points)})]
    return replace(
        table.with_notes(*notes),
        cells=pa.Table.from_arrays(columns, names=table.cells.column_names),
        problems=table.problems + (problems if unclear_points else []),
    )


def dressed_number_notes(table: Table) -> list[Message]:
    """Accounting formats and units, judged on the first rows. Their meaning is for the user to settle."""
    examples = {}
    for position, column in enumerate(table.cells[:SAMPLE_ROWS].columns):
        plain = arrays.matches(column, f"{NUMBER}|{MISSING}") | arrays.to_mask(column.is_null())
        if not plain.all() and (plain | arrays.matches(column, DRESSED)).all():
            examples[position] = column[int(plain.argmin())].as_py()
    if not examples:
        return []
    params = {"columns": table.names(list(examples)), "value": quote(next(iter(examples.values())))}
    return [Message("dressed_numbers", DRESSED_NUMBERS, params)]


def _is_1_500(column: Column) -> bool:
    grouped = r"[+-]?(?:[0-9]{1,3}|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)"
    return (
        arrays.may_hold(column, ".")
        and _all_match(column, f"{grouped}|{MISSING}")
        and bool(arrays.matches(column, r".*[0-9]\..*").any())
    )


def _all_match(column: Column, pattern: str) -> bool:
    # Most text columns fail on their first cells.
    return all(arrays.matches(part.drop_null(), pattern).all() for part in (column[:20], column))
