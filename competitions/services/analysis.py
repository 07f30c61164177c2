"""Analyses that are too slow for a page. The first person who needs one starts its job."""

from competitions.models import Competition, Job
from competitions.models.analysis import StarterSketch
from competitions.selectors.analysis import winner_ties
from competitions.services import jobs
from competitions.services.locks import locked


def request_winner_tests(competition: Competition) -> Job | None:
    """The job that tests each team against the winner, or None if no test is missing."""
    ties = winner_ties(competition.version)
    if ties is None or not ties.untested:
        return None
    wanted = {"version_id": competition.version.pk, "winner_id": ties.winner.submission_id}
    return _start_once("winner_tests", competition, Job.Queue.BACKGROUND, **wanted)


def request_starter_sketch(competition: Competition) -> Job | None:
    if StarterSketch.objects.filter(version=competition.version).exists():
        return None
    return _start_once("starter_sketch", competition, Job.Queue.TRAINING, version_id=competition.version.pk)


def _start_once(kind: str, competition: Competition, queue: str, **arguments: int) -> Job:
    """A failed job is given back too: starting it again is the organiser's decision."""
    same = competition.jobs.filter(kind=kind, arguments=arguments)
    unfinished = same.exclude(status__in=[Job.Status.DONE, Job.Status.CANCELLED])
    if job := unfinished.first():
        return job
    # A whole class opens the page at the reveal: only the first of them may start the job.
    with locked(competition.pk):
        return unfinished.first() or jobs.start(kind, competition, queue, **arguments)
