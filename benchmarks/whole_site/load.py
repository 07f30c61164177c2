"""Many users at once, on loopback and for a bounded time."""

import random
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import psutil

from benchmarks.timing import seconds
from benchmarks.whole_site.bench import Bench
from benchmarks.whole_site.visitor import BOARD, FRAGMENT, Visitor

# As the pages do it.
BOARD_PAUSE, OUTCOME_PAUSE, OUTCOME_BACKOFF = 3, 0.2, 2


class Rush(NamedTuple):
    errors: list[str]
    median: float
    slowest_of_95_percent: float


def polls_a_second(bench: Bench, browsers: int = 8, duration: float = 5) -> float:
    def poll(number: int) -> int:
        visitor = bench.participant(number)
        path = f"{BOARD}?seen={_revision(visitor.get(BOARD))}"
        answers, end = 0, time.monotonic() + duration
        while time.monotonic() < end:
            answers += visitor.ask(path, FRAGMENT)[0] == 204
        return answers

    with ThreadPoolExecutor(browsers) as pool:
        return sum(pool.map(poll, range(browsers))) / duration


def rush(bench: Bench, teams: int = 700, boards: int = 200, duration: float = 60) -> Rush:
    """Each team uploads at a random moment, and asks until it has its score."""
    chance = random.Random(0)
    over = threading.Event()
    start = time.monotonic()

    def upload(number: int, moment: float) -> float:
        time.sleep(max(0, start + moment - time.monotonic()))
        visitor = bench.participant(number)
        visitor.score(bench.fresh_file(), OUTCOME_PAUSE, OUTCOME_BACKOFF)
        visitor.connection.close()
        # From when it was due, so that a client that falls behind hides no delay.
        return time.monotonic() - start - moment

    with ThreadPoolExecutor(boards) as watchers, ThreadPoolExecutor(100) as uploaders:
        watching = [
            watchers.submit(_watch, bench.participant(n), chance.uniform(0, BOARD_PAUSE), over)
            for n in range(boards)
        ]
        moments = sorted(chance.uniform(0, duration) for _ in range(teams))
        uploads = [uploaders.submit(upload, number, moment) for number, moment in enumerate(moments)]
        waits = [each.result() for each in uploads if not each.exception()]
        over.set()
    errors = [repr(error) for each in (*watching, *uploads) if (error := each.exception())]
    return Rush(errors, statistics.median(waits), statistics.quantiles(waits, n=20)[-1])


def idle(bench: Bench, settle: float = 15, duration: float = 10) -> str:
    """Over all of `serve`'s processes. RSS counts a shared library once for each process, and PSS once."""
    time.sleep(settle)
    family = bench.site.server.family()
    before = _cpu_seconds(family)
    elapsed = seconds(lambda: time.sleep(duration))
    share = (_cpu_seconds(family) - before) / elapsed
    memory = [each.memory_full_info() for each in family]
    rss, pss = (sum(getattr(each, kind) for each in memory) / 1e6 for kind in ("rss", "pss"))
    return f"{pss:.0f} MB ({rss:.0f} RSS), {share:.1%} of a core"


def submit_many(bench: Bench, submissions: int, clients: int = 4) -> None:
    def keep_submitting(client: int) -> None:
        visitor = bench.participant()
        for number in range(client, submissions, clients):
            visitor.credentials = bench.participant(number).credentials
            visitor.score(bench.fresh_file(), 0.04)

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(keep_submitting, range(clients)))


def _watch(visitor: Visitor, pause: float, over: threading.Event) -> None:
    seen = ""
    while not over.wait(pause):
        if table := visitor.get(f"{BOARD}?seen={seen}", FRAGMENT):
            seen = _revision(table)
        pause = BOARD_PAUSE


def _revision(page: bytes) -> str:
    return re.findall(rb"seen=(\d+)", page)[0].decode()


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
