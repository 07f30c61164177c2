"""A site that is built, served and ready to be measured."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.whole_site.contest import SIZES, SLUG, Contest, variant
from benchmarks.whole_site.visitor import Visitor
from tests.harness.services import Postgres, Redis
from tests.harness.site import CHECKOUT, Site


@dataclass
class Bench:
    site: Site
    contest: Contest
    people: dict[str, Any]
    create_options: list[str]
    numbers: Iterator[int] = field(default_factory=count)

    def __post_init__(self) -> None:
        self.predictions = self.contest.predictions(seed=99)

    def fresh_file(self) -> bytes:
        return variant(self.predictions, next(self.numbers))

    def organiser(self) -> Visitor:
        return Visitor(self.site.port, self.people["organiser"])

    def participant(self, number: int = 0) -> Visitor:
        everyone = self.people["participants"]
        return Visitor(self.site.port, everyone[number % len(everyone)])


@contextmanager
def running(folder: Path, size: str, way: str) -> Iterator[Bench]:
    folder.mkdir()
    with ExitStack() as started:
        # The limit on one person's requests is off, as one person here makes thousands a minute.
        variables = {"LIFTBOARD_REQUESTS_PER_MINUTE": 0, "PYTHONPATH": CHECKOUT}
        if way == "server":
            variables["DATABASE_URL"] = started.enter_context(closing(Postgres(fsync=True))).new_database()
            variables["REDIS_URL"] = started.enter_context(closing(Redis(folder))).url
        site = started.enter_context(closing(Site(folder, **variables)))
        del site.environment["LIFTBOARD_WEB_PROCESSES"]
        options = [*SIZES[size].write(folder), "--owner", "organiser"]
        site.run("adduser", "organiser", "--organiser")
        site.run("create", *options, "--slug", SLUG, "--baselines", "heuristic,logit,prior")
        people = site.shell(
            f"from benchmarks.whole_site.populate import populate; result = populate({size!r})"
        )
        yield Bench(site.serve(), SIZES[size], people, options)
