"""What a person is told about a submission: the feedback setting and the rounding are applied here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from competitions import text
from competitions.access import Feedback, Viewer
from competitions.models import PrivateResult, PublicResult, Submission


@dataclass(frozen=True)
class Outcome:
    submission: Submission
    public: dict[str, float] | None
    private: dict[str, float] | None
    notes: list[str]

    @property
    def problems(self) -> list[str]:
        return text.sentences(self.submission.problems)


def outcome(viewer: Viewer, submission: Submission) -> Outcome:
    return outcomes(viewer, [submission])[0]


def outcomes(viewer: Viewer, submissions: Iterable[Submission]) -> list[Outcome]:
    listed = list(submissions)
    version = viewer.competition.version
    scored = [submission.pk for submission in listed if submission.status == Submission.Status.SCORED]
    wanted = {"version": version, "submission__in": scored}
    public_rows = PublicResult.objects.filter(**wanted).values_list("submission", "metrics", "ladder_score")
    public = {pk: _public(viewer, metrics, ladder_score) for pk, metrics, ladder_score in public_rows}
    private = {}
    if viewer.sees_private:
        private_rows = PrivateResult.objects.filter(**wanted).values_list("submission", "metrics")
        private = {pk: version.rounded(metrics) for pk, metrics in private_rows}
    return [
        Outcome(each, public.get(each.pk), private.get(each.pk), _notes(viewer, each, public.get(each.pk)))
        for each in listed
    ]


def waiting_ahead(submission: Submission) -> int:
    return Submission.objects.filter(due_at__isnull=False, pk__lt=submission.pk).count()


def _public(viewer: Viewer, metrics: dict[str, Any], ladder_score: float | None) -> dict[str, float] | None:
    version = viewer.competition.version
    if viewer.feedback == Feedback.BLIND:
        return None
    if viewer.feedback == Feedback.LADDER:
        metrics = {} if ladder_score is None else {version.ranking_metric: ladder_score}
    return version.rounded(metrics, viewer.metric_keys)


def _notes(viewer: Viewer, submission: Submission, public: dict[str, float] | None) -> list[str]:
    notes = text.sentences(submission.notes)
    if public is not None and viewer.competition.version.ranking_metric not in public:
        notes.append(_("The ranking formula has no finite value for this submission, so it is not ranked."))
    return notes
