"""The report's plots. A kind of figure has one look in all of them, and never shares a line."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter

from .figures import KINDS, PLATFORMS, Figure
from .tables import best_of_each_device, grouped, of_experiment, task_of


class Look(NamedTuple):
    marker: str
    line: str
    is_filled: bool


LOOKS = {
    "measured": Look("o", "solid", is_filled=True),
    "simulated": Look("s", "dashed", is_filled=False),
    "modelled": Look("^", "dotted", is_filled=False),
    "reported": Look("x", "none", is_filled=False),
}

# A user's text is never mathematics, and the same figures give the same file.
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "pairbatch",
    "font.size": 8,
}

Points = list[tuple[float, float]]


def draw(axes: Axes, kind: str, points: Points, label: str, colour: str | None = None) -> Line2D:
    look = LOOKS[kind]
    xs, ys = zip(*sorted(points), strict=True)
    [line] = axes.plot(
        xs, ys, marker=look.marker, linestyle=look.line, color=colour, markersize=4, linewidth=1
    )
    line.set(label=f"{kind}: {label}", fillstyle="full" if look.is_filled else "none")
    return line


def engine_of(figure: Figure) -> str:
    who = figure.engine if figure.source == "pairbatch" else figure.source
    return f"{who}, {figure.hardware}"


def rate_against_batch(canvas: Canvas, figures: list[Figure]) -> None:
    panels = grouped((each for each in of_experiment(figures, "batch") if each.batch), task_of)
    for place, (task, its) in enumerate(panels.items(), 1):
        axes = canvas.add_subplot(len(panels), 1, place)
        for (kind, label), series in grouped(
            its, lambda each: (each.kind, engine_of(each))
        ).items():
            draw(axes, kind, [(each.batch, each.per_second) for each in series], label)
        finish(axes, task, "records in a launch", "pairings a second")


def latency_against_load(canvas: Canvas, figures: list[Figure]) -> None:
    panels = grouped(of_experiment(figures, "load"), task_of)
    for place, (task, its) in enumerate(panels.items(), 1):
        axes = canvas.add_subplot(len(panels), 1, place)
        for (kind, label), series in grouped(
            its, lambda each: (each.kind, engine_of(each))
        ).items():
            for key, name in (("median_seconds", "median"), ("p99_seconds", "99th percentile")):
                points = [
                    (each.per_second, 1e3 * each.details[key])
                    for each in series
                    if key in each.details
                ]
                if points:
                    draw(axes, kind, points, f"{name}, {label}")
        finish(axes, task, "single records offered a second", "milliseconds")


def cost_against_field(canvas: Canvas, figures: list[Figure]) -> None:
    """Of built-in curves, whose names end in their degree. A CPU has one thread."""
    costs = [
        each
        for each in of_experiment(figures, "rate")
        if re.fullmatch(r"(e2|e3|h2)-\d+", task_of(each))
        and (each.platform != "cpu" or each.threads == 1 or each.kind == "reported")
    ]
    panels = grouped(costs, lambda each: each.curve[:2])
    for place, (family, its) in enumerate(panels.items(), 1):
        axes = canvas.add_subplot(len(panels), 1, place)
        groups = grouped(
            its,
            lambda each: (each.kind, each.platform if each.kind == "reported" else engine_of(each)),
        )
        for (kind, label), series in groups.items():
            draw(axes, kind, [(int(each.curve[3:]), each.microseconds) for each in series], label)
        finish(axes, family, "degree of the field", "microseconds a pairing")


def platforms(canvas: Canvas, figures: list[Figure]) -> None:
    """A column for each kind, on the work that more than one platform or kind has a figure for."""
    rows = {
        task: its
        for task, its in grouped(best_of_each_device(figures), task_of).items()
        if len({(each.platform, each.kind) for each in its}) > 1
    }
    shown = [each for its in rows.values() for each in its]
    kinds = [kind for kind in KINDS if any(each.kind == kind for each in shown)]
    tasks = list(rows)
    for place, kind in enumerate(kinds, 1):
        first = canvas.axes[0] if canvas.axes else None
        axes = canvas.add_subplot(1, len(kinds), place, sharex=first, sharey=first)
        for platform, its in grouped(
            (each for each in shown if each.kind == kind), lambda each: each.platform
        ).items():
            points = [(each.per_second, float(tasks.index(task_of(each)))) for each in its]
            line = draw(axes, kind, points, platform.upper(), f"C{PLATFORMS.index(platform)}")
            line.set(linestyle="none", markersize=6)
        axes.set(title=kind, xscale="log", xlabel="a second", ylim=(len(tasks) + 2, -0.5))
        axes.set_yticks(range(len(tasks)), tasks)
        axes.label_outer()
        axes.grid(alpha=0.3)
        axes.legend(loc="lower left", fontsize=7)


def finish(axes: Axes, title: str, across: str, up: str) -> None:
    axes.set(title=title, xlabel=across, ylabel=up, xscale="log", yscale="log")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=7)


def short(value: float, _position: float) -> str:
    scale, letter = next(
        (s, c) for s, c in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")) if value >= s or s == 1
    )
    return f"{value / scale:g}{letter}"


def label_plainly(canvas: Canvas) -> None:
    """Matplotlib's own labels of powers are mathematics, which is turned off."""
    for axes in canvas.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if axis.get_scale() == "log":
                low, high = axis.get_view_interval()
                axis.set_major_locator(
                    LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,), numticks=5)
                )
                axis.set_major_formatter(short)
                axis.set_minor_formatter(NullFormatter())


def save(plot: Callable[[Canvas, list[Figure]], None], figures: list[Figure], path: Path) -> bool:
    """False, with nothing written, if no figure belongs in it."""
    with mpl.rc_context(STYLE):
        canvas = Canvas(layout="constrained")
        plot(canvas, figures)
        if not canvas.axes:
            return False
        label_plainly(canvas)
        canvas.set_size_inches(9, 4.5 if plot is platforms else 2.7 * len(canvas.axes))
        canvas.savefig(path, metadata={"Date": None, "Creator": None})
    return True
