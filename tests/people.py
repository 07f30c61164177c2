"""What the tests of accounts, joining and teams share."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib import auth
from django.db import connection
from django.test import Client

from competitions.errors import Refused

PASSWORD = "seven-quiet-herons"
NEW_PASSWORD = {"password": PASSWORD, "password_again": PASSWORD}


def newcomer(username):
    """The join form, filled in."""
    return {"username": username, "accept_rules": "on", **NEW_PASSWORD}


def signed_in_as(browser):
    return auth.get_user(browser).username or None


def sign_in(username, password=PASSWORD, **request):
    """Who is signed in after trying."""
    browser = Client(**request)
    browser.post("/accounts/login/", {"login": username, "password": password})
    return signed_in_as(browser)


def successes(calls):
    """Make the calls at the same moment, each on a connection of its own, and count those not refused."""
    together = Barrier(len(calls))

    def attempt(call):
        together.wait()
        try:
            call()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as threads:
        return sum(threads.map(attempt, calls))
