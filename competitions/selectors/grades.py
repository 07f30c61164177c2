"""The grade sheet: one line for each person who was expected or took part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db.models import Count

from competitions.models import Competition, FinalReport, Submission
from competitions.selectors import board


@dataclass(frozen=True)
class Scheme:
    """Points for each baseline beaten or, where two scores are given, on a line between them."""

    per_baseline: float = 1
    zero_score: float | None = None
    full_score: float | None = None
    full_points: float = 10
    needs_report: bool = False

    def points(self, score: float, baselines_beaten: int) -> float:
        if self.zero_score is None or self.full_score is None:
            return round(self.per_baseline * baselines_beaten, 2)
        share = (score - self.zero_score) / (self.full_score - self.zero_score)
        return round(self.full_points * min(1, max(0, share)), 2)


class Person(NamedTuple):
    name: str
    email: str
    student_number: str
    username: str
    team_id: int | None


class TeamGrade(NamedTuple):
    team: str = ""
    disqualified: bool = False
    public_rank: int | None = None
    public_score: float | None = None
    private_rank: int | None = None
    private_score: float | None = None
    submissions: int = 0
    baselines_beaten: int = 0
    has_report: bool = False
    points: float = 0


def people(competition: Competition) -> list[Person]:
    return sorted(_people(competition), key=lambda person: person.name.casefold())


def sheet(
    competition: Competition, scheme: Scheme, listed: Sequence[Person]
) -> list[tuple[Person, TeamGrade]]:
    grades = _team_grades(competition, scheme, {person.team_id for person in listed if person.team_id})
    nothing = TeamGrade()
    return [(person, grades.get(person.team_id, nothing)) for person in listed]


def _people(competition: Competition) -> list[Person]:
    places = competition.memberships.filter(approved=True)
    # An address that nobody verified could put a grade on another student's record.
    verified = EmailAddress.objects.filter(verified=True, user__memberships__competition=competition)
    emails = dict(verified.values_list("user", "email"))
    members = {
        user_id: Person(name or username, emails.get(user_id, ""), "", username, team_id)
        for user_id, name, username, team_id in places.values_list(
            "user", "user__name", "user__username", "team"
        )
    }
    expected = []
    for user_id, name, email, number in competition.roster.values_list(
        "user", "name", "email", "student_number"
    ):
        member = members.pop(user_id, Person("", "", "", "", None))
        expected.append(member._replace(name=name, email=email or member.email, student_number=number))
    return [*expected, *members.values()]


def _team_grades(competition: Competition, scheme: Scheme, team_ids: set[int]) -> dict[int | None, TeamGrade]:
    public, private = (
        board.places(competition.version, is_private, team_ids) for is_private in (False, True)
    )
    scored = competition.submissions.filter(status=Submission.Status.SCORED, kind=Submission.Kind.RANKED)
    counts = dict(scored.filter(team__in=team_ids).values_list("team").annotate(Count("pk")))
    reported = set(FinalReport.objects.filter(team__competition=competition).values_list("team", flat=True))

    def grade(team_id: int, name: str, disqualified: bool) -> TeamGrade:
        public_rank, public_score = public[team_id][:2] if team_id in public else (None, None)
        private_rank, private_score = private[team_id][:2] if team_id in private else (None, None)
        beaten = private[team_id].baselines_beaten if team_id in private else 0
        has_report = team_id in reported
        earns = has_report or not scheme.needs_report
        points = scheme.points(private_score, beaten) if private_score is not None and earns else 0
        standing = (public_rank, public_score, private_rank, private_score)
        return TeamGrade(name, disqualified, *standing, counts.get(team_id, 0), beaten, has_report, points)

    return {
        team[0]: grade(*team)
        for team in competition.teams.filter(pk__in=team_ids).values_list("pk", "name", "disqualified")
    }
