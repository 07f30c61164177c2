"""Answer keys and aligned predictions, read from their stored files."""

from functools import lru_cache
from typing import TYPE_CHECKING

from django.core.files.storage import default_storage

import scoring
from competitions.models import ScoringVersion, Submission

if TYPE_CHECKING:
    from scoring.files.predictions import Predictions

CACHED_KEYS = 4


def answer_key(version: ScoringVersion) -> "scoring.AnswerKey":
    return _read_key(version.key_file.name)


def predictions(submission: Submission, version: ScoringVersion) -> "Predictions":
    key = answer_key(version)
    with default_storage.open(str(submission.file.name)) as file:
        return key.align(file)


@lru_cache(maxsize=CACHED_KEYS)
def _read_key(name: str) -> "scoring.AnswerKey":
    with default_storage.open(name) as file:
        return scoring.AnswerKey.read(file)
