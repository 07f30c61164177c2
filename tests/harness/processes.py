"""Real processes for tests: each in a group of its own, with its output in a file."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

PATIENCE_SECONDS = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=PATIENCE_SECONDS, explain=lambda: ""):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s\n{explain()}"
        time.sleep(0.05)
    return value


def program(*names, install, folders=()):
    """The path of the first of these programs that is installed. With none, the test is skipped."""
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"needs {names[0]}: {install}")


class Process:
    def __init__(self, command, log, **options):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **options,
            )
        self.pid = self.popen.pid
        self.ended = False

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, text):
        eventually(lambda: text in self.output or self.popen.poll() is not None, explain=lambda: self.output)
        assert text in self.output, self.output
        return self

    def family(self, *words):
        """The living processes of its group that have all these words in their command line."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, ProcessLookupError):
                alive = os.getpgid(process.pid) == self.pid and process.status() != psutil.STATUS_ZOMBIE
                if alive and all(word in " ".join(process.cmdline()) for word in words):
                    found.append(process)
        return found

    def stop(self, how=signal.SIGTERM):
        with suppress(subprocess.TimeoutExpired):
            self.popen.send_signal(how)
            self.popen.wait(20)
        self.kill()

    def kill(self):
        """kill -9 of the whole group."""
        if not self.ended:
            self.ended = True
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            self.popen.wait()
            eventually(lambda: not self.family())
