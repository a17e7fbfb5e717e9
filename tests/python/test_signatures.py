import hashlib
import pickle
import stat

import numpy as np
import pytest
from support import forged

import pairbatch
from pairbatch import Claim, SecretKey, Signer, Suite, Verdict, Verifier


def test_each_claim_gets_its_own_verdict(verifier, claims):
    short = Claim(b"short", b"", claims[0].signature)
    verdicts = verifier.verify([claims[0], forged(claims[1]), short, claims[2]])
    assert list(verdicts) == [Verdict.VALID, Verdict.MISMATCH, Verdict.KEY_MALFORMED, Verdict.VALID]
    assert verdicts.valid.tolist() == [True, False, False, True]
    assert len(verifier.verify([])) == 0


def test_a_forgery_cannot_be_mistaken_for_true(verifier, claims):
    verdicts = verifier.verify([forged(claims[0])])
    assert not all(verdicts)
    assert [each for each in Verdict if each] == [Verdict.VALID]
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(verdicts)


def test_aggregates_and_proofs(verifier):
    signer = Signer()
    secrets = [SecretKey.generate() for _ in range(2)]
    keys = [signer.public_key(secret) for secret in secrets]
    (a1, a2), (b1, _) = (signer.sign(secret, [b"1", b"2"]) for secret in secrets)
    proof = signer.prove_possession(secrets[0])
    verdicts = verifier.verify(
        [
            Claim.aggregate(keys, [b"2", b"1"], signer.aggregate([a2, b1])),
            Claim.aggregate(keys, [b"1", b"2"], signer.aggregate([a2, b1])),
            Claim.fast_aggregate(keys, b"1", signer.aggregate([a1, b1])),
            Claim.fast_aggregate(keys, b"2", signer.aggregate([a1, b1])),
            Claim.possession(keys[0], proof),
            Claim.possession(keys[1], proof),
        ]
    )
    assert verdicts.valid.tolist() == [True, False] * 3


def test_arrays_of_keys_or_of_indices(context, claims):
    def rows(strings):
        return np.array([list(each) for each in strings], np.uint8)

    keys = rows(claim.keys[0] for claim in claims)
    messages = rows(claim.messages[0] for claim in claims)
    signatures = rows(claim.signature for claim in claims)
    messages[5, 0] ^= 1
    verifier = Verifier(context)
    assert np.flatnonzero(~verifier.verify_arrays(keys, messages, signatures).valid).tolist() == [5]

    assert all(verifier.load_keys(keys))
    indices = np.arange(len(claims))
    indices[0] = -1
    verdicts = verifier.verify_arrays(indices, messages, signatures)
    assert np.flatnonzero(~verdicts.valid).tolist() == [0, 5]
    assert verdicts[0] is Verdict.KEY_UNKNOWN
    with pytest.raises(ValueError, match="same number of rows"):
        verifier.verify_arrays(keys[1:], messages, signatures)


def test_text_is_never_taken_for_bytes(verifier, claims):
    with pytest.raises(TypeError):
        Claim(claims[0].keys[0].hex(), b"", claims[0].signature)
    with pytest.raises(TypeError, match="expected a Claim"):
        verifier.verify([(b"", b"", b"")])


def test_a_broken_curve_must_be_asked_for(context):
    with pytest.raises(ValueError, match="insecure"):
        Verifier(context, Suite("e2-239"))
    suite = Suite("e2-239", allow_insecure=True)
    assert all(Verifier(context, suite).verify(pairbatch.sample_claims(3, suite)))


def test_suites_and_claims_can_be_pickled(context, verifier):
    suite = Suite(scheme="aug", keys_in="g2", tag=b"\xff\0ours")
    claims = pairbatch.sample_claims(2, suite)
    suite, claims = pickle.loads(pickle.dumps((suite, claims)))
    assert suite.tag == b"\xff\0ours"
    assert all(Verifier(context, suite).verify(claims))
    assert not any(verifier.verify(claims))


def test_a_secret_key_goes_only_to_its_file(tmp_path):
    secret = SecretKey.from_bytes(b"\1" + hashlib.sha256().digest()[1:])
    with pytest.raises(TypeError):
        pickle.dumps(secret)
    secret.save(tmp_path / "key")
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600
    signer = Signer()
    assert signer.public_key(SecretKey.load(tmp_path / "key")) == signer.public_key(secret)


def test_pairing_checks(context):
    verdicts = context.check("bn254", [b"", bytes(192), bytes(191)])
    assert list(verdicts) == [Verdict.VALID, Verdict.VALID, Verdict.WRONG_LENGTH]
