import os
import signal

import pyarrow as pa
import pytest
import ray
from support import SOURCE, forged

import pairbatch
from pairbatch.ray import Msm, Pair, Verify, VerifyGroth16, VerifyKzg


@pytest.fixture(scope="module", autouse=True)
def cluster():
    ray.init("local", num_cpus=3, include_dashboard=False, object_store_memory=200 << 20)
    yield
    ray.shutdown()


def mapped(rows, adapter, workers=1, **options):
    dataset = ray.data.from_items(rows, override_num_blocks=min(len(rows), 12)).map_batches(
        adapter,
        batch_size=16,
        batch_format="pyarrow",
        num_cpus=1,
        compute=ray.data.ActorPoolStrategy(size=workers),
        **options,
    )
    return sorted(dataset.take_all(), key=lambda row: row["id"])


def row_of(number, claim):
    return {"id": number, "pk": claim.keys[0], "msg": claim.messages[0], "sig": claim.signature}


def test_a_worker_killed_midway_loses_and_repeats_nothing(tmp_path):
    class Dying(Verify):
        def __init__(self):
            super().__init__()
            (tmp_path / f"started-{os.getpid()}").touch()

        def __call__(self, batch):
            verdicts = super().__call__(batch)
            if 100 in batch["id"].to_pylist() and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return verdicts

    claims = pairbatch.sample_claims(192)
    rows = [row_of(i, forged(each) if i % 7 == 0 else each) for i, each in enumerate(claims)]
    found = mapped(rows, Dying, workers=2)
    assert (tmp_path / "killed").exists()
    assert [(row["id"], row["valid"]) for row in found] == [(i, i % 7 > 0) for i in range(192)]
    assert len(list(tmp_path.glob("started-*"))) <= 3, "an engine for each worker, and one restart"


def test_hex_and_bad_cells_and_a_valid_column_of_the_inputs_own(claims):
    rows = [
        {"valid": True} | {k: v if k == "id" else v.hex() for k, v in row_of(i, each).items()}
        for i, each in enumerate(claims[:4])
    ]
    rows[0]["pk"] = "0x" + rows[0]["pk"].upper()
    rows[1]["sig"] = "xyz"
    rows[2]["msg"] = None
    rows[3]["msg"] = "00"
    assert [(row["valid"], row["reason"]) for row in mapped(rows, Verify)] == [
        (True, None),
        (False, '"sig" is neither bytes nor hex'),
        (False, '"msg" is missing'),
        (False, pairbatch.Verdict.MISMATCH.reason),
    ]


def test_pairings(context):
    records = pairbatch.sample("e2-239", 3)
    records[2, -1] ^= 2
    rows = [{"id": i, "record": bytes(each)} for i, each in enumerate(records)]
    rows[1]["record"] = b"torn"
    found = mapped(rows, Pair, fn_constructor_args=["e2-239"])
    assert [(row["result"], row["error"]) for row in found] == [
        (context.pair("e2-239", records[0]).tobytes(), None),
        (None, f"the record has 4 bytes, not {records.shape[1]}"),
        (None, pairbatch.Status.Q_OFF_CURVE.reason),
    ]


def test_a_batch_of_the_wrong_form_is_explained():
    @ray.remote
    def causes():
        verify = Verify()
        for batch in ({"pk": []}, pa.table({"key": [b""]})):
            try:
                verify(batch)
            except ValueError as error:
                yield str(error)

    assert [ray.get(each) for each in causes.remote()] == [
        'pass batch_format="pyarrow" to map_batches',
        "there is no column \"pk\", only ['key']",
    ]


def test_proofs_and_sums(context):
    folder = SOURCE / "tests/data/groth16"
    proof = (folder / "proof.json").read_text()
    rows = [
        {"id": i, "proof": proof, "public": [text]} for i, text in enumerate(["33", "34", "many"])
    ]
    found = mapped(rows, VerifyGroth16, fn_constructor_args=[folder / "verification_key.json"])
    assert [row["valid"] for row in found] == [True, False, False]

    identity = "c0" + "00" * 47
    rows = [
        {"id": y, "commitment": identity, "z": "00" * 32, "y": f"{y:064x}", "proof": identity}
        for y in (0, 1)
    ]
    assert [row["valid"] for row in mapped(rows, VerifyKzg)] == [True, False]

    group = pairbatch.Group(context, "bn254")
    rows = [
        {"id": i, "p": group.generator.tobytes() * 2, "n": (3).to_bytes(32) * i} for i in (1, 2)
    ]
    short, whole = mapped(rows, Msm, fn_constructor_args=["bn254"])
    assert "2 points and 1 scalars" in short["error"]
    assert whole["result"] == group.multiply(group.generator, 6).rows.tobytes()
