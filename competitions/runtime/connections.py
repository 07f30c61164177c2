"""Two things that the web server leaves undone: hanging up on silent clients, and hanging up politely."""

import socket
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from typing import IO, Any

import psutil

LINGER_SECONDS = 10
# Linux's struct tcp_info, as far as the milliseconds since data was last sent and last received.
SILENCES = struct.Struct("44x I 4x I")


def drop_silent_clients(port: int, patience_seconds: float) -> None:
    """An upload or download that stalls, as when a laptop is closed, would hold its thread for ever."""

    def watch() -> None:
        while True:
            time.sleep(patience_seconds / 4)
            with suppress(OSError, psutil.Error):
                for connection in psutil.Process().net_connections("tcp"):
                    _drop_if_silent(connection.fd, port, patience_seconds)

    if sys.platform == "linux":
        threading.Thread(target=watch, daemon=True).start()


def _drop_if_silent(descriptor: int, port: int, patience_seconds: float) -> None:
    # `fromfd` duplicates it, which matters: the number may pass to another connection at any moment.
    with suppress(OSError), socket.fromfd(descriptor, socket.AF_INET6, socket.SOCK_STREAM) as client:
        state = client.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, SILENCES.size)
        silence = min(SILENCES.unpack(state)) / 1000
        if silence > patience_seconds and client.getpeername() and client.getsockname()[1] == port:
            # Reading first, so that a stalled upload can still be told why it failed.
            client.shutdown(socket.SHUT_RD if silence < 2 * patience_seconds else socket.SHUT_RDWR)


def lingering(application: Callable) -> Callable:
    """After a refusal, discard the rest of the body: a client cut off while sending sees no answer."""

    def answer(environ: dict[str, Any], start_response: Callable) -> Iterable[bytes]:
        response = application(environ, start_response)
        return response if response.status_code < 400 else _then_discard(response, environ["wsgi.input"])

    return answer


def _then_discard(response: Any, body: IO[bytes]) -> Iterator[bytes]:
    with closing(response):
        yield from response
    deadline = time.monotonic() + LINGER_SECONDS
    while body.read(2**16) and time.monotonic() < deadline:
        pass
