"""What a well-behaved client sees."""

import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from support import Server, forged, known_answers

import pairbatch
from pairbatch import Claim, SecretKey, Signer, Suite, Verdict
from pairbatch import pairbatch_pb2 as wire


def test_verify_gives_the_librarys_verdicts(server, verifier, claims):
    signer, secret = Signer(), SecretKey.generate()
    key, signatures = signer.public_key(secret), signer.sign(secret, [b"a", b"b", b"a"])
    mixed = [
        *claims[:5],
        forged(claims[5]),
        Claim(b"", b"", b""),
        Claim(7, b"", claims[0].signature),
        Claim.aggregate([key, key], [b"a", b"b"], signer.aggregate(signatures[:2])),
        Claim.fast_aggregate([key, key], b"a", signer.aggregate(signatures[::2])),
        Claim.possession(key, signer.prove_possession(secret)),
    ]
    with server.client() as client:
        for urgent in (False, True):
            verdicts = client.verify(mixed, urgent=urgent)
            assert list(verdicts) == list(verifier.verify(mixed))
            assert np.flatnonzero(~verdicts.valid).tolist() == [5, 6, 7]
        assert len(client.verify([])) == 0


def test_check_and_pair(server):
    with server.client() as client:
        assert list(client.check([bytes(384), b""])) == [Verdict.VALID, Verdict.WRONG_LENGTH]
        records, values = known_answers("bls12-381", "opt-ate")
        assert pairbatch.unpack_results("bls12-381", client.pair(records)) == values


def test_streams_answer_in_order(server, context, claims):
    batches = [[forged(each)] * 2 if i % 3 else [each] for i, each in enumerate(claims)]
    records = pairbatch.sample("bls12-381", 9)
    with server.client() as client:
        assert [verdicts.valid.tolist() for verdicts in client.verify_stream(batches)] == [
            [False] * 2 if i % 3 else [True] for i in range(len(claims))
        ]
        checks = client.check_stream([[b"x"], [], [bytes(384)]])
        assert [verdicts.valid.tolist() for verdicts in checks] == [[False], [], [True]]
        results = np.vstack(list(client.pair_stream(np.split(records, [1, 5]))))
        assert np.array_equal(results, context.pair("bls12-381", records))


def test_an_error_in_the_callers_iterator_is_raised(server, claims):
    def batches():
        yield claims[:1]
        raise KeyError("ours")

    with server.client() as client, pytest.raises(KeyError, match="ours"):
        list(client.verify_stream(batches()))


def test_all_clients_are_batched_together(claims):
    sent = [forged(each) if i % 5 == 0 else each for i, each in enumerate(claims[:16])]
    with Server("--batch", "16", "--wait-ms", "60000") as server, ThreadPoolExecutor(16) as pool:

        def ask(number):
            with server.client() as client:
                batch = [sent[number]]
                return next(client.verify_stream([batch])) if number % 2 else client.verify(batch)

        assert [all(each) for each in pool.map(ask, range(16))] == [i % 5 > 0 for i in range(16)]
        assert server.metric("batch_cost_count") == 1
        assert server.metric("requests_total", code="OK") == 16
        assert server.metric("request_seconds_count") == 16
        assert server.metric("items_total", outcome="invalid") == 4
        assert server.metric("items_total", outcome="valid") == 12


@pytest.mark.parametrize(
    "suite",
    [
        Suite("bn254"),
        Suite(scheme="basic"),
        Suite(keys_in="g2"),
        Suite(tag="x"),
        Suite(proof_tag="x"),
    ],
)
def test_another_suite_is_refused_and_not_called_invalid(server, claims, suite):
    with server.client(suite) as client, pytest.raises(grpc.RpcError) as raised:
        client.verify(claims[:1])
    assert raised.value.code() is grpc.StatusCode.FAILED_PRECONDITION


def test_the_server_describes_itself(server):
    found = wire.Description.FromString(server.unary("Describe")(b""))
    assert (found.version, found.security) == (pairbatch.__version__, "secure")
    assert found.suite.tag == b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"


def test_health_and_reflection(server):
    health = health_pb2_grpc.HealthStub(server.channel)
    for service in ("", "pairbatch.v1.Pairbatch"):
        answer = health.Check(health_pb2.HealthCheckRequest(service=service))
        assert answer.status == health_pb2.HealthCheckResponse.SERVING
    reflected = ProtoReflectionDescriptorDatabase(server.channel)
    assert "pairbatch.v1.Pairbatch" in reflected.get_services()
    [service] = reflected.FindFileContainingSymbol("pairbatch.v1.Pairbatch").service
    assert "VerifyStream" in [method.name for method in service.method]


def test_loaded_keys_on_a_unix_socket(tmp_path, claims):
    table = tmp_path / "keys.jsonl"
    table.write_text("".join(json.dumps({"pk": each.keys[0].hex()}) + "\n" for each in claims[:2]))
    by_index = [Claim(i, claims[1].messages[0], claims[1].signature) for i in range(3)]
    with Server("--keys", table, listen=f"unix:{tmp_path}/s") as server, server.client() as client:
        assert list(client.verify(by_index)) == [
            Verdict.MISMATCH,
            Verdict.VALID,
            Verdict.KEY_UNKNOWN,
        ]


def test_a_broken_curve_has_signatures_and_pairings_but_no_check():
    suite = Suite("h2-79", allow_insecure=True)
    with Server("--allow-insecure", curve="h2-79") as server, server.client(suite) as client:
        assert all(client.verify(pairbatch.sample_claims(3, suite)))
        records, values = known_answers("h2-79", "opt-eta")
        assert pairbatch.unpack_results("h2-79", client.pair(records)) == values
        for call in (lambda: client.check([b""]), lambda: client.pair(records, "tate")):
            with pytest.raises(grpc.RpcError) as raised:
                call()
            assert raised.value.code() is grpc.StatusCode.FAILED_PRECONDITION
