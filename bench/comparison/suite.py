"""The experiments. Each is a list of trials, and all the trials take turns, round after round."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from . import power
from .figures import Figure, Json, Results, from_benchmark, platform_of
from .gpu_model import modelled_figures
from .programs import ROOT, RunError, about_this_machine, lines_of, pairbatch, processor

Trial = Callable[[], list[Figure]]

CURVES = [
    *("e2-239", "e2-271", "e2-307", "e2-457", "e2-1223", "e3-97", "e3-127", "e3-193", "e3-509"),
    *("h2-79", "h2-103", "h2-239", "h2-367", "bn254", "bls12-381"),
]
OWN_CURVES = sorted(str(path) for path in (ROOT / "bench/curves").glob("*.json"))
MAIN_CURVES = ["e2-239", "e2-271", "e2-1223", "e3-97", "e3-509", "h2-367", "bls12-381"]


@cache
def about_curve(curve: str) -> Json:
    """A file is described by the first built-in curve of its family."""
    if Path(curve).is_file():
        found = re.search(rb'(?i)"family"\s*:\s*"(\w\w)"', Path(curve).read_bytes())
        curve = found[1].decode().lower() + "-toy" if found else curve
    for each in pairbatch("curves"):
        if each["curve"] == curve:
            return dict(each)
    raise RunError(f"{curve} is neither a built-in curve nor the description of one")


@dataclass(frozen=True)
class Device:
    name: str
    description: str
    variants: list[str]

    @property
    def platform(self) -> str:
        return platform_of({"device": self.name, "description": self.description, "engine": ""})

    @property
    def hardware(self) -> str:
        return processor() if self.platform == "cpu" else self.description

    @property
    def one_thread(self) -> list[str]:
        return ["--threads", "1"] if self.name == "cpu" else []

    def variants_for(self, curve: str, of_each_engine: int = 3) -> Iterator[str]:
        """Of 128 bits only if the CPU has no wider. A CPU is not asked to imitate a warp."""
        sliced = ["bitsliced"] if self.platform == "cpu" else ["cooperative"]
        characteristic = about_curve(curve)["field"].removeprefix("GF(").split(")")[0]
        engines = {"2": ["clmul", *sliced], "3": sliced, "5": ["digitwise"], "7": ["digitwise"]}
        by_engine: dict[str, list[str]] = {}
        for name in self.variants:
            by_engine.setdefault(name.split("-")[0], []).append(name)
        for engine, variants in by_engine.items():
            if engine in engines.get(characteristic, ["chained", "montgomery"]):
                first, *others = variants
                wide = [
                    name for name in others if not name.endswith(("-sse", "-portable", "-packed"))
                ]
                yield from [first, *wide][:of_each_engine]


@dataclass(frozen=True)
class Suite:
    devices: list[Device]
    curves: list[str]  # none for the usual ones
    seconds: float

    def bench(self, device: Device, curve: str, *options: object, seconds: float = 0) -> Json:
        length = ["--seconds", seconds or self.seconds]
        result: Json = pairbatch(
            "bench", "--device", device.name, "--curve", curve, *length, *options
        )
        return result

    def timed(self, experiment: str, device: Device, curve: str, *options: object) -> list[Figure]:
        result = self.bench(device, curve, *options)
        keys = ("unit_seconds", "single_latency_seconds")
        details = {key: result[key] for key in keys if key in result}
        changes = {"experiment": experiment, "hardware": device.hardware, "details": details}
        return [from_benchmark(result, **changes)]

    def rate(self) -> Iterator[Trial]:
        """Each engine on one thread, and each device as a whole."""
        for device in self.devices:
            main = self.curves or MAIN_CURVES
            is_cpu = device.name == "cpu"
            for curve in self.curves or (CURVES + OWN_CURVES if is_cpu else MAIN_CURVES):
                for variant in device.variants_for(curve):
                    trial = partial(self.timed, "rate", device, curve, "--engine", variant)
                    for shape in ("dd", "gd", "gg") if curve == "h2-367" else ("dd",):
                        unit = ["--unit"] if is_cpu else []
                        yield partial(trial, "--shape", shape, *unit, *device.one_thread)
                if is_cpu and curve in main:
                    for variant in device.variants_for(curve, 1):
                        yield partial(self.timed, "rate", device, curve, "--engine", variant)
            if "bls12-381" in main:
                yield partial(self.timed, "rate", device, "bls12-381", "--verify")

    def batch(self) -> Iterator[Trial]:
        """Every engine at every size, and what auto makes of them."""
        for curve in self.curves or ["e2-239", "e3-97"]:
            for device in self.devices:
                largest = 8 if device.platform == "cpu" else 10
                for variant in device.variants_for(curve, 1):
                    for size in (4**exponent for exponent in range(largest + 1)):
                        options = ("--engine", variant, "--batch", size)
                        yield partial(self.timed, "batch", device, curve, *options)
            yield partial(self.automatic, curve)

    def automatic(self, curve: str) -> list[Figure]:
        result = self.bench(Device("auto", "", []), curve)
        figure = from_benchmark(result, experiment="auto")
        return [replace(figure, hardware=processor()) if figure.platform == "cpu" else figure]

    def limit(self) -> Iterator[Trial]:
        for device in self.devices:
            for curve in self.curves or MAIN_CURVES:
                for variant in device.variants_for(curve):
                    yield partial(self.limit_of, device, curve, variant)

    def limit_of(self, device: Device, curve: str, variant: str) -> list[Figure]:
        options = ("--device", device.name, "--engine", variant, "--seconds", self.seconds)
        [found] = lines_of("limits", "--curve", curve, *options)
        spent = {name: count * found["costs"][name] for name, count in found["counts"].items()}
        spent["product"] += spent.pop("reduction")  # noise moves time between the two
        details = {f"{name}_seconds": seconds for name, seconds in spent.items()}
        engine = f"opencl {variant}" if device.name.startswith("opencl") else variant
        where = (device.platform, device.hardware, found["curve"])
        return [
            Figure(
                "measured", *where, 1 / found["pairing"], "limit", engine=engine, details=details
            )
        ]

    def load(self) -> Iterator[Trial]:
        for device in self.devices:
            if device.name == "cpu" or device.platform != "cpu":
                yield partial(self.load_on, device, (self.curves or ["h2-367"])[0])

    def load_on(self, device: Device, curve: str) -> list[Figure]:
        shape = "mixed" if len(about_curve(curve)["shapes"]) > 1 else "dd"
        variant = next(device.variants_for(curve))
        options = ("--device", device.name, "--engine", variant, "--shape", shape)
        where = (device.platform, device.hardware, curve)
        about: Json = {"engine": variant, "shape": shape, "threads": int(device.name == "cpu")}
        return [
            Figure("measured", *where, row.pop("per_second"), "load", details=row, **about)
            for row in lines_of("load", "--curve", curve, *options, "--seconds", 10 * self.seconds)
        ]

    def peers(self) -> Iterator[Trial]:
        for device in self.devices:
            if device.name == "cpu":
                for variant in device.variants_for("bls12-381"):
                    yield partial(self.peers_beside, device, variant)

    def peers_beside(self, device: Device, variant: str) -> list[Figure]:
        figures = []
        loads = "one,64-on-3,1024-on-1,1024-distinct,bn254"  # the quick ones
        for row in lines_of("peers", "--engine", variant, "--load", loads, "--rounds", 1, "--json"):
            curve, work = row["work"].split(", ", 1)
            engine = variant if row["by"].startswith("pairbatch") else ""
            about: Json = {"source": row["by"], "engine": engine, "work": work, "threads": 1}
            where = ("cpu", device.hardware, curve)
            figures.append(Figure("measured", *where, row["per_second"], "peers", **about))
        return figures

    def energy(self) -> Iterator[Trial]:
        for device in self.devices:
            for curve in self.curves or MAIN_CURVES:
                yield partial(self.energy_of, device, curve)

    def energy_of(self, device: Device, curve: str) -> list[Figure]:
        meter = power.meter_for(device.platform, device.description)
        if meter is None:
            raise RunError(f"{device.name} reports no power")
        work = partial(self.bench, device, curve, seconds=20 * self.seconds)
        result, watts = power.watts_during(work, meter)
        rate = result["median_pairings_per_second"]
        changes = {"hardware": device.hardware, "per_second": rate, "details": {"watts": watts}}
        return [from_benchmark(result, experiment="energy", **changes)]

    def model(self) -> Iterator[Trial]:
        yield lambda: list(modelled_figures())


EXPERIMENTS = ("rate", "batch", "limit", "peers", "load", "energy", "model")
RUN_ONCE = ("load", "energy", "model")


def devices_named(names: list[str]) -> list[Device]:
    """With no names, all that have a speed of their own and need no image."""
    found = {each["device"]: each for each in pairbatch("devices") if each["available"]}
    usable = [name for name in found if name.startswith(("cpu", "cuda", "opencl"))]
    for name in names:
        if name not in usable:
            raise RunError(f"cannot measure {name}; the devices are {', '.join(usable)}")
    return [
        Device(name, found[name]["description"], found[name]["variants"])
        for name in names or usable
    ]


def better(old: Figure, new: Figure) -> Figure:
    """The higher rate, and the least of each time that was found beside it."""
    details = {key: min(value, new.details[key]) for key, value in old.details.items()}
    return replace(max(old, new, key=lambda figure: figure.per_second), details=details)


def run(suite: Suite, experiments: list[str], rounds: int) -> Results:
    about = about_this_machine() | {"rounds": str(rounds)}
    trials = [(name, trial) for name in experiments for trial in getattr(suite, name)()]
    best: dict[str, Figure] = {}
    skipped: dict[str, None] = {}
    for number in range(1, rounds + 1):
        print(f"round {number} of {rounds}: {len(trials)} trials", file=sys.stderr)
        again = []
        for name, trial in trials:
            try:
                figures = trial()
            except RunError as error:
                skipped[f"{name}: {str(error).splitlines()[-1]}"] = None
                continue
            for figure in figures:
                key = identity_of(figure)
                best[key] = better(best.get(key, figure), figure)
            if name not in RUN_ONCE:
                again.append((name, trial))
        trials = again
    for reason in skipped:
        print(f"skipped {reason}", file=sys.stderr)
    return Results(list(best.values()), about | {"skipped": "; ".join(skipped) or "nothing"})


def identity_of(figure: Figure) -> str:
    return repr(replace(figure, per_second=1, details={})) + str(figure.details.get("load"))
