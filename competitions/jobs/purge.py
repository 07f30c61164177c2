from competitions.models import Job
from competitions.services import uploads


def run(job: Job) -> None:
    uploads.delete_files(job)
