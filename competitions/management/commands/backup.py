from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat

from competitions.runtime.backup import back_up


class Command(BaseCommand):
    help = "Write the whole site to one archive. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the archive to write, such as liftboard.zip")

    def handle(self, *args: str, **options: Any) -> None:
        target = options["file"]
        for name in sorted(back_up(target)):
            self.stderr.write(f"The stored file {name} is missing from the site, and so from the backup.")
        self.stdout.write(
            f"Wrote {target} ({filesizeformat(target.stat().st_size)}). "
            "It holds the answer keys and the accounts, so keep it private."
        )
