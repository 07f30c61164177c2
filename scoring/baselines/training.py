"""Training one baseline on the files that participants get."""

import time
from dataclasses import asdict, dataclass
from typing import Any, Self

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa

from scoring.baselines.base import Model, Progress, unwatched
from scoring.baselines.registry import Recipe
from scoring.datasets.features import kinds_of, to_features
from scoring.files import write_csv
from scoring.files.labels import read_labels
from scoring.messages import to_json

_FITTING_SHARE = 0.95


def spare_threads() -> int:
    """Every core but one, which is left to live scoring."""
    return max(1, joblib.cpu_count() - 1)


@dataclass(frozen=True)
class Dataset:
    """Typed features without the id. Test labels have no place here, so no model can see them."""

    train: pd.DataFrame
    labels: np.ndarray
    test: pd.DataFrame
    test_ids: pa.Table
    target_column: str

    @classmethod
    def from_cells(cls, train: pa.Table, test: pa.Table, id_column: str, target_column: str) -> Self:
        names = [
            n for n in train.column_names if n in test.column_names and n not in (id_column, target_column)
        ]
        known = train.select(names)
        # Read together, so that 03/04/2024 is the same day in both.
        typed = to_features(pa.concat_tables([known, test.select(names)]), kinds_of(known))
        typed = typed.reindex(range(train.num_rows + test.num_rows)) if not names else typed
        labels = read_labels(train[target_column])
        rows = train.num_rows
        return cls(typed.iloc[:rows], labels, typed.iloc[rows:], test.select([id_column]), target_column)

    def submission(self, predictions: np.ndarray) -> bytes:
        values = pa.array(predictions).cast(pa.string())
        return write_csv(self.test_ids.append_column(self.target_column, values))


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
