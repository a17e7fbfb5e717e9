"""Turns the calls that coroutines make at about the same time into one batch."""

import asyncio
from collections.abc import Callable, Sized
from functools import partial
from typing import Generic, TypeVar, cast

from ._native import Stop
from ._records import ByteArray

Part = TypeVar("Part", bound=Sized)


class Gatherer(Generic[Part]):
    """`compute` runs on a worker thread, and gives a row for each item of all its parts.

    A call that is cancelled before its batch starts is left out of it, and a batch stops once all
    its calls are.
    """

    def __init__(self) -> None:
        self._open: dict[asyncio.AbstractEventLoop, _Round[Part]] = {}

    async def submit(self, part: Part, compute: Callable[[list[Part]], ByteArray]) -> ByteArray:
        loop = asyncio.get_running_loop()
        current = self._open.get(loop)
        if current is None or current.task.done():
            current = self._open[loop] = _Round(compute)
            current.task.add_done_callback(lambda _: self._close(loop, current))
        answer: asyncio.Future[ByteArray] = loop.create_future()
        current.owed[answer] = part
        return await answer

    def _close(self, loop: asyncio.AbstractEventLoop, ended: "_Round[Part]") -> None:
        for answer in ended.owed:
            answer.cancel()
        if self._open.get(loop) is ended:
            del self._open[loop]


class _Round(Generic[Part]):
    """Runs one batch after another, for as long as calls arrive during the last."""

    def __init__(self, compute: Callable[[list[Part]], ByteArray]) -> None:
        self.owed: dict[asyncio.Future[ByteArray], Part] = {}
        self.task = asyncio.create_task(self._run(compute))

    async def _run(self, compute: Callable[[list[Part]], ByteArray]) -> None:
        while batch := self._unanswered():
            try:
                rows = await self._computed(compute, batch)
            except Exception as error:
                for answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
                continue
            for answer, part in batch.items():
                if not answer.done():
                    answer.set_result(rows[: len(part)])
                rows = rows[len(part) :]

    @staticmethod
    async def _computed(
        compute: Callable[[list[Part]], ByteArray], batch: dict[asyncio.Future[ByteArray], Part]
    ) -> ByteArray:
        stop = Stop()
        waiting = set(batch)

        def leave(answer: asyncio.Future[ByteArray]) -> None:
            waiting.remove(answer)
            if not waiting:
                stop.request()

        for answer in batch:
            answer.add_done_callback(leave)
        rows = await asyncio.to_thread(stop.run, partial(compute, list(batch.values())))
        return cast(ByteArray, rows)

    def _unanswered(self) -> dict[asyncio.Future[ByteArray], Part]:
        self.owed = {answer: part for answer, part in self.owed.items() if not answer.done()}
        return dict(self.owed)
