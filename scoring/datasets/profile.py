"""A profile of the training rows: the class balance, and each column's figures and histogram by class."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from scoring.baselines.rules.evaluator import kind_of

BINS = 12
TOP_VALUES = 8
_LONGEST_LABEL = 60


def profile(features: pd.DataFrame, labels: np.ndarray) -> dict[str, Any]:
    """JSON values, of a size that depends on the number of columns alone.

    Each bin is `[label, negatives, positives]`. The label None gathers the rarer values of a text column.
    """
    return {
        "rows": len(labels),
        "positives": int(labels.sum()),
        "columns": [_describe(name, column, labels) for name, column in features.items()],
    }


def _describe(name: str, column: pd.Series, labels: np.ndarray) -> dict[str, Any]:
    kind = kind_of(column)
    present = column.notna().to_numpy()
    if not present.any():
        details: dict[str, Any] = {"distinct": 0, "figures": {}, "bins": []}
    elif kind == "text":
        details = _describe_text(column[present], labels[present])
    elif kind == "date":
        seconds = column.to_numpy()[present].astype("datetime64[s]").astype(np.float64)
        details = _describe_numbers(seconds, labels[present], _as_day)
        del details["figures"]["mean"]
    else:
        details = _describe_numbers(column.to_numpy(dtype=np.float64)[present], labels[present], _as_number)
    return {"name": name, "kind": kind, "missing": float(1 - present.mean()), **details}


def _describe_text(column: pd.Series, labels: np.ndarray) -> dict[str, Any]:
    codes, values = pd.factorize(column)
    top = np.argsort(-np.bincount(codes), kind="stable")[:TOP_VALUES]
    place = np.full(len(values), len(top))
    place[top] = np.arange(len(top))
    names: list[str | None] = [str(values[code])[:_LONGEST_LABEL] for code in top]
    if len(values) > len(top):
        names.append(None)
    return {"distinct": len(values), "figures": {}, "bins": _bins(names, place[codes], labels)}


def _describe_numbers(values: np.ndarray, labels: np.ndarray, show: Callable[[float], str]) -> dict[str, Any]:
    ordered = np.sort(values)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if len(distinct) <= BINS:
        cuts, names = distinct[1:], [show(value) for value in distinct]
    else:
        cuts = _cuts(ordered, distinct)
        inner = [f"{show(low)} – {show(high)}" for low, high in pairwise(cuts)]
        names = [f"< {show(cuts[0])}", *inner, f"≥ {show(cuts[-1])}"]
    middle = ordered[(len(ordered) - 1) // 2] / 2 + ordered[len(ordered) // 2] / 2
    figures = {"min": ordered[0], "median": middle, "mean": (values / len(values)).sum(), "max": ordered[-1]}
    return {
        "distinct": len(distinct),
        "figures": {key: show(value) for key, value in figures.items()},
        "bins": _bins(names, np.searchsorted(cuts, values, side="right"), labels),
    }


def _cuts(ordered: np.ndarray, distinct: np.ndarray) -> np.ndarray:
    """Even cuts between the 1st and 99th percentiles, so that outliers do not squeeze the other bars."""
    tail = len(ordered) // 100
    low, high = ordered[tail], ordered[-1 - tail]
    if low == high:
        low, high = distinct[0], distinct[-1]
    if np.array_equal(distinct, distinct.round()):
        # Whole widths, or some bars would span more whole numbers than others.
        width = np.ceil(high / BINS - low / BINS + 1 / BINS)
    else:
        width = high / BINS - low / BINS
    cuts = low + width * np.arange(1, BINS)
    return cuts[cuts <= high]


def _bins(names: list[Any], places: np.ndarray, labels: np.ndarray) -> list[list[Any]]:
    counts = np.bincount(2 * places + labels, minlength=2 * len(names)).reshape(-1, 2)
    return [[name, *pair] for name, pair in zip(names, counts.tolist(), strict=True)]


def _as_number(value: float) -> str:
    return f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def _as_day(seconds: float) -> str:
    return str(np.datetime64(int(seconds), "s").astype("datetime64[D]"))
