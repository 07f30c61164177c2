"""Files on a local disk or shared volume, safe against a crash or a full disk."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DurableStorage(FileSystemStorage):
    """`save` returns once the whole file is on disk under its name, and leaves nothing if it fails."""

    def _save(self, name: str, content: File) -> str:
        root = Path(self.location)
        Path(self.path(name)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=root, prefix=".draft-") as draft:
            for chunk in content.chunks(2**20):
                draft.write(chunk.encode() if isinstance(chunk, str) else chunk)
            draft.flush()
            os.fsync(draft.fileno())
            name = self._link(draft.name, name)
        for folder in Path(name).parents:
            sync(root / folder)
        return name

    def _link(self, draft: str, name: str) -> str:
        """Unlike a rename, a link never replaces a file that took the name meanwhile."""
        while True:
            with suppress(FileExistsError):
                os.link(draft, self.path(name))
                return name
            name = self.get_available_name(name)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
