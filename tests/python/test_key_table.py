"""A saved table of keys is right or refused, whatever has happened to its file."""

import contextlib
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import SOURCE, command, lines_of, records_of, wait_until

import pairbatch
from pairbatch import Claim, SecretKey, Signer, Suite, Verdict, Verifier

BLS = "--curve bls12-381 --device cpu"
HEADER_BYTES, ROW_BYTES = 256, 107


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def key_lines(claims):
    return lines_of({"pk": each.keys[0].hex()} for each in claims)


def by_index(claims):
    return [Claim(i, each.messages[0], each.signature) for i, each in enumerate(claims)]


def index_lines(claims):
    return lines_of(
        {"pk_index": i, "msg": each.messages[0].hex(), "sig": each.signature.hex()}
        for i, each in enumerate(claims)
    )


def opened(context, suite=None, **options):
    verifier = Verifier(context, suite)
    verifier.open_keys("table", **options)
    return verifier


def saved(context, claims, path="table", suite=None):
    verifier = Verifier(context, suite)
    verifier.load_keys(each.keys[0] for each in claims)
    verifier.save_keys(path)
    return Path(path).read_bytes()


def test_a_table_gives_the_verdicts_of_the_file_that_it_was_made_from():
    signer, secrets = Signer(), [SecretKey.generate() for _ in range(4)]
    keys = [signer.public_key(each).hex() for each in secrets]
    proofs = [signer.prove_possession(each).hex() for each in secrets]
    Path("keys").write_bytes(
        lines_of(
            [
                {"pk": keys[0], "proof": proofs[0]},
                {"pk": keys[1], "proof": proofs[1]},
                {"pk": keys[2]},
                {"pk": keys[3], "proof": proofs[0]},
                {"pk": "80" + "00" * 47},
                {"pk": "00"},
            ]
        )
    )
    made = command(f"keys {BLS} keys -o table")
    assert made.returncode == 1
    assert "keys:4: " in made.stderr
    assert "saved 6 keys in table" in made.stderr

    signatures = [signer.sign(each, [b"\1"])[0] for each in secrets]
    sums = [signer.aggregate([signatures[0], each]).hex() for each in signatures]
    records = [{"pk_indices": [0, i], "msg": "01", "sig": sums[i % 4]} for i in range(1, 7)]
    records += [{"pks": [keys[0], keys[i]], "msg": "01", "sig": sums[i]} for i in (1, 2)]
    from_table, from_lines = (
        command(f"verify {BLS} --check 1 --keys {name}", lines_of(records)).stdout
        for name in ("table", "keys")
    )
    assert from_table == from_lines
    assert [each.get("reason", "valid") for each in records_of(from_table)] == [
        Verdict[name].reason
        for name in [
            "VALID",
            "PROOF_MISSING",
            "PROOF_INVALID",
            "KEY_OUTSIDE_SUBGROUP",
            "KEY_MALFORMED",
            "KEY_UNKNOWN",
            "VALID",
            "PROOF_MISSING",
        ]
    ]


@pytest.mark.parametrize(
    "suite",
    [
        Suite(keys_in="g2"),
        Suite(scheme="aug"),
        Suite("bn254"),
        Suite("bn254", keys_in="g2"),
        *(Suite(curve, allow_insecure=True) for curve in ("e2-271", "e3-97", "h2-79")),
    ],
    ids=lambda suite: f"{suite.curve}-{suite.keys_in}-{suite.scheme}",
)
def test_every_kind_of_key_is_saved_and_decoded(context, suite):
    claims = pairbatch.sample_claims(9, suite)
    saved(context, claims, suite=suite)
    verifier = opened(context, suite)
    keys = verifier.decode_keys(each.keys[0] for each in claims)
    signatures = verifier.decode_signatures(each.signature for each in claims)
    decoded = [Claim(keys[i], claims[i].messages[0], signatures[i]) for i in range(9)]
    assert all(verifier.verify(by_index(claims) + decoded))
    assert verifier.aggregate(signatures) == Signer(suite).aggregate([c.signature for c in claims])


def test_keys_that_the_reference_validated_serve_any_device(context, claims):
    assert (
        command(
            "keys --curve bls12-381 --device reference -o table", key_lines(claims[:3])
        ).returncode
        == 0
    )
    assert all(opened(context).verify(by_index(claims[:3])))


def test_a_key_is_the_same_whether_it_is_resident_read_cached_or_decoded(context):
    votes = pairbatch.sample_claims(1500, messages=1)
    keys, message = [each.keys[0] for each in votes], votes[0].messages[0]
    verifier = Verifier(context)
    verifier.load_keys(keys[:600])
    assert all(verifier.verify(by_index(votes[:600]) + votes[:700]))
    points = verifier.decode_keys(keys)
    whole = verifier.aggregate(verifier.decode_signatures(each.signature for each in votes))
    # So many more that no claim here repays making them resident.
    verifier.load_keys(keys[600:] + [b""] * 400_000)
    mixture = [(i, keys[i], points[i])[i % 3] for i in range(1500)]
    forms = [range(1500), points, mixture, [*mixture[1:], 1], [*mixture, 1500]]
    assert list(
        verifier.verify(Claim.fast_aggregate(list(each), message, whole) for each in forms)
    ) == [
        *[Verdict.VALID] * 3,
        Verdict.MISMATCH,
        Verdict.KEY_MALFORMED,
    ]


def test_a_table_that_is_cut_short_or_altered_anywhere_is_refused(context, claims):
    whole = saved(context, claims[:6])
    assert len(whole) == HEADER_BYTES + 6 * ROW_BYTES
    chance = random.Random(1)
    damaged = [whole[:length] for length in range(len(whole))]
    for place, byte in enumerate(whole):
        damaged.append(
            whole[:place] + bytes([byte ^ chance.randrange(1, 256)]) + whole[place + 1 :]
        )
    damaged.append(
        whole[: -2 * ROW_BYTES] + whole[-ROW_BYTES:] + whole[-2 * ROW_BYTES : -ROW_BYTES]
    )
    damaged.append(whole[:HEADER_BYTES] + saved(context, claims[:6], "other")[HEADER_BYTES:])
    verifier = Verifier(context)
    for each in damaged:
        Path("table").write_bytes(each)
        with pytest.raises(pairbatch.Error, match=r"^table (is|has) "):
            verifier.open_keys("table")
    Path("table").write_bytes(whole)
    verifier.open_keys("table")
    assert all(verifier.verify(by_index(claims[:6])))


@pytest.mark.parametrize("length", [0, 5, 21, 256, 363])
def test_the_command_gives_no_verdict_from_what_is_left_of_a_table(context, claims, length):
    Path("table").write_bytes(saved(context, claims[:2])[:length])
    done = command(f"verify {BLS} --keys table", index_lines(claims[:2]))
    assert (done.returncode, done.stdout) == (2, b"")


@pytest.mark.parametrize("harm", ["altered", "cut", "replaced"])
def test_harm_to_a_table_in_use_fails_the_call_and_blames_no_device(claims, harm):
    context = pairbatch.Context("cpu")
    whole = bytearray(saved(context, claims))
    verifier = opened(context)
    whole[-1] ^= 1
    other = saved(context, claims[::-1], "other")
    Path("table").write_bytes({"altered": whole, "cut": b"", "replaced": other}[harm])
    with pytest.raises(pairbatch.Error, match=r"^table (is damaged|has been cut short)"):
        verifier.verify(by_index(claims))
    assert all(verifier.verify(claims))


def test_an_append_that_stops_at_any_byte_adds_nothing_and_can_be_made_again(context, claims):
    before = saved(context, claims[:2])
    more = [each.keys[0] for each in claims[2:4]]
    opened(context, may_append=True).load_keys(more)
    after = Path("table").read_bytes()
    for length in range(len(before), len(after) + 1, 7):
        Path("table").write_bytes(before + after[len(before) : length])
        assert opened(context, may_append=True).load_keys(more).first_index == 2
        assert Path("table").read_bytes() == after


def test_writers_that_race_and_are_killed_leave_whole_appends_to_a_reader(context, claims):
    saved(context, [])
    reader = opened(context)
    program = f"""
import pairbatch
verifier = pairbatch.Verifier(pairbatch.Context("cpu", threads=1))
verifier.open_keys("table", may_append=True)
while True:
    verifier.load_keys({[each.keys[0] for each in claims[:3]]})
"""
    for round_number in range(4):
        with contextlib.ExitStack() as stack:
            for _ in range(2):
                writer = stack.enter_context(subprocess.Popen([sys.executable, "-c", program]))
                stack.callback(writer.kill)
            goal = reader.key_count + 90 + round_number
            wait_until(lambda goal=goal: reader.key_count > goal)
        count = opened(context).key_count
        assert count % 3 == 0
        assert all(reader.verify(by_index(claims[:3] * (count // 3))))


def test_the_command_appends_all_or_nothing_and_never_replaces_a_table(context, claims):
    whole = saved(context, claims[:2])
    more = key_lines(claims[2:4])
    for words, data, cause in [
        (f"keys {BLS} -o table", more, "pass --append"),
        (f"keys {BLS} -o table --append", more + b"{}\n", "standard input:3"),
        (f"keys {BLS} -o table --append --first-index 3", more, "index is 2, not 3"),
        (f"keys {BLS} -o table --append --keys-in g2", more, "has keys in g1 of bls12-381"),
        (f"keys {BLS} -o table --append --proof-dst OURS", more, "another tag of proofs"),
        (f"keys {BLS} -o nowhere/table", more, "cannot create nowhere/table"),
        (f"keys {BLS} table -o copy", b"", "it is a saved table"),
        ("curves -o table", b"", "it is a saved table"),
    ]:
        done = command(words, data)
        assert (done.returncode, Path("table").read_bytes()) == (2, whole), words
        assert cause in done.stderr
    assert command(f"keys {BLS} -o table --append --first-index 2", more).returncode == 0
    assert command(f"verify {BLS} --keys table", index_lines(claims[:4])).returncode == 0
    assert [each.name for each in Path().iterdir()] == ["table"]


def test_the_library_guards_a_table_too(context, claims):
    saved(context, claims[:2])
    with pytest.raises(pairbatch.Error, match="File exists"):
        Verifier(context).save_keys("table")
    with pytest.raises(pairbatch.Error, match="only to be read"):
        opened(context).load_keys([claims[0].keys[0]])
    with pytest.raises(pairbatch.Error, match="opened once"):
        opened(context).open_keys("table")
    Path("table").chmod(0o666)
    with pytest.raises(pairbatch.Error, match="every user can change it"):
        opened(context)


@pytest.mark.parametrize("curve", ["bls12-381", "e2-271"])
def test_version_1_still_opens_and_grows(curve):
    stored = SOURCE / "tests/data/stored-v1"
    shutil.copyfile(SOURCE / f"tests/data/stored-tables-v1/{curve}.table", "table")
    suite = f"--curve {curve} --allow-insecure --device cpu"
    assert command(f"keys {suite} --append -o table {stored}/{curve}.public.jsonl").returncode == 0
    signed = records_of((stored / f"{curve}.signed.jsonl").read_text())[0]
    records = [{"pk_index": i, "msg": signed["msg"], "sig": signed["sig"]} for i in range(3)]
    found = records_of(command(f"verify {suite} --keys table", lines_of(records)).stdout)
    assert [each["valid"] for each in found] == [True, False, True]
