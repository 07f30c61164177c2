"""The one place where text cells become numbers, dates and categories."""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scoring.datasets.dates import DateOrder, best_orders, looks_like_date, read_dates

MISSING = pa.array(
    ["", "?", "-", ".", "na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "none", "#n/a", "#div/0!"]
)
_NUMBER = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)$"
# A few stray words do not turn a column of amounts into thousands of categories.
_SHARE_THAT_DECIDES = 0.95
_DATES_SAMPLED = 200


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


class Column:
    """Text cells as their distinct values, so that each value is read once."""

    def __init__(self, cells: pa.ChunkedArray) -> None:
        encoded = cells.combine_chunks().dictionary_encode(null_encoding="encode")
        trimmed = pc.utf8_trim_whitespace(encoded.dictionary)
        self.codes: np.ndarray = encoded.indices.to_numpy()
        self.texts = pc.if_else(pc.is_in(pc.utf8_lower(trimmed), MISSING), None, trimmed)
        self._is_number = pc.match_substring_regex(self.texts, _NUMBER).fill_null(False)

    def kind(self) -> Kind:
        counts = np.bincount(self.codes, minlength=len(self.texts))
        present = counts[np.asarray(self.texts.is_valid())].sum()
        if counts[np.asarray(self._is_number)].sum() >= _SHARE_THAT_DECIDES * present:
            return Kind.NUMBER
        sample = self.texts.take(self.codes).drop_null()
        sample = sample[:: max(1, len(sample) // _DATES_SAMPLED)].to_pylist()
        is_date = sum(map(looks_like_date, sample)) >= _SHARE_THAT_DECIDES * len(sample)
        return Kind.DATE if is_date else Kind.TEXT

    def distinct(self, kind: Kind, order: DateOrder | None = None) -> pd.Series:
        """The value that each code stands for."""
        if kind == Kind.NUMBER:
            numbers = np.asarray(pc.if_else(self._is_number, self.texts, None).cast(pa.float64()))
            return pd.Series(np.where(np.isfinite(numbers), numbers, np.nan))
        texts = pd.Series(self.texts, dtype="str")
        return read_dates(texts, order or best_orders(texts)[0]) if kind == Kind.DATE else texts

    def values(self, kind: Kind | None = None, order: DateOrder | None = None) -> pd.Series:
        return pd.Series(self.distinct(kind or self.kind(), order).array.take(self.codes), copy=False)


def kinds_of(cells: pa.Table) -> dict[str, Kind]:
    return {name: Column(cells[name]).kind() for name in cells.column_names}


def to_features(cells: pa.Table, kinds: Mapping[str, Kind] | None = None) -> pd.DataFrame:
    """Columns of float64, datetime64 and str, in which `?`, `NA`, infinity and the like are missing.

    Pass the `kinds_of` the training rows to type test rows alike: a cell that does not fit is missing.
    """
    columns = {name: Column(cells[name]).values((kinds or {}).get(name)) for name in cells.column_names}
    return pd.DataFrame(columns, index=pd.RangeIndex(cells.num_rows), copy=False)
