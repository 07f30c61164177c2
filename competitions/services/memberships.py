"""A person's place in a competition, from being let in to being removed."""

from django.utils.translation import gettext as _

from competitions.errors import Refused
from competitions.models import Competition, Membership, Team, User
from competitions.services import log, team_names
from competitions.services.locks import locked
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
        drop_if_unused(team)
        log.record(competition, actor, Message("removed", gettext_noop("Removed %(person)s."), person))


def drop_if_unused(team: Team) -> None:
    if not team.memberships.exists() and not team.submissions.exists():
        team.delete()
