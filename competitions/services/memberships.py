from competitions.models import Competition, Membership, User
from competitions.services.locks import locked


def admit(user: User, competition: Competition) -> Membership:
    """Let in a person who has accepted the rules, as a team of one."""
    with locked(competition.pk):
        if place := competition.memberships.filter(user=user).first():
            return place
        return competition.memberships.create(user=user, team=competition.teams.create(name=user.username))
