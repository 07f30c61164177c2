"""The backup format: a zip of a manifest, one JSON-lines file for each table, and the stored files.

Rows are read and written through the models as the archive's own migrations define them. So a backup
needs no migration first, and an old archive is loaded as it was and then migrated like any old database.
"""

import base64
import json
from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from competitions.runtime.schema import Migration

FORMAT = 1
MANIFEST = "manifest.json"
SECRET = "secret"
FILES = "files/"

Table = type[models.Model]


def tables_after(migrations: Iterable[Migration], loader: MigrationLoader) -> list[Table]:
    known = [migration for migration in migrations if migration in loader.graph.nodes]
    apps = loader.project_state(known).apps
    return [table for table in apps.get_models(include_auto_created=True) if not table._meta.proxy]


def member_of(table: Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def columns_of(table: Table) -> list[models.Field]:
    return sorted(table._meta.concrete_fields, key=lambda column: column.attname)


def encode_row(row: tuple) -> bytes:
    return json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """What `Field.to_python` reads back. Django's own encoder would cut times to milliseconds."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def decode_row(line: bytes, columns: list[models.Field], database: BaseDatabaseWrapper) -> list[Any]:
    pairs = zip(columns, json.loads(line), strict=True)
    return [column.get_db_prep_save(column.to_python(value), database) for column, value in pairs]
