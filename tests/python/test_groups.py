import numpy as np
import pytest

import pairbatch
from pairbatch import FixedPairing, Group, Status, join_records


@pytest.fixture(scope="module")
def cpu():
    return pairbatch.Context("cpu")


@pytest.mark.parametrize("curve", ["bls12-381", "e2-239", "h2-79"])
def test_pairings_are_bilinear_whichever_way_they_are_computed(cpu, curve):
    g1, g2, gt = (Group(cpu, curve, name) for name in ("g1", "g2", "gt"))
    scalars = [3, -1, 2**600 + 1, np.int64(5)]
    p = g1.multiply(g1.generator, scalars)
    q = g2.multiply(g2.generator, 7)
    powers = gt.multiply(gt.generator, [7 * int(n) for n in scalars])
    assert powers.ok.all()
    assert len({bytes(row) for row in powers}) == 4

    records = join_records(p, q)
    assert np.array_equal(cpu.pair(curve, records), powers)
    assert np.array_equal(FixedPairing(cpu, curve, q=q).pair(p), powers)
    assert np.array_equal(cpu.pair_products(curve, records, 2), gt.sum(powers, 2))
    assert np.array_equal(gt.decompress(gt.compress(powers)), powers)


def test_sums_and_empty_batches(cpu):
    group = Group(cpu, "otz-83")
    points = group.multiply(group.generator, range(20))
    assert np.array_equal(group.sum(points), group.multiply(group.generator, 190))
    assert np.array_equal(group.sum(points[:0]), points[:1])
    assert group.multiply(group.generator, []).rows.shape == (0, len(group.generator))
    assert group.compress(b"").rows.shape == (0, group.compressed_bytes)


def test_a_fault_survives_a_chain_of_calls(cpu):
    group = Group(cpu, "bn254")
    points = np.array([group.generator] * 2)
    points[1, 5] ^= 1
    doubled = group.add(points, points)
    assert doubled.statuses == [Status.OK, Status.P_OFF_CURVE]
    assert group.multiply(doubled, 0).ok.tolist() == [True, False]
    assert repr(doubled) == "<Elements: 1 of 2 ok>"
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(doubled)
    with pytest.raises(TypeError, match="compare the rows"):
        assert doubled != doubled.rows


def test_wrong_arguments_name_their_cause(cpu):
    group = Group(cpu, "e2-239")
    three = group.multiply(group.generator, [1, 2, 3])
    with pytest.raises(ValueError, match="3 rows and the other 2"):
        group.multiply(three, [1, 2])
    with pytest.raises(TypeError, match="expected integers"):
        group.multiply(three, b"abc")
    with pytest.raises(TypeError):
        group.multiply(three, 1.5)
    with pytest.raises(ValueError, match="do not match"):
        join_records(three, three[:2])
    with pytest.raises(ValueError, match="either p or q"):
        FixedPairing(cpu, "e2-239")


def test_a_signature_is_a_multiple_of_the_hash(cpu):
    group = Group(cpu, "bls12-381", "g2")
    key = pairbatch.SecretKey.from_bytes((12345).to_bytes(32))
    messages = [b"", b"abc"]
    hashes = group.hash(messages, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")
    signatures = group.compress(group.multiply_secret(hashes, 12345))
    assert list(map(bytes, signatures)) == pairbatch.Signer(pairbatch.Suite()).sign(key, messages)
