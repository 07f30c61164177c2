"""The Celery application. Tasks are declared with `@app.task` in competitions/tasks.py."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "competitions.config.settings")

# Celery's Django fix-up would reconnect to the database for every task; our worker does its job.
app = Celery("liftboard", include=["competitions.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
