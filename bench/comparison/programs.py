"""The built programs that the suite runs, and what they were built from."""

import json
import os
import platform
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


class RunError(Exception):
    pass


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True, check=False)
    except OSError as error:
        raise RunError(f"cannot run {Path(words[0]).name}: {error.strerror}") from None
    if done.returncode != 0:
        raise RunError(done.stderr.strip() or f"{Path(words[0]).name} failed")
    return done.stdout


def pairbatch(*arguments: object) -> Any:
    return json.loads(output_of(BUILD / "pairbatch", *arguments, "--json"))


def lines_of(benchmark: str, *arguments: object) -> list[Any]:
    output = output_of(BUILD / "pairbatch-bench", benchmark, *arguments)
    return [json.loads(line) for line in output.splitlines()]


def configured(variable: str) -> str:
    found = re.search(rf"^{variable}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
    return found[1] if found else ""


def processor() -> str:
    """Virtual machines give a vague name, which the family and model make exact."""
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
    if "cpu family" not in facts:
        return platform.machine()
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']})"


def about_this_machine() -> dict[str, str]:
    try:
        commit = output_of("git", "-C", ROOT, "describe", "--always", "--dirty", "--abbrev=12")
    except RunError:
        commit = "unknown"
    return {
        "pairbatch": output_of(BUILD / "pairbatch", "--version").split()[-1],
        "commit": commit.strip(),
        "compiler": output_of(configured("CMAKE_CXX_COMPILER"), "--version").splitlines()[0],
        "processor": processor(),
        "cores": str(len(os.sched_getaffinity(0))),
        "date": datetime.now(UTC).date().isoformat(),
    }
