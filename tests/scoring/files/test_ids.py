import numpy as np
import pyarrow as pa
import pytest

from scoring.files.ids import IdIndex, canonical, id_problems


def locate(known, wanted):
    return IdIndex(pa.chunked_array([known])).locate(pa.chunked_array([wanted], pa.string())).tolist()


@pytest.mark.parametrize(
    "spelling", ["100000", "100000.0", "1e+05", "0100000", " 100000 ", "+100000", "1,0E5"]
)
def test_an_integer_is_one_id_however_it_is_written(spelling):
    assert locate(["7", "100000"], [spelling, "7"]) == [1, 0]


def test_what_is_not_that_integer_is_unknown():
    wanted = ["7.5", "7x", None, str(2**64 + 7), "7e99", "-7", "7.0000000000000000001"]
    assert locate(["7", "0"], wanted) == [-1] * 7


@pytest.mark.parametrize("first", [2**53, 2**63 - 1, 10**30])
def test_neighbouring_huge_integers_stay_distinct(first):
    assert locate([str(first), str(first + 1)], [f"{first + 1}.0", str(first)]) == [1, 0]


def test_among_text_ids_numbers_are_text():
    assert locate(["007", "7", "A1", "1e3"], ["7", " A1", "a1", "007", "1000"]) == [1, 2, -1, 0, -1]


def test_canonical_ids_are_integers_only_if_all_are():
    assert canonical(pa.array(["01", "2.0", None])).to_pylist() == [1, 2, None]
    assert canonical(pa.array(["01", "2.5"])).to_pylist() == ["01", "2.5"]


def test_blank_and_repeated_ids_are_told_with_their_lines():
    found = id_problems(pa.chunked_array([["1", None, "2"], ["1.0", None]]))
    assert [(problem.code, problem.params["lines"]) for problem in found] == [
        ("blank_ids", "3, 6"),
        ("repeated_ids", "5"),
    ]


@pytest.mark.parametrize("pattern", ["{}", "c-{}", "é" * 70 + "{}"], ids=["integer", "text", "same start"])
@pytest.mark.parametrize("faults", [0, 20])
def test_the_join_agrees_with_a_dictionary(pattern, faults):
    random = np.random.default_rng(faults)
    known = [pattern.format(number) for number in random.choice(10**7, 3000, replace=False)]
    wanted = random.permutation(known).tolist()
    for row in random.choice(len(known), faults):
        wanted[row] = [known[0], pattern.format(10**8), None][row % 3]
    rows = {id_: row for row, id_ in enumerate(known)}
    whole = pa.array(wanted)
    found = IdIndex(pa.array(known)).locate(
        pa.chunked_array([whole[at : at + 500] for at in range(0, 3000, 500)])
    )
    assert found.tolist() == [rows.get(id_, -1) for id_ in wanted]
