"""Celery's doors. A message holds only an id; the row says what is to be done."""

from importlib import import_module

from competitions.config.celery import app
from competitions.models import Job
from competitions.services import claims, jobs, results


@app.task(name="score_submission")
def score_submission(submission_id: int) -> None:
    results.score(submission_id)


@app.task(name="run_job")
def run_job(job_id: int) -> None:
    with claims.claimed(Job, job_id) as job:
        if job:
            jobs.perform(job, import_module(f"competitions.jobs.{job.kind}").run)
