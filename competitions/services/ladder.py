"""The Ladder: a team's shown score moves only when a submission clearly beats the one that set it."""

import numpy as np

from competitions.models import PublicResult, ScoringVersion, Submission
from competitions.selectors.predictions import answer_key, predictions
from scoring.metrics import MetricSettings
from scoring.metrics.ladder import beats


def climb(result: PublicResult, values: np.ndarray, settings: MetricSettings) -> int | None:
    """Fill in an unsaved result's place on the Ladder. Gives the id of the submission that it had to beat."""
    version = result.version
    if version.feedback != ScoringVersion.Feedback.LADDER:
        return None
    leader = _leader(result.submission, version)
    if leader is None or result.score is None:
        result.moved_ladder = result.score is not None
    elif version.sort_key(result.score) < version.sort_key(leader.score or 0) and leader.submission.file:
        key = answer_key(version)
        best = predictions(leader.submission, version).values
        rows = key.public
        result.moved_ladder = beats(
            key.labels[rows], values[rows], best[rows], version.ranking_metric, settings
        )
    result.ladder_score = result.score if result.moved_ladder else leader.score if leader else None
    return leader.submission_id if leader else None


def still_leads(rival_id: int | None, submission: Submission, version: ScoringVersion) -> bool:
    if version.feedback != ScoringVersion.Feedback.LADDER:
        return True
    leader = _leader(submission, version)
    return rival_id == (leader.submission_id if leader else None)


def _leader(submission: Submission, version: ScoringVersion) -> PublicResult | None:
    steps = PublicResult.objects.filter(
        version=version, submission__team=submission.team_id, moved_ladder=True
    )
    return min(
        steps.filter(submission__kind=submission.kind).only("score", "submission"),
        key=lambda step: (version.sort_key(step.score or 0), step.submission_id),
        default=None,
    )
