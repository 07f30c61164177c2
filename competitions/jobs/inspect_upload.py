"""Read a draft's uploads, for a preview and a first guess at the columns."""

from dataclasses import replace

from competitions.models import Job, Setup
from competitions.services import jobs
from competitions.services.setup import save_preview, waiting_for
from scoring.datasets.choices import likely_id, likely_target
from scoring.datasets.plan import Plan, Split, blaming
from scoring.datasets.preview import preview
from scoring.files import Table, read_table


def run(job: Job) -> None:
    setup = waiting_for(job)
    jobs.report(job, 0.1)
    table = _read(setup, "train" if setup.is_ready_made else "data")
    jobs.report(job, 0.5)
    plan = _fitted(setup.plan, table.cells.column_names)
    if not plan.target:
        plan = _guess(setup, table, plan)
    save_preview(job, setup, preview(table), plan)


def _read(setup: Setup, field: str) -> Table:
    with blaming(field), getattr(setup, field).open() as upload:
        return read_table(upload)


def _fitted(plan: Plan, names: list[str]) -> Plan:
    """The choices made for an earlier upload, as far as this one has their columns."""
    can_split = plan.split_column in (None, *names)
    return replace(
        plan,
        target=plan.target if plan.target in names else "",
        id_column=plan.id_column if plan.id_column in names else None,
        drop=tuple(name for name in plan.drop if name in names),
        keep=tuple(name for name in plan.keep if name in names),
        split=plan.split if can_split else Split.STRATIFIED,
        split_column=plan.split_column if can_split else None,
    )


def _guess(setup: Setup, table: Table, plan: Plan) -> Plan:
    if setup.is_ready_made:
        # The files say which column is the target.
        return plan
    target = likely_target(table) or ""
    return replace(plan, target=target, positive=None, id_column=likely_id(table, target, *plan.drop))
