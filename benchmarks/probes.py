"""How many public labels one crafted submission gives away. Run by `benchmarks.feedback`.

The prober is granted more than a participant has: which rows are public, and how many are positive.
It lifts a few rows above a tie of all the others, tries every labelling of those rows, and keeps the ones
that would show the same digits. A label counts as recovered if all of them agree on it.
"""

import math
from functools import cache
from itertools import combinations

import numpy as np

from scoring.metrics import DEFAULT_SETTINGS, METRICS, evaluate
from scoring.metrics.ladder import beats
from scoring.metrics.tally import Tally

TRIALS = 200
# Beyond this many labellings a probe is not decoded, and counts as recovering nothing.
MOST_LABELLINGS = 250_000
SCORE_ONLY = ("roc_auc",)
# The report's other metrics follow from its confusion matrix, which gives the count of positives lifted.
REPORT = ("roc_auc", "gini", "ks", "average_precision", "lift", "scale")


def labellings_of(rows: int) -> list[np.ndarray]:
    random = np.random.default_rng(0)
    return [random.permutation(rows) < rows // 10 for _ in range(TRIALS)]


def best_probe(rows: int, keys: tuple[str, ...], decimals: int) -> float:
    """The mean number of labels recovered by the best of the probes tried."""
    probes = [
        (10, True),
        (8, False),
        (12, False),
        *((size, False) for size in (18, 24, 30) if keys == REPORT),
    ]
    return max(
        float(np.mean([recovered(labels, size, tied, keys, decimals) for labels in labellings_of(rows)]))
        for size, tied in probes
    )


def recovered(labels: np.ndarray, size: int, tied: bool, keys: tuple[str, ...], decimals: int) -> int:
    values = np.zeros(len(labels))
    values[:size] = 1 if tied else np.linspace(1, 0.6, size)
    shown = evaluate(labels, values).metrics
    counts = [int(shown["tp"])] if keys == REPORT else range(size + 1)
    if math.comb(size, counts[0]) > MOST_LABELLINGS:
        return 0
    fitting = []
    for count in counts:
        guesses, metrics = _candidates(len(labels), size, tied, count)
        close = [abs(metrics[key] - round(shown[key], decimals)) < 0.501 * 10**-decimals for key in keys]
        fitting.append(guesses[np.all(close, axis=0)])
    possible = np.concatenate(fitting)
    assert (possible == labels[:size]).all(axis=1).any(), "the true labels must be among those that fit"
    return int((possible == possible[0]).all(axis=0).sum())


@cache
def _candidates(rows: int, size: int, tied: bool, count: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Every labelling of the lifted rows with so many positives, and the metrics that each would get."""
    places = np.array(list(combinations(range(size), count)), dtype=np.intp)
    guesses = np.zeros((len(places), size), dtype=bool)
    np.put_along_axis(guesses, places, True, axis=1)
    edges = np.array([size] if tied else range(1, size + 1))
    positives = rows // 10
    found = np.pad(guesses.cumsum(axis=1)[:, edges - 1], [(0, 0), (1, 1)], constant_values=(0, positives))
    false = np.array([0, *edges, rows]) - found
    tally = Tally(count, size - count, positives, rows - positives, DEFAULT_SETTINGS, found, false, 0, 0)
    return guesses, {key: METRICS[key].compute(tally) for key in REPORT}


def from_coarse_groups(rows: int) -> float:
    """With no ties at all, a group that shows no positive gives away all of its labels."""
    totals = []
    for labels in labellings_of(rows):
        report = evaluate(labels, np.linspace(1, 0, rows)).coarse_report()
        totals.append(sum(rate in (0, 1) for _, rate in report["calibration"]) * rows / report["groups"])
    return float(np.mean(totals))


def from_a_ladder_step(rows: int, size: int = 10) -> float:
    """After a constant first file, a few rows are put at the bottom. The step shows if all are negative."""
    constant, probe = np.full(rows, 0.1), np.where(np.arange(rows) < size, 0, 0.1)
    all_negative = round(evaluate(np.arange(rows) >= rows - rows // 10, probe).metrics["roc_auc"], 4)
    steps = [labels for labels in labellings_of(rows) if beats(labels, probe, constant, "roc_auc")]
    return (
        size
        * sum(round(evaluate(each, probe).metrics["roc_auc"], 4) == all_negative for each in steps)
        / TRIALS
    )
