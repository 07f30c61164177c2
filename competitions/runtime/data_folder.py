"""The folder that holds a site's state, and the secret in it."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from competitions.runtime.errors import SetupError

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def location() -> Path:
    return Path(os.environ.get("LIFTBOARD_DATA") or user_data_path("liftboard")).expanduser().resolve()


def prepare(folder: Path) -> None:
    """Create the folder for its owner alone: it holds the answer keys."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK | os.X_OK):
            raise PermissionError(0, "Permission denied")
        (folder / "run").mkdir(mode=0o700, exist_ok=True)
        keep_secret(folder / "secret")
    except OSError as error:
        raise SetupError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set LIFTBOARD_DATA to a folder that you can write to."
        ) from error


def keep_secret(path: Path) -> None:
    """Generate the secret, with mode 0600, unless it exists. Of several racing starts, one wins."""
    if path.exists():
        return
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def last_address(folder: Path) -> str:
    """Where `serve` last listened, so that other commands print links that work."""
    path = folder / "run" / "address"
    return (path.read_text() if path.exists() else "") or DEFAULT_ADDRESS


def remember_address(folder: Path, address: str) -> None:
    (folder / "run" / "address").write_text(address)
