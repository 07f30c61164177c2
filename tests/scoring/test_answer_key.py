import numpy as np
import pandas as pd
import pytest

from benchmarks.scoring import plain_script, write_files
from scoring import AnswerKey, MetricSettings
from tests.scoring.files.samples import codes, problems

SOLUTION = b"id,y,Usage\n1,0,Public\n2,1,publictest\n3,0,PRIVATE\n4,1,PrivateTest\n5,1,Ignored\n"
SUBMISSION = b"id,y\n5,0\n4,0.3\n3,0.4\n2,0.9\n1,0.1\n"


def test_each_part_is_scored_on_its_own_rows_and_ignored_rows_on_none():
    key = AnswerKey.read(SOLUTION)
    score = key.score(SUBMISSION)
    assert (key.id_column, key.target_column, len(key)) == ("id", "y", 5)
    assert (key.public.tolist(), key.private.tolist()) == ([0, 1], [2, 3])
    assert [part.metrics["roc_auc"] for part in (score.all, score.public, score.private)] == [0.75, 1, 0]


def test_ignored_rows_must_be_predicted_like_any_other():
    assert list(problems(AnswerKey.read(SOLUTION).align, SUBMISSION.replace(b"5,0\n", b""))) == [
        "missing_ids"
    ]


def test_frames_are_scored_with_the_given_settings():
    key = AnswerKey.read(pd.DataFrame({"id": ["a", "b"], "y": ["stay", "leave"]}), positive="leave")
    score = key.score(pd.DataFrame({"id": ["b", "a"], "y": [0.4, 0.1]}), MetricSettings(threshold=0.3))
    assert (score.all.metrics["tp"], score.public, score.private) == (1, None, None)


@pytest.mark.parametrize("target", ["usage", "1", "30", "yes", "a;b", "x y"])
def test_the_target_may_have_any_name(target):
    key = AnswerKey.read(f"who,{target},Usage\na,0,Public\nb,1,Public\nc,1,Private\nd,0,Private\n".encode())
    predictions = key.align(f"who,{target}\nd,.4\nc,.3\nb,.2\na,.1\n".encode())
    assert (key.target_column, key.labels.tolist()) == (target, [False, True, True, False])
    assert (predictions.values.tolist(), predictions.notes) == ([0.1, 0.2, 0.3, 0.4], [])


def test_values_of_another_length_are_not_scored():
    with pytest.raises(ValueError, match="expected 5 values"):
        AnswerKey.read(SOLUTION).evaluate(np.zeros(6))


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (b"y,id\n0,7\n1,8\n0,9\n", {}),
        (b",id,y\n0,7,0\n1,8,1\n2,9,0\n", {}),
        (b"id,age,y\n7,30,0\n8,41,1\n9,52,0\n", {}),
        (b"id,y,remark\n7,0,ok\n8,1,\n9,0,ok\n", {}),
        (b"sex,id,y\nf,7,0\nm,8,1\nm,9,0\n", {"id_column": "ID", "target_column": "y"}),
    ],
)
def test_the_id_and_the_target_are_found_among_other_columns(content, options):
    key = AnswerKey.read(content, **options)
    assert (key.id_column, key.target_column, key.labels.tolist()) == ("id", "y", [False, True, False])
    assert ("solution_columns" in codes(key.notes)) == (not options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"y\n0\n1\n", ["too_few_columns"]),
        (b"a,0\nb,1\nc,0\n", ["no_header"]),
        (b"a,no\nb,yes\nc,no\n", ["no_header"]),
        (b"id,a,b\n7,0,1\n8,1,1\n9,0,0\n", ["which_target"]),
        (b"id,y\n7,0\n7.0,1\n8,\n", ["repeated_ids", "blank_labels"]),
        (SOLUTION.replace(b"Ignored", b"Hidden"), ["bad_usage"]),
        (SOLUTION.replace(b"4,1", b"4,0"), ["part_lacks_class"]),
    ],
)
def test_a_solution_that_cannot_give_a_right_score_is_refused(content, expected):
    assert list(problems(AnswerKey.read, content)) == expected


@pytest.mark.parametrize("text_ids", [False, True])
def test_a_file_of_many_blocks_scores_as_the_plain_script_does(tmp_path, text_ids):
    write_files(tmp_path, 150_000, text_ids)
    key = AnswerKey.read(tmp_path / "solution.csv")
    score = key.score(tmp_path / "ordered.csv")
    for name in ("shuffled", "semicolon", "quoted"):
        assert np.array_equal(key.align(tmp_path / f"{name}.csv").values, score.values)
    plain = plain_script(tmp_path / "solution.csv", tmp_path / "shuffled.csv")
    for part, usage in ((score.public, "Public"), (score.private, "Private")):
        for metric in ("roc_auc", "average_precision", "log_loss", "brier"):
            assert part.metrics[metric] == pytest.approx(plain[usage][metric], abs=1e-9)
