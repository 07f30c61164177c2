"""Where a draft stands in the guided set-up."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.models import Job, Setup
from scoring.datasets.plan import field_of
from scoring.messages import Message


class Step(models.IntegerChoices):
    UPLOAD = 0, _("Upload")
    COLUMNS = 1, _("Columns")
    SPLIT = 2, _("Split")
    CHECKS = 3, _("Checks")
    METRICS = 4, _("Metrics")
    DATES = 5, _("Dates")
    DESCRIPTION = 6, _("Description")
    REVIEW = 7, _("Review")

    @property
    def key(self) -> str:
        return self.name.lower()


_STEP_OF_FIELD = {
    **dict.fromkeys(Setup.UPLOADS, Step.UPLOAD),
    **dict.fromkeys(("split_column", "date_order", "test_share"), Step.SPLIT),
}


def steps_of(setup: Setup) -> list[Step]:
    return [step for step in Step if not (step == Step.SPLIT and setup.is_ready_made)]


def problems_at(setup: Setup, step: Step) -> list[Message]:
    """Why the last job failed, as far as this step can mend it."""
    if setup.job is None or setup.job.status != Job.Status.FAILED:
        return []
    otherwise = Step.COLUMNS if setup.preview else Step.UPLOAD
    problems = map(Message.from_json, setup.job.problems)
    return [problem for problem in problems if _STEP_OF_FIELD.get(field_of(problem), otherwise) == step]


def current_step(setup: Setup) -> Step:
    """The first step that still needs the organiser."""
    if setup.job and setup.job.is_pending:
        return Step(max(setup.reached, Step.COLUMNS))
    for step in Step:
        if problems_at(setup, step):
            return step
    if not setup.findings:
        return Step.COLUMNS if setup.preview else Step.UPLOAD
    return Step(setup.reached if setup.is_checked else min(setup.reached, Step.CHECKS))


def open_steps(setup: Setup) -> list[Step]:
    """Those that can be visited. Another choice of columns may be what mends a refused file."""
    furthest = max(current_step(setup), Step.COLUMNS if setup.preview else Step.UPLOAD)
    return [step for step in steps_of(setup) if step <= furthest]
