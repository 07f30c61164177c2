"""PostgreSQL and Redis fail under a stream of uploads."""

import psutil
import psycopg
import pytest

from tests.faults.rig import QUICK, SCORER, SUBMISSIONS, Rig, query
from tests.harness.processes import eventually


@pytest.fixture(scope="module")
def rig(new_module_site, postgres, redis_server):
    rig = Rig(new_module_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis_server.url, **QUICK))
    rig.site.serve()
    return rig


def test_uploads_are_accepted_while_redis_is_down_and_scored_once_it_is_back(rig, redis_server):
    with rig.stream():
        redis_server.stop()
        rig.wait_for_more_uploads()
        waiting = rig.upload()
        rig.wait_for_more_uploads()
        assert rig.field(waiting, "status") == "queued"
        assert rig.site.client().get("/healthz").status_code == 200
        redis_server.start()
    rig.audit()
    assert rig.refusals == []


def test_uploads_are_accepted_while_redis_hangs(rig, redis_server):
    frozen = psutil.Process(redis_server.process.pid)
    with rig.stream():
        frozen.suspend()
        try:
            rig.wait_for_more_uploads()
        finally:
            frozen.resume()
    rig.audit()
    assert rig.refusals == []


def test_redis_emptied_while_it_holds_messages(rig, redis_server):
    frozen = rig.site.server.family("supervisor") + rig.site.server.family(*SCORER)
    for process in frozen:
        process.suspend()
    with rig.stream():
        eventually(lambda: redis_server.client.llen("live") >= 3)
        redis_server.client.flushall()
        for process in frozen:
            process.resume()
    rig.audit()


def test_a_worker_frozen_with_the_competitions_lock_loses_it(rig):
    eventually(lambda: not rig.site.server.family(*SCORER, "on-demand"))
    trap = rig.catch_worker_in_mid_job()
    [worker] = rig.site.server.family(*SCORER)
    with psycopg.connect(rig.site.environment["DATABASE_URL"]) as blocker:
        blocker.execute("SELECT 1 FROM competitions_competition FOR NO KEY UPDATE")
        trap.put_file_back()
        trap.let_reader_finish()
        eventually(lambda: query(rig.site, "SELECT 1 FROM pg_locks WHERE NOT granted"))
        worker.suspend()
    with rig.stream():
        rig.wait_for_status(trap.submission_id, "scored")
        worker.resume()
    rig.audit()
    assert rig.field(trap.submission_id, "attempt") == 2


def test_postgresql_crashes_and_is_restarted(rig, postgres):
    trap = rig.catch_worker_in_mid_job()
    with rig.stream():
        postgres.stop()
        try:
            trap.put_file_back()
            trap.let_reader_finish()
            refused = rig.clients[0].post(SUBMISSIONS, files={"file": rig.new_file()})
            health = [rig.site.client().get(path).status_code for path in ("/livez", "/healthz")]
        finally:
            postgres.start()
    rig.audit()
    assert refused.json() == {"detail": "The database is not answering. Try again in a moment."}
    assert set(rig.refusals) <= {503} == {refused.status_code}
    assert health == [200, 503]


def test_the_logs_of_all_that_hold_no_secret(rig, postgres):
    secrets = [postgres.password, (rig.site.data / "secret").read_text(), *rig.tokens.values()]
    assert [secret for secret in secrets if secret in rig.site.logs()] == []
