"""A fault gives a message and its exit status, and no partial file that looks whole."""

import hashlib
import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import COMMAND, SOURCE, command, require_opencl, spoil_opencl, wait_until

TOY = "--curve e2-toy --device cpu"
BUILT_IN = "--curve bn254 --device cpu"  # loading any other kernel takes a file too
BLS = "--curve bls12-381"
VECTORS = (SOURCE / "vectors/e2-toy.jsonl").read_bytes()
POINT = b'{"p": ["1", "2"], "q": [], "n": "2", "compressed": "40%s"}\n' % (b"00" * 31)
CLAIM = b'{"pk": "", "msg": "", "sig": "", "input": ""}\n'
WRITERS = {
    "curves": b"",
    "sample --curve bn254 --count 9": b"",
    f"bench {BUILT_IN} --seconds 0.01": b"",
    f"pair {BUILT_IN}": POINT,
    f"mul {BUILT_IN}": POINT,
    f"add {BUILT_IN}": POINT,
    f"compress {BUILT_IN}": POINT,
    f"decompress {BUILT_IN}": POINT,
    f"sign {BLS} --key key": CLAIM,
    f"verify {BLS} --device cpu": CLAIM,
    "check --curve bn254 --device cpu": CLAIM,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key").write_text(f"pairbatch-secret-key-v1 bls12-381 {1:064x}\n")
    Path("key").chmod(0o600)


def files():
    return sorted(each.name for each in Path().iterdir())


def room_for_five_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))


@pytest.mark.parametrize("words", WRITERS)
def test_a_full_disk_or_a_closed_pipe(words):
    with Path("/dev/full").open("wb") as full:
        done = command(words, WRITERS[words], stdout=full)
    assert done.returncode == 2
    assert done.stderr.endswith("cannot write standard output: No space left on device\n")

    reading, writing = os.pipe()
    os.close(reading)
    done = command(words, WRITERS[words], stdout=writing)
    os.close(writing)
    assert done.returncode == 2
    assert done.stderr.endswith("cannot write standard output: Broken pipe\n")


@pytest.mark.parametrize("words", WRITERS)
def test_a_file_that_runs_out_of_room_leaves_the_old_one(words):
    Path("out").write_text("old")
    done = command(f"{words} -o out", WRITERS[words], preexec_fn=room_for_five_bytes)
    assert done.returncode == 2
    assert done.stderr.endswith("cannot write out: File too large\n")
    assert (files(), Path("out").read_text()) == (["key", "out"], "old")


def test_a_key_that_runs_out_of_room_is_neither_kept_nor_announced():
    done = command(f"keygen {BLS} -o new", preexec_fn=room_for_five_bytes)
    assert (done.returncode, done.stdout, files()) == (2, b"", ["key"])
    assert "cannot write new" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("output", ["-", "out"])
def test_an_interruption(number, output):
    record = VECTORS.splitlines(keepends=True)[0]
    assert command(f"pair {TOY}", record).returncode == 0  # and leaves nothing to compile
    with subprocess.Popen(
        [COMMAND, *f"pair {TOY} -o {output}".split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdin.write(record)
        process.stdin.flush()
        if output == "-":
            process.stdout.readline()
        else:
            wait_until(lambda: any(each.stat().st_size for each in Path().glob("out.partial-*")))
        process.send_signal(number)
        assert process.wait() == -number
        said = process.stderr.read().decode()
    fate = "any output is incomplete" if output == "-" else "the output file was not written"
    assert (said, files()) == (f"pairbatch: interrupted; {fate}\n", ["key"])


OPENCL = "pair --curve e2-toy --device opencl --engine bitsliced"
USER_CURVE = '{"format_version": 1, "family": "e2", "modulus": "x^11 + x^2 + 1", "b": 1}'
OWN_FIELD = "pair --curve ./own.json --device cpu --engine bitsliced-portable"
# What each caches: the driver's binary, a shared library, and the choice of an engine.
CACHERS = {"opencl": OPENCL, "own field": OWN_FIELD, "auto": "pair --curve bn254"}


@pytest.fixture(params=CACHERS)
def pair(request, monkeypatch):
    """Runs a command that uses the cache, checks its values, and gives its messages."""
    if request.param == "opencl":
        require_opencl()
    Path("own.json").write_text(USER_CURVE)
    words = CACHERS[request.param]
    curve = " ".join(words.split()[1:3])
    records = command(f"sample {curve} --count 9").stdout
    values = command(f"pair {curve} --device reference", records).stdout
    monkeypatch.setenv("PAIRBATCH_CACHE_DIR", "cache")

    def run():
        done = command(words, records)
        assert (done.returncode, done.stdout) == (0, values), done.stderr
        assert values.count(b"value") == 9
        return done.all_said

    return run


def entries():
    return list(Path("cache").iterdir())


def test_processes_share_a_cache_and_it_recovers_from_bad_entries(pair):
    with ThreadPoolExecutor() as pool:
        for racer in [pool.submit(pair) for _ in range(2)]:
            racer.result()
    assert {each.suffix for each in entries()} == {".v1"}
    quiet = pair()
    assert "compiling" not in quiet

    stale = b"whole, but of no use to this machine"
    for content in (b"\0" * 99, hashlib.sha256(stale).hexdigest().encode() + stale):
        for entry in entries():
            entry.write_bytes(content)
        pair()
        assert any(entry.read_bytes() != content for entry in entries())
        assert pair() == quiet


def test_a_cache_that_cannot_be_written_costs_only_time(pair):
    Path("cache").touch()  # the superuser could write in a read-only folder
    said = pair()
    assert ("cannot keep compiled kernels in cache" in said) == ("compiling" in said)


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)]
)
def test_an_interrupted_compiler_leaves_no_folder(send, number, monkeypatch):
    Path("own.json").write_text(USER_CURVE)
    Path("compiler").write_text("#!/bin/sh\ntouch started\nexec cat\n")
    Path("compiler").chmod(0o755)
    scratch = Path("scratch")
    scratch.mkdir()
    monkeypatch.setenv("PAIRBATCH_CXX", "./compiler")
    monkeypatch.setenv("PAIRBATCH_CACHE_DIR", "cache")
    monkeypatch.setenv("TMPDIR", str(scratch))
    with subprocess.Popen(
        [COMMAND, *OWN_FIELD.split()],
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        wait_until(Path("started").exists)
        assert any(scratch.glob("*/kernel.cpp"))
        send(process.pid, number)
        assert process.wait() == -number
    wait_until(lambda: not any(scratch.iterdir()))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("clCreateContext", "could not create a context"),
        ("clBuildProgram", "could not build a kernel"),
        ("the compiler", "compiler refused the kernel:\nerror"),
        ("clCreateBuffer", "(out of resources)"),
        ("clEnqueueNDRangeKernel", "could not launch a kernel"),
        ("clEnqueueReadBuffer", "could not start a copy"),
    ],
)
def test_an_opencl_driver_that_fails(call, cause, monkeypatch):
    spoil_opencl(call, monkeypatch)
    monkeypatch.setenv("PAIRBATCH_CACHE_DIR", "")
    done = command(f"{OPENCL} -o out", VECTORS)
    assert (done.returncode, files()) == (2, ["key"])
    assert "cannot use bitsliced on opencl:0: " in done.stderr
    assert cause in done.stderr
