import signal

import psutil

from competitions.runtime.children import Child
from tests.harness.processes import eventually

STARTS_ONE_AND_DIES = """
import pathlib, subprocess, sys
started = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
with pathlib.Path(sys.argv[1]).open("a") as log:
    print(started.pid, file=log)
sys.exit(1)
"""


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly_and_leaves_no_orphan(tmp_path, monkeypatch):
    (tmp_path / "doomed.py").write_text(STARTS_ONE_AND_DIES)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    child = Child("doomed", ["doomed", str(tmp_path / "started")], {})

    eventually(lambda: child.tend() or (child.restart_delay == 2 and not child.process))

    orphans = [int(pid) for pid in (tmp_path / "started").read_text().split()]
    assert len(orphans) == 2
    eventually(lambda: all(map(is_gone, orphans)), seconds=10)


def test_ctrl_c_does_not_reach_a_child_that_is_still_starting(capfd):
    child = Child("slow starter", ["this"], {})
    child.tend()
    child.process.send_signal(signal.SIGINT)
    assert child.process.wait() == 0
    assert "Zen of Python" in capfd.readouterr().out
    child.process.stdin.close()
