"""`make bench` and `make report` run this."""

import argparse
import sys
from pathlib import Path

from . import figures, programs, report, suite


def measure(arguments: argparse.Namespace) -> Path:
    output: Path = arguments.output
    output.parent.mkdir(parents=True, exist_ok=True)
    chosen = suite.Suite(suite.devices_named(arguments.device), arguments.curve, arguments.seconds)
    results = suite.run(chosen, arguments.only or list(suite.EXPERIMENTS), arguments.rounds)
    if not results.figures:
        raise programs.RunError("nothing could be measured")
    results.save(output)
    return output


def compare(arguments: argparse.Namespace) -> Path:
    results = [(path.name, figures.load(path)) for path in arguments.files]
    return report.write(results, arguments.output)


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.comparison")
    commands = parser.add_subparsers(required=True)

    run = commands.add_parser("measure", help="run the suite on this machine")
    run.set_defaults(action=measure)
    run.add_argument("-o", "--output", type=Path, default=programs.BUILD / "bench.json")
    run.add_argument("--device", action="append", default=[], help="default: all")
    run.add_argument("--curve", action="append", default=[], help="default: the usual ones")
    run.add_argument("--only", action="append", choices=suite.EXPERIMENTS, help="an experiment")
    run.add_argument("--rounds", type=int, default=5, help="of which the best is kept")
    run.add_argument("--seconds", type=float, default=0.25, help="for each trial in a round")

    write = commands.add_parser("report", help="make tables and plots of any files of results")
    write.set_defaults(action=compare)
    write.add_argument("files", nargs="+", type=Path)
    write.add_argument("-o", "--output", type=Path, default=programs.BUILD / "report")

    arguments = parser.parse_args()
    try:
        print(f"wrote {arguments.action(arguments)}", file=sys.stderr)
    except (figures.BadFileError, programs.RunError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
