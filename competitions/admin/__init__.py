from . import accounts, baselines, competitions, participants, setup, submissions, teams  # noqa: F401
