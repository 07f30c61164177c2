"""Taking a person's name off what stays behind when their account goes.

A roster line stays: the organiser wrote it. It no longer leads to a team, and so to no result.
"""

import re

from django.db.models import Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from competitions.models import Competition, FinalReport, LogEntry, Membership, Team, User
from competitions.services import memberships, standings, team_names
from competitions.services.locks import locked
from competitions.services.storage import delete_on_commit

BLANK = "–"


def forget(user: User) -> None:
    # In a fixed order, so that two deletions cannot wait for each other's locks.
    for place in user.memberships.order_by("competition_id"):
        with locked(place.competition_id) as competition:
            _leave(competition, place)
    user.roster_entries.update(team=None)
    # File names and descriptions often say whose they are.
    user.submissions.update(name="upload", description="")
    _blank_username_in_logs(user)


def _leave(competition: Competition, place: Membership) -> None:
    user, own = place.user, competition.teams.get(memberships=place)
    was_alone = own.memberships.count() == 1
    place.delete()
    theirs = competition.teams.filter(Q(pk=own.pk) | Q(submissions__user=user), kind=Team.Kind.PEOPLE)
    for team in theirs.distinct():
        was_only_theirs = team == own and was_alone
        _blank_team_in_log(competition, team, user, was_only_theirs)
        if was_only_theirs or _mentions(team.name, user):
            team_names.give_pseudonym(competition, team)
    if was_alone:
        report = FinalReport.objects.filter(team=own)
        delete_on_commit(report.values_list("file", flat=True))
        report.delete()
        memberships.drop_if_unused(own)
    standings.announce_change(competition)


def _blank_team_in_log(competition: Competition, team: Team, user: User, whatever_the_name: bool) -> None:
    """Back through renamings and merges. No further: anyone can take a rival's name before they go."""
    names = {team.name}
    for entry in competition.log.filter(message__code="team"):
        params = entry.message["params"]
        if params["team"] in names:
            for slot in params.keys() & {"team", "former"}:
                names.add(params[slot])
                if whatever_the_name or _mentions(params[slot], user):
                    _blank(entry, slot)


def _blank_username_in_logs(user: User) -> None:
    """In every competition: the person may have run it, or have been removed from it."""
    of_another_team = Q(competition__teams__name=user.username)
    for slot, spared in (("person", Q()), ("team", of_another_team), ("former", of_another_team)):
        entries = LogEntry.objects.annotate(named=Cast(KT(f"message__params__{slot}"), TextField()))
        for entry in entries.filter(named=user.username).exclude(spared):
            _blank(entry, slot)


def _mentions(team_name: str, user: User) -> bool:
    """As a whole word: "Analysts" does not name Ana."""
    names = "|".join(re.escape(name.casefold()) for name in (user.username, user.name) if name)
    return bool(re.search(rf"(?<![^\W_])(?:{names})(?![^\W\d_])", team_name.casefold()))


def _blank(entry: LogEntry, slot: str) -> None:
    entry.message["params"][slot] = BLANK
    entry.save(update_fields=["message"])
