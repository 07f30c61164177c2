"""Child processes that are restarted when they die, and that never outlive their parent."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3
LONGEST_RESTART_DELAY_SECONDS = 5
STEADY_AFTER_SECONDS = 5
LINEAGE = "LIFTBOARD_STARTED_BY"
# -P keeps the working folder, which may hold somebody's own scoring.py, off the import path.
RUN_MODULE = (sys.executable, "-P", "-m")


@dataclass
class Child:
    name: str
    module_and_arguments: Sequence[str]
    environment: Mapping[str, str]
    memory_bytes: int | None = None
    is_wanted: Callable[[], bool] = lambda: True
    lineage: str = field(default_factory=lambda: uuid.uuid4().hex, init=False)
    process: psutil.Popen | None = field(default=None, init=False)
    started_at: float = field(default=0, init=False)
    not_before: float = field(default=0, init=False)
    restart_delay: float = field(default=0, init=False)

    def tend(self) -> None:
        if self.process and self.process.poll() is None:
            self._enforce_memory_limit(self.process)
        elif self.process:
            self._note_exit(self.process)
        if not self.process and time.monotonic() >= self.not_before and self.is_wanted():
            self._start()

    def _start(self) -> None:
        self.started_at = time.monotonic()
        # Children inherit the mask. So Ctrl-C, even during their imports, reaches only us, and we end them.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.process = psutil.Popen(
                [*RUN_MODULE, *self.module_and_arguments],
                stdin=subprocess.PIPE,
                env={**self.environment, **os.environ, LINEAGE: self.lineage},
                close_fds=False,  # Hands down the lock that marks the data as in use.
            )
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def _enforce_memory_limit(self, process: psutil.Popen) -> None:
        with suppress(psutil.NoSuchProcess):
            if self.memory_bytes and process.memory_info().rss > self.memory_bytes:
                process.kill()
                logger.error("The %s passed its memory limit of %d MB", self.name, self.memory_bytes // 2**20)

    def _note_exit(self, process: psutil.Popen) -> None:
        """The wait before the next start grows while the program keeps dying young."""
        process.stdin.close()
        self.process = None
        if process.returncode:
            logger.error("The %s ended with status %d, and will be replaced", self.name, process.returncode)
            self._end_orphans()
        if not process.returncode or time.monotonic() - self.started_at > STEADY_AFTER_SECONDS:
            self.restart_delay = 0
        self.not_before = time.monotonic() + self.restart_delay
        self.restart_delay = min(self.restart_delay + 1, LONGEST_RESTART_DELAY_SECONDS)

    def _end_orphans(self) -> None:
        """What the dead child had started, such as a workbook's decoder, has nobody left to limit it."""
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if os.getpgid(process.pid) == os.getpgrp() and process.environ().get(LINEAGE) == self.lineage:
                    process.kill()


def stop(children: Sequence[Child]) -> None:
    """Let each finish what it is doing, briefly. The sweep finds whatever is cut short."""
    running = [child.process for child in children if child.process]
    descendants = psutil.Process().children(recursive=True)
    for process in running:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    psutil.wait_procs(running, GRACE_SECONDS)
    for descendant in descendants:
        with suppress(psutil.NoSuchProcess):
            descendant.kill()
    psutil.wait_procs(running, GRACE_SECONDS)


def exit_after(wait: Callable[[], object]) -> None:
    """End this process when `wait` returns."""

    def watch() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def exit_with_supervisor() -> None:
    # The supervisor holds the other end of standard input, and never writes to it.
    exit_after(lambda: os.read(0, 1))
