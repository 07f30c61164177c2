"""For organisers: submissions that look alike, and public scores far above their private ones."""

import math
import statistics
from dataclasses import dataclass

from django.core.files.storage import default_storage

from competitions.models import (
    Competition,
    DataFile,
    PrivateResult,
    PublicResult,
    ScoringVersion,
    Submission,
    Team,
)
from competitions.models.analysis import StarterSketch
from competitions.selectors import finals
from competitions.selectors.predictions import answer_key
from scoring.messages import Refusal
from scoring.metrics.similarity import look_alikes, sketch
from scoring.metrics.uncertainty import widening_for

MAX_LISTED = 200


@dataclass(frozen=True)
class Pair:
    earlier: Submission
    later: Submission
    correlation: float
    identical: bool


@dataclass(frozen=True)
class Drop:
    submission: Submission
    public: float
    private: float
    # How much worse the private score is, and how much of that two samples of rows could explain.
    size: float
    noise: float
    tries: int


def similar_pairs(competition: Competition) -> tuple[list[Pair], int]:
    """The closest pairs, and how many there are in all."""
    scored = competition.submissions.filter(status=Submission.Status.SCORED).exclude(sketch=b"")
    entered = scored.filter(kind=Submission.Kind.RANKED, team__kind=Team.Kind.PEOPLE).order_by("pk")
    rows = list(entered.values_list("pk", "team", "sketch"))
    handed_out = scored.exclude(team__kind=Team.Kind.PEOPLE).values_list("sketch", flat=True)
    starter = StarterSketch.objects.filter(version=competition.version).values_list("sketch", flat=True)
    common = [*map(bytes, [*handed_out, *starter]), *_sample_sketch(competition)]
    matches = look_alikes([bytes(row[2]) for row in rows], [row[1] for row in rows], common)
    listed = [(rows[match.earlier][0], rows[match.later][0], match) for match in matches[:MAX_LISTED]]
    found = _with_teams([pk for earlier, later, _ in listed for pk in (earlier, later)])
    pairs = [Pair(found[a], found[b], match.correlation, match.identical) for a, b, match in listed]
    return pairs, len(matches)


def drops(competition: Competition) -> tuple[list[Drop], float | None]:
    """Teams whose best public score falls by more than noise on the private rows; and the median fall."""
    version = competition.version
    people = competition.teams.filter(kind=Team.Kind.PEOPLE).values_list("pk", flat=True)
    ranked = finals.candidates(version)
    tries = {ranked[team][0].submission_id: len(ranked[team]) for team in people if ranked.get(team)}
    public, private = (_scores(model, version) for model in (PublicResult, PrivateResult))
    falls = {
        pk: version.sort_key(private[pk][0]) - version.sort_key(public[pk][0])
        for pk in tries
        if pk in private
    }
    widening = widening_for(len(falls))
    noise = {pk: widening * math.hypot(public[pk][1], private[pk][1]) for pk in falls}
    far = sorted((pk for pk in falls if falls[pk] > noise[pk]), key=lambda pk: -falls[pk])[:MAX_LISTED]
    found = _with_teams(far)
    listed = [Drop(found[pk], public[pk][0], private[pk][0], falls[pk], noise[pk], tries[pk]) for pk in far]
    return listed, statistics.median(falls.values()) if falls else None


def _scores(
    model: type[PublicResult | PrivateResult], version: ScoringVersion
) -> dict[int, tuple[float, float]]:
    """Each score with the margin of its interval: the wider side, as the other may be cut at a bound."""
    rows = model.objects.filter(version=version).values_list("submission", "score", "low", "high")
    return {
        pk: (score, math.inf if low is None or high is None else max(score - low, high - score))
        for pk, score, low, high in rows
        if score is not None
    }


def _sample_sketch(competition: Competition) -> list[bytes]:
    for name in competition.files.filter(name=DataFile.SAMPLE).values_list("file", flat=True):
        with default_storage.open(name) as file:
            try:
                return [sketch(answer_key(competition.version).align(file).values)]
            except Refusal:  # Then no scored submission can be a copy of it.
                break
    return []


def _with_teams(submission_ids: list[int]) -> dict[int, Submission]:
    return Submission.objects.select_related("team").defer("sketch").in_bulk(submission_ids)
