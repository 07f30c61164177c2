from django.core.files.storage import default_storage

from competitions.models import DataFile, Job, ScoringVersion
from competitions.models.analysis import StarterSketch
from competitions.selectors.predictions import answer_key
from competitions.services import jobs
from scoring.baselines.starter import starter_predictions
from scoring.metrics.similarity import sketch


def run(job: Job, version_id: int) -> None:
    version = ScoringVersion.objects.get(pk=version_id)
    competition = version.competition
    paths = dict(competition.files.values_list("name", "file"))
    with (
        default_storage.open(paths[DataFile.TRAIN]) as train,
        default_storage.open(paths[DataFile.TEST]) as test,
    ):
        table = starter_predictions(
            train.read(), test.read(), competition.id_column, competition.target_column
        )
    values = answer_key(version).align(table).values
    with jobs.finishing(job):
        StarterSketch.objects.update_or_create(version=version, defaults={"sketch": sketch(values)})
