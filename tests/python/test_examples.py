import json
import os
import sys
from pathlib import Path

import pytest
from support import COMMAND, SOURCE, run


def example(name, *arguments, **options):
    return run(
        sys.executable, SOURCE / "examples" / name, *arguments, **options
    ).stdout.splitlines()


def test_numpy():
    bad, summary = example("numpy_arrays.py")
    assert bad.startswith('record 7: "q" is not on the curve')
    assert summary == "199 pairings computed"


@pytest.mark.parametrize("curve", ["e2-239", "bls12-381"])
def test_pyopencl(queue, curve):
    vectors = SOURCE / "vectors" / f"{curve}.jsonl"
    count = len(vectors.read_text().splitlines())
    assert example("own_opencl_queue.py", curve, vectors) == [
        f"{count} of {count} match on {queue.device.platform.name}"
    ]


def test_schemes():
    assert example("identity_based_encryption.py") == [
        "inbox@example.com opens 100 of 100",
        "other@example.com opens 0 of 100",
    ]
    shut_out = [line for line in example("broadcast_encryption.py") if "shut out" in line]
    assert shut_out == ["receiver 3 is shut out", "receiver 7 is shut out"]
    assert example("credential_batch.py") == ["forged: [17]"]


def test_server(server):
    assert example("server_client.py", server.address) == [
        "pay 1 VALID",
        "pay 2 VALID",
        "pay 9 MISMATCH",
    ]


def test_ray(tmp_path):
    path = tmp_path / "signed.jsonl"
    lines = run(COMMAND, "sample", "--signatures", "--curve", "bls12-381", "--count", "50").stdout
    forgery = json.loads(lines.splitlines()[0]) | {"msg": "ab"}
    path.write_text(lines + json.dumps(forgery))
    found = example("ray_data.py", path, env={**os.environ, "RAY_ADDRESS": "local"})
    assert "50 of 51 are valid" in found


@pytest.mark.skipif("PAIRBATCH_PUBLIC_DATA" not in os.environ, reason="see docs/development.md")
@pytest.mark.parametrize("network", ["default", "quicknet"])
def test_drand(tmp_path, network):
    path = Path(os.environ["PAIRBATCH_PUBLIC_DATA"]) / "drand" / f"{network}.json"
    chain = json.loads(path.read_text())
    for line, beacon in zip(example("drand_beacons.py", path), chain["beacons"], strict=True):
        assert line.startswith(f"round {beacon['round']}: {beacon.get('randomness', '')}")

    chain["beacons"][0]["round"] += 1
    (tmp_path / "moved.json").write_text(json.dumps(chain))
    found = example("drand_beacons.py", tmp_path / "moved.json", status=1)
    assert [number for number, line in enumerate(found) if "does not hold" in line] == [0]
