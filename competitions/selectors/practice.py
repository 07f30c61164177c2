"""A full report on someone's own labels and predictions. Nothing hidden is read, and nothing is stored."""

from typing import IO

import scoring
from competitions.models import Competition
from competitions.selectors.reports import Report
from scoring.metrics import METRICS


def own_key(competition: Competition, labels: bytes, positive: str | None) -> "scoring.AnswerKey":
    """Rows cut from train.csv are read by the competition's column names; any other file as a solution."""
    from scoring.files import read_table

    names = set(read_table(labels).cells.column_names)
    id_column, target_column = (
        name if name in names else None for name in (competition.id_column, competition.target_column)
    )
    return scoring.AnswerKey.read(labels, positive, id_column=id_column, target_column=target_column)


def practice_report(
    competition: Competition, key: "scoring.AnswerKey", predictions: IO[bytes]
) -> tuple[Report, list[scoring.Message]]:
    version = competition.version
    score = key.score(predictions, version.metric_settings)
    result, interval = score.all, score.all.interval(version.ranking_metric)
    metrics = version.rounded(result.metrics, [*version.metric_keys, *METRICS])
    report = Report(metrics, result.full_report(), version.metric_settings, interval)
    return report, [*key.notes, *score.notes, *result.problems]
