"""Decoded points, sums of signatures, and Ethereum's empty sync aggregate."""

import json
import pickle

import pytest
from support import Server, command, forged, lines_of, records_of

import pairbatch
from pairbatch import Claim, Signer, Suite, Verdict, Verifier

BLS = "--curve bls12-381 --device cpu"
IDENTITY = b"\xc0" + bytes(95)


@pytest.fixture(scope="module")
def checked():
    """The reference judges every claim and point again, and a disagreement is an error."""
    return Verifier(pairbatch.Context("cpu", check_rate=1))


def record_of(claim):
    return {"pk": claim.keys[0].hex(), "msg": claim.messages[0].hex(), "sig": claim.signature.hex()}


def test_a_point_gives_the_verdict_that_its_bytes_would(checked, claims):
    key, message, signature = claims[0].keys[0], claims[0].messages[0], claims[0].signature
    keys = [key, claims[1].keys[0], b"", IDENTITY[:48], b"\x80" + bytes(47), b"\x9f" * 48]
    signatures = [signature, IDENTITY, b"\1", b"\x80" + bytes(94) + b"\2", b"\x9f" * 96]
    key_points, signature_points = checked.decode_keys(keys), checked.decode_signatures(signatures)
    assert [bool(each) for each in key_points + signature_points] == [
        1,
        1,
        0,
        0,
        0,
        0,
        1,
        1,
        0,
        0,
        0,
    ]
    assert key_points[3].verdict is Verdict.KEY_IS_IDENTITY

    def verdicts(some_keys, some_signatures):
        return list(
            checked.verify(Claim(k, message, s) for k in some_keys for s in some_signatures)
        )

    expected = verdicts(keys, signatures)
    assert expected.count(Verdict.VALID) == 1
    assert verdicts(key_points, signatures) == expected
    assert verdicts(keys, signature_points) == expected
    assert verdicts(key_points[:1], [signature_points[1], signature, *signature_points[:1]]) == [
        Verdict.MISMATCH,
        Verdict.VALID,
        Verdict.VALID,
    ]


def test_a_point_serves_only_for_what_it_was_validated_as(context, verifier, claims):
    message = claims[0].messages[0]
    [key], [signature] = (
        verifier.decode_keys(claims[0].keys),
        verifier.decode_signatures([claims[0].signature]),
    )
    assert all(Verifier(context).verify([Claim(key, message, signature)]))
    swapped = Verifier(context, Suite(keys_in="g2"))
    assert list(swapped.verify([Claim(signature, message, key)])) == [Verdict.KEY_MALFORMED]
    assert list(verifier.verify([Claim(key, message, key)])) == [Verdict.SIGNATURE_MALFORMED]
    with pytest.raises(pairbatch.Error, match="at index 1"):
        verifier.aggregate([signature, key])
    with pytest.raises(TypeError):
        pickle.dumps(Claim(key, message, signature))


def test_the_sum_of_a_batch_has_only_its_valid_signatures(verifier, claims):
    torn = Claim(claims[5].keys[0], b"", b"\1")
    verdicts, total = verifier.verify_and_aggregate([*claims[:4], forged(claims[4]), torn])
    assert list(verdicts) == [*[Verdict.VALID] * 4, Verdict.MISMATCH, Verdict.SIGNATURE_MALFORMED]
    assert total == Signer().aggregate([each.signature for each in claims[:4]])
    assert verifier.verify_and_aggregate([forged(claims[0])])[1] is None


def test_only_a_sync_aggregate_is_valid_with_no_keys(checked, context, claims):
    key, message, signature = claims[0].keys[0], claims[0].messages[0], claims[0].signature
    cases = [
        (Claim.sync_aggregate([], message, IDENTITY), Verdict.VALID),
        (Claim.sync_aggregate([], message, signature), Verdict.MISMATCH),
        (Claim.sync_aggregate([], message, bytes(96)), Verdict.SIGNATURE_MALFORMED),
        (Claim.sync_aggregate([key], message, signature), Verdict.VALID),
        (Claim.sync_aggregate([key], message, IDENTITY), Verdict.MISMATCH),
        (Claim.sync_aggregate([IDENTITY[:48]], message, IDENTITY), Verdict.KEY_IS_IDENTITY),
        (
            Claim.sync_aggregate([key, bytes([key[0] ^ 32]) + key[1:]], message, IDENTITY),
            Verdict.KEYS_CANCEL,
        ),
        (Claim.fast_aggregate([], message, IDENTITY), Verdict.WRONG_COUNTS),
        (Claim.aggregate([], [], IDENTITY), Verdict.WRONG_COUNTS),
    ]
    assert list(checked.verify(claim for claim, _ in cases)) == [verdict for _, verdict in cases]
    assert [checked.verify([claim])[0] for claim, _ in cases] == [verdict for _, verdict in cases]
    assert Verifier(context, Suite(scheme="basic")).verify([cases[0][0]])[0] is Verdict.NEEDS_POP


def test_the_flag_reaches_only_a_fast_aggregate_here_and_on_a_server():
    records = lines_of(
        {**keys, "sig": IDENTITY.hex()}
        for keys in ({"pks": [], "msg": ""}, {"pk_indices": [], "msg": ""}, {"pks": [], "msgs": []})
    )
    with Server() as server:
        for flags, expected in [("--allow-no-keys", [True, True, False]), ("", [False] * 3)]:
            done = command(f"verify --curve bls12-381 --server {server.address} {flags}", records)
            assert [each["valid"] for each in records_of(done.stdout)] == expected
    assert not any(
        each.get("valid") for each in records_of(command(f"verify {BLS}", records).stdout)
    )


@pytest.mark.parametrize(
    ("scheme", "messages", "form"),
    [("pop", 1, "msg"), ("pop", 2, "msgs"), ("aug", 1, "msgs"), ("basic", 0, "msgs")],
)
def test_the_command_makes_one_record_that_verifies(scheme, messages, form):
    claims = pairbatch.sample_claims(5, Suite(scheme=scheme), messages=messages)
    suite = f"{BLS} --scheme {scheme} --trust-keys"
    first = command(f"aggregate {suite}", lines_of(map(record_of, claims[:3])))
    assert first.returncode == 0
    rest = lines_of(map(record_of, [claims[3], forged(claims[4])]))
    done = command(f"aggregate {suite}", first.stdout + rest + b"{")
    [record] = records_of(done.stdout)
    assert (done.returncode, set(record)) == (1, {"pks", form, "sig"})
    assert record["pks"] == [each.keys[0].hex() for each in claims[:4]]
    assert "standard input:3: the pairing equation does not hold" in done.stderr
    assert command(f"verify {suite}", done.stdout).returncode == 0


def test_the_command_leaves_out_what_would_spoil_the_whole(tmp_path):
    claims = pairbatch.sample_claims(3, Suite(scheme="basic"), messages=2)
    (tmp_path / "keys").write_bytes(lines_of(map(record_of, claims)))
    records = [{**record_of(each), "pk_index": i} for i, each in enumerate(claims)]
    for each in records:
        del each["pk"]
    words = f"aggregate {BLS} --scheme basic --keys {tmp_path}/keys"
    done = command(words, lines_of([*records, record_of(claims[0])]))
    assert json.loads(done.stdout)["pk_indices"] == [0, 1]
    assert ":3: a message is repeated" in done.stderr
    assert ":4: some records have keys and others indices" in done.stderr


def test_a_bare_sum_is_whole_or_is_not_written(claims):
    records = [{"sig": each.signature.hex()} for each in claims]
    done = command(f"aggregate {BLS} --unverified", lines_of(records))
    assert json.loads(done.stdout) == {
        "sig": Signer().aggregate([c.signature for c in claims]).hex()
    }
    for flag, data in [
        ("--unverified", lines_of([*records, {"sig": "00"}])),
        ("--unverified", b""),
        ("", b""),
    ]:
        done = command(f"aggregate {BLS} {flag}", data)
        assert (done.returncode, done.stdout) == (2, b"")
