from . import analysis, baselines, joining, setup  # noqa: F401
from .accounts import ApiToken, OneTimeLink, User
from .competition import Competition, DataFile, LogEntry, ScoringVersion
from .discussion import Announcement, Post
from .jobs import Job
from .results import PrivateResult, PrivateStanding, PublicResult, PublicStanding
from .submissions import Submission
from .teams import FinalReport, Membership, Team

__all__ = [
    "Announcement",
    "ApiToken",
    "Competition",
    "DataFile",
    "FinalReport",
    "Job",
    "LogEntry",
    "Membership",
    "OneTimeLink",
    "Post",
    "PrivateResult",
    "PrivateStanding",
    "PublicResult",
    "PublicStanding",
    "ScoringVersion",
    "Submission",
    "Team",
    "User",
]
