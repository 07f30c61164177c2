"""Joining a competition. A ticket is an invitation, a roster entry, or None where anyone may sign up."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.errors import Closed
from competitions.models import Competition, Invitation, Membership, RosterEntry, Team, User
from competitions.services import accounts, memberships, team_names
from competitions.services.links import Spent
from competitions.services.locks import locked

Ticket = Invitation | RosterEntry | None


def check(competition: Competition, ticket: Ticket) -> None:
    """Refuse a ticket that admits nobody as things stand."""
    if competition.opened_at is None:
        raise Closed(_("This competition is not open yet. Keep the link, and try again later."))
    if isinstance(ticket, Invitation):
        _check_invitation(competition, competition.invitations.get(pk=ticket.pk))
    elif isinstance(ticket, RosterEntry):
        if not ticket.secret or not competition.roster.filter(pk=ticket.pk, secret=ticket.secret).exists():
            raise Spent
    elif competition.joining != Competition.Joining.OPEN:
        raise Closed(_("You need an invitation to join this competition."))


def join(user: User, competition: Competition, ticket: Ticket) -> Membership:
    """Let in a person who has accepted the rules. An unsaved account is saved only if they get in."""
    with locked(competition.pk) as competition:
        check(competition, ticket)
        if user.pk is None:
            accounts.save_new(user)
        if isinstance(ticket, RosterEntry):
            return _join_from_roster(user, competition, competition.roster.get(pk=ticket.pk))
        if ticket and not competition.memberships.filter(user=user).exists():
            competition.invitations.filter(pk=ticket.pk).update(seats_taken=F("seats_taken") + 1)
        return memberships.admit(user, competition, approved=not competition.needs_approval)


def _check_invitation(competition: Competition, invitation: Invitation) -> None:
    if competition.joining == Competition.Joining.ROSTER:
        raise Closed(_("Only personal links admit to this competition. Ask your organiser for yours."))
    if invitation.revoked:
        raise Closed(_("This invitation has been withdrawn. Ask your organiser for a new one."))
    if invitation.expires_at <= timezone.now():
        raise Closed(_("This invitation has expired. Ask your organiser for a new one."))
    if invitation.seats_taken >= invitation.seats:
        raise Closed(_("All the seats of this invitation are taken. Ask your organiser for more."))


def _join_from_roster(user: User, competition: Competition, entry: RosterEntry) -> Membership:
    if competition.roster.filter(user=user).exists():
        raise Closed(_("This link is for somebody else: you have used yours already."))
    if entry.team_name and not competition.memberships.filter(user=user).exists():
        entry.team = _roster_team(competition, entry.team_name)
    entry.user, entry.secret = user, None
    entry.save(update_fields=["user", "secret", "team"])
    # A personal link is the organiser's approval.
    competition.memberships.filter(user=user).update(approved=True)
    return memberships.admit(user, competition, team=entry.team)


def _roster_team(competition: Competition, name: str) -> Team:
    placed = competition.roster.filter(team_name=name, team__isnull=False)
    for team in competition.teams.filter(pk__in=placed.values("team")).order_by("pk"):
        if team.memberships.count() < competition.max_team_size:
            return team
    return team_names.new_team(competition, name)
