"""Overload, bad requests, lost clients and stopping.

A long --wait-ms holds requests in the queue, so that no test depends on a time.
"""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import grpc
import pytest
from grpc import StatusCode
from support import Server, forged, wait_until

import pairbatch
from pairbatch import pairbatch_pb2 as wire

HOLDING = ("--wait-ms", "60000", "--queue", "8", "--batch", "100")


def request(claims, **fields):
    wired = [wire.Claim(keys=c.keys, messages=c.messages, signature=c.signature) for c in claims]
    return wire.VerifyRequest(claims=wired, **fields).SerializeToString()


def validity(response):
    return [verdict.valid for verdict in wire.Verdicts.FromString(response).verdicts]


def code_of(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as raised:
        call(*arguments, **options)
    return raised.value.code()


def await_queued(server, cost):
    wait_until(lambda: server.metric("queued_cost") == cost)


def then_idle(*requests):
    yield from requests
    threading.Event().wait(600)


@pytest.fixture(scope="module")
def holding():
    with Server(*HOLDING) as running:
        yield running


def test_overload_is_resource_exhausted_and_passes(holding, claims):
    verify = holding.unary("Verify")
    accepted = verify.future(request(claims[:8]))
    await_queued(holding, 8)
    assert code_of(verify, request(claims[:1])) is StatusCode.RESOURCE_EXHAUSTED
    stream = holding.stream("VerifyStream")(iter([request(claims[:1])]))
    assert code_of(next, stream) is StatusCode.RESOURCE_EXHAUSTED
    assert holding.metric("requests_total", code="RESOURCE_EXHAUSTED") == 2
    assert validity(verify(request(claims[:1], urgent=True))) == [True]
    accepted.cancel()
    await_queued(holding, 0)


def test_a_request_larger_than_the_queue_is_not_worth_retrying(holding, claims):
    assert code_of(holding.unary("Verify"), request(claims[:9])) is StatusCode.INVALID_ARGUMENT


def test_a_missed_deadline_frees_its_place_uncomputed(holding, claims):
    computed = holding.metric("batch_cost_count")
    cancelled = holding.metric("requests_total", code="CANCELLED")
    code = code_of(holding.unary("Verify"), request(claims[:8]), timeout=2)
    assert code is StatusCode.DEADLINE_EXCEEDED
    wait_until(lambda: holding.metric("requests_total", code="CANCELLED") == cancelled + 1)
    assert holding.metric("queued_cost") == 0
    assert holding.metric("batch_cost_count") == computed


def test_a_cancelled_stream_frees_its_places(holding, claims):
    stream = holding.stream("VerifyStream")(then_idle(*[request(claims[:2])] * 3))
    await_queued(holding, 6)
    stream.cancel()
    await_queued(holding, 0)


def test_a_killed_client_frees_its_places(holding):
    program = (
        "import pairbatch.client as c, pairbatch as p;"
        f"c.Client('{holding.address}').verify(p.sample_claims(2))"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as client:
        await_queued(holding, 2)
        client.kill()
    await_queued(holding, 0)


def test_bad_requests_harm_no_one_who_shares_their_batch(claims):
    with Server("--wait-ms", "60000", "--batch", "4") as server:
        verify = server.unary("Verify")
        bystander = verify.future(request([claims[0], forged(claims[1])]))
        await_queued(server, 2)

        huge = wire.VerifyRequest(
            claims=[wire.Claim(messages=[bytes(1 << 20)])]
        ).SerializeToString()
        assert code_of(verify, huge) is StatusCode.RESOURCE_EXHAUSTED
        squeezed = code_of(verify, huge, compression=grpc.Compression.Gzip)
        assert squeezed in (StatusCode.UNIMPLEMENTED, StatusCode.RESOURCE_EXHAUSTED)
        assert code_of(verify, b"\xff") is StatusCode.INVALID_ARGUMENT
        garbled = server.stream("VerifyStream")(iter([b"\xff"]))
        assert code_of(next, garbled) is StatusCode.INVALID_ARGUMENT
        torn = wire.PairRequest(records=b"\1\2\3").SerializeToString()
        assert code_of(server.unary("Pair"), torn) is StatusCode.INVALID_ARGUMENT

        good = {"messages": claims[0].messages, "signature": claims[0].signature}
        unknown_kind = wire.Claim(kind=77, keys=claims[0].keys, **good)
        both_forms = wire.Claim(keys=claims[0].keys, key_indices=[0], **good)
        odd = wire.VerifyRequest(claims=[unknown_kind, both_forms]).SerializeToString()
        assert validity(verify(odd)) == [False, False]
        assert validity(bystander.result()) == [True, False]
        assert server.metric("batch_cost_count") == 1


def test_a_refused_request_ends_its_stream_after_the_earlier_answers(server, claims):
    other = request(claims[:1], suite=wire.Suite(curve="bn254"))
    stream = server.stream("VerifyStream")(iter([request(claims[:2]), other, request(claims[:1])]))
    assert validity(next(stream)) == [True, True]
    assert code_of(next, stream) is StatusCode.FAILED_PRECONDITION


def test_a_stream_that_outruns_the_queue_is_slowed_and_not_refused(claims):
    with Server("--queue", "16") as server, server.client() as client:
        answers = client.verify_stream([each] for each in claims)
        assert [all(verdicts) for verdicts in answers] == [True] * len(claims)


def test_a_stream_that_is_never_read_stalls_alone():
    endless = wire.PairRequest(
        records=pairbatch.sample("e2-239", 1000).tobytes()
    ).SerializeToString()
    with Server("--allow-insecure", curve="e2-239") as server:
        stream = server.stream("PairStream")(itertools.repeat(endless))

        def has_stalled():
            before = server.metric("batch_cost_sum", method="pair")
            time.sleep(1)
            return 0 < before == server.metric("batch_cost_sum", method="pair")

        wait_until(has_stalled)
        assert wire.PairResponse.FromString(server.unary("Pair")(endless)).results[0] == 0
        wait_until(lambda: server.metric("queued_cost", method="pair") == 0)
        assert stream.is_active()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_signal_finishes_accepted_work(claims, number):
    with Server(*HOLDING) as server:
        call = server.unary("Verify").future(request([claims[0], forged(claims[1])]))
        stream = server.stream("VerifyStream")(then_idle(request(claims[:3])))
        await_queued(server, 5)
        server.process.send_signal(number)
        assert validity(call.result()) == [True, False]
        assert validity(next(stream)) == [True] * 3
        assert code_of(next, stream) is StatusCode.UNAVAILABLE
        assert server.process.wait(120) == 0


def test_a_server_that_cannot_check_its_verdicts_gives_none_and_exits(tmp_path, claims):
    reference, broken = tmp_path / "reference", tmp_path / "broken"
    real = os.environ["PAIRBATCH_REFERENCE"]
    reference.write_text(
        f'#!/bin/sh\n[ -e {broken} ] && exit 1\necho $$ >>{tmp_path}/ids\nexec {real} "$@"'
    )
    reference.chmod(0o755)
    environment = {**os.environ, "PAIRBATCH_REFERENCE": str(reference)}
    with Server("--check", "1", "--threads", "1", env=environment) as server:
        broken.touch()
        for process in (tmp_path / "ids").read_text().split():
            os.kill(int(process), signal.SIGKILL)
        assert code_of(server.unary("Verify"), request(claims[:1])) is StatusCode.UNAVAILABLE
        assert server.process.wait(120) == 2
