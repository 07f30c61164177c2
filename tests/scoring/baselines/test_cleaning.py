import numpy as np
import pandas as pd
import pytest

from scoring.baselines.cleaning import Cleaner
from scoring.baselines.encoders import sentinels_in
from scoring.messages import Refusal
from tests.scoring.baselines.tables import mixed


def names(cleaner):
    return [str(feature.name) for feature in cleaner.features_]


def test_columns_that_say_nothing_are_dropped_with_the_reason():
    count = np.arange(3000.0)
    colour = pd.Series(["red", "blue", "blue"] * 1000, dtype="str")
    table = pd.DataFrame(
        {
            "count": count,
            "copy": count,
            "flat": 7.0,
            "blank": np.nan,
            "nearly": 1e9 * (count < 2),
            "tiny unit": 1e-9 * (count < 3),
            "colour": colour,
            "farbe": colour.replace({"red": "rot", "blue": "blau"}),
            "serial": [f"s{i}" for i in range(3000)],
        }
    )
    cleaner = Cleaner().fit(table)
    assert names(cleaner) == ["count", "tiny unit", "colour is “red”"]
    assert {str(d.what): d.why.code for d in cleaner.dropped_} == {
        "copy": "duplicate",
        "flat": "constant",
        "blank": "empty",
        "nearly": "near_constant",
        "farbe": "duplicate",
        "serial": "all_different",
    }


@pytest.mark.parametrize(
    ("values", "sentinels"),
    [
        ([-999999, 0, 5e6], [-999999]),
        ([0, 27, 999, np.nan], [999]),
        ([-9999, -3, 4, 9999999999], [-9999, 9999999999]),
        ([10, 950, 999], []),
        ([-999, -900, 400], []),
        ([0, 1, 99], []),
        ([999, np.nan], []),
    ],
)
def test_a_sentinel_is_all_nines_and_far_from_the_rest(values, sentinels):
    assert sentinels_in(np.array(values, dtype=float)) == sentinels


def test_sentinels_and_gaps_take_the_training_median_and_are_marked():
    training = pd.DataFrame({"age": [20, 30, 40, -999999, np.nan]})
    new = pd.DataFrame({"age": [-999999, np.nan, np.inf, 30, 50]})
    cleaner = Cleaner().fit(training)
    assert cleaner.transform(new).tolist() == [[0, 1], [0, 1], [0, 1], [0, 0], [2, 0]]
    assert [str(note) for note in cleaner.notes_] == [
        "In age, -999999 is read as a code for a missing value."
    ]
    assert np.isnan(Cleaner(fill=False).fit(training).transform(new)[:3, 0]).all()


def test_a_column_that_is_only_present_or_missing_becomes_one_flag():
    cleaner = Cleaner()
    assert cleaner.fit_transform(pd.DataFrame({"seen": [1, np.nan, 1]})).tolist() == [[0], [1], [0]]
    assert names(cleaner) == ["seen is missing"]


@pytest.mark.parametrize(("factor", "offset"), [(1e-60, 0), (1e200, 0), (1, 1e12)])
def test_the_unit_of_a_column_changes_nothing(factor, offset):
    table = pd.DataFrame({"x": np.arange(50.0) ** 2})
    np.testing.assert_allclose(
        Cleaner().fit_transform(table * factor + offset), Cleaner().fit_transform(table), rtol=1e-6
    )


def test_dates_categories_and_free_text_all_become_features():
    assert sorted(names(Cleaner().fit(mixed()[0]))) == [
        "amount",
        "amount is missing",
        "joined",
        "month of joined",
        "noise",
        "note has the word “back”",
        "note has the word “later”",
        "plan is “basic”",
        "plan is “gold”",
        "plan is “plus”",
        "weekday of joined",
    ]


def test_an_unseen_category_sets_no_flag():
    cleaner = Cleaner().fit(pd.DataFrame({"plan": pd.Series(["a", "a", "b", "b", None], dtype="str")}))
    new = pd.DataFrame({"plan": pd.Series(["b", "z", None], dtype="str")})
    assert cleaner.transform(new).tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 1]]


def test_a_hundred_thousand_categories_make_a_hundred_features():
    codes = np.concatenate([np.arange(100_000), np.arange(20_000) % 500])
    assert Cleaner().fit_transform(pd.DataFrame({"shop": np.char.add("s", codes.astype(str))})).shape == (
        120_000,
        100,
    )


def test_many_text_columns_share_one_budget_of_features():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"c{i}": rng.choice(list("abcdefghijklmnopqrst"), 400) for i in range(200)})
    assert len(Cleaner().fit(table).features_) == 2000


def test_a_table_with_no_usable_column_is_refused():
    with pytest.raises(Refusal, match="No column is usable"):
        Cleaner().fit(pd.DataFrame({"flat": [1.0, 1, 1]}))
