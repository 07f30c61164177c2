import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import median_seconds, print_table, seconds
from benchmarks.whole_site import __doc__ as purpose
from benchmarks.whole_site import load, yardstick
from benchmarks.whole_site.bench import Bench, running
from benchmarks.whole_site.browser import upload_seconds
from benchmarks.whole_site.contest import SIZES, SLUG
from benchmarks.whole_site.visitor import API, BOARD
from tests.harness.site import Site

WAYS = ("embedded", "server")
PARTS = ("routes", "headlines", "load", "commands")
# The faster of Codabench and EvalAI, by entries, where the yardstick takes its reference time.
PEERS_SECONDS = {100: 0.039, 5_123: 1.456}

Lines = Iterator[tuple[str, str]]


def time_routes(bench: Bench) -> dict[str, float]:
    """Every address that answers a GET: as a participant where one may, else as the organiser."""
    submission_id = bench.people["submission_id"]
    code = f"from benchmarks.whole_site.routes import addresses; result = addresses({submission_id})"
    times = {}
    for path in bench.site.shell(code):
        for visitor in (bench.participant(), bench.organiser()):
            status, _ = visitor.ask(path)
            if status >= 500:
                raise RuntimeError(f"{path} answered {status}\n{bench.site.logs()}")
            if status == 200:
                label = "/".join("N" if part.isdigit() else part for part in path.split("/"))
                times[label.split("?submission=")[0]] = median_seconds(partial(visitor.get, path), 5)
                break
    return times


def headlines(bench: Bench, speed: float) -> Lines:
    from benchmarks.scoring import plain_script

    visitor = bench.participant(1)

    def just_after_a_change(path: str) -> float:
        visitor.score(bench.fresh_file())
        return seconds(partial(visitor.get, path))

    as_json, as_page = (
        statistics.median(just_after_a_change(path) for _ in range(21))
        for path in (f"{API}/leaderboard", BOARD)
    )
    lead = PEERS_SECONDS[bench.contest.teams] / speed / as_json
    yield "Whole board as JSON, just after a change", f"{as_json * 1e3:.1f} ms ({lead:.0f}× the peers)"
    yield "Board page, just after a change", f"{as_page * 1e3:.1f} ms"
    submission = bench.site.folder / "submission.csv"
    submission.write_bytes(bench.predictions)
    plain = median_seconds(partial(plain_script, bench.site.folder / "solution.csv", submission))
    scored = median_seconds(lambda: visitor.score(bench.fresh_file()), 21)
    yield "Upload to score, API", f"{scored * 1e3:.0f} ms ({scored / plain:.2f} of the plain script)"
    yield "Upload to score, browser", f"{upload_seconds(bench) * 1e3:.0f} ms"


def under_load(bench: Bench, size: str) -> Lines:
    yield "Polls of an unchanged board", f"{load.polls_a_second(bench):,.0f} a second"
    if size == "large":
        rush = load.rush(bench)
        for error in set(rush.errors):
            print("In the rush:", error, file=sys.stderr)
        waits = f"median {rush.median:.2f} s; 95% in {rush.slowest_of_95_percent:.2f} s"
        yield "Rush", f"{len(rush.errors)} errors; {waits}"
    else:
        load.submit_many(bench, 500)
    yield "Idle", load.idle(bench)
    if size == "small":
        load.submit_many(bench, 10_000)
        yield "Idle after 10,000 more submissions", load.idle(bench)


def commands(bench: Bench) -> Lines:
    site, folder = bench.site, bench.site.folder
    files = [folder / "a.csv", folder / "b.csv"]
    for seed, file in enumerate(files):
        file.write_bytes(bench.contest.predictions(seed))
    repeatable = [
        ["--help"],
        ["score", folder / "solution.csv", files[0]],
        ["compare", folder / "solution.csv", *files],
        ["tidy"],
    ]
    for arguments in repeatable:
        yield f"`liftboard {arguments[0]}`", f"{median_seconds(partial(site.run, *arguments), 3):.2f} s"
    (folder / "restored").mkdir()
    once = [
        (site, ["adduser", "newcomer", "--join", SLUG]),
        (site, ["create", *bench.create_options, "--slug", "another", "--baselines", "none"]),
        (site, ["backup", folder / "backup.zip"]),
        (Site(folder / "restored"), ["restore", folder / "backup.zip"]),
    ]
    for where, arguments in once:
        yield f"`liftboard {arguments[0]}`", f"{seconds(partial(where.run, *arguments)):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    routes: dict[str, dict[str, float]] = {}
    figures: dict[str, dict[str, str]] = {}
    sites = {f"{size}, {way}": (size, way) for size in options.sizes for way in options.ways}
    for name, (size, way) in sites.items():
        with tempfile.TemporaryDirectory() as folder, running(Path(folder) / "site", size, way) as bench:
            hello = yardstick.measure(Path(folder))
            for path, taken in (time_routes(bench) if "routes" in options.parts else {}).items():
                routes.setdefault(path, {})[name] = taken
            parts = {
                "headlines": headlines(bench, yardstick.REFERENCE_SECONDS / hello),
                "load": under_load(bench, size),
                "commands": commands(bench),
            }
            figures.setdefault("Yardstick", {})[name] = f"{hello * 1e3:.2f} ms"
            for label, figure in (line for part in options.parts for line in parts.get(part, ())):
                figures.setdefault(label, {})[name] = figure
    slowest_first = sorted(routes.items(), key=lambda route: -max(route[1].values()))
    print_table(
        ["Address (ms)", *sites],
        (
            [path, *(f"{times[name] * 1e3:.1f}" if name in times else "" for name in sites)]
            for path, times in slowest_first
        ),
    )
    print_table(
        ["Work", *sites], ([label, *(row.get(name, "") for name in sites)] for label, row in figures.items())
    )


if __name__ == "__main__":
    main()
