"""Summarise the training rows for the data page."""

from competitions.models import Job
from competitions.models.baselines import DataProfile
from competitions.selectors.training_data import training_rows
from competitions.services import jobs
from scoring.datasets.profile import profile


def run(job: Job) -> None:
    assert job.competition
    data = training_rows(job.competition)
    summary = profile(data.train, data.labels)
    with jobs.finishing(job):
        DataProfile.objects.update_or_create(competition=job.competition, defaults=summary)
