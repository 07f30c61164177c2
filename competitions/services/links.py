"""One-time links."""

from datetime import timedelta

from django.utils import timezone

from competitions.models import OneTimeLink, User
from competitions.services.secrets import digest_of, new_secret

LIFETIME = timedelta(days=1)


def first_organiser_path() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return _issue(OneTimeLink.Purpose.FIRST_ORGANISER, None)


def sign_in_path(user: User) -> str:
    return _issue(OneTimeLink.Purpose.SIGN_IN, user)


def _issue(purpose: str, user: User | None) -> str:
    secret = new_secret()
    OneTimeLink.objects.filter(purpose=purpose, user=user).delete()
    OneTimeLink.objects.create(
        purpose=purpose, user=user, digest=digest_of(secret), expires_at=timezone.now() + LIFETIME
    )
    return f"/link/{secret}/"
