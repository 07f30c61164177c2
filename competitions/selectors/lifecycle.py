"""What stands between a competition and its next phase."""

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions import text
from competitions.models import Competition, DataFile, Job, Submission, Team

RESCORE, PURGE = "rescore", "purge"


def pending(competition: Competition) -> QuerySet[Submission]:
    return competition.submissions.filter(status__in=[Submission.Status.QUEUED, Submission.Status.SCORING])


def rescorings(competition: Competition) -> QuerySet[Job]:
    """Those that have not ended: at most one."""
    return competition.jobs.filter(kind=RESCORE, due_at__isnull=False)


def is_being_set_up(competition: Competition) -> bool:
    """A draft in the guided set-up, as against a copy."""
    return not competition.opened_at and hasattr(competition, "setup")


def obstacle_to_opening(competition: Competition) -> str | None:
    if competition.opened_at:
        return _("This competition is already open.")
    data = competition.files.filter(name__in=DataFile.DATA)
    if not competition.scoring_id or data.count() < len(DataFile.DATA):
        return _("The data is not ready. Finish the set-up first.")
    if is_being_set_up(competition) and not competition.setup.is_checked:
        return _("The data has not passed its checks. Finish the set-up first.")
    if competition.deadline and competition.deadline <= timezone.now():
        return _("The deadline has already passed. Move it before you open the competition.")
    return None


def obstacle_to_reveal(competition: Competition) -> str | None:
    if competition.revealed_at:
        return _("The final results are already out.")
    if competition.phase != Competition.Phase.CLOSED:
        return _("The final results can be revealed once the competition has closed.")
    extended = competition.teams.filter(disqualified=False, extension__gte=timezone.now())
    if last := extended.aggregate(last=Max("extension"))["last"]:
        return _("A team has an extension until %(time)s.") % {
            "time": text.exact_time(last, competition.zone)
        }
    if count := pending(competition).filter(kind=Submission.Kind.RANKED).count():
        return ngettext(
            "%(count)d submission is still being scored.",
            "%(count)d submissions are still being scored.",
            count,
        ) % {"count": count}
    if rescorings(competition).exists():
        return _("The submissions are being rescored.")
    return None


def failed_in_time(competition: Competition) -> QuerySet[Submission]:
    """Uploads that belong on the final board and failed on our side, unless the team sent them again."""
    ranked = competition.submissions.filter(kind=Submission.Kind.RANKED)
    again = ranked.filter(team=OuterRef("team"), digest=OuterRef("digest")).exclude(status=Submission.FAILED)
    failed = ranked.filter(status=Submission.FAILED, team__kind=Team.Kind.PEOPLE, team__disqualified=False)
    return failed.filter(~Exists(again))


def obstacle_to_automatic_reveal(competition: Competition) -> str | None:
    """Only an organiser may decide to go ahead without an upload that arrived in time."""
    if not competition.reveals_itself:
        return _("This competition waits for its organiser to reveal the results.")
    if failed_in_time(competition).exists():
        return _(
            "The automatic reveal is waiting, because a submission that arrived in time has failed. "
            "Score it again, or reveal the results yourself."
        )
    return None


def obstacle_to_purge(competition: Competition) -> str | None:
    if not competition.revealed_at:
        return _("Uploads can be purged once the final results are out.")
    working = competition.jobs.filter(due_at__isnull=False, queue=Job.Queue.BACKGROUND)
    if pending(competition).exists() or working.exists():
        return _("Some uploads are still being read. Try again in a moment.")
    return None
