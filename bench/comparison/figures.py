"""One figure of a benchmark, and the files that hold them. docs/benchmarks.md has the keys."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

Json = dict[str, Any]

KINDS = ("measured", "simulated", "modelled", "reported")
PLATFORMS = ("cpu", "gpu", "fpga", "asic")
LARGEST_FILE = 16 << 20


class BadFileError(Exception):
    pass


@dataclass(frozen=True)
class Figure:
    kind: str
    platform: str
    hardware: str
    curve: str
    per_second: float
    experiment: str = "rate"
    source: str = "pairbatch"
    engine: str = ""
    work: str = "pairing"
    shape: str = "dd"
    threads: int = 0
    batch: int = 0
    details: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, allowed in (("kind", KINDS), ("platform", PLATFORMS)):
            if getattr(self, key) not in allowed:
                raise ValueError(f'"{key}" must be one of {", ".join(allowed)}')
        for each in fields(self):
            if each.type is str and not isinstance(getattr(self, each.name), str):
                raise ValueError(f'"{each.name}" must be text')
        if not is_number(self.per_second) or self.per_second == 0:
            raise ValueError('"per_second" must be a positive number')
        if not all(map(is_number, (self.threads, self.batch, *self.details.values()))):
            raise ValueError('"threads", "batch" and each of "details" must be numbers from 0 up')
        if self.kind == "reported" and self.source == "pairbatch":
            raise ValueError('a reported figure needs its "source"')

    @classmethod
    def of(cls, members: Json) -> "Figure":
        """Later releases may add keys, so unknown ones are passed over."""
        known = {each.name for each in fields(cls)}
        for key in ("kind", "platform", "hardware", "curve", "per_second"):
            if key not in members:
                raise ValueError(f'it has no "{key}"')
        return cls(**{key: value for key, value in members.items() if key in known})

    @property
    def microseconds(self) -> float:
        return 1e6 / self.per_second


@dataclass(frozen=True)
class Results:
    """The figures of one file, and what it says of their origin."""

    figures: list[Figure]
    about: dict[str, str]

    def save(self, path: Path) -> None:
        lines = ",\n".join(json.dumps(asdict(figure)) for figure in self.figures)
        about = json.dumps(self.about, indent=2)
        path.write_text(f'{{"format_version": 1, "about": {about}, "figures": [\n{lines}\n]}}\n')


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e30


def without_replaced_models(figures: list[Figure]) -> list[Figure]:
    """A model gives way to any measurement of the same work on that hardware."""

    def replaces(measured: Figure, model: Figure) -> bool:
        tasks = {(each.curve, each.shape, each.work) for each in (measured, model)}
        return (
            measured.kind == "measured" and model.hardware in measured.hardware and len(tasks) == 1
        )

    return [
        figure
        for figure in figures
        if figure.kind != "modelled" or not any(replaces(other, figure) for other in figures)
    ]


def platform_of(device: Json) -> str:
    if device["device"].startswith("fpga"):
        return "fpga"
    runs_on_a_cpu = device["device"] in ("cpu", "reference") or device["engine"] == "bitsliced"
    return "cpu" if runs_on_a_cpu or "Portable Computing" in device["description"] else "gpu"


def from_benchmark(result: Json, **changes: Any) -> Figure:
    """Of `pairbatch bench --json`, with or without --verify."""
    devices = result["devices"]
    first = devices[0]
    prefix = "opencl " if first["device"].startswith("opencl") else ""
    works = {
        "pairings": "pairing",
        "verifications": "verification",
        "signatures": "signing",
        "keys": "key validation",
    }
    items = next(each for each in works if f"{each}_per_second" in result)
    members = {
        "kind": result["kind"],
        "platform": platform_of(first),
        "hardware": " and ".join(device["description"] for device in devices),
        "curve": result["curve"],
        "per_second": result[f"{items}_per_second"],
        "engine": prefix + first["engine"],
        "work": works[items],
        "shape": result.get("shape", "dd"),
        "threads": first["threads"],
        "batch": first.get("batch", result["records_per_round"]),
    }
    return Figure(**(members | changes))


def from_gpu_report(report: Json) -> Iterator[Figure]:
    for step in report["steps"]:
        where = {"platform": "gpu", "hardware": step["description"], "curve": step["curve"]}
        on_card = {"kind": "measured", "engine": step["engine"], **where}
        if "from_host" in step:
            yield from_benchmark(step["from_host"])
            rate = step["resident_pairings_per_second"]
            yield Figure(per_second=rate, work="pairing, data on the card", **on_card)
        elif "verifications_per_second" in step:
            yield Figure(
                per_second=step["verifications_per_second"], work="verification", **on_card
            )
            if "seconds_for_4096" in step:
                rate = 4096 / step["seconds_for_4096"]
                yield Figure(per_second=rate, work="verification, 4,096 at a time", **on_card)


def from_fpga_report(report: Json) -> Iterator[Figure]:
    for core in report["cores"]:
        chip = core["ecp5"]
        for each in core["pairings"]:
            yield Figure(
                kind="simulated",
                platform="fpga",
                hardware=f"{chip['part']}, one core at its post-route clock",
                curve=core["curve"],
                per_second=each["pairings_per_second"],
                engine=f"serial-{core['digit']}",
                shape=each["shape"],
            )


def figures_in(content: Json) -> Iterator[Figure]:
    if "figures" in content:
        for number, members in enumerate(content["figures"], 1):
            try:
                yield Figure.of(members)
            except ValueError as error:
                raise ValueError(f"figure {number}: {error}") from None
    elif "steps" in content:
        yield from from_gpu_report(content)
    elif "cores" in content:
        yield from from_fpga_report(content)
    elif content["kind"] == "measured":
        yield from_benchmark(content)
    else:
        raise ValueError("a simulator's or an emulator's result has no rate; use make fpga-report")


def load(path: Path) -> Results:
    try:
        with path.open("rb") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text) > LARGEST_FILE:
            raise ValueError("it is over the limit of 16 MiB")
        content = json.loads(text)
        if content["format_version"] != 1:
            raise ValueError(f"it is in version {content['format_version']}, and this reads 1")
        about = {key: str(value) for key, value in content.get("about", {}).items()}
        return Results(list(figures_in(content)), about)
    except KeyError as error:
        raise BadFileError(f"{path}: it has no key {error}") from None
    except (TypeError, AttributeError, IndexError, RecursionError):
        raise BadFileError(f"{path}: it is not laid out as docs/benchmarks.md says") from None
    except (OSError, ValueError) as error:
        raise BadFileError(f"{path}: {error}") from None
