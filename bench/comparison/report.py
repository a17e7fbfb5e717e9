"""One page of Markdown, with its plots beside it."""

from pathlib import Path

from . import plots, tables
from .figures import Results, without_replaced_models

INTRODUCTION = """# Benchmark report

| Kind | Meaning |
| --- | --- |
| measured | Timed on that hardware |
| simulated | Exact cycles, at a clock that a place-and-route tool found |
| modelled | An estimate, from counts of instructions. It did not run on that hardware. |
| reported | Quoted from its source, whose method may differ |
"""

SECTIONS = [
    ("CPU, GPU and FPGA", plots.platforms, tables.devices),
    ("Cost against field size", plots.cost_against_field, tables.engines),
    ("Rate against batch size", plots.rate_against_batch, tables.automatic),
    ("Latency against load", plots.latency_against_load, tables.loads),
    ("Each engine's limit", None, tables.limits),
    ("Beside other libraries", None, tables.peers),
    ("Energy", None, tables.energy),
]


def write(results: list[tuple[str, Results]], folder: Path) -> Path:
    """Takes each file's name and contents, and returns the page."""
    folder.mkdir(parents=True, exist_ok=True)
    figures = without_replaced_models([figure for _, each in results for figure in each.figures])
    parts = [INTRODUCTION]
    for title, plot, rows_of in SECTIONS:
        body = []
        if plot is not None:
            name = plot.__name__.replace("_", "-") + ".svg"
            if plots.save(plot, figures, folder / name):
                body.append(f"![{title}]({name})\n")
        if rows := rows_of(figures):
            body.append(tables.table(rows))
        if body:
            parts += [f"## {title}\n", *body]
    files = [{"file": name} | each.about for name, each in results]
    page = folder / "report.md"
    page.write_text("\n".join([*parts, "## Files\n", tables.table(files)]), encoding="utf-8")
    return page
