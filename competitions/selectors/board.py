"""The leaderboards. Ranks are counted here and nowhere else."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from competitions.access import Viewer
from competitions.models import PrivateStanding, PublicStanding, ScoringVersion

PAGE_SIZE = 50


class Entry(NamedTuple):
    # A baseline has no rank: it takes none from a person.
    rank: int | None
    team_id: int
    team: str
    baseline: str | None
    submission_id: int
    submission_count: int
    metrics: dict[str, float]
    low: float | None
    high: float | None


@dataclass(frozen=True)
class BoardPage:
    page: Page
    entries: list[Entry]
    # The viewer's own entry, where it is not among the others.
    pinned: Entry | None
    teams: int


class Place(NamedTuple):
    rank: int
    score: float
    teams: int
    baselines: int
    baselines_beaten: int


def ranks(version: ScoringVersion, private: bool = False) -> dict[int, int | None]:
    """Each team's rank, in the board's order."""
    lines = _standings(version, private).values_list("team", "is_baseline")
    return dict(_counted(lines))


def places(version: ScoringVersion, private: bool = False, team_id: int | None = None) -> dict[int, Place]:
    """Where each team of people stands, or one of them. To draw with a baseline is not to beat it."""
    lines = list(_standings(version, private).values_list("team", "is_baseline", "sort_key"))
    baselines = [sort_key for _, is_baseline, sort_key in lines if is_baseline]
    teams = len(lines) - len(baselines)

    def place(rank: int, sort_key: float) -> Place:
        # Turning a sort key round once more gives the score back.
        score = round(version.sort_key(sort_key), version.decimals)
        return Place(rank, score, teams, len(baselines), len(baselines) - bisect_right(baselines, sort_key))

    counted = _counted((line, line[1]) for line in lines)
    return {line[0]: place(rank, line[2]) for line, rank in counted if rank and team_id in (None, line[0])}


def entries(version: ScoringVersion, private: bool = False) -> list[Entry]:
    """A whole board with all that it holds, from one query."""
    rows = list(_details(_standings(version, private)))
    ranked = _counted((row, row[2]) for row in rows)
    return [_entry(rank, row) for row, rank in ranked]


def visible_entries(viewer: Viewer, private: bool = False) -> list[Entry]:
    if not (private or viewer.sees_public_board):
        return []
    return _held_back(viewer, private, entries(viewer.competition.version, private))


def visible_baselines(viewer: Viewer) -> list[Entry]:
    if not viewer.sees_public_board:
        return []
    rows = _details(_standings(viewer.competition.version, private=False).filter(is_baseline=True))
    return _held_back(viewer, False, [_entry(None, row) for row in rows])


def board_page(
    viewer: Viewer, private: bool, number: Any = 1, search: str = "", size: int = PAGE_SIZE
) -> BoardPage:
    version = viewer.competition.version
    rank_of = ranks(version, private) if private or viewer.sees_public_board else {}
    listed = list(rank_of)
    if search:
        names = viewer.competition.teams.values_list("pk", "name")
        # SQLite's LIKE ignores the case of ASCII letters only.
        found = {pk for pk, name in names if search.casefold() in name.casefold()}
        listed = [team_id for team_id in listed if team_id in found]
    page = Paginator(listed, size).get_page(number)
    own_id = viewer.team.pk if viewer.team and viewer.team.pk in rank_of else None
    loaded = _load(version, private, [*page, own_id], rank_of)
    by_team = {entry.team_id: entry for entry in _held_back(viewer, private, loaded)}
    return BoardPage(
        page=page,
        entries=[by_team[team_id] for team_id in page if team_id in by_team],
        pinned=by_team.get(own_id) if own_id and own_id not in page else None,
        teams=sum(rank is not None for rank in rank_of.values()),
    )


def visible_keys(viewer: Viewer, private: bool) -> list[str]:
    keys = viewer.competition.version.metric_keys
    return keys if private else viewer.metric_keys or keys[:1]


def _held_back(viewer: Viewer, private: bool, found: list[Entry]) -> list[Entry]:
    if private or viewer.feedback == ScoringVersion.Feedback.REPORT:
        return found
    [key] = visible_keys(viewer, private)
    return [entry._replace(metrics={key: entry.metrics[key]}, low=None, high=None) for entry in found]


def _standings(version: ScoringVersion, private: bool) -> QuerySet[Any]:
    return (PrivateStanding if private else PublicStanding).objects.filter(version=version)


def _counted(lines: Iterable[tuple[Any, Any]]) -> Iterator[tuple[Any, int | None]]:
    people = 0
    for line, is_baseline in lines:
        people += not is_baseline
        yield line, None if is_baseline else people


def _details(standings: QuerySet[Any]) -> QuerySet[Any, Any]:
    # As text, because orjson reads thousands of small objects several times faster than the field does.
    metrics = Cast("metrics", TextField())
    return standings.values_list(
        "team", "team__name", "team__baseline_key", "submission", "submission_count", metrics, "low", "high"
    )


def _entry(rank: int | None, row: tuple[Any, ...]) -> Entry:
    team_id, name, baseline, submission_id, count, metrics, low, high = row
    return Entry(
        rank, team_id, name, baseline or None, submission_id, count, orjson.loads(metrics), low, high
    )


def _load(
    version: ScoringVersion, private: bool, team_ids: Collection[int | None], rank_of: dict[int, int | None]
) -> list[Entry]:
    rows = _details(_standings(version, private).filter(team__in=team_ids).order_by())
    return [_entry(rank_of[row[0]], row) for row in rows]
