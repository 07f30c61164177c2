"""Schemathesis sends our own API what its schema allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

from tests.faults.rig import Rig, query

SETTINGS = """
[parameters]
"path.slug" = "churn"
"""


def test_no_request_gets_a_server_error(new_site, way_of_running):
    rig = Rig(new_site(**way_of_running))
    site = rig.site.serve()
    rig.wait_for_status(rig.upload(), "scored")
    (site.folder / "schemathesis.toml").write_text(SETTINGS)
    options = "--checks not_a_server_error --phases coverage,fuzzing --max-examples 15 --seed 1 --no-color"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
    command += [*options.split(), "--header", f"Authorization: Bearer {rig.tokens['ana']}"]
    run = subprocess.run(command, cwd=site.folder, env=site.environment, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + site.logs()
    assert "Traceback" not in site.logs()
    assert query(site, "SELECT count(*) FROM competitions_submission")[0][0] > 1, "no upload got through"
