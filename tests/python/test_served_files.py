"""`verify --from`, on files that py_ecc signs, and on drand's real rounds."""

import hashlib
import json
from pathlib import Path

import pytest
from served import DRAND, deposit, registration
from support import Server, command, lines_of, output_of, records_of

HOODI = "10000910"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def verify(words, *records):
    done = command(f"verify --device cpu --from {words}", json.dumps(records).encode())
    done.results = records_of(done.stdout)
    done.verdicts = [each.get("valid") for each in done.results]
    return done


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


ROOTS = ("deposit_message_root", "deposit_data_root")


def test_each_signed_field_of_a_deposit_counts():
    good = deposit()
    other = deposit(secret=8, amount=10**9)
    signed = ("pubkey", "withdrawal_credentials", "amount", "signature")
    for record in (good, without(good, *ROOTS)):
        done = verify("eth-deposit", record, *(record | {name: other[name]} for name in signed))
        assert (done.returncode, done.verdicts) == (1, [True, False, False, False, False])


@pytest.mark.parametrize("root", ROOTS)
def test_a_deposit_with_a_wrong_root_is_not_valid(root):
    (result,) = verify("eth-deposit", deposit() | {root: "00" * 32, "id": 4}).results
    assert result == {
        "id": 4,
        "valid": False,
        "reason": f'"{root}" is not the root of this deposit',
    }


def test_a_deposit_as_the_beacon_api_serves_it():
    record = deposit()
    data = {name: f"0x{record[name]}" for name in ("pubkey", "withdrawal_credentials", "signature")}
    served = {"proof": ["0x00"], "data": data | {"amount": str(record["amount"])}}
    assert verify("eth-deposit", served).verdicts == [True]


def test_a_deposit_is_judged_on_one_network():
    record = deposit(HOODI, "hoodi")
    done = verify("eth-deposit", record, without(record, "fork_version"), deposit())
    assert (done.returncode, done.verdicts) == (0, [True] * 3)
    assert (
        done.stderr == "pairbatch: there are deposits for hoodi, which are not valid on mainnet\n"
    )
    for network in ("Hoodi", f"0x{HOODI}"):
        done = verify(f"eth-deposit --network {network}", record)
        assert (done.returncode, done.stderr) == (0, "")
    for words, two_minded in [
        ("--network mainnet", record),
        ("", record | {"network_name": "mainnet"}),
        ("", deposit() | {"network_name": "hoodi"}),
        ("", deposit() | {"network_name": "a new one"}),
    ]:
        (result,) = verify(f"eth-deposit {words}", two_minded).results
        assert "mainnet" in result["error"]
    assert verify("eth-deposit", deposit("12345678", "a new one")).verdicts == [True]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"amount": 32e9}, "whole numbers"),
        ({"amount": 32 * 10**9 + 2**64}, "over 64 bits"),
        ({"withdrawal_credentials": "01" * 20}, "20 bytes, not 32"),
        ({"fork_version": "00"}, "1 bytes, not 4"),
        ({"data": {"amount": 1}}, "repeated"),
    ],
)
def test_a_bad_deposit_fails_alone(change, cause):
    done = verify("eth-deposit", deposit() | change, deposit())
    assert cause in done.results[0]["error"]
    assert done.verdicts == [None, True]


def test_registrations():
    good = registration()
    other = registration(secret=8, gas_limit=2**64 - 1, timestamp=5)
    changed = [
        good | {"message": good["message"] | {name: value}}
        for name, value in other["message"].items()
    ]
    duty = {"slot": "1", "validator_index": "2", "entry": good}
    assert (
        verify("eth-registration", good, other, duty, *changed).verdicts == [True] * 3 + [False] * 4
    )


def test_a_registration_for_another_network_says_so():
    record = registration(HOODI)
    done = verify("eth-registration", record)
    assert done.verdicts == [False]
    assert "not made for mainnet, pass --network" in done.stderr
    assert verify("eth-registration --network hoodi", record).verdicts == [True]


@pytest.mark.parametrize("network", DRAND, ids=lambda network: network["info"]["schemeID"])
def test_every_scheme_of_drand(network):
    info, good = network["info"], network["round"]
    randomness = hashlib.sha256(bytes.fromhex(good["signature"])).hexdigest()
    rounds = [
        good,
        good | {"randomness": randomness},
        good | {"randomness": "00" * 32},
        good | {"round": good["round"] + 1},
        good | {"previous_signature": good["signature"]},
    ]
    is_chained = info["schemeID"] == "pedersen-bls-chained"
    second_api = {"public_key": info["public_key"], "scheme": info["schemeID"]}
    for served, words in [(info, ""), (second_api, "--check 1")]:
        Path("info.json").write_text(json.dumps(served, indent=2))
        done = verify(f"drand --keys info.json {words}", *rounds)
        assert (done.returncode, done.verdicts) == (1, [True, True, False, False, not is_chained])


def test_drand_on_a_server():
    network = next(each for each in DRAND if "bn254" in each["info"]["schemeID"])
    Path("info.json").write_text(json.dumps(network["info"]))
    suite = ["--dst", "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"]
    words = "verify --from drand --keys info.json --server"
    with Server(*suite, curve="bn254") as server:
        assert output_of(f"{words} {server.address}", [network["round"]]) == [{"valid": True}]
    with Server(*suite, "--hash", "sha-256", curve="bn254") as server:
        done = command(f"{words} {server.address}", lines_of([network["round"]]))
    assert (done.returncode, done.stdout) == (2, b"")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("drand", "pass it as --keys"),
        ("drand --keys info.json --curve bn254", "--curve is bls12-381"),
        ("drand --keys info.json --scheme pop", "--scheme is basic"),
        ("drand --keys info.json --network hoodi", "for Ethereum"),
        ("drand --keys two.json", "more than one network"),
        ("drand --keys new.json", "not one of"),
        ("eth-deposit --keys info.json", "leave out --keys"),
        ("eth-deposit --network nowhere", "fork version"),
        ("eth-deposit --encoding uncompressed", "excludes"),
    ],
)
def test_an_option_that_disagrees_with_the_source_is_refused(words, cause):
    info = DRAND[0]["info"]
    Path("info.json").write_text(json.dumps(info))
    Path("two.json").write_text(json.dumps([info, info]))
    Path("new.json").write_text(json.dumps(info | {"schemeID": "new"}))
    done = verify(words, DRAND[0]["round"])
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr


def test_a_served_file_without_the_option_names_it():
    served = {
        "eth-deposit": deposit(),
        "eth-registration": registration(),
        "drand": DRAND[0]["round"],
    }
    for source, record in served.items():
        assert f"--from {source}" in command("verify --curve bls12-381", lines_of([record])).stderr
