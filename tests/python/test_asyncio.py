import asyncio

import numpy as np
import pytest
from support import forged

import pairbatch
from pairbatch import Context, Verdict


def gather(*calls, **options):
    async def main():
        return await asyncio.gather(*calls, **options)

    return asyncio.run(main())


def test_coroutines_share_a_batch_and_get_their_own_results():
    context = Context("cpu", longest_wait=600, batch=50)
    records = pairbatch.sample("e2-toy", 50)
    results = gather(*(context.pair_async("e2-toy", record) for record in records))
    assert context.statistics().launches == 1
    assert np.array_equal(np.vstack(results), context.pair("e2-toy", records))


def test_each_coroutine_gets_its_own_verdicts(context, verifier, claims):
    found = gather(
        verifier.verify_async(claims[:2]),
        verifier.verify_async([]),
        verifier.verify_async([forged(claims[2]), claims[3]]),
        context.check_async("bn254", [b"x"]),
        context.check_async("bn254", [b""]),
    )
    assert [list(verdicts) for verdicts in found] == [
        [Verdict.VALID, Verdict.VALID],
        [],
        [Verdict.MISMATCH, Verdict.VALID],
        [Verdict.WRONG_LENGTH],
        [Verdict.VALID],
    ]


def test_a_bad_call_fails_alone(context):
    records = pairbatch.sample("e2-toy", 2)
    torn, unknown, good = gather(
        context.pair_async("e2-toy", b"\0"),
        context.pair_async("e2-toy", records, "ate"),
        context.pair_async("e2-toy", records),
        return_exceptions=True,
    )
    assert isinstance(torn, ValueError)
    assert isinstance(unknown, ValueError)
    assert np.array_equal(good, context.pair("e2-toy", records))


def test_a_cancelled_call_is_left_out():
    context = Context("cpu", longest_wait=600, batch=8)
    records = pairbatch.sample("e2-toy", 15)

    async def main():
        await context.pair_async("e2-toy", records[:0])
        dropped = asyncio.create_task(context.pair_async("e2-toy", records[:7]))
        await asyncio.sleep(0)
        dropped.cancel()
        with pytest.raises(asyncio.CancelledError):
            await dropped
        return await context.pair_async("e2-toy", records[7:])

    results = asyncio.run(main())
    assert context.statistics().records == 8
    assert np.array_equal(results, context.pair("e2-toy", records[7:]))


def test_the_loop_runs_during_a_call():
    context = Context("cpu", longest_wait=600, batch=2)
    records = pairbatch.sample("e2-toy", 2)

    # The first record cannot start until the loop has gone on to send the second.
    async def main():
        first = asyncio.create_task(context.pair_async("e2-toy", records[0]))
        await asyncio.sleep(0.05)
        await asyncio.to_thread(context.pair, "e2-toy", records[1])
        await first

    asyncio.run(main())
    assert context.statistics().launches == 1
