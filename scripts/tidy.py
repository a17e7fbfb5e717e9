"""Runs clang-tidy on the files given, several at a time.

Most of its time goes to parsing the same headers again. So the files that share a folder and flags
are read as one. If that fails they are read apart, which places each finding, and clears two files
that only use one name for different things.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = ["clang-tidy-22", "-p", "build", "--quiet"]
NO_ANALYSER = "--checks=-clang-analyzer-*"


def alike(files: list[Path]) -> list[list[Path]]:
    flags = {
        Path(entry["file"]): re.sub(r" -o .*", "", entry["command"])
        for entry in json.loads(Path("build/compile_commands.json").read_text())
    }
    groups: dict[object, list[Path]] = defaultdict(list)
    for file in files:
        # Each generated kernel, like each program, defines the same names as the next.
        is_generated = file.is_relative_to(Path("build").resolve())
        joins = file in flags and not is_generated and "int main(" not in file.read_text()
        groups[(file.parent, flags[file]) if joins else file].append(file)
    return sorted(groups.values(), key=len, reverse=True)


def passes_as_one(files: list[Path]) -> bool:
    """The joined text stands in for the first file, and so has its flags and its configuration."""
    with tempfile.TemporaryDirectory() as folder:
        joined, overlay = Path(folder, "joined.cpp"), Path(folder, "overlay.json")
        joined.write_text("".join(file.read_text() for file in files))
        root = {"type": "file", "name": str(files[0]), "external-contents": str(joined)}
        overlay.write_text(json.dumps({"version": 0, "use-external-names": False, "roots": [root]}))
        options = [f"--vfsoverlay={overlay}", f"{NO_ANALYSER},-readability-duplicate-include"]
        done = subprocess.run([*TIDY, *options, files[0]], capture_output=True, check=False)
    if done.returncode != 0:
        print(f"Reading the files beside {files[0]} one by one", flush=True)
    return done.returncode == 0


def passes(file: Path, options: list[str]) -> bool:
    done = subprocess.run([*TIDY, *options, file], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--full", action="store_true", help="each alone, with the path analyser")
    parser.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    arguments = parser.parse_args()

    with ThreadPoolExecutor(arguments.jobs) as pool:
        left: list[Path] = arguments.files
        if not arguments.full:
            groups = alike(left)
            cleared = pool.map(lambda group: len(group) > 1 and passes_as_one(group), groups)
            left = [
                file for group, ok in zip(groups, cleared, strict=True) if not ok for file in group
            ]
        options = [] if arguments.full else [NO_ANALYSER]
        results = list(pool.map(lambda file: passes(file, options), left))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
