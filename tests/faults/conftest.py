import pytest


@pytest.fixture(scope="module", params=["embedded", "server"])
def way_of_running(request):
    """The environment of each way to run: SQLite and the filesystem broker, or PostgreSQL and Redis."""
    if request.param == "embedded":
        return {}
    return {
        "DATABASE_URL": request.getfixturevalue("postgres").new_database(),
        "REDIS_URL": request.getfixturevalue("redis_server").url,
    }
