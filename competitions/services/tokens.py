from competitions.models import ApiToken, User
from competitions.services.secrets import digest_of, new_secret

PREFIX = "lb_"


def issue(user: User, name: str) -> str:
    token = PREFIX + new_secret()
    ApiToken.objects.create(user=user, name=name, digest=digest_of(token))
    return token


def owner_of(token: str) -> User | None:
    return User.objects.filter(tokens__digest=digest_of(token), is_active=True).first()
