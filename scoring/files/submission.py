"""A submission, joined to the expected ids."""

from dataclasses import dataclass

import numpy as np

from scoring.files import arrays, columns
from scoring.files.form import Form
from scoring.files.ids import UNKNOWN, blank_and_repeated, describe_rows
from scoring.files.probabilities import read_probabilities
from scoring.files.reader import Source, read_cells
from scoring.files.table import Table
from scoring.files.wording import quote
from scoring.messages import Message, Refusal, gettext_noop

MISSING_IDS = gettext_noop(
    "Some ids of the test set are missing (%(count)s of %(total)s; ids: %(ids)s). "
    "Predict every row of the test file, and do not drop rows that have missing values."
)
UNKNOWN_IDS = gettext_noop(
    "Some ids are not in the test set (rows: %(count)s; ids: %(ids)s; lines: %(lines)s). "
    "Correct or delete those rows: the ids must be copied unchanged from the test file."
)
OTHER_IDS = gettext_noop(
    "None of the ids is in the test set: the file has %(found)s where %(ids)s are expected. "
    "Check that you predicted the test file of this competition, not the training file."
)
ROUNDED_IDS = gettext_noop(
    "Long ids seem to have been rounded, as in %(id)s. Spreadsheets and floating-point numbers keep only "
    "about 15 digits. Read the id column as text, and do not save the file again in a spreadsheet."
)
HEADERLESS = gettext_noop(
    "The file has no header, so column %(id)s was read as the id and column %(target)s as the prediction."
)
ID_CHOSEN = gettext_noop("There is no column named %(expected)s, so the ids were read from %(column)s.")
PREDICTION_CHOSEN = gettext_noop(
    "There is no column named %(expected)s, so the predictions were read from %(column)s."
)
IGNORED = gettext_noop("These columns were ignored: %(columns)s.")
INDEX_IGNORED = gettext_noop(
    "A column of row numbers was ignored. To leave it out, save with index=False in pandas "
    "or row.names=FALSE in R."
)


@dataclass(frozen=True, eq=False)
class Predictions:
    """Probabilities in the answer key's row order, and what the reader chose on the user's behalf."""

    values: np.ndarray
    notes: list[Message]


def read_submission(source: Source, form: Form) -> Predictions:
    """Every stage runs even if an earlier one failed, so that one refusal lists all that is wrong."""
    table = read_cells(source, expected=(form.id_column, form.target_column))
    if columns.lacks_header(table, form):
        table = table.with_header_as_row()
    problems = list(table.problems)
    id_at = None
    try:
        id_at = columns.find_id_column(table, form)
        rows = _join(table, id_at, form)
    except Refusal as refusal:
        problems += refusal.problems
    if id_at is not None or columns.named(table, form.target_column):
        try:
            value_at = columns.find_prediction_column(table, form, id_at)
            values, value_notes = read_probabilities(table, value_at, id_at, form.classes)
        except Refusal as refusal:
            problems += refusal.problems
    if problems or id_at is None:
        raise Refusal(*problems)
    if rows is not None:
        values[rows] = values.copy()
    # A title can hide no row here, as every id was found.
    table_notes = [note for note in table.notes if note.code == "sheet_chosen"]
    return Predictions(values, table_notes + _column_notes(table, form, id_at, value_at) + value_notes)


def _join(table: Table, id_at: int, form: Form) -> np.ndarray | None:
    """The key's row for each row of the file, or None if they are in the same order."""
    ids = table.cells.column(id_at)
    if form.ids.is_written_as(ids):
        return None
    rows = form.ids.locate(ids)
    # The extra last place takes the unknown ids.
    is_present = np.zeros(len(form.ids) + 1, bool)
    is_present[rows] = True
    if len(rows) == len(form.ids) and is_present[:-1].all():
        return rows
    raise Refusal(*_id_problems(table, id_at, form, rows, missing=np.flatnonzero(~is_present[:-1])))


def _id_problems(
    table: Table, id_at: int, form: Form, rows: np.ndarray, missing: np.ndarray
) -> list[Message]:
    ids = table.cells.column(id_at)
    unknown = np.flatnonzero((rows == UNKNOWN) & arrays.to_mask(ids.is_valid()))
    if len(unknown) and len(missing) and columns.counts_rows(table, id_at):
        return [columns.row_numbers(table, id_at, form)]
    is_repeat = rows != UNKNOWN
    is_repeat[np.unique(rows, return_index=True)[1]] = False
    problems = blank_and_repeated(ids, np.flatnonzero(is_repeat), table.line_of)
    if len(unknown) and len(missing) == len(form.ids):
        examples = {"found": table.examples(id_at, unknown), "ids": form.ids.smallest(missing)}
        problems.append(Message("other_ids", OTHER_IDS, examples))
    else:
        if len(missing):
            counts = {"count": len(missing), "total": len(form.ids)}
            problems.append(
                Message("missing_ids", MISSING_IDS, {**counts, "ids": form.ids.smallest(missing)})
            )
        if len(unknown):
            problems.append(Message("unknown_ids", UNKNOWN_IDS, describe_rows(ids, unknown, table.line_of)))
    rounded = unknown[:100][arrays.matches(arrays.take(ids, unknown[:100]), r"\d[.,]?\d*e\+[1-9]\d")]
    if len(rounded):
        problems.append(Message("rounded_ids", ROUNDED_IDS, {"id": table.examples(id_at, rounded[:1])}))
    return problems


def _column_notes(table: Table, form: Form, id_at: int, value_at: int) -> list[Message]:
    if not any(table.header):
        return [Message("headerless", HEADERLESS, {"id": id_at + 1, "target": value_at + 1})]
    notes = [
        Message(code, template, {"expected": quote(expected), "column": table.names([at])})
        for code, template, expected, at in (
            ("id_chosen", ID_CHOSEN, form.id_column, id_at),
            ("prediction_chosen", PREDICTION_CHOSEN, form.target_column, value_at),
        )
        if at not in columns.named(table, expected)
    ]
    ignored = [at for at in range(len(table.header)) if at not in (id_at, value_at)]
    if ignored[:1] == [0] and not table.header[0]:
        notes.append(Message("index_ignored", INDEX_IGNORED))
        ignored = ignored[1:]
    if ignored:
        notes.append(Message("columns_ignored", IGNORED, {"columns": table.names(ignored)}))
    return notes
