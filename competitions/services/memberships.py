"""A person's place in a competition, from being let in to being forgotten."""

from django.db.models import Q
from django.utils.translation import gettext as _

from competitions.errors import Refused
from competitions.models import Competition, FinalReport, Membership, Team, User
from competitions.services import log, standings, team_names
from competitions.services.locks import locked
from competitions.services.storage import delete_on_commit
from scoring.messages import Message, gettext_noop


def admit(
    user: User, competition: Competition, *, approved: bool = True, team: Team | None = None
) -> Membership:
    """Let in a person who has accepted the rules, by default as a team of one."""
    with locked(competition.pk) as competition:
        if place := competition.memberships.filter(user=user).first():
            return place
        team = team or team_names.new_team(competition, user.username)
        return competition.memberships.create(user=user, team=team, approved=approved)


def set_approved(place: Membership, approved: bool, actor: User) -> None:
    """Without approval a person sees nothing, but keeps the place, so that joining again resets nothing."""
    template = gettext_noop("Approved %(person)s.") if approved else gettext_noop("Shut out %(person)s.")
    with locked(place.competition_id) as competition:
        if competition.memberships.filter(pk=place.pk).exclude(approved=approved).update(approved=approved):
            log.record(competition, actor, Message("approval", template, {"person": place.user.username}))


def remove(place: Membership, actor: User) -> None:
    with locked(place.competition_id) as competition:
        team = competition.teams.filter(memberships=place).first()
        if team is None:
            return
        person = {"person": place.user.username}
        if team.disqualified or team.charges.exists():
            raise Refused(
                _("%(person)s could join again with a clean record. Shut them out instead.") % person
            )
        competition.roster.filter(user=place.user).update(user=None, team=None)
        place.delete()
        _drop_if_unused(team)
        log.record(competition, actor, Message("removed", gettext_noop("Removed %(person)s."), person))


def forget(place: Membership) -> None:
    """Take a person's name off what stays behind when their account goes."""
    user = place.user
    names = {name.casefold() for name in (user.username, user.name) if name}
    with locked(place.competition_id) as competition:
        own = competition.teams.get(memberships=place)
        was_alone = own.memberships.count() == 1
        place.delete()
        former = competition.teams.filter(Q(pk=own.pk) | Q(submissions__user=user), kind=Team.Kind.PEOPLE)
        old_names = {user.username, user.name}
        for team in former.distinct():
            if (team == own and was_alone) or any(name in team.name.casefold() for name in names):
                old_names.add(team.name)
                team_names.give_pseudonym(competition, team)
        _blank_in_log(competition, old_names)
        # File names and descriptions often say whose they are.
        competition.submissions.filter(user=user).update(name="upload", description="")
        if was_alone:
            report = FinalReport.objects.filter(team=own)
            delete_on_commit(report.values_list("file", flat=True))
            report.delete()
            _drop_if_unused(own)
        standings.announce_change(competition)


def _drop_if_unused(team: Team) -> None:
    if not team.memberships.exists() and not team.submissions.exists():
        team.delete()


def _blank_in_log(competition: Competition, names: set[str]) -> None:
    for entry in competition.log.all():
        params = entry.message["params"]
        if named := [slot for slot in ("person", "team", "former") if params.get(slot) in names]:
            params.update(dict.fromkeys(named, "–"))
            entry.save(update_fields=["message"])
