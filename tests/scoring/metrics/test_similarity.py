import numpy as np
import pytest
from scipy.stats import spearmanr

from scoring.metrics import similarity
from scoring.metrics.similarity import Match, look_alikes, sketch

A, B, NOISE = np.random.default_rng(0).random((3, 5000))


def test_a_rescaled_copy_is_identical_in_rank_order():
    assert look_alikes([sketch(A), sketch(B), sketch(A**3 / 2)], [1, 2, 3]) == [Match(0, 2, 1.0, True)]


def test_a_copy_hidden_under_noise_is_found_with_its_correlation():
    hidden = A + NOISE * 0.03
    [match] = look_alikes([sketch(A), sketch(hidden)], [1, 2])
    assert not match.identical
    assert 1 - match.correlation == pytest.approx(1 - spearmanr(A, hidden).statistic, rel=0.25)


def test_merely_similar_models_are_left_alone():
    assert look_alikes([sketch(A), sketch(A + NOISE * 0.15)], [1, 2]) == []
    assert look_alikes([sketch(A > 0.99), sketch(A > 0.989)], [1, 2]) == []


def test_a_teams_own_files_constants_and_common_files_are_left_out():
    files = [A, A, B, B, np.zeros(5000), np.ones(5000)]
    assert look_alikes([sketch(file) for file in files], [1, 1, 2, 3, 4, 5], common=[sketch(B)]) == []
    assert look_alikes([], []) == []


def test_each_pair_of_teams_is_listed_once_by_its_closest_match_however_far_apart():
    others = [sketch(values) for values in np.random.default_rng(1).random((600, 300))]
    sketches = [sketch(A), sketch(B), *others, sketch(A + NOISE * 0.02), sketch(B)]
    assert look_alikes(sketches, [1, 1, *range(10, 610), 2, 2]) == [Match(1, 603, 1.0, True)]


def test_among_very_many_related_models_the_same_copies_are_found_as_by_all_pairs(monkeypatch):
    random = np.random.default_rng(2)
    models = A[:512] + 0.3 * random.random((4000, 512))
    copies = models[:100] + 0.04 * random.random((100, 512))
    sketches = [sketch(values) for values in (*models, *copies)]
    by_all_pairs = look_alikes(sketches, range(4100))
    monkeypatch.setattr(similarity, "ALL_PAIRS_UP_TO", 0)
    assert len(by_all_pairs) == 100
    assert {match[:2] for match in look_alikes(sketches, range(4100))} == {
        match[:2] for match in by_all_pairs
    }
