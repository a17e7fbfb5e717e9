"""Each folder of tests/data/input-cases is a command, its files and what must come of them."""

import json
import subprocess

import pytest
from support import COMMAND, SOURCE, records_of

CASES = sorted((SOURCE / "tests/data/input-cases").glob("*/case.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.parent.name)
def test_case(path):
    case = json.loads(path.read_text())
    done = subprocess.run(
        [COMMAND, *case["command"]], cwd=path.parent, capture_output=True, text=True, check=False
    )
    assert done.returncode == case["exit_status"], done.stderr
    results = records_of(done.stdout)
    if "verdicts" in case:
        assert [each.get("valid") for each in results] == case["verdicts"]
    if "results" in case:
        assert results == case["results"]
    said = done.stderr + " ".join(each.get("error", each.get("reason", "")) for each in results)
    for words in case.get("says", []):
        assert words in said
