from uuid import uuid4

from django.db import models


def stored_name(instance: models.Model, filename: str) -> str:
    """A fresh name that holds nothing a user typed. A stored file is never changed."""
    return f"{instance._meta.model_name}/{uuid4().hex}"
