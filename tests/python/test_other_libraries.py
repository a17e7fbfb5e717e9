"""--as, --encoding and --numbers, against the libraries that they name."""

import json

import pytest
from support import PEERS, command, lines_of, output_of, peer, public_data, records_of, run

BLS = "--curve bls12-381 --device cpu"
BN = "--curve bn254 --device cpu"
# Some of these multiples have the smaller y and some the larger.
SCALARS = [0, 1, 2, 3, 5, 2**200 + 11]


def integers(texts):
    return [int(text, 16) for text in texts]


def integers_in(data, width, order):
    return [int.from_bytes(data[at : at + width], order) for at in range(0, len(data), width)]


def multiples(curve, group, scalars=SCALARS):
    ecc = peer("py_ecc.bls12_381" if curve == "bls12-381" else "py_ecc.bn128")
    coordinates = ecc.G1 if group == "g1" else [each for pair in ecc.G2 for each in pair.coeffs]
    point = [hex(int(each)) for each in coordinates]
    return output_of(
        f"mul --curve {curve} --group {group}", [{"p": point, "n": hex(n)} for n in scalars]
    )


def value_as(library, curve):
    """e(5 G1, 7 G2)"""
    record = {"p": multiples(curve, "g1", [5])[0]["p"], "q": multiples(curve, "g2", [7])[0]["p"]}
    return output_of(f"pair --curve {curve} --device cpu --as {library}", [record])[0]


def encoded(words, records):
    """They must also come back."""
    results = output_of(f"compress {words}", records)
    decoded = output_of(f"decompress {words}", results)
    assert [each["p"] for each in decoded] == [each.get("p", each.get("value")) for each in records]
    return [bytes.fromhex(each["compressed"]) for each in results]


def test_arkworks_on_bls12_381():
    ark = peer("py_arkworks_bls12381")
    theirs = ark.GT.pairing(ark.G1Point() * ark.Scalar(5), ark.G2Point() * ark.Scalar(7))
    words = f"{BLS} --encoding arkworks"
    assert encoded(f"{words} --group gt", [value_as("arkworks", "bls12-381")]) == [
        bytes.fromhex(str(theirs))
    ]
    for group, generator in {"g1": ark.G1Point(), "g2": ark.G2Point()}.items():
        expected = [bytes((generator * ark.Scalar(n)).to_compressed_bytes()) for n in SCALARS]
        assert encoded(f"{words} --group {group}", multiples("bls12-381", group)) == expected


def test_arkworks_on_bn254():
    ark = peer("zksnake._algebra").ec_bn254
    theirs = bytes(integers(str(ark.pairing(ark.g1() * 5, ark.g2() * 7)).strip("[]").split(", ")))
    words = f"{BN} --encoding arkworks"
    assert encoded(f"{words} --group gt", [value_as("arkworks", "bn254")]) == [theirs]
    for group, generator in {"g1": ark.g1(), "g2": ark.g2()}.items():
        expected = [bytes.fromhex((generator * n).to_hex()) for n in SCALARS]
        assert encoded(f"{words} --group {group}", multiples("bn254", group)) == expected


def test_blst():
    blspy = peer("blspy")
    p = peer("py_ecc.optimized_bls12_381").field_modulus
    key = blspy.PrivateKey.from_bytes((35).to_bytes(32, "big")).get_g1()
    in_montgomery_form = integers_in(bytes(key.pair(blspy.G2Element.generator())), 48, "little")
    assert [
        (each << 384) % p for each in integers(value_as("blst", "bls12-381")["value"])
    ] == in_montgomery_form


# mcl has one curve in a process, and pymcl's Python only the first.
MCL_PAIRING = """
import ctypes, sys, pymcl._pymcl
mcl = ctypes.CDLL(pymcl._pymcl.__file__)
assert mcl.mclBn_init(int(sys.argv[1]), 46) == 0
p, q, value, text = (ctypes.create_string_buffer(4096) for _ in range(4))
for read, point, given in zip((mcl.mclBnG1_setStr, mcl.mclBnG2_setStr), (p, q), sys.argv[2:]):
    assert read(point, given.encode(), ctypes.c_size_t(len(given)), 16) == 0
mcl.mclBn_pairing(value, p, q)
mcl.mclBnGT_getStr(text, ctypes.c_size_t(4096), value, 16)
print(text.value.decode())
"""


@pytest.mark.parametrize(("curve", "number"), [("bls12-381", "5"), ("bn254", "4")])
def test_mcl(curve, number):
    peer("pymcl")
    (record,) = output_of(f"sample --curve {curve} --count 1 --seed 1")
    points = [" ".join(["1", *record[name]]) for name in "pq"]
    theirs = run(PEERS / "bin/python", "-c", MCL_PAIRING, number, *points).stdout.split()
    (ours,) = output_of(f"pair --curve {curve} --device cpu --as mcl", [record])
    assert integers(ours["value"]) == integers(theirs)


@pytest.mark.parametrize(
    ("curve", "module", "shift"), [("bls12-381", "bls12_381", 1), ("bn128", "bn128", 9)]
)
def test_py_ecc(curve, module, shift):
    """It has powers of w alone, where w^6 = u + shift."""
    ecc = peer(f"py_ecc.optimized_{module}")
    theirs = ecc.pairing(ecc.multiply(ecc.G2, 7), ecc.multiply(ecc.G1, 5)).coeffs
    expected = [
        each % ecc.field_modulus
        for i in (0, 2, 4, 1, 3, 5)
        for each in (theirs[i] + shift * theirs[i + 6], theirs[i + 6])
    ]
    assert integers(value_as("py_ecc", curve)["value"]) == expected


@pytest.mark.parametrize("case", ["cosnarks-multiplier2-bn254", "cosnarks-multiplier2-bls12381"])
def test_snarkjs_by_the_value_in_its_verifying_keys(case):
    folder = public_data("groth16") / case
    key = json.loads((folder / "verification_key.json").read_text())
    words = f"--curve {key['curve']} --device cpu"
    record = {"p": key["vk_alpha_1"], "q": key["vk_beta_2"]}
    (ours,) = output_of(f"pair {words} --as snarkjs --numbers decimal", [record])
    assert ours["value"] == [
        text for half in key["vk_alphabeta_12"] for pair in half for text in pair
    ]
    (read,) = output_of(f"mul {words} --group gt", [{"p": key["vk_alphabeta_12"], "n": "1"}])
    assert integers(read["p"]) == [int(text) for text in ours["value"]]


def test_a_library_s_power_keeps_bad_records_and_marks_raw_results():
    (good,) = output_of("sample --curve bn254 --count 1 --seed 1")
    data = lines_of([good | {"p": ["1", "3"]}, {"p": []}, good | {"p": []}])
    assert command(f"pair {BN} --as mcl", data).stdout == command(f"pair {BN}", data).stdout
    raw = command("sample --curve bn254 --count 1 --seed 1 --format raw").stdout
    results = command(f"pair {BN} --as mcl --format raw", raw).stdout
    assert results[48:64].rstrip(b"\0") == b"as-mcl"
    assert integers_in(results[65:], 32, "big") == integers(
        output_of(f"pair {BN} --as mcl", [good])[0]["value"]
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"pair {BN} --as blst", "is for bls12-381"),
        (f"pair {BLS} --as blst --pairing tate", "only the pairing opt-ate"),
        ("pair --curve e2-toy --as mcl", "is for bls12-381 and bn254"),
        ("compress --curve e2-toy --encoding arkworks", "only the encoding compressed"),
    ],
)
def test_what_a_library_lacks_is_refused(words, cause):
    done = command(words)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize("curve", ["bls12-381", "bn254"])
@pytest.mark.parametrize("group", ["g1", "g2"])
def test_an_uncompressed_point_is_its_coordinates_with_the_higher_coefficient_first(curve, group):
    points = multiples(curve, group)
    identity, *others = encoded(f"--curve {curve} --group {group} --encoding uncompressed", points)
    order = (0, 1) if group == "g1" else (1, 0, 3, 2)
    assert [each.hex() for each in others] == [
        "".join(each["p"][i] for i in order) for each in points[1:]
    ]
    assert identity == (b"\x40" if curve == "bls12-381" else b"\0").ljust(len(others[0]), b"\0")


@pytest.mark.parametrize("curve", ["bn254", "e2-toy", "e3-toy", "h2-toy"])
def test_decimal_goes_through_every_command(curve):
    def in_decimal(records):
        return [
            {
                k: [str(n) for n in integers(v)] if isinstance(v, list) else v
                for k, v in each.items()
            }
            for each in records
        ]

    def both(words, records):
        in_hex = output_of(f"{words} --curve {curve}", records)
        assert output_of(
            f"{words} --curve {curve} --numbers decimal", in_decimal(records)
        ) == in_decimal(in_hex)
        return in_hex

    pairs = both("sample --count 20 --seed 1", [])
    both("decompress --group gt", both("compress --group gt", both("pair", pairs)))
    points = both("mul", [each | {"n": "0x15"} for each in pairs])
    both("add", [each | {"q": each["p"]} for each in points])


@pytest.mark.parametrize(
    "suite",
    [
        "--curve bls12-381 --encoding uncompressed",
        "--curve BLS12_381 --encoding uncompressed --keys-in g2 --bytes base64",
        "--curve alt_bn128 --encoding arkworks",
        "--curve bn254 --encoding uncompressed --keys-in g2 --hash keccak-256",
    ],
)
def test_one_encoding_serves_every_command_of_signatures(suite, tmp_path):
    def results(words, records=()):
        return output_of(f"{words} {suite}", records, cwd=tmp_path)

    keys = [results(f"keygen -o {name}")[0] for name in "ab"]
    votes = [results(f"sign --key {name}", [{"msg": [1, 2]}])[0] for name in "ab"]
    results("keys -o table", keys)
    by_index = [
        {"pk_index": str(i), "msg": each["msg"], "sig": each["sig"]} for i, each in enumerate(votes)
    ]
    joint = results("aggregate --keys table", by_index)
    assert results("aggregate --unverified", votes) == [{"sig": joint[0]["sig"]}]
    proved = results(
        "aggregate",
        [vote | {"proofs": [key["proof"]]} for vote, key in zip(votes, keys, strict=True)],
    )
    records = keys + votes + joint + proved + results("sample --signatures --count 2")
    assert results("verify --keys table --check 1", records) == [{"valid": True}] * 8

    as_compressed = suite.replace("uncompressed", "compressed").replace("arkworks", "compressed")
    done = command(f"verify {as_compressed}", lines_of(votes))
    assert [each["valid"] for each in records_of(done.stdout)] == [False, False]
