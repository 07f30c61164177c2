"""The files that make a competition."""

from typing import Any

from django.core.files import File

from competitions.models import Competition, DataFile, ScoringVersion
from competitions.services.storage import stored
from scoring.metrics import MetricSettings


def add_file(competition: Competition, name: str, content: File) -> DataFile:
    data_file = DataFile(competition=competition, name=name, size=content.size)
    with stored(data_file.file, content):
        data_file.save()
    return data_file


def add_first_version(competition: Competition, solution: File, **fields: Any) -> ScoringVersion:
    """`solution` is a Kaggle solution file with a `Usage` column."""
    version = ScoringVersion(competition=competition, **{"settings": MetricSettings().to_json(), **fields})
    with stored(version.key_file, solution):
        version.save()
        competition.scoring = version
        competition.save(update_fields=["scoring"])
    return version
