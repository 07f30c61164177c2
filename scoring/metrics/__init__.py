"""Metrics, curves and reports for binary predictions."""

from scoring.metrics.evaluation import Evaluation, evaluate
from scoring.metrics.registry import METRICS, Metric
from scoring.metrics.settings import DEFAULT_SETTINGS, MetricSettings

__all__ = ["DEFAULT_SETTINGS", "METRICS", "Evaluation", "Metric", "MetricSettings", "evaluate"]
