"""A key that cancels another lets its maker sign for both, unless it must prove possession."""

import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from support import Server, command, lines_of, records_of

import pairbatch
from pairbatch import Claim, SecretKey, Signer, Suite, Verdict

MESSAGE = b"pay the attacker"
VERIFY = "verify --curve bls12-381 --device cpu"


@pytest.fixture(scope="module")
def cast(context):
    """The rogue key is the attacker's less the victim's, so the two sum to the attacker's."""
    signer, g1 = Signer(), pairbatch.Group(context, "bls12-381")
    secrets = [SecretKey.generate() for _ in range(3)]
    victim, friend, attacker = (
        SimpleNamespace(
            key=signer.public_key(each),
            proof=signer.prove_possession(each),
            signature=signer.sign(each, [MESSAGE])[0],
        )
        for each in secrets
    )
    negated = g1.multiply(g1.decompress(victim.key), -1)
    rogue = g1.compress(g1.add(g1.decompress(attacker.key), negated)).rows.tobytes()
    return SimpleNamespace(
        victim=victim,
        friend=friend,
        rogue=SimpleNamespace(key=rogue, proof=attacker.proof),
        forgery=attacker.signature,
        honest=signer.aggregate([victim.signature, friend.signature]),
        apart=signer.aggregate([victim.signature, *signer.sign(secrets[1], [b"other"])]),
    )


def both_forms(signature, **keys):
    """As a fast aggregate, and as an aggregate that repeats its message."""
    common = {"sig": signature.hex(), **keys}
    return [common | {"msg": MESSAGE.hex()}, common | {"msgs": [MESSAGE.hex()] * 2}]


def hexes(name, *people):
    return [getattr(each, name).hex() for each in people]


def table_of(folder, *people, proofs=True):
    path = folder / "keys.jsonl"
    lines = [{"pk": p.key.hex(), "proof": p.proof.hex() if proofs else None} for p in people]
    path.write_bytes(lines_of(lines))
    return path


def outcomes(words, records):
    results = records_of(command(words, lines_of(records)).stdout)
    assert len(results) == len(records)
    return {
        "valid" if each.get("valid") else each.get("reason", each.get("error")) for each in results
    }


@pytest.mark.parametrize("device", ["cpu", "reference"])
def test_keys_in_a_record_need_proofs_to_share_a_message(cast, device):
    words = f"verify --curve bls12-381 --device {device}"
    forged = both_forms(cast.forgery, pks=hexes("key", cast.victim, cast.rogue))
    [reason] = outcomes(words, forged)
    assert "proof" in reason
    assert "--trust-keys" in reason
    assert outcomes(f"{words} --trust-keys", forged) == {"valid"}


@pytest.mark.parametrize("flag", ["", "--trust-keys"])
def test_proofs_in_a_record_are_always_verified(cast, flag):
    def outcomes_of(signature, *people):
        keys = {"pks": hexes("key", *people), "proofs": hexes("proof", *people)}
        return outcomes(f"{VERIFY} {flag}", both_forms(signature, **keys))

    assert outcomes_of(cast.forgery, cast.victim, cast.rogue) == {Verdict.PROOF_INVALID.reason}
    assert outcomes_of(cast.honest, cast.victim, cast.friend) == {"valid"}


def test_each_key_that_shares_needs_its_own_proof(cast):
    keys, proof = hexes("key", cast.victim, cast.rogue), cast.victim.proof.hex()
    for absent in (None, ""):
        records = both_forms(cast.forgery, pks=keys, proofs=[proof, absent])
        assert outcomes(VERIFY, records) == {Verdict.PROOF_MISSING.reason}
    short = both_forms(cast.forgery, pks=keys, proofs=[proof])
    assert outcomes(VERIFY, short) == {Verdict.WRONG_COUNTS.reason}


def test_keys_that_share_no_message_need_none(cast):
    keys, messages = hexes("key", cast.victim, cast.friend), [MESSAGE.hex(), b"other".hex()]
    apart = {"pks": keys, "msgs": messages, "sig": cast.apart.hex()}
    alone = {"pks": keys[:1], "msg": messages[0], "sig": cast.victim.signature.hex()}
    assert outcomes(VERIFY, [apart, alone]) == {"valid"}


@pytest.mark.parametrize("flag", ["", "--trust-keys"])
def test_a_wrong_proof_in_the_table_spoils_its_key_alone(cast, flag, tmp_path):
    words = f"{VERIFY} {flag} --keys {table_of(tmp_path, cast.victim, cast.rogue, cast.friend)}"
    forged = both_forms(cast.forgery, pk_indices=[0, 1])
    assert outcomes(words, forged) == {Verdict.PROOF_INVALID.reason}
    assert "keys.jsonl:2: a key's proof of possession" in command(words, lines_of(forged)).stderr
    honest = both_forms(cast.honest, pk_indices=[0, 2])
    honest += both_forms(cast.honest, pks=hexes("key", cast.victim, cast.friend))
    assert outcomes(words, honest) == {"valid"}


def test_a_table_without_proofs_must_be_trusted(cast, tmp_path):
    words = f"{VERIFY} --keys {table_of(tmp_path, cast.victim, cast.rogue, proofs=False)}"
    forged = both_forms(cast.forgery, pk_indices=[0, 1])
    assert outcomes(words, forged) == {Verdict.PROOF_MISSING.reason}
    assert outcomes(f"{words} --trust-keys", forged) == {"valid"}


def test_a_proof_is_verified_under_a_scheme_that_needs_none(cast, context):
    verifier = pairbatch.Verifier(context, Suite(scheme="aug"))
    people = cast.victim, cast.rogue
    loaded = verifier.load_keys([p.key for p in people], [p.proof for p in people])
    assert list(loaded) == [Verdict.VALID, Verdict.PROOF_INVALID]


def test_a_caller_of_the_library_vouches_unless_it_says_not(cast, context):
    verifier, keys = pairbatch.Verifier(context), [cast.victim.key, cast.rogue.key]
    claims = [
        Claim.fast_aggregate(keys, MESSAGE, cast.forgery),
        Claim.fast_aggregate(keys, MESSAGE, cast.forgery, vouched=False),
        Claim.aggregate(keys, [MESSAGE] * 2, cast.forgery, proofs=[b"", cast.rogue.proof]),
    ]
    found = verifier.verify(pickle.loads(pickle.dumps(claims)))
    assert list(found) == [Verdict.VALID, Verdict.PROOF_MISSING, Verdict.PROOF_INVALID]
    with pytest.raises(ValueError, match="2 keys have 1 proofs"):
        verifier.load_keys(keys, [None])


def test_a_server_vouches_for_its_table_only_if_told_to(cast, tmp_path):
    table = table_of(tmp_path, cast.victim, cast.rogue, proofs=False)
    by_index = Claim.fast_aggregate([0, 1], MESSAGE, cast.forgery)
    keys = [cast.victim.key, cast.rogue.key]
    by_bytes = both_forms(cast.forgery, pks=[key.hex() for key in keys])
    with Server("--keys", table) as server:
        assert not server.client().verify([by_index])[0]
        assert server.client(trust_keys=True).verify([by_index])[0]
        proofs = [cast.victim.proof, cast.rogue.proof]
        with_proofs = Claim.fast_aggregate(keys, MESSAGE, cast.forgery, proofs=proofs)
        assert server.client().verify([with_proofs])[0] is Verdict.PROOF_INVALID
        words = f"verify --curve bls12-381 --server {server.address}"
        records = by_bytes + both_forms(cast.forgery, pk_indices=[0, 1])
        assert outcomes(words, records) == {Verdict.PROOF_MISSING.reason}
        assert outcomes(f"{words} --trust-keys", records) == {"valid"}
    with Server("--keys", table, "--trust-keys") as server:
        assert server.client().verify([by_index])[0]
        words = f"verify --curve bls12-381 --server {server.address}"
        assert outcomes(words, by_bytes) == {Verdict.PROOF_MISSING.reason}


@pytest.mark.parametrize("flag", [True, np.True_])
def test_a_bool_is_no_index(flag, verifier, claims):
    with pytest.raises(TypeError):
        Claim(flag, b"", b"")
    with pytest.raises(TypeError):
        Claim.fast_aggregate([0, flag], b"", b"")
    with pytest.raises(TypeError):
        verifier.verify(claims[:2])[flag]
    assert Claim(np.int64(1), b"", b"").keys == [1]
