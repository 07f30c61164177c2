"""The Celery application. Tasks are declared with `@app.task` in competitions/tasks.py."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "competitions.config.settings")

app = Celery("liftboard", include=["competitions.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
