import asyncio
import hashlib
import json
import lzma
import random

import grpc
import pytest
from simulated import Circuit, outside_the_subgroup
from support import SOURCE, command, lines_of, output_of, peer, public_data, records_of

import pairbatch
from pairbatch import KzgOpenings, KzgVerifier, Verdict

R = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
IDENTITY = b"\xc0" + bytes(47)
VERIFY = "verify-kzg --device cpu"


@pytest.fixture(scope="module")
def cases():
    files = sorted(public_data("kzg").glob("*.xz"))
    return [case for path in files for case in records_of(lzma.decompress(path.read_bytes()))]


@pytest.mark.parametrize("words", [VERIFY, f"{VERIFY} --batch 1", "verify-kzg --device reference"])
def test_every_public_case(cases, words):
    if "reference" in words:
        cases = [each for each in cases if len(each["input"].get("cells", "")) < 11][::3]
    else:
        assert len(cases) == 146
    results = records_of(command(words, lines_of(cases)).stdout)
    assert [each.get("valid") for each in results] == [each["output"] for each in cases]


def test_the_built_in_points_are_those_of_the_published_setup(cases):
    path = public_data("kzg") / "trusted_setup.txt"
    ours = json.loads((SOURCE / "vectors/kzg-mainnet.json").read_text())
    assert ours["sha256_of_source"] == hashlib.sha256(path.read_bytes()).hexdigest()
    data = lines_of(cases[-130:-80])
    assert command(f"{VERIFY} --setup {path}", data).stdout == command(VERIFY, data).stdout != b""


@pytest.fixture(scope="module")
def block():
    """Two blobs from c-kzg, each with its commitment, its proof, its cells and theirs."""
    ckzg = peer("ckzg")
    setup = ckzg.load_trusted_setup(str(public_data("kzg") / "trusted_setup.txt"), 0)
    draw = random.Random(1)
    made = []
    for _ in range(2):
        blob = b"".join(draw.randrange(R).to_bytes(32) for _ in range(4096))
        commitment = ckzg.blob_to_kzg_commitment(blob, setup)
        made.append(
            (
                blob,
                commitment,
                ckzg.compute_blob_kzg_proof(blob, commitment, setup),
                *ckzg.compute_cells_and_kzg_proofs(blob, setup),
            )
        )
    return made


def column(block, index):
    _, commitments, _, cells, proofs = zip(*block, strict=True)
    return KzgOpenings.cells(
        commitments, [index] * 2, [each[index] for each in cells], [each[index] for each in proofs]
    )


def shifted(scalar, change):
    return ((int.from_bytes(scalar[:32]) + change) % R).to_bytes(32) + scalar[32:]


def test_bad_columns_are_named_among_records_of_every_kind(block, any_context):
    blob, commitment, proof, cells, proofs = block[0]
    records = [column(block, index) for index in range(128)]
    outsider = Circuit("bls12-381").binary([outside_the_subgroup("bls12-381", 1)], "gnark", True)
    cancelling = [shifted(cells[9], change) for change in (1, -1)]
    bad = {
        3: (records[3]._replace(places=records[4].places), Verdict.MISMATCH),
        40: (
            KzgOpenings.cells([commitment] * 2, [9, 9], cancelling, [proofs[9]] * 2),
            Verdict.MISMATCH,
        ),
        64: (KzgOpenings.cells([commitment], [9], cancelling[:1], [proofs[9]]), Verdict.MISMATCH),
        65: (KzgOpenings.cells([commitment], [9], cancelling[1:], [proofs[9]]), Verdict.MISMATCH),
        70: (
            KzgOpenings.cells([commitment], [9], [cells[9]], [outsider]),
            Verdict.POINT_OUTSIDE_SUBGROUP,
        ),
        71: (
            KzgOpenings.cells([commitment], [9 + 256], [cells[9]], [proofs[9]]),
            Verdict.CELL_INDEX_TOO_LARGE,
        ),
        72: (
            KzgOpenings.cells([commitment], [9], [cells[9][1:]], [proofs[9]]),
            Verdict.WRONG_SIZES,
        ),
        73: (
            KzgOpenings.point(IDENTITY, bytes(32), R.to_bytes(32), IDENTITY),
            Verdict.SCALAR_OUTSIDE_FIELD,
        ),
        127: (KzgOpenings.blobs([shifted(blob, 1)], [commitment], [proof]), Verdict.MISMATCH),
    }
    records += [
        KzgOpenings.blobs([blob], [commitment], [proof]),
        KzgOpenings.cells([commitment] * 128, range(128), cells, proofs),
        KzgOpenings.cells([], [], [], []),
    ]
    expected = [Verdict.VALID] * len(records)
    verifier = KzgVerifier(any_context)
    assert list(verifier.verify(records)) == expected
    for place, (record, verdict) in bad.items():
        records[place], expected[place] = record, verdict
    assert list(verifier.verify(records)) == expected
    assert [verifier.verify([records[place]])[0] for place in (40, 64, 70, 128, 130)] == [
        expected[place] for place in (40, 64, 70, 128, 130)
    ]


def test_sidecars_as_the_beacon_api_serves_them(block):
    blob, commitment, proof, cells, proofs = block[0]
    of_a_column = {
        "index": "5",
        "column": [f"0x{cells[5].hex()}"],
        "kzg_commitments": [f"0x{commitment.hex()}"],
        "kzg_proofs": [f"0x{proofs[5].hex()}"],
    }
    of_a_blob = {
        "index": "3",
        "blob": f"0x{blob.hex()}",
        "kzg_commitment": f"0x{commitment.hex()}",
        "kzg_proof": f"0x{proof.hex()}",
    }
    records = [of_a_column, of_a_blob, of_a_column | {"index": "6"}, of_a_blob | {"y": "00" * 32}]
    results = records_of(command(VERIFY, json.dumps(records).encode()).stdout)
    assert [each.get("valid") for each in results] == [True, True, False, None]


def setup_with(secret):
    group = {
        name: pairbatch.Group(pairbatch.Context("cpu"), "bls12-381", name) for name in ("g1", "g2")
    }
    return {
        f"{name}_monomial": [
            f"0x{row.tobytes().hex()}"
            for row in each.compress(each.multiply(each.generator, [secret**i for i in range(65)]))
        ]
        for name, each in group.items()
    }


def test_another_setup(tmp_path):
    """The polynomial X commits to t, and its quotient at any place is 1."""
    setup = setup_with(5)
    one, t = setup["g1_monomial"][:2]
    record = {"commitment": t, "z": f"{7:064x}", "y": f"{7:064x}", "proof": one}
    path = tmp_path / "setup.json"
    path.write_text(json.dumps(setup))
    assert output_of(f"{VERIFY} --setup {path} --check 1", [record]) == [{"valid": True}]
    assert command(VERIFY, lines_of([record])).returncode == 1
    for content, cause in [
        (
            json.dumps(setup | {"g1_monomial": setup_with(6)["g1_monomial"]}),
            "not the powers of one secret",
        ),
        (
            json.dumps(
                setup | {"g2_monomial": [*setup["g2_monomial"][:64], setup["g2_monomial"][63]]}
            ),
            "not the powers",
        ),
        (json.dumps(setup_with(0)), "anyone can forge"),
        (json.dumps(setup | {"g2_monomial": []}), "at least 64 and 65"),
        ("4096\n65\n" + "c0\n" * 4161, "older kind"),
    ]:
        path.write_text(content)
        done = command(f"{VERIFY} --setup {path}", lines_of([record]))
        assert done.returncode == 2
        assert cause in done.stderr


def test_on_a_server_and_in_a_coroutine(server, context):
    records = [
        KzgOpenings.cells([IDENTITY], [1], [bytes(2047) + bytes([last])], [IDENTITY])
        for last in (0, 1)
    ] * 100
    expected = [Verdict.VALID, Verdict.MISMATCH] * 100
    assert list(asyncio.run(KzgVerifier(context).verify_async(records))) == expected
    with server.client() as client:
        assert list(client.verify_kzg(records)) == expected
        with pytest.raises(grpc.RpcError, match="another setup"):
            client.verify_kzg(records, setup_with(5))
