"""Stored files that no row names, such as an upload whose server was killed just before its commit."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.apps import apps
from django.core.files.storage import default_storage
from django.db.models import FileField
from django.utils import timezone

# A younger file may be waiting for its row.
OLD_ENOUGH = timedelta(hours=1)


def stray_files() -> list[str]:
    columns = [
        (table, column.name)
        for table in apps.get_models()
        for column in table._meta.concrete_fields
        if isinstance(column, FileField)
    ]
    before = timezone.now() - OLD_ENOUGH
    named = {name for table, column in columns for name in table._base_manager.values_list(column, flat=True)}
    unnamed = {
        name for folder in {table._meta.model_name for table, _ in columns} for name in _files_in(folder)
    } - named
    return sorted(name for name in unnamed if default_storage.get_modified_time(name) < before)


def _files_in(folder: str | None) -> Iterator[str]:
    with suppress(FileNotFoundError):
        yield from (f"{folder}/{name}" for name in default_storage.listdir(str(folder))[1])
