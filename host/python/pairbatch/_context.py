import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar, overload

import numpy as np

from . import _native
from ._arrays import CardArray, is_on_card, places_on_card
from ._awaiting import on_a_thread, results_of
from ._errors import invalid_argument
from ._native import Placement, Statistics
from ._records import ByteArray, BytesLike, as_rows, byte_strings
from ._verdicts import Verdicts

Out = TypeVar("Out", bound=CardArray)


class OpenClQueue(Protocol):
    @property
    def int_ptr(self) -> int: ...


@contextmanager
def logging_notices(context: _native.Context) -> Iterator[None]:
    try:
        yield
    finally:
        for notice in context.take_notices():
            logging.getLogger("pairbatch").warning("%s", notice)


class Context:
    """Devices, their kernels and a scheduler. Keep one, and share it among threads and coroutines.

    The options are the command line's; `longest_wait` is in seconds. Fallbacks and retired devices
    are logged as warnings of the logger "pairbatch". With a pyopencl queue in place of `devices`,
    it works in that queue's context and takes pyopencl arrays.
    """

    def __init__(
        self,
        devices: str | Sequence[str] = "auto",
        *,
        engine: str = "",
        threads: int = 0,
        batch: int = 0,
        check_rate: float = 0,
        longest_wait: float = 0,
        fpga_image: str | os.PathLike[str] = "",
        algorithm: str = "",
        opencl_queue: OpenClQueue | None = None,
    ) -> None:
        names = devices.split(",") if isinstance(devices, str) else devices
        self._native = _native.Context(
            [name.strip() for name in names],
            engine,
            threads,
            batch,
            check_rate,
            round(longest_wait * 1e9),
            os.fspath(fpga_image),
            algorithm,
            0 if opencl_queue is None else opencl_queue.int_ptr,
        )
        self._prepared: set[tuple[str, ...]] = set()

    def prepare(self, curve: str, pairing: str = "") -> list[Placement]:
        """Loads and tests the kernels now, and not on first use."""
        with logging_notices(self._native):
            return self._native.prepare(curve, pairing)

    @overload
    def pair(self, curve: str, records: BytesLike | CardArray, pairing: str = "") -> ByteArray: ...
    @overload
    def pair(
        self, curve: str, records: BytesLike | CardArray, pairing: str = "", *, out: Out
    ) -> Out: ...
    def pair(self, curve: str, records: Any, pairing: str = "", *, out: Any = None) -> Any:
        """A row for each record, whose first byte is its Status.

        Records on a card need `out` on the same card, and never visit the host.
        """
        with logging_notices(self._native):
            if is_on_card(records) or is_on_card(out):
                self._pair_on_card(curve, records, pairing, out)
                return out
            info = _native.curve(curve)
            rows = as_rows(records, info.record_bytes)
            if out is None:
                out = np.empty((len(rows), info.result_bytes), np.uint8)
            self._native.pair(curve, pairing, rows, out)
            return out

    def _pair_on_card(self, curve: str, records: Any, pairing: str, out: Any) -> None:
        given, target = places_on_card(records, out=out)
        info = _native.curve(curve)
        count, spare = divmod(given.size, info.record_bytes)
        has_other_rows = len(given.shape) > 1 and given.shape[-1] != info.record_bytes
        if spare or has_other_rows or given.holds_indices:
            raise invalid_argument("the records are not rows of the curve's record_bytes")
        if target.size != count * info.result_bytes:
            raise invalid_argument("out must have result_bytes for each record")
        self._native.pair_on_card(
            curve, pairing, given.device, given.address, target.address, count
        )

    async def pair_async(self, curve: str, records: BytesLike, pairing: str = "") -> ByteArray:
        """As pair(), in one batch with other callers' records."""
        info = _native.curve(curve)
        rows = as_rows(records, info.record_bytes)
        await self._once(("pair", curve, pairing), partial(self.prepare, curve, pairing))
        with logging_notices(self._native):
            results = await results_of(partial(self._native.submit, curve, pairing, rows))
        return results.reshape(-1, info.result_bytes)

    async def _once(self, job: tuple[str, ...], prepare: Callable[[], object]) -> None:
        """Preparing may take seconds, which the event loop must not wait for."""
        if job not in self._prepared:
            await on_a_thread(prepare)
            self._prepared.add(job)

    def pair_products(
        self, curve: str, records: BytesLike, length: int, pairing: str = ""
    ) -> ByteArray:
        """For each run of `length` records, the product of their pairings."""
        info = _native.curve(curve)
        rows = as_rows(records, info.record_bytes)
        with logging_notices(self._native):
            products = self._native.pair_products(curve, pairing, rows, length)
        return products.reshape(-1, info.result_bytes)

    def check(self, curve: str, inputs: Iterable[BytesLike], *, urgent: bool = False) -> Verdicts:
        """EIP-2537's pairing check on bls12-381, or EIP-197's on bn254."""
        with logging_notices(self._native):
            return Verdicts(self._native.check(curve, byte_strings(inputs), urgent))

    async def check_async(
        self, curve: str, inputs: Iterable[BytesLike], *, urgent: bool = False
    ) -> Verdicts:
        """As check(), in one batch with other callers' inputs."""
        submit = partial(self._native.submit_check, curve, byte_strings(inputs), urgent)
        await self._once(("check", curve), partial(self.check, curve, []))
        with logging_notices(self._native):
            return Verdicts(await results_of(submit))

    def statistics(self) -> Statistics:
        return self._native.statistics()
