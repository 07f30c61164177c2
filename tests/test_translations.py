"""The Spanish catalogue is complete and in use. `scripts/translations` brings it up to date."""

import ast
import gettext
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from tests import world

ROOT = Path(__file__).parent.parent
PO = Path("competitions/locale/es/LC_MESSAGES/django.po")
MO = PO.with_suffix(".mo")
PACKAGES = ("competitions", "scoring")
SPANISH = {"Accept-Language": "es"}
SLOTS_AND_TAGS = re.compile(r"%\(\w+\)[.\d]*\w|%%|</?\w[^<>]*>")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def entries(compiled):
    """English to Spanish. A message with plural forms has the keys (English, form)."""
    return {key: text for key, text in gettext.GNUTranslations(io.BytesIO(compiled))._catalog.items() if key}


def compiled(po):
    """Empty and fuzzy entries are left out, as they are for the site."""
    return entries(run("msgfmt", "--check", "--output-file=-", "-", input=po))


@pytest.fixture(scope="module")
def spanish():
    return entries((ROOT / MO).read_bytes())


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    """What a fresh extraction finds, each entry translated as itself."""
    copy = tmp_path_factory.mktemp("source")
    for folder in (*PACKAGES, "templates", "scripts"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "static"))
    shutil.copy(ROOT / "manage.py", copy)
    header = (ROOT / PO).read_bytes().partition(b"\n\n")[0]
    (copy / PO).write_bytes(header + b"\n")
    run(copy / "scripts/translations", env=os.environ | {"PYTHON": sys.executable})
    return compiled(run("msgen", copy / PO))


def marked_in_python():
    """The text of each plain gettext call, wherever the call stands."""
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(
                    func=ast.Name("_" | "gettext" | "gettext_lazy" | "gettext_noop"),
                    args=[ast.Constant(text)],
                ):
                    yield text


def test_the_catalogue_translates_exactly_the_text_of_the_source(english, spanish):
    assert english.keys() == spanish.keys()


def test_extraction_overlooks_no_marked_text(english):
    # Some versions of xgettext do not look inside f-strings.
    assert set(marked_in_python()) - english.keys() == set()


def test_the_compiled_catalogue_is_that_of_the_text_file(spanish):
    assert compiled((ROOT / PO).read_bytes()) == spanish


def test_translations_keep_every_slot_and_tag(english, spanish):
    def markup(texts):
        return {key: sorted(SLOTS_AND_TAGS.findall(texts[key])) for key in english.keys() & spanish.keys()}

    assert markup(spanish) == markup(english)


def test_a_page_follows_the_language_of_the_browser(member):
    path = reverse("leaderboard", args=["churn"])

    page = member.browser.get(path, headers=SPANISH).text

    assert '<html lang="es"' in page
    assert "Aún no hay nadie en la clasificación." in page
    assert "Nobody is on the board yet." in member.browser.get(path).text


def test_a_stored_refusal_is_read_in_each_readers_language(member):
    file = ContentFile(world.prediction_file(["abc", *world.guesses(1)[1:]]), "model.csv")
    submission_id = member.api.post("/api/v1/competitions/churn/submissions", {"file": file}).json()["id"]
    world.work()
    page = reverse("submission", args=["churn", submission_id])
    api = f"/api/v1/submissions/{submission_id}"
    refusal = "Algunas predicciones no son números (1 en total). Mira estas líneas: 2"

    assert refusal in member.browser.get(page, headers=SPANISH).text
    assert member.api.get(api, headers=SPANISH).json()["problems"][0].startswith(refusal)
    assert member.api.get(api).json()["problems"][0].startswith("Some predictions are not numbers")


def test_the_organisers_pages_are_in_spanish(owner):
    page = owner.browser.get(reverse("admin:index"), headers=SPANISH).text

    assert "Tus competiciones" in page
    assert "Sin fecha límite" in page


def test_thresholds_have_a_decimal_point_like_the_scores_beside_them(member):
    submission = member.submit(world.guesses(1))

    page = member.browser.get(f"/c/churn/submissions/{submission.pk}/report/", headers=SPANISH).text

    assert "Una fila se marca cuando su predicción supera 0.5." in page
