"""A request's body, read within limits of size and patience."""

import io
import queue
import threading
from typing import IO

from django.core.exceptions import BadRequest

PIECE_BYTES = 2**17


class BodyRefused(BadRequest):
    """Stops Django's parser. The middleware then answers with `status`."""

    def __init__(self, status: int) -> None:
        super().__init__("The request's body was refused")
        self.status = status


class GuardedBody(io.RawIOBase):
    """Fails if the body passes `limit`, ends before its declared length, or stalls."""

    def __init__(self, source: IO[bytes], declared: int | None, limit: int, patience: float) -> None:
        self.source = source
        self.declared = declared
        self.limit = limit
        self.patience = patience
        self.received = 0
        self.refusal: BodyRefused | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self.refusal:
            raise self.refusal
        try:
            piece = self._next_piece(min(len(buffer), PIECE_BYTES))
        except BodyRefused as refusal:
            self.refusal = refusal
            raise
        buffer[: len(piece)] = piece
        return len(piece)

    def _next_piece(self, size: int) -> bytes:
        if self.declared is not None:
            size = min(size, self.declared - self.received)
        piece = self._read_patiently(size) if size else b""
        self.received += len(piece)
        if self.received > self.limit:
            raise BodyRefused(413)
        if not piece and self.received < (self.declared or 0):
            raise BodyRefused(400)
        return piece

    def _read_patiently(self, size: int) -> bytes:
        """The web server has no time-out for bodies, so a laptop closed in mid-upload would keep a thread."""
        outcome: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

        def read() -> None:
            try:
                outcome.put(self.source.read(size))
            except Exception:
                outcome.put(None)

        threading.Thread(target=read, daemon=True).start()
        try:
            piece = outcome.get(timeout=self.patience)
        except queue.Empty:
            raise BodyRefused(408) from None
        if piece is None:
            raise BodyRefused(400)
        return piece
