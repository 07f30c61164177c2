"""Curves and tables read off the count of positives found against rows taken."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring.metrics.tally import ratio


class Curve(NamedTuple):
    x: np.ndarray
    y: np.ndarray


class Decile(NamedTuple):
    """Decile 10 holds the highest scores. `captured` is the share of all positives down to this one."""

    decile: int
    rows: float
    positives: float
    rate: float
    lift: float
    cumulative_lift: float
    captured: float


@dataclass(frozen=True, eq=False)
class Gains:
    """Positives `found` against rows `taken`, from (0, 0) to the totals, with straight lines between."""

    taken: np.ndarray
    found: np.ndarray

    def at(self, taken: np.ndarray) -> "Gains":
        return Gains(taken, np.interp(taken, self.taken, self.found))

    @property
    def rates(self) -> np.ndarray:
        """The share of positives between neighbouring points."""
        return ratio(np.diff(self.found), np.diff(self.taken))

    @property
    def roc(self) -> Curve:
        false = self.taken - self.found
        return Curve(false / false[-1], self.found / self.found[-1])

    @property
    def precision_recall(self) -> Curve:
        first = self.taken.searchsorted(0, side="right")
        return Curve(self.found[first:] / self.found[-1], self.found[first:] / self.taken[first:])

    @property
    def shares(self) -> Curve:
        return Curve(self.taken / self.taken[-1], self.found / self.found[-1])

    @property
    def deciles(self) -> list[Decile]:
        tenths = self.at(np.linspace(0, self.taken[-1], 11))
        taken, captured = (share[1:] for share in tenths.shares)
        rates, overall = tenths.rates, self.found[-1] / self.taken[-1]
        columns = (
            np.diff(tenths.taken),
            np.diff(tenths.found),
            rates,
            rates / overall,
            captured / taken,
            captured,
        )
        return [Decile(10 - index, *row) for index, row in enumerate(np.column_stack(columns).tolist())]
