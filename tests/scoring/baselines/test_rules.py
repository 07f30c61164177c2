import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.baselines.rules.evaluator import RuleSet
from scoring.baselines.rules.parser import Comparison, parse_rules
from scoring.baselines.rules.tokens import quote_column, quote_text
from scoring.messages import Refusal

ROWS = pd.DataFrame(
    {
        "age": [4, 12, 30, np.nan, 70],
        "sex": pd.Series(["female", "male", "female", None, "male"], dtype="str"),
        "net": [0.0, 0, 0, 0, 1],
        "net income": [-5.0, 0, 10, 20, 30],
        "home.dest": pd.Series(["NY", "O'Hare", "007", "NY", None], dtype="str"),
        "class": [1.0, 2, 3, 1, 2],
        "in": [1.0, 0, 0, 0, 0],
        "fee (€)": [1.0, 2, 3, 4, 5],
        "año": [1.0, 1, 2, 2, 2],
        "seen": pd.to_datetime(["2024-01-01", "2024-02-01", None, "2024-03-01", "2024-04-01"]),
    }
)


def caught(rule, rows=ROWS):
    return np.flatnonzero(RuleSet([rule], ROWS).catches(rows)[0]).tolist()


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("age <= 5", [0]),
        ("5 >= age", [0]),
        ("10 <= age <= 15", [1]),
        ("age between 12 and 30 and sex == 'female'", [2]),
        ("age not between 12 and 30", [0, 4]),
        ("age == 21", [3]),
        ("age is missing", [3]),
        ("sex is not missing", [0, 1, 2, 4]),
        ('sex == "female"', [0, 2]),
        ("sex = “female”", [0, 2]),
        ('sex != "female"', [1, 3, 4]),
        ("class in (1, 3)", [0, 2, 3]),
        ('class == "1"', [0, 3]),
        ('home.dest not in ["NY", "O\'Hare"]', [2, 4]),
        ("home.dest == 007", [2]),
        ("net income < -1e0", [0]),
        ("`net income` > 25 or net > 0", [4]),
        ("net income > age", []),
        ("net income < `fee (€)`", [0, 1]),
        ("`in` == 1", [0]),
        ("año ≥ 2", [2, 3, 4]),
        ('seen < "2024-02-20"', [0, 1, 2]),
        ('seen in ("2024-01-01T01:00+01:00")', [0]),
        ("age < 5 or age > 20 and class == 2", [0, 4]),
        ("(age < 5 | age > 20) & class == 2", [4]),
        ("NOT age < 5 AND class == 1", [3]),
        ("not not age < 5", [0]),
    ],
)
def test_a_rule_catches_these_rows(rule, rows):
    assert caught(rule) == rows


def test_a_missing_number_is_the_median_of_the_training_rows_not_of_the_new_ones():
    assert caught("age == 21", pd.DataFrame({"age": [np.nan, 90, 92]})) == [0]


@pytest.mark.parametrize(
    ("rule", "code", "marked"),
    [
        ("agee < 5", "rule_column", "►agee < 5"),
        ("sex == female", "rule_column", "sex == ►female"),
        ("age <", "rule_syntax", "age <►"),
        ("age", "rule_syntax", "age►"),
        ("", "rule_syntax", "►"),
        ("age < 5 class == 1", "rule_syntax", "age < 5 ►class == 1"),
        ("(age < 5", "rule_syntax", "(age < 5►"),
        ("sex == 'male", "rule_syntax", "sex == ►'male"),
        ("seen > 2024-01-01", "rule_type", "seen > ►2024-01-01"),
        ("age < 5,5", "rule_syntax", "age < 5►,5"),
        ('"age" < 5', "rule_syntax", '►"age" < 5'),
        ("sex > 3", "rule_type", "►sex > 3"),
        ("age == 'old'", "rule_type", "age == ►'old'"),
        ("age == sex", "rule_type", "age == ►sex"),
        ("age ** 9 > 1", "rule_syntax", "age ►** 9 > 1"),
        ("age.__class__ == 1", "rule_column", "►age.__class__ == 1"),
        ("print(age) == 1", "rule_column", "►print(age) == 1"),
        ("(" * 21 + "age < 5", "rule_syntax", "(" * 21 + "►age < 5"),
    ],
)
def test_a_fault_is_pointed_at(rule, code, marked):
    with pytest.raises(Refusal) as refused:
        caught(rule)
    [problem] = refused.value.problems
    assert (problem.code, problem.params["marked"]) == (code, marked)


def test_every_faulty_rule_is_reported_with_the_nearest_name():
    with pytest.raises(Refusal) as refused:
        parse_rules(["Age < 5", "age < 5", "age >"], {"age": "number"})
    assert str(refused.value).splitlines() == [
        "There is no feature “Age”. The nearest is “age”: ►Age < 5",
        "Expected a column or a value at ►: age >►",
    ]


@pytest.mark.parametrize("rules", [["age < 5"] * 101, ["age < 5 or " * 200 + "age < 5"]])
def test_rules_past_the_limits_are_refused(rules):
    with pytest.raises(Refusal, match="at most 100 rules of 2000 characters"):
        parse_rules(rules, {"age": "number"})


@settings(derandomize=True, deadline=None)
@given(name=st.text(min_size=1), value=st.text().map(str.strip))
def test_any_name_and_value_can_be_quoted_on_one_line(name, value):
    rule = f"{quote_column(name)} == {quote_text(value)}"
    assert "\n" not in rule
    assert parse_rules([rule], {name: "text"}) == [Comparison(name, "==", value)]


WORDS = "age sex seen net income and or not in is missing between ( ) , == < 5 'x' '2024-01-01' ` \""


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_text_is_a_rule_or_a_refusal_that_quotes_it(rule):
    try:
        assert set(caught(rule)) <= set(range(len(ROWS)))
    except Refusal as refusal:
        assert str(refusal).replace("►", "").endswith(rule)


def test_listing_baselines_and_checking_rules_loads_no_heavy_library():
    code = (
        "import sys, scoring.baselines.registry, scoring.baselines.rules.parser;"
        "print({'sklearn', 'xgboost', 'scipy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
