"""The Ladder (Blum and Hardt, 2015): a shown score moves only for a gain that is larger than its noise."""

import math

from numpy.typing import ArrayLike

from scoring.metrics.registry import METRICS
from scoring.metrics.settings import DEFAULT_SETTINGS, MetricSettings
from scoring.metrics.uncertainty import compare, score_of

# Changing one row can gain exactly one standard error; rounding must not turn that into a step.
ROUNDING = 1e-9


def beats(
    labels: ArrayLike,
    new_values: ArrayLike,
    best_values: ArrayLike,
    key: str,
    settings: MetricSettings = DEFAULT_SETTINGS,
) -> bool:
    """Whether the new predictions beat the best by more than one standard error of the paired difference."""
    new, best = (score_of(labels, values, key, settings) for values in (new_values, best_values))
    gain = new - best if METRICS[key].higher_is_better else best - new
    if not math.isfinite(gain):
        return math.isfinite(new)
    if gain <= 0:
        return False
    return gain > compare(labels, new_values, best_values, key, settings).standard_error * (1 + ROUNDING)
