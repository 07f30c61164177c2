from django.db import transaction

from competitions.models import User


@transaction.atomic
def create_account(
    username: str, *, password: str | None = None, name: str = "", organiser: bool = False
) -> User:
    """The first organiser is the site administrator."""
    is_first = organiser and not User.objects.filter(is_superuser=True).exists()
    return User.objects.create_user(
        username, password=password, name=name, is_staff=organiser, is_superuser=is_first
    )
