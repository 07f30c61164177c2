import json
import math

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from scoring.messages import Refusal
from scoring.metrics import METRICS, MetricSettings, evaluate

LABELS, VALUES = [1, 1, 0, 0], [0.9, 0.4, 0.45, 0.1]


def fields_at_fault(**settings):
    with pytest.raises(Refusal) as refusal:
        MetricSettings(**settings)
    return [problem.code for problem in refusal.value.problems]


def test_settings_survive_json():
    settings = MetricSettings(threshold=0.2, error_reading="class", formula="f1 + 1")
    assert MetricSettings.from_json(json.loads(json.dumps(settings.to_json()))) == settings


def test_every_wrong_setting_is_named_at_once():
    assert fields_at_fault(
        threshold=math.nan, lift_share=0, importance_fn=11, gain="600", error_reading="x", formula="auc"
    ) == ["threshold", "lift_share", "importance_fn", "gain", "error_reading", "formula"]


def test_bands_must_rise():
    assert fields_at_fault(band_medium=70) == ["band_high"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("0.7 * roc_auc + 0.03 * lift", 0.585),
        ("  min(precision, recall)\n + sqrt(tn ** 2)", 2.5),
        ("recall if precision >= 0.8 else 0", 0.5),
        ("-abs(log(exp(fn)))", -1),
    ],
)
def test_a_formula_combines_the_other_metrics(formula, expected):
    result = evaluate(LABELS, VALUES, MetricSettings(formula=formula))
    assert (result.metrics["formula"], result.problems) == (pytest.approx(expected), [])


@pytest.mark.parametrize(
    "formula",
    [
        "open('x')",
        "roc_auc.real",
        "'a' * tp",
        "[tp]",
        "tp << 9",
        "f1 ^ 2",
        "0,7 * f1",
        "x = f1",
        "f1; f1",
        "formula + 1",
        "f1 if tp >= 0 else typo",
        "min(f1)",
        "sqrt",
        "f1 * 1j",
        "3",
        " ",
        "f1\0",
        "-" * 200 + "f1",
        "f1 + " * 100 + "1",
    ],
)
def test_anything_but_arithmetic_on_metrics_is_refused(formula):
    assert fields_at_fault(formula=formula) == ["formula"]


@pytest.mark.parametrize(
    "formula",
    ["tp / fp", "log(fp)", "(-recall) ** 0.5", "f1 + 9 ** 9 ** 9", "1e308 * 10 * f1", "exp(999 * tn)"],
)
def test_a_formula_that_is_not_finite_is_left_out_and_reported(formula):
    result = evaluate(LABELS, VALUES, MetricSettings(formula=formula))
    assert set(METRICS) - set(result.metrics) == {"formula"}
    assert [problem.code for problem in result.problems] == ["formula_not_finite"]
    assert result.interval("formula") is None


def test_no_formula_is_no_problem():
    result = evaluate(LABELS, VALUES)
    assert ("formula" in result.metrics, result.problems) == (False, [])


TERMS = st.recursive(
    st.sampled_from(["f1", "fp", "tn", "0", "-1", "0.5", "1e308", "9" * 60]),
    lambda term: st.builds(
        str.format,
        st.sampled_from(["({}+{})", "({}*{})", "({}/{})", "({}**{})", "max({},{})", "log({}-{})", "({}<{})"]),
        term,
        term,
    ),
    max_leaves=6,
)


@hypothesis_settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(TERMS)
def test_any_formula_gives_a_finite_number_or_a_message(formula):
    try:
        settings = MetricSettings(formula=formula)
    except Refusal:
        return
    result = evaluate(LABELS, VALUES, settings)
    assert math.isfinite(result.metrics.get("formula", math.nan)) != bool(result.problems)
    assert all(map(math.isfinite, result.interval("formula") or ()))
