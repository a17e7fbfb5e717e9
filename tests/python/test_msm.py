import json
import random

import numpy as np
import pytest
from simulated import outside_the_subgroup
from support import command, lines_of, output_of, public_data, records_of

import pairbatch
from pairbatch import Group, Status

DRAW = random.Random(1)


def as_bytes(scalars, group):
    return np.frombuffer(
        b"".join(n.to_bytes(group.scalar_bytes) for n in scalars), np.uint8
    ).reshape(-1, group.scalar_bytes)


def expect_sums(group, on_the_cpu, logarithms, scalars, lengths):
    """Each point is a known multiple of the generator, so a sum is too."""
    points = on_the_cpu.multiply(group.generator, logarithms)
    products = iter([a * b for a, b in zip(logarithms, scalars, strict=True)])
    expected = on_the_cpu.multiply(
        group.generator, [sum(next(products) for _ in range(each)) for each in lengths]
    )
    found = group.msm(points, as_bytes(scalars, group), lengths)
    assert found.ok.all()
    assert (found.rows == expected.rows).all()


@pytest.mark.parametrize(("curve", "name"), [("bls12-381", "g1"), ("bn254", "g2")])
def test_sums_of_every_length_on_every_engine(curve, name, any_context, context):
    group = Group(any_context, curve, name)
    lengths = [0, 1, 2, 3, 4, 5, 15, 16, 17, 0, 130, 600]
    logarithms, scalars = ([DRAW.getrandbits(256) for _ in range(sum(lengths))] for _ in range(2))
    expect_sums(group, Group(context, curve, name), logarithms, scalars, lengths)


@pytest.mark.parametrize("curve", ["bls12-381", "bn254"])
@pytest.mark.parametrize("name", ["g1", "g2"])
@pytest.mark.parametrize("length", [7, 40, 1500])
def test_points_and_scalars_that_an_attacker_would_choose(curve, name, length, context):
    group = Group(context, curve, name)
    edges = [0, 1, 2, group.r - 1, group.r, group.r + 1, 2**256 - 1, 2**127, 2**128 - 1, 2**64]
    repeated = [DRAW.choice([0, 1, -1, 2]) for _ in range(length)]
    for scalars in (
        [DRAW.choice(edges) for _ in repeated],
        [edges[6]] * length,
        [0] * length,
        [1] * length,
    ):
        expect_sums(group, group, repeated, scalars, [length])


@pytest.mark.parametrize("curve", ["e2-toy", "h2-toy", "e3-toy", "k8"])
def test_other_curves(curve, context):
    group = Group(context, curve)
    logarithms, scalars = ([DRAW.randrange(group.r) for _ in range(23)] for _ in range(2))
    expect_sums(group, group, logarithms, scalars, [20, 0, 3])


def test_a_sum_of_several_pieces_keeps_its_first_fault(context):
    group = Group(context, "bn254")
    count = 65536 + 9
    points = np.tile(group.multiply(group.generator, range(1, 6)).rows, (count // 5, 1))
    assert (
        group.msm(points, [3] * count).rows == group.multiply(group.generator, 9 * count).rows
    ).all()
    points[-1, 5] ^= 1
    assert group.msm(points, [3] * count, [0, count]).statuses == [Status.OK, Status.P_OFF_CURVE]


@pytest.mark.parametrize("device", ["cpu", "reference"])
def test_a_bad_point_spoils_only_its_own_sum(device, context):
    on_the_cpu = Group(context, "bls12-381")
    length = 100 if device == "cpu" else 2
    points = on_the_cpu.multiply(on_the_cpu.generator, range(3 * length)).rows.copy()
    (x,), (y,) = outside_the_subgroup("bls12-381", 1)
    points[1, 1:97] = list(x.to_bytes(48) + y.to_bytes(48))
    points[-1, 9] ^= 1
    sums = Group(pairbatch.Context(device), "bls12-381").msm(
        points, [0, 0] + [2] * (3 * length - 2), [length] * 3
    )
    assert sums.statuses == [Status.P_OUTSIDE_SUBGROUP, Status.OK, Status.P_OFF_CURVE]
    assert (
        sums[1] == on_the_cpu.multiply(on_the_cpu.generator, 2 * sum(range(length, 2 * length)))[0]
    ).all()


def test_the_command():
    g = ["1", "2"]
    (five,) = output_of("mul --curve bn254", [{"p": g, "n": "5"}])
    records = [
        {"p": [g, [], g], "n": ["2", "0x9", "3"]},
        {"p": [], "n": []},
        {"p": [g, ["0", "0"]], "n": ["1", "1"]},
        {"p": [g], "n": []},
        {"p": [g], "n": ["21"]},
    ]
    first, second, *bad = records_of(
        command("msm --curve bn254 --device cpu --check 1", lines_of(records)).stdout
    )
    assert [first, second] == [five, {"p": []}]
    for result, cause in zip(
        bad, ["at point 2", "1 points and 0 scalars", "--numbers"], strict=True
    ):
        assert cause in result["error"]


@pytest.mark.parametrize(
    ("name", "group"),
    [("msm_G1", "g1"), ("multiexp_G2", "g2"), ("fail-msm_G1", "g1"), ("fail-msm_G2", "g2")],
)
def test_the_cases_of_eip_2537(name, group):
    path = public_data("eip2537") / f"{name}_bls.json"
    results = records_of(
        command(f"msm --curve bls12-381 --group {group} --device cpu {path}").stdout
    )
    for case, result in zip(json.loads(path.read_text()), results, strict=True):
        if "ExpectedError" in case:
            assert "error" in result, case["Name"]
        else:
            assert (
                "".join(each.zfill(128) for each in result["p"]).zfill(len(case["Expected"]))
                == case["Expected"]
            )


def test_on_a_server(server, context):
    group = Group(context, "bls12-381", "g2")
    points = group.multiply(group.generator, range(1200)).rows.copy()
    points[7, 5] ^= 1
    arguments = (points, as_bytes(range(1200), group), [5, 595, 600])
    with server.client() as client:
        served = client.msm(*arguments, "g2")
    assert served.statuses == [Status.OK, Status.P_OFF_CURVE, Status.OK]
    assert (served.rows == group.msm(*arguments).rows).all()
