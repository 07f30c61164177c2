"""Summarise the training rows for the data page."""

from competitions.models import Job
from competitions.selectors.training_data import training_rows
from competitions.services import baselines
from scoring.datasets.profile import profile


def run(job: Job) -> None:
    assert job.competition
    data = training_rows(job.competition)
    baselines.save_profile(job, profile(data.train, data.labels))
