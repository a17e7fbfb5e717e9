"""Every wait ends. A call that would outlast a test's patience shows whether it did."""

import os
import resource
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import grpc
import pytest
from support import (
    BUILD,
    COMMAND,
    Server,
    command,
    records_of,
    require_opencl,
    spoil_opencl,
    wait_until,
)

from pairbatch import pairbatch_pb2 as wire

PATIENCE = 30
SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(script):
    return subprocess.Popen(
        [sys.executable, "-c", f"import asyncio, os, sys, numpy, pairbatch\n{script}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def ending_of(process):
    try:
        return process.communicate(timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise


AFTER_FORK = """
context = pairbatch.Context("cpu")
records, claims = pairbatch.sample("bn254", 500), pairbatch.sample_claims(50)
verifier, group = pairbatch.Verifier(context), pairbatch.Group(context, "bn254")
fixed = pairbatch.FixedPairing(context, "bn254", p=group.generator)
calls = [
    lambda: context.pair("bn254", records),
    lambda: context.check("bn254", [bytes(192)] * 50),
    lambda: verifier.verify(claims),
    lambda: group.multiply(group.generator, range(500)),
    lambda: fixed.pair(records[:, records.shape[1] // 2 :]),
]
expected = [call() for call in calls][0]
if child := os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
for call in calls:
    try:
        call()
    except pairbatch.Error as error:
        print(error)
del calls, call, context, verifier, group, fixed
assert (pairbatch.Context("cpu").pair("bn254", records) == expected).all()
"""


def test_after_a_fork_an_old_context_raises_and_a_new_one_works():
    process = python(AFTER_FORK)
    said, errors = ending_of(process)
    assert process.returncode == 0, errors
    assert said.count("made before a fork") == 5


SLOW = 'pairbatch.Context("cpu", threads=1, engine="bitsliced-portable")'
MANY = 'numpy.tile(pairbatch.sample("e2-1223", 8), (100_000, 1))'
# Each would take minutes.
LONG_CALLS = {
    "pair": (f"c = {SLOW}; c.prepare('e2-1223'); r = {MANY}", "c.pair('e2-1223', r)"),
    "pair_async": (
        f"c = {SLOW}; c.prepare('e2-1223'); r = {MANY}",
        "asyncio.run(c.pair_async('e2-1223', r))",
    ),
    "reference": (f"c = pairbatch.Context('reference'); r = {MANY}", "c.pair('e2-1223', r)"),
    "verify": (
        "v = pairbatch.Verifier(pairbatch.Context('cpu', threads=1))\n"
        "[c] = pairbatch.sample_claims(1)\n"
        "r = [pairbatch.Claim(c.keys[0], b'%d' % i, c.signature) for i in range(300_000)]",
        "v.verify(r)",
    ),
    "sign": (
        "s, k = pairbatch.Signer(), pairbatch.SecretKey.generate()",
        "s.sign(k, [b''] * 10**6)",
    ),
    "sample": ("", "pairbatch.sample('bls12-381', 10**6)"),
}


def processor_ticks(process):
    return int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_ends_a_long_call(name):
    setup, call = LONG_CALLS[name]
    process = python(f"{setup}\nprint(flush=True)\n{call}")
    process.stdout.readline()
    start = processor_ticks(process)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    wait_until(lambda: processor_ticks(process) > start + 50 or children.read_text())
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in ending_of(process)[1]


def test_a_program_exits_cleanly_after_ctrl_c_in_a_drivers_compiler(monkeypatch):
    require_opencl()
    monkeypatch.setenv("PAIRBATCH_CACHE_DIR", "")
    monkeypatch.setenv("POCL_KERNEL_CACHE", "0")
    process = python(
        "context = pairbatch.Context('opencl'); print(flush=True)\n"
        "try: [context.prepare(each) for each in ('e3-97', 'e2-239', 'e3-509', 'e2-1223')]\n"
        "except KeyboardInterrupt: print('interrupted')"
    )
    process.stdout.readline()
    start = processor_ticks(process)
    wait_until(lambda: processor_ticks(process) > start + 100)
    process.send_signal(signal.SIGINT)
    assert (ending_of(process)[0], process.returncode) == ("interrupted\n", 0)


def stalling_reference():
    """The real one, which a test can stop."""
    Path("reference").write_text(
        f'#!/bin/sh\necho $$ >> ids\nexec {BUILD}/pairbatch-reference "$@"\n'
    )
    Path("reference").chmod(0o755)
    return {"PAIRBATCH_REFERENCE": str(Path("reference").resolve())}


def signal_references(number):
    for each in Path("ids").read_text().split():
        if Path(f"/proc/{each}").exists():
            os.kill(int(each), number)


def test_a_reference_that_never_answers_is_given_up():
    Path("reference").write_text("#!/bin/sh\nexec sleep 600\n")
    Path("reference").chmod(0o755)
    settings = {"PAIRBATCH_REFERENCE": "./reference", "PAIRBATCH_STALL_SECONDS": "0.5"}
    records = command("sample --curve e2-toy --count 1").stdout
    words = "pair --curve e2-toy --device cpu --check 1"
    done = command(words, records, env=os.environ | settings, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (2, b"")
    assert "has stalled" in done.stderr


@pytest.mark.parametrize("devices", ["opencl", "opencl,cpu"])
def test_a_stalled_device_is_retired(devices, monkeypatch):
    spoil_opencl("the launch", monkeypatch)
    monkeypatch.setenv("PAIRBATCH_STALL_SECONDS", "2")
    records = command("sample --curve e2-toy --count 20000").stdout.splitlines(keepends=True)
    # On one thread, the CPU has so long a queue that it shares it with a much slower device.
    words = f"pair --curve e2-toy --device {devices} --engine bitsliced --threads 1"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, *words.split()], start_new_session=True, **pipes) as process:
        process.stdin.write(records[0])
        process.stdin.flush()
        assert b"value" in process.stdout.readline()
        Path("stalled").touch()
        try:
            written, said = process.communicate(b"".join(records), timeout=PATIENCE)
        finally:
            process.kill()
    assert b"opencl:0 is retired" in said
    assert b"stalled" in said
    if devices == "opencl":
        assert (process.returncode, written) == (2, b"")
    else:
        expected = command("pair --curve e2-toy --device cpu", b"".join(records)).stdout
        assert (process.returncode, records_of(written)) == (0, records_of(expected))


def health(server, name=b""):
    check = server.channel.unary_unary("/grpc.health.v1.Health/Check")
    return check(b"\n" + bytes([len(name)]) + name, timeout=PATIENCE)


@pytest.fixture
def stalled_server():
    """It owes an answer, for which it waits on a reference that has stopped."""
    settings = stalling_reference() | {"PAIRBATCH_STALL_SECONDS": "20"}
    with Server(
        "--check", "1", "--threads", "1", curve="bn254", env=os.environ | settings
    ) as server:
        assert health(server) == SERVING
        signal_references(signal.SIGSTOP)
        request = wire.CheckRequest(inputs=[b""]).SerializeToString()
        server.answer = server.unary("Check").future(request)
        wait_until(lambda: server.metric("queued_cost", method="check") == 1)
        try:
            yield server
        finally:
            signal_references(signal.SIGKILL)


def test_a_stalled_server_is_not_serving_until_it_recovers(stalled_server):
    wait_until(lambda: health(stalled_server) == NOT_SERVING, PATIENCE)
    signal_references(signal.SIGCONT)
    assert wire.Verdicts.FromString(stalled_server.answer.result()).verdicts[0].valid
    wait_until(lambda: health(stalled_server) == SERVING)
    assert health(stalled_server, b"cpu") == SERVING


def test_a_second_sigterm_ends_a_server_that_cannot_finish(stalled_server):
    stalled_server.process.terminate()
    stalled_server.expect("(stopping)")
    stalled_server.process.terminate()
    assert stalled_server.process.wait(10) == -signal.SIGTERM


def test_sighup_leaves_a_server_serving(claims):
    with Server() as server:
        server.process.send_signal(signal.SIGHUP)
        assert all(server.client().verify(claims))
        described = wire.Description.FromString(server.unary("Describe")(b""))
        assert (server.process.poll(), described.devices) == (None, ["cpu"])


def test_a_server_accepts_again_after_running_out_of_files(claims):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 2048:
        pytest.skip("this process may not open 1,100 connections")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))}
    with Server(**limit) as server:
        files = Path(f"/proc/{server.process.pid}/fd")
        host, port = server.address.split(":")
        with ExitStack() as idle:
            for _ in range(1100):
                idle.enter_context(socket.create_connection((host, int(port))))
            wait_until(lambda: len(list(files.iterdir())) > 850)
            assert server.metric("queued_cost") == 0
        wait_until(lambda: len(list(files.iterdir())) < 100)
        assert all(server.client(timeout=PATIENCE).verify(claims))


def test_streams_that_never_read_are_cancelled_and_others_are_served(claims):
    """Empty claims cost nothing to judge, and have long replies: 200 streams are owed 170 MB."""
    request = wire.VerifyRequest(claims=[wire.Claim()] * 1000).SerializeToString()
    done = threading.Event()

    def requests():
        yield from [request] * 10
        done.wait()

    options = [("grpc.enable_http_proxy", 0), ("grpc.http2.bdp_probe", 0)]
    with (
        Server("--batch", "10000") as server,
        grpc.insecure_channel(server.address, options) as channel,
    ):
        stream = channel.stream_stream("/pairbatch.v1.Pairbatch/VerifyStream")
        deaf = []
        try:
            for number in range(1, 201):
                deaf.append(stream(requests()))
                wait_until(lambda n=number: server.metric("requests_total", code="OK") == 10 * n)
            assert all(server.client().verify(claims))
            assert next(deaf[-1])
            with pytest.raises(grpc.RpcError, match="CANCELLED"):
                [next(deaf[0]) for _ in range(10)]
        finally:
            done.set()
