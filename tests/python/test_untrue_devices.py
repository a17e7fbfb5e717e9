"""An OpenCL driver that drops a launch or spoils its results, after it has passed its self-test."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import grpc
import pytest
from support import COMMAND, Server, command, spoil_opencl

import pairbatch


@pytest.fixture(autouse=True)
def driver(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spoil_opencl("the launch", monkeypatch)


@contextmanager
def after_one_answer(words, record):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, *words.split()], **pipes) as process:
        process.stdin.write(record)
        process.stdin.flush()
        assert b"error" not in process.stdout.readline()
        yield process


def toy_records(count):
    return command(f"sample --curve e2-toy --count {count}").stdout.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("doomed", b"could not finish a launch"),
        ("dropped", b"did not run"),
        ("not uploaded", b"did not run"),
        ("not downloaded", b"did not run"),
    ],
)
def test_a_launch_that_did_not_run_does_not_repeat_an_earlier_result(fault, cause):
    first, second = toy_records(2)
    with after_one_answer(
        "pair --curve e2-toy --device opencl --engine bitsliced", first
    ) as process:
        Path(fault).touch()
        written, said = process.communicate(second)
    assert (process.returncode, written) == (2, b"")
    assert cause in said


def test_nor_does_it_pass_a_forgery():
    suite = "--curve e2-271 --allow-insecure"
    honest = command(f"sample --signatures {suite} --count 1").stdout
    forged = json.dumps(json.loads(honest) | {"msg": "00"}).encode()
    with after_one_answer(f"verify {suite} --device opencl --engine bitsliced", honest) as process:
        Path("dropped").touch()
        written, said = process.communicate(forged)
    assert (process.returncode, written) == (2, b"")
    assert b"did not run" in said


@pytest.mark.parametrize("devices", ["opencl", "opencl,cpu"])
def test_a_device_caught_wrong_puts_its_earlier_results_in_doubt(devices):
    records = toy_records(3000)
    words = f"pair --curve e2-toy --device {devices} --engine bitsliced --batch 64 --check 0.2"
    with after_one_answer(words, records[0]) as process:
        for start in range(0, 2000, 200):  # so that both devices have delivered some
            process.stdin.write(b"".join(records[start : start + 200]))
            process.stdin.flush()
            assert all(b"value" in process.stdout.readline() for _ in range(200))
        Path("lying").touch()
        _, said = process.communicate(b"".join(records))
    assert process.returncode == 2
    assert b"are in doubt, as opencl:0 gave a wrong value" in said
    last = said.split(b"results 1 to ")[1].split()[0]
    assert int(last.replace(b",", b"")) >= 2001


def test_a_server_stops_once_a_device_is_caught_wrong():
    flags = "--allow-insecure", "--engine", "bitsliced", "--batch", "64"
    suite = pairbatch.Suite("e2-271", allow_insecure=True)
    claims = pairbatch.sample_claims(100, suite)
    with Server(*flags, curve="e2-271", device="opencl") as server:
        assert all(server.client(suite).verify(claims))
        Path("lying").touch()
        with pytest.raises(grpc.RpcError, match="canary"):
            server.client(suite).verify(claims)
        assert server.expect("(all results .* are in doubt)")
        assert server.process.wait() == 2
