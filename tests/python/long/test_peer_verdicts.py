"""Valid, invalid and malformed records, in random batches on every engine, beside blst and c-kzg.

A peer judges each record of a pool once, and alone. The batches are drawn from that pool.
"""

import os
import random
from collections import Counter
from typing import NamedTuple

import pytest
from support import SOURCE, peer, public_data

import pairbatch
from pairbatch import Claim, KzgOpenings, Verdict

Z = -0xD201000000010000
R = Z**4 - Z**2 + 1
P = (Z - 1) ** 2 * R // 3 + Z
OUTCOMES = VALID, INVALID, MALFORMED = "valid", "invalid", "malformed"
DRAW = random.Random(1)

# Only the command finds it there by itself.
os.environ.setdefault("PAIRBATCH_FPGA_EMULATOR", str(SOURCE / ".tools/fpga/lib/libintelocl_emu.so"))


class Share(NamedTuple):
    device: str
    engine: str
    claims: int
    openings: int


def shares():
    """The first engine is the usual one, and takes what the others leave of a million claims."""
    portion = {"cpu": 10_000, "cuda": 10_000, "opencl": 4_000, "fpga-emu": 40, "fpga-sim": 8}
    first, *others = [
        Share(device.name, engine, claims, claims // 10 + 4)
        for device in pairbatch.devices()
        if device.available and (claims := portion.get(device.name.split(":")[0]))
        for engine in device.variants
        if engine.startswith(("montgomery", "chained", "dsp"))
    ]
    rest = 1_000_000 - sum(each.claims for each in others)
    return [first._replace(claims=rest, openings=10_000), *others]


@pytest.fixture(params=shares(), ids=lambda share: f"{share.device}-{share.engine}")
def share(request):
    return request.param


def outcome_of(verdict):
    is_decoded = verdict in (Verdict.MISMATCH, Verdict.KEY_IS_IDENTITY, Verdict.KEYS_CANCEL)
    return VALID if verdict else INVALID if is_decoded else MALFORMED


def spoilt(point):
    """A changed x is on the curve half of the time, and is then outside the subgroup."""
    number, bits = int.from_bytes(point), 8 * len(point)
    return DRAW.choice(
        [
            (number ^ 1 << DRAW.randrange(bits)).to_bytes(len(point)),
            (number ^ 1 << DRAW.randrange(bits - 3)).to_bytes(len(point)),
            (number ^ 1 << DRAW.randrange(bits - 3, bits)).to_bytes(len(point)),
            (1 << 383 | P + DRAW.randrange(3)).to_bytes(48) + point[48:],
            b"\xc0" + bytes(len(point) - 1),
            b"\xc0" + bytes(len(point) - 2) + b"\1",
            point[:-1],
        ]
    )


def spoil_one(points):
    place = DRAW.randrange(len(points))
    return [*points[:place], spoilt(points[place]), *points[place + 1 :]]


def batches(pool, count, largest):
    """Each has its own size and its own share of bad records, from none to most."""
    good = [each for each in pool if each[1] == VALID]
    bad = [place for place, each in enumerate(pool) if each[1] != VALID]
    # Even the slowest engine, with its few records, meets each outcome.
    yield [DRAW.choice([each for each in pool if each[1] == outcome]) for outcome in OUTCOMES]
    count -= len(OUTCOMES)
    while count > 0:
        size = min(count, round(largest ** DRAW.random()))
        start = DRAW.randrange(len(good) - size) if size < len(good) else None
        batch = DRAW.choices(good, k=size) if start is None else good[start : start + size]
        for _ in range(DRAW.choice([0, 0, 1, 2, size // 100, size // 10, size // 2])):
            place = DRAW.choice(bad)
            for each in pool[place : place + 2]:  # so that cancelling neighbours meet
                batch[DRAW.randrange(size)] = each
        yield batch
        count -= size


def expect_the_peers_verdicts(verify, every_batch):
    seen = Counter()
    for batch in every_batch:
        records, expected = zip(*batch, strict=True)
        assert tuple(map(outcome_of, verify(records))) == expected
        seen.update(expected)
    print(dict(seen))


@pytest.fixture(scope="module")
def claim_pool():
    blst = peer("blspy")
    scheme = blst.PopSchemeMPL
    secrets = [scheme.key_gen(DRAW.randbytes(32)) for _ in range(2000)]
    key_of = {bytes(each): bytes(each.get_g1()) for each in secrets}
    error = scheme.sign(secrets[0], b"an error")

    def judged(kind, keys, messages, signature):
        claim = {
            "single": lambda: Claim(keys[0], messages[0], signature),
            "fast": lambda: Claim.fast_aggregate(keys, messages[0], signature),
            "aggregate": lambda: Claim.aggregate(keys, messages, signature),
        }[kind]()
        try:
            points = [blst.G1Element.from_bytes(key) for key in keys]
            point = blst.G2Element.from_bytes(signature)
        except ValueError:
            return claim, MALFORMED
        if (
            blst.G1Element() in points
        ):  # the draft validates each key; blst leaves that to its caller
            return claim, INVALID
        if kind == "aggregate":
            return claim, VALID if scheme.aggregate_verify(points, messages, point) else INVALID
        return claim, VALID if scheme.fast_aggregate_verify(points, messages[0], point) else INVALID

    pool = []
    while len(pool) < 20_000:
        kind = DRAW.choices(["single", "fast", "aggregate"], [18, 1, 1])[0]
        signers = DRAW.sample(secrets, 1 if kind == "single" else DRAW.randint(2, 4))
        # Long runs of the pool share a few messages, as votes do.
        shares_one = len(pool) // 2000 % 2 == 0 and kind != "aggregate"
        messages = [
            bytes([DRAW.randrange(3)] * 32)
            if shares_one
            else DRAW.randbytes(DRAW.randrange(8, 300))
            for _ in signers
        ]
        if kind == "fast":
            messages = messages[:1] * len(signers)
        point = scheme.aggregate(list(map(scheme.sign, signers, messages)))
        keys, signature = [key_of[bytes(each)] for each in signers], bytes(point)
        fault = DRAW.randrange(20)
        if fault == 0:
            pool.append(judged(kind, keys, messages, bytes(point + error)))
            signature = bytes(point + error.negate())
        elif fault == 1:
            messages = [messages[0] + b"!", *messages[1:]]
        elif fault == 2:
            keys = [key_of[bytes(DRAW.choice(secrets))], *keys[1:]]
        elif fault == 3:
            keys = spoil_one(keys)
        elif fault == 4:
            signature = spoilt(signature)
        pool.append(judged(kind, keys, messages, signature))
    assert min(Counter(each[1] for each in pool)[name] for name in (INVALID, MALFORMED)) > 1000
    return pool


def test_claims_get_the_verdicts_of_blst(share, claim_pool):
    verifier = pairbatch.Verifier(pairbatch.Context(share.device, engine=share.engine))
    expect_the_peers_verdicts(verifier.verify, batches(claim_pool, share.claims, 8192))


def changed(scalars):
    """One of them becomes another, which may be outside the field."""
    start = 32 * DRAW.randrange(len(scalars) // 32)
    scalar = DRAW.choice([DRAW.randrange(R), DRAW.randrange(R), R, 2**256 - 1])
    return scalars[:start] + scalar.to_bytes(32) + scalars[start + 32 :]


@pytest.fixture(scope="module")
def opening_pool():
    ckzg = peer("ckzg")
    setup = ckzg.load_trusted_setup(str(public_data("kzg") / "trusted_setup.txt"), 0)
    blobs, points, cells = [], [], []
    for blob in [
        bytes(131072),
        *(b"".join(DRAW.randrange(R).to_bytes(32) for _ in range(4096)) for _ in range(5)),
    ]:
        commitment = ckzg.blob_to_kzg_commitment(blob, setup)
        blobs.append((commitment, None, blob, ckzg.compute_blob_kzg_proof(blob, commitment, setup)))
        for z in (
            each.to_bytes(32) for each in (0, 1, R - 1, *(DRAW.randrange(R) for _ in "abcd"))
        ):
            proof, y = ckzg.compute_kzg_proof(blob, z, setup)
            points.append((commitment, z, y, proof))
        row = ckzg.compute_cells_and_kzg_proofs(blob, setup)
        cells += zip([commitment] * 128, range(128), *row, strict=True)

    def judged(source):
        count = 1 if source is points else DRAW.randint(1, 2 if source is blobs else 6)
        commitments, places, values, proofs = map(
            list, zip(*DRAW.choices(source, k=count), strict=True)
        )
        fault = DRAW.randrange(16)
        if fault == 0:
            commitments = spoil_one(commitments)
        elif fault == 1:
            proofs = spoil_one(proofs)
        elif fault == 2:
            proofs[0] = DRAW.choice(source)[3]
        elif fault == 3:
            values[-1] = changed(values[-1])
        elif fault == 4 and source is not blobs:
            places[0] = changed(places[0]) if source is points else DRAW.randrange(160)
        if source is points:
            parts = commitments[0], places[0], values[0], proofs[0]
            record, verify = KzgOpenings.point(*parts), ckzg.verify_kzg_proof
        elif source is blobs:
            parts = [b"".join(each) for each in (values, commitments, proofs)]
            record = KzgOpenings.blobs(values, commitments, proofs)
            verify = ckzg.verify_blob_kzg_proof_batch
        else:
            parts = commitments, places, values, proofs
            record, verify = KzgOpenings.cells(*parts), ckzg.verify_cell_kzg_proof_batch
        try:
            return record, VALID if verify(*parts, setup) else INVALID
        except (ValueError, RuntimeError):
            return record, MALFORMED

    pool = [judged(each) for each in DRAW.choices([blobs, points, cells], [1, 3, 6], k=10_000)]
    assert min(Counter(each[1] for each in pool)[name] for name in (INVALID, MALFORMED)) > 1000
    return pool


def test_openings_get_the_verdicts_of_c_kzg(share, opening_pool):
    verifier = pairbatch.KzgVerifier(pairbatch.Context(share.device, engine=share.engine))
    expect_the_peers_verdicts(verifier.verify, batches(opening_pool, share.openings, 1024))
    if share.openings == len(opening_pool):
        expect_the_peers_verdicts(verifier.verify, [opening_pool])
