"""The report's tables, in Markdown. Every row says what kind of figure it holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from .figures import KINDS, PLATFORMS, Figure

Key = TypeVar("Key", bound=Hashable)
Row = dict[str, str]


def grouped(figures: Iterable[Figure], key: Callable[[Figure], Key]) -> dict[Key, list[Figure]]:
    groups = defaultdict(list)
    for figure in figures:
        groups[key(figure)].append(figure)
    return groups


def fastest(figures: Iterable[Figure]) -> Figure:
    return max(figures, key=lambda figure: figure.per_second)


def of_experiment(figures: list[Figure], name: str) -> list[Figure]:
    return [figure for figure in figures if figure.experiment == name]


def number(value: float | None) -> str:
    """To three significant digits."""
    if value is None:
        return ""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:.3g}"


def as_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", " ".join(text.split()))


def table(rows: list[Row]) -> str:
    heads = [
        head
        for head in dict.fromkeys(k for row in rows for k in row)
        if any(row.get(head) for row in rows)
    ]
    cells = [[as_text(head) for head in heads], ["---"] * len(heads)]
    cells += [[as_text(row.get(head, "")) for head in heads] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def task_of(figure: Figure) -> str:
    shape = "" if figure.shape == "dd" else f" {figure.shape}"
    return figure.curve + shape + ("" if figure.work == "pairing" else f", {figure.work}")


def subject(figure: Figure) -> Row:
    return {
        "Kind": figure.kind,
        "Hardware": figure.hardware,
        "Work": task_of(figure),
        "Engine": figure.engine,
    }


def best_of_each_device(figures: list[Figure]) -> list[Figure]:
    rates = of_experiment(figures, "rate")
    groups = grouped(rates, lambda each: (task_of(each), each.kind, each.hardware, each.source))
    return sorted(
        map(fastest, groups.values()),
        key=lambda each: (task_of(each), KINDS.index(each.kind), PLATFORMS.index(each.platform)),
    )


def devices(figures: list[Figure]) -> list[Row]:
    return [
        subject(each)
        | {
            "Platform": each.platform,
            "Threads": str(each.threads or ""),
            "A second": number(each.per_second),
            "Source": each.source,
        }
        for each in best_of_each_device(figures)
    ]


def engines(figures: list[Figure]) -> list[Row]:
    ours = [each for each in of_experiment(figures, "rate") if each.source == "pairbatch"]
    units = {
        hardware: min(each.details["unit_seconds"] for each in its)
        for hardware, its in grouped(
            (each for each in ours if each.details.get("unit_seconds")), lambda each: each.hardware
        ).items()
    }
    rows = []
    for each in ours:
        unit = units[each.hardware] if each.details.get("unit_seconds") else None
        single = each.details.get("single_latency_seconds")
        rows.append(
            subject(each)
            | {
                "Threads": str(each.threads or ""),
                "A second": number(each.per_second),
                "µs": number(each.microseconds),
                "u": number(unit and 1 / each.per_second / unit),
                "Alone, µs": number(single and 1e6 * single),
                "Alone, u": number(unit and single and single / unit),
            }
        )
    return rows


def automatic(figures: list[Figure]) -> list[Row]:
    rows = []
    for auto in of_experiment(figures, "auto"):
        tried = [
            each
            for each in of_experiment(figures, "batch")
            if (each.curve, each.hardware) == (auto.curve, auto.hardware)
        ]
        best = fastest([auto, *tried])
        rows.append(
            subject(auto)
            | {
                "Batch": str(auto.batch),
                "A second": number(auto.per_second),
                "The best": f"{best.engine}, {best.batch}",
                "Share of it": f"{auto.per_second / best.per_second:.0%}",
            }
        )
    return rows


def limits(figures: list[Figure]) -> list[Row]:
    def parts(figure: Figure) -> dict[str, float]:
        return {key.removesuffix("_seconds"): 1e6 * time for key, time in figure.details.items()}

    def share(figure: Figure) -> float:
        return sum(parts(figure).values()) / figure.microseconds

    return [
        subject(each)
        | {f"{name.capitalize()}s, µs": number(time or None) for name, time in parts(each).items()}
        | {
            "Limit, µs": number(sum(parts(each).values())),
            "Reached, µs": number(each.microseconds),
            "Share": f"{share(each):.0%}",
        }
        for each in sorted(of_experiment(figures, "limit"), key=share)
    ]


def peers(figures: list[Figure]) -> list[Row]:
    ordered = sorted(of_experiment(figures, "peers"), key=task_of)
    return [
        subject(each) | {"By": each.source, "µs": number(each.microseconds)} for each in ordered
    ]


def loads(figures: list[Figure]) -> list[Row]:
    return [
        subject(each)
        | {
            "Load": f"{each.details.get('load', 0):.0%}",
            "A second": number(each.per_second),
            "Median, ms": number(1e3 * each.details.get("median_seconds", 0)),
            "99th percentile, ms": number(1e3 * each.details.get("p99_seconds", 0)),
            "In a launch": number(each.details.get("records_per_launch")),
            "Refused": f"{each.details.get('refused', 0):.1%}",
        }
        for each in of_experiment(figures, "load")
    ]


def energy(figures: list[Figure]) -> list[Row]:
    return [
        subject(each)
        | {
            "Watts": number(watts),
            "For a joule": number(each.per_second / watts),
            "Source": each.source,
        }
        for each in figures
        if (watts := each.details.get("watts"))
    ]
