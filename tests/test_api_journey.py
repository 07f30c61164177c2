"""The API of a running site, in both ways of running."""

import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from tests.harness.processes import eventually
from tests.modelling import predict
from tests.shared import shared_file

BANK = "/api/v1/competitions/bank"


@pytest.fixture(scope="module", params=["embedded", "server"])
def site(request, new_module_site):
    variables = {"LIFTBOARD_WEB_PROCESSES": 2}
    if request.param == "server":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        variables["REDIS_URL"] = request.getfixturevalue("redis_server").url
    site = new_module_site(**variables)
    options = "--target y --drop duration --slug bank --baselines heuristic,logit --seed 1"
    site.run("create", shared_file("data/bank.csv"), *options.split())
    yield site.serve()
    site.close()


def file(client, name):
    return io.BytesIO(client.get(f"{BANK}/files/{name}").raise_for_status().content)


def test_a_participant_downloads_trains_uploads_and_is_ranked(site):
    client = site.client(site.token("analyst", "--join", "bank"))
    predictions = predict(file(client, "train.csv"), file(client, "test.csv"), "y")
    scored = site.score(client, "bank", predictions.to_csv(index=False).encode())

    key = site.shell("result = ScoringVersion.objects.get().key_file.read().decode()")
    public = pd.read_csv(io.StringIO(key)).merge(predictions, on="id").query("Usage == 'Public'")
    assert scored["public"]["roc_auc"] == round(roc_auc_score(public.y_x, public.y_y), 4)
    assert scored["private"] is None

    def whole_board():
        entries = client.get(f"{BANK}/leaderboard").json()["entries"]
        return {entry["baseline"] for entry in entries} == {None, "heuristic", "logit"} and entries

    own = next(entry for entry in eventually(whole_board, explain=site.logs) if entry["team"] == "analyst")
    assert (own["rank"], own["score"]) == (1, scored["public"]["roc_auc"])


def test_32_uploads_at_once_at_a_limit_of_5_give_exactly_5(site):
    token = site.token("hasty", "--join", "bank")
    clients = [site.client(token) for _ in range(32)]
    sample = pd.read_csv(file(clients[0], "sample_submission.csv"))
    files = [sample.assign(y=number / 32).to_csv(index=False).encode() for number in range(32)]

    def upload(client, content):
        return client.post(f"{BANK}/submissions", files={"file": ("p.csv", content)}).status_code

    with ThreadPoolExecutor(32) as pool:
        assert Counter(pool.map(upload, clients, files)) == {202: 5, 429: 27}
    assert len(clients[0].get(f"{BANK}/submissions").json()["submissions"]) == 5
