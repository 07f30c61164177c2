"""Keeping each team's line on the two boards, so that reading a board never scans submissions."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from django.db.models import F

from competitions.models import (
    Competition,
    PrivateResult,
    PrivateStanding,
    PublicResult,
    PublicStanding,
    ScoringVersion,
    Team,
)
from competitions.selectors import finals

Board = TypeVar("Board", PublicStanding, PrivateStanding)

# SQLite limits the number of values in one statement.
IDS_A_QUERY = 5_000


def refresh(competition: Competition, team_ids: Collection[int] | None = None) -> None:
    """Work out the standings of some teams, or of all. Call it under the competition's lock."""
    version = competition.version
    ranked = finals.candidates(version, team_ids)
    teams = competition.teams.filter(disqualified=False)
    kinds = dict((teams if team_ids is None else teams.filter(pk__in=team_ids)).values_list("pk", "kind"))
    ranked = {team_id: found for team_id, found in ranked.items() if team_id in kinds}

    shown = {
        team_id: choice
        for team_id, found in ranked.items()
        if (choice := finals.public_choice(version, found))
    }
    chosen = {team_id: finals.finals(found, competition.finals_count) for team_id, found in ranked.items()}
    public_results = _results(PublicResult, version, (choice.submission_id for choice in shown.values()))
    private_results = _results(PrivateResult, version, (pk for pks in chosen.values() for pk in pks))

    def line(model: type[Board], team_id: int, sort_key: float, result: dict[str, Any]) -> Board:
        low, high = (
            None if end is None else round(end, version.decimals) for end in (result["low"], result["high"])
        )
        return model(
            version=version,
            team_id=team_id,
            submission_id=result["submission"],
            is_baseline=kinds[team_id] == Team.Kind.BASELINE,
            sort_key=sort_key,
            low=low,
            high=high,
            metrics=version.rounded(result["metrics"]),
            submission_count=len(ranked[team_id]),
        )

    public = [
        line(PublicStanding, team_id, choice.sort_key, public_results[choice.submission_id])
        for team_id, choice in shown.items()
    ]
    private = []
    for team_id, pks in chosen.items():
        # Every digit counts here: once it is shown, there is nothing left to protect.
        scored = [(version.sort_key(private_results[pk]["score"]), pk) for pk in pks if pk in private_results]
        if scored:
            sort_key, best = min(scored)
            private.append(line(PrivateStanding, team_id, sort_key, private_results[best]))

    _replace(PublicStanding, version, team_ids, public)
    _replace(PrivateStanding, version, team_ids, private)
    # Also when no place changed: the moment of a change must not tell what the board does not.
    announce_change(competition)


def announce_change(competition: Competition) -> None:
    """Have open boards fetch themselves again."""
    Competition.objects.filter(pk=competition.pk).update(board_revision=F("board_revision") + 1)


def _results(
    model: type[PublicResult | PrivateResult], version: ScoringVersion, submission_ids: Iterable[int]
) -> dict[int, Any]:
    finite = model.objects.filter(version=version, score__isnull=False)
    rows = finite.values("submission", "score", "low", "high", "metrics")
    wanted = list(submission_ids)
    return {
        row["submission"]: row
        for start in range(0, len(wanted), IDS_A_QUERY)
        for row in rows.filter(submission__in=wanted[start : start + IDS_A_QUERY])
    }


def _replace(
    model: type[Board], version: ScoringVersion, team_ids: Collection[int] | None, lines: list[Board]
) -> None:
    old = model.objects.filter(version=version)
    (old if team_ids is None else old.filter(team__in=team_ids)).delete()
    model.objects.bulk_create(lines, batch_size=1000)
