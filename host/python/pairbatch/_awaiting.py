"""Lets coroutines wait for the scheduler's requests, with no thread for each."""

import asyncio
from collections.abc import Callable
from itertools import count
from weakref import WeakKeyDictionary

from ._native import Completions, Stop, Ticket
from ._records import ByteArray


class _Waiters:
    """Those of one event loop, which watches the completions while there are any."""

    def __init__(self) -> None:
        self.completions = Completions()
        self.numbers = count()
        self.by_number: dict[int, asyncio.Event] = {}

    def wake(self) -> None:
        for number in self.completions.take():
            if number in self.by_number:
                self.by_number[number].set()


_waiters: WeakKeyDictionary[asyncio.AbstractEventLoop, _Waiters] = WeakKeyDictionary()


async def results_of(submit: Callable[[Completions, int], Ticket]) -> ByteArray:
    """Cancelling this drops whatever of the request has not been computed."""
    loop = asyncio.get_running_loop()
    if loop not in _waiters:
        _waiters[loop] = _Waiters()
    waiters = _waiters[loop]
    number = next(waiters.numbers)
    ticket = submit(waiters.completions, number)
    if not waiters.by_number:
        loop.add_reader(waiters.completions.fileno(), waiters.wake)
    done = waiters.by_number[number] = asyncio.Event()
    try:
        await done.wait()
    finally:
        ticket.cancel()
        del waiters.by_number[number]
        if not waiters.by_number:
            loop.remove_reader(waiters.completions.fileno())
    return ticket.results()


async def on_a_thread(call: Callable[[], object]) -> None:
    """For a slow call of the library, which then ends if this is cancelled."""
    stop = Stop()
    try:
        await asyncio.to_thread(stop.run, call)
    finally:
        stop.request()
