"""The power that a device reports while it works."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from .programs import RunError, output_of

Meter = Callable[[], float]  # watts, since it was last asked
Result = TypeVar("Result")


class Rapl:
    """The energy counters of the processor's packages. Only root may read them, as a rule."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        zones = folder.glob("intel-rapl:*")
        self.zones = [zone for zone in zones if (zone / "name").read_text().startswith("package")]
        if not self.zones:
            raise FileNotFoundError("there are no energy counters")
        self.clock = clock
        self.last = self.counters()

    def counters(self) -> tuple[float, list[int]]:
        return self.clock(), [int((zone / "energy_uj").read_text()) for zone in self.zones]

    def __call__(self) -> float:
        (then, before), (now, after) = self.last, self.counters()
        self.last = now, after
        ranges = [int((zone / "max_energy_range_uj").read_text()) for zone in self.zones]
        used = sum((b - a) % wrap for a, b, wrap in zip(before, after, ranges, strict=True))
        return used / 1e6 / (now - then)


def card_meter(description: str) -> Meter:
    """CUDA and nvidia-smi may number cards differently, so it takes the busiest of that model."""

    def watts() -> float:
        text = output_of(
            "nvidia-smi", "--query-gpu=name,power.draw", "--format=csv,noheader,nounits"
        )
        cards = [line.rsplit(",", 1) for line in text.splitlines()]
        return max(float(draw) for name, draw in cards if name in description)

    watts()
    return watts


def meter_for(platform: str, description: str) -> Meter | None:
    try:
        return Rapl(Path("/sys/class/powercap")) if platform == "cpu" else card_meter(description)
    except (OSError, RunError, ValueError):
        return None


def watts_during(work: Callable[[], Result], meter: Meter) -> tuple[Result, float]:
    """The median sample, which leaves out the setting up if the work takes most of the time."""
    samples: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not samples or not running.done():
            wait([running], timeout=0.25)
            samples.append(meter())
    return running.result(), statistics.median(samples)
