"""Bringing the database up to this version, safely."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def bring_up_to_date() -> None:
    with FileLock(settings.DATA_DIR / "run" / "migrate.lock"):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        call_command("createcachetable", verbosity=0)
