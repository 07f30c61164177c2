"""The tables of a competition, ready to be written."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from scoring.datasets.parts import Part
from scoring.files.solution import IGNORED, PRIVATE, PUBLIC
from scoring.messages import Message

Progress = Callable[[float], object]


@dataclass(frozen=True)
class Prepared:
    """Each table has the id first. `leaks` holds every suspect column, kept or not."""

    train: pa.Table
    test: pa.Table
    solution: pa.Table
    parts: dict[str, Part]
    leaks: list[Message]
    notes: list[Message]
    id_mapping: pa.Table | None = None

    @property
    def id_column(self) -> str:
        return self.solution.column_names[0]

    @property
    def target_column(self) -> str:
        return self.solution.column_names[1]

    @property
    def sample_submission(self) -> pa.Table:
        return pa.table({self.id_column: self.test[0], self.target_column: pa.repeat("0.5", len(self.test))})


def label_cells(labels: np.ndarray) -> pa.Array:
    return pa.array(np.where(labels, "1", "0"))


def usage_cells(public: np.ndarray, private: np.ndarray) -> pa.Array:
    return pa.array(np.select([public, private], [PUBLIC, PRIVATE], IGNORED))
