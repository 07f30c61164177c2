from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from competitions.runtime.restore import restore


class Command(BaseCommand):
    help = "Load an archive into an empty site, on SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an archive that `liftboard backup` wrote")

    def handle(self, *args: str, **options: Any) -> None:
        restore(options["file"])
        self.stdout.write(f"Restored {options['file']}. Start the site with `liftboard serve`.")
