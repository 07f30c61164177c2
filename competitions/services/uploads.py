"""What organisers do to stored submissions: try failed ones again, and purge their files."""

from django.db.models import QuerySet
from django.utils import timezone

from competitions.errors import Refused
from competitions.models import Competition, Job, Submission, Team, User
from competitions.selectors.lifecycle import PURGE, obstacle_to_purge
from competitions.services import claims, jobs, log
from competitions.services.locks import locked
from competitions.services.storage import delete_on_commit
from scoring.messages import Message, gettext_noop

BATCH = 500

RETRIED = gettext_noop("Sent failed submissions to be scored again: %(count)s.")
PURGED = Message("purged", gettext_noop("Purged the uploaded predictions. Their results are kept."))


def retry(submissions: QuerySet[Submission], actor: User | None) -> int:
    """Queue those that failed and still have their file. Gives their number."""
    failed = submissions.filter(status=Submission.FAILED).exclude(file="").order_by()
    total = 0
    for competition_id in set(failed.values_list("competition", flat=True)):
        with locked(competition_id) as competition:
            ours = failed.filter(competition=competition)
            if competition.purged_at:
                ours = ours.filter(created_at__gt=competition.purged_at)
            if count := sum(claims.retry(submission) for submission in ours):
                log.record(competition, actor, Message("retried", RETRIED, {"count": count}))
        total += count
    return total


def purge(competition: Competition, actor: User | None) -> Job:
    with locked(competition.pk) as competition:
        if obstacle := obstacle_to_purge(competition):
            raise Refused(obstacle)
        competition.purged_at = timezone.now()
        competition.save(update_fields=["purged_at"])
        log.record(competition, actor, PURGED)
        return jobs.start(PURGE, competition)


def delete_files(job: Job) -> None:
    """Baselines keep theirs, which the preview of a change of metrics reads."""
    competition = Competition.objects.get(jobs=job)
    older = competition.submissions.filter(created_at__lte=competition.purged_at, due_at=None)
    doomed = list(older.exclude(file="").exclude(team__kind=Team.Kind.BASELINE).values_list("pk", "file"))
    for start in range(0, len(doomed), BATCH):
        names = dict(doomed[start : start + BATCH])
        with locked(competition.pk):
            Submission.objects.filter(pk__in=names).update(file="")
            delete_on_commit(names.values())
        jobs.report(job, start / len(doomed))
