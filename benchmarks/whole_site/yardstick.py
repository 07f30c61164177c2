"""A hello-world Django view under gunicorn: how fast this machine is today."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

# What the view took on the machine where the targets were set and the peers were timed.
REFERENCE_SECONDS = 0.45e-3

urlpatterns = [path("", lambda request: HttpResponse("Hello, world"))]


def application() -> Callable[..., Any]:
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
    return get_wsgi_application()


def measure(folder: Path) -> float:
    from benchmarks.timing import median_seconds
    from benchmarks.whole_site.visitor import Visitor
    from tests.harness.processes import Process, free_port

    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "-b", f"127.0.0.1:{port}", f"{__name__}:application()"]
    server = Process(command, folder / "gunicorn.log").wait_for("Booting worker")
    try:
        visitor = Visitor(port)
        return median_seconds(lambda: visitor.get("/"), 2000)
    finally:
        server.stop()
