"""Training one baseline on the files that participants get."""

import time
from dataclasses import asdict, dataclass
from typing import Any

import joblib
import numpy as np

from scoring.baselines.base import Model, Progress, unwatched
from scoring.baselines.dataset import Dataset
from scoring.baselines.registry import Recipe
from scoring.messages import to_json

_FITTING_SHARE = 0.95


def spare_threads() -> int:
    """Every core but one, which is left to live scoring."""
    return max(1, joblib.cpu_count() - 1)


@dataclass(frozen=True)
class Trained:
    predictions: np.ndarray
    description: dict[str, Any]  # The half of the card that costs nothing more, as JSON values.


def train(
    recipe: Recipe, data: Dataset, progress: Progress = unwatched, threads: int | None = None
) -> Trained:
    """Fit on the training rows and predict the test rows. Raises Refusal if the data does not allow it."""
    start = time.perf_counter()
    model = recipe.build(threads or spare_threads())
    model.fit(data.train, data.labels, progress=lambda share: progress(_FITTING_SHARE * share))
    description = {
        "fit_seconds": time.perf_counter() - start,
        "rows": len(data.labels),
        "positives": int(data.labels.sum()),
        "trained_as": {"key": recipe.key, "parameters": recipe.values, "rules": list(recipe.rules)},
        "recipe": to_json(recipe.in_words()),
        **_learned_by(model),
    }
    predictions = model.predict_proba(data.test)[:, 1]
    progress(1)
    return Trained(predictions, description)


def _learned_by(model: Model) -> dict[str, Any]:
    return {
        "notes": to_json(model.notes_),
        "rules": [asdict(catch) for catch in getattr(model, "catches_", [])],
        "strongest": [{"feature": name.to_json(), "strength": value} for name, value in model.strongest_],
        "dropped": [{"what": d.what.to_json(), "why": d.why.to_json()} for d in model.dropped_],
    }
