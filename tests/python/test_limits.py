"""With 1 GB of address space, input at each limit is answered, and input past it refused."""

import resource
import subprocess

import pytest
from support import COMMAND, command, lines_of, records_of

LINE = 16 << 20
LIST = 1 << 17
PAIR = "pair --curve e2-toy --device cpu --threads 2"
VERIFY = "verify --curve bls12-381 --device cpu --threads 2"


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def capped(words, data=b"", **options):
    return command(words, data, preexec_fn=cap_memory, **options)


def piped(producer, words, **options):
    """The input is more than the memory, or has no end."""
    with subprocess.Popen(["sh", "-c", producer], stdout=subprocess.PIPE) as source:
        return capped(words, None, stdin=source.stdout, **options)


@pytest.fixture(scope="module")
def claim():
    return records_of(command("sample --signatures --curve bls12-381 --count 1 --seed 1").stdout)[0]


def test_a_line_of_two_gigabytes():
    done = piped("""head -c 2000000000 /dev/zero; echo; echo '{"p": [], "q": []}'""", PAIR)
    refusal, result = records_of(done.stdout)
    assert "over 16 MiB" in refusal["error"]
    assert "value" in result


@pytest.mark.parametrize(
    ("words", "start", "unit", "end", "cause"),
    [
        (PAIR, b'{"x": ', b"[", b"}", "nested over 32"),
        (PAIR, b'{"q": [], "p": [', b'"1",', b'"1"]}', "coordinates"),
        (PAIR, b"{", b'"":0,', b'"p": [], "q": []}', "repeated"),
        ("mul --curve e2-toy --device cpu", b'{"p": [], "n": "', b"f", b'"}', "over 4096 bits"),
        (VERIFY, b'{"pks": [', b'"",', b'""]}', "the limit is 131072"),
        (VERIFY, b'{"pk_indices": [', b"0,", b"0]}", "the limit is 131072"),
        (VERIFY, b'{"msgs": [', b'"",', b'""]}', "the limit is 131072"),
    ],
)
def test_the_longest_lines_that_are_past_another_limit(words, start, unit, end, cause):
    line = start + unit * ((LINE - len(start + end)) // len(unit)) + end + b"\n"
    done = capped(words, line * 3)
    assert done.returncode == 1, done.stderr
    assert [cause in each["error"] for each in records_of(done.stdout)] == [True] * 3


def test_many_lists_of_the_most_keys(claim, tmp_path):
    (tmp_path / "keys").write_bytes(lines_of([claim]))
    unknown_keys = {"pk_indices": [1] * LIST, "msg": "", "sig": claim["sig"]}
    done = capped(f"{VERIFY} --keys keys", lines_of([unknown_keys]) * 100, cwd=tmp_path)
    assert [each["valid"] for each in records_of(done.stdout)] == [False] * 100, done.stderr


def test_a_table_of_keys_with_no_end(claim):
    line = lines_of([{"pk": claim["pk"]}]).decode().strip()
    done = piped(f"yes '{line}'", f"{VERIFY} --keys - /dev/null")
    assert done.returncode == 2
    assert "standard input:4194305: a table holds at most 4,194,304 keys" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pair --curve /dev/zero", "at most 65536 bytes"),
        ("sign --curve bls12-381 --key /dev/zero", "not a key file"),
        (f"{PAIR} --format raw /dev/zero", "no raw header"),
        (f"{PAIR} --batch 1048577", "1048576"),
        ("pair --curve e2-toy --threads 1025", "1024"),
        ("bench --curve e2-1223 --device cpu --batch 1048576", "out of memory"),
    ],
)
def test_other_files_and_options(words, cause):
    done = capped(words)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr


def test_a_file_larger_than_memory():
    sample = f"{COMMAND} sample --curve e2-1223 --count 1"
    line = subprocess.check_output(sample.split(), text=True).strip()
    padded = f'{{"x": "{"0" * 100_000}", {line[1:]}'
    done = piped(f"yes '{padded}' | head -n 11000", "compress --curve e2-1223 --device cpu")
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == 11000
