"""Which of a team's submissions stand on the public board, and which are its finals."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from competitions.models import PublicResult, ScoringVersion, Submission


class Candidate(NamedTuple):
    """Tuples sort best first. The key is of the rounded score, so the order tells no hidden digit."""

    sort_key: float
    submission_id: int
    is_marked: bool
    moved_ladder: bool


def candidates(
    version: ScoringVersion, team_ids: Collection[int] | None = None
) -> dict[int, list[Candidate]]:
    """Each team's ranked submissions, by public score."""
    results = PublicResult.objects.filter(version=version, submission__kind=Submission.Kind.RANKED)
    if team_ids is not None:
        results = results.filter(submission__team__in=team_ids)
    rows = results.values_list(
        "submission__team", "score", "submission", "submission__is_final", "moved_ladder"
    )
    by_team = defaultdict(list)
    for team_id, score, *rest in rows:
        if score is not None:
            by_team[team_id].append(Candidate(version.sort_key(round(score, version.decimals)), *rest))
    return {team_id: sorted(found) for team_id, found in by_team.items()}


def public_choice(version: ScoringVersion, ranked: list[Candidate]) -> Candidate:
    if version.feedback == ScoringVersion.Feedback.LADDER:
        return next((candidate for candidate in ranked if candidate.moved_ladder), ranked[0])
    return ranked[0]


def finals(ranked: list[Candidate], places: int) -> list[int]:
    """The marked submissions; the best public scores fill the places left open."""
    marked_first = sorted(ranked, key=lambda candidate: not candidate.is_marked)
    return [candidate.submission_id for candidate in marked_first[:places]]
