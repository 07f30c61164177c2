"""Two versions of Liftboard meet on the same data. The next version is this one with one more migration."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.faults.rig import query
from tests.harness.site import CHECKOUT

NEXT_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("competitions", "%s")]
    operations = [migrations.RunSQL("UPDATE competitions_user SET name = name || 'upgraded'")]
"""


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    """Runs `liftboard ARGUMENTS` of the next version on a site."""
    folder = tmp_path_factory.mktemp("next")
    (folder / "manage.py").write_bytes((CHECKOUT / "manage.py").read_bytes())
    (folder / "competitions" / "migrations").mkdir(parents=True)
    migrations = sorted((CHECKOUT / "competitions" / "migrations").glob("*.py"))
    for path in [CHECKOUT / "scoring", *(CHECKOUT / "competitions").iterdir(), *migrations]:
        if not (link := folder / path.relative_to(CHECKOUT)).exists():
            link.symlink_to(path)
    latest = max(path.stem for path in migrations if path.stem[0].isdigit())
    (folder / "competitions" / "migrations" / "9999_next.py").write_text(NEXT_MIGRATION % latest)
    return lambda site, *arguments: site.run(
        *arguments, check=False, command=[sys.executable, folder / "manage.py"]
    )


def names(site):
    return query(site, "SELECT name FROM competitions_user")


def test_an_upgrade_waits_for_the_old_server_and_cannot_be_undone(new_site, way_of_running, next_version):
    site = new_site(**way_of_running)
    site.shell("User.objects.create_user('ana')")
    site.serve("--no-workers")
    # With PostgreSQL, the upgrade may come from a host that shares nothing else.
    upgrading = new_site(**way_of_running) if way_of_running else site

    refusal = next_version(upgrading, "tidy")
    assert (refusal.returncode, refusal.stderr.split(".")[0]) == (
        1,
        "An older Liftboard is still running on this data",
    )
    assert next_version(upgrading, "backup", site.folder / "old.zip").returncode == 0
    assert names(site) == [("",)]

    site.server.stop()
    assert next_version(upgrading, "tidy").returncode == 0
    assert names(site) == [("upgraded",)]
    for arguments in (["serve", "--port", site.port], ["backup", "new.zip"]):
        refusal = site.run(*arguments, check=False)
        assert refusal.returncode == 1
        assert "from a newer version of Liftboard (competitions.9999_next)" in refusal.stderr

    if not way_of_running:
        [copy] = site.data.glob("before-upgrade-*.sqlite3")
        with closing(sqlite3.connect(copy)) as before:
            assert before.execute("SELECT username, name FROM competitions_user").fetchall() == [("ana", "")]

    restored = new_site()
    assert next_version(restored, "restore", site.folder / "old.zip").returncode == 0
    assert names(restored) == [("upgraded",)]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_commands_that_start_together_migrate_once(new_site, request, database):
    if database == "sqlite":
        sites = [new_site()] * 3
    else:
        url = request.getfixturevalue("postgres").new_database()
        sites = [new_site(DATABASE_URL=url) for _ in range(3)]
    racers = [site.start("tidy") for site in sites]
    assert [(racer.popen.wait(), racer.output) for racer in racers] == [(0, "Stray files found: 0\n")] * 3
    applied = query(sites[0], "SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied)) > 0
