"""Secrets that are shown once and stored only as a digest."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing but time to every request.
    return hashlib.sha256(secret.encode()).hexdigest()
