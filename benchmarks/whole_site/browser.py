"""An upload as a participant makes it, in Chromium."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.timing import seconds
from benchmarks.whole_site.bench import Bench
from benchmarks.whole_site.contest import SLUG
from tests.harness.fixtures import OFFLINE


def upload_seconds(bench: Bench, repeats: int = 5) -> float:
    """From the click to the rank on the page."""
    name, value = bench.participant(2).credentials["Cookie"].split("=")
    file = bench.site.folder / "from-browser.csv"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page()
        page.context.add_cookies([{"name": name, "value": value, "url": bench.site.url}])

        def click_and_wait() -> None:
            page.locator("#upload button").click()
            page.locator(".place").wait_for()

        times = []
        for _ in range(repeats):
            file.write_bytes(bench.fresh_file())
            page.goto(f"{bench.site.url}/c/{SLUG}/submit/")
            page.set_input_files("[name=file]", file)
            times.append(seconds(click_and_wait))
    return statistics.median(times)
