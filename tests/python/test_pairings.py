import logging
import pickle
import threading
import tracemalloc

import numpy as np
import pytest
from support import known_answers

import pairbatch
from pairbatch import Context, ErrorCode, Status


@pytest.mark.parametrize("curve", ["bls12-381", "bn254", "e2-239", "e3-97", "h2-79"])
def test_every_pairing_matches_the_vectors(context, curve):
    for pairing in pairbatch.curve(curve).pairings:
        records, values = known_answers(curve, pairing)
        assert pairbatch.unpack_results(curve, context.pair(curve, records, pairing)) == values


def test_a_bad_record_fails_alone(context):
    records = pairbatch.sample("e2-239", 3)
    clean = pairbatch.unpack_results("e2-239", context.pair("e2-239", records))
    records[1, -1] ^= 2
    found = pairbatch.unpack_results("e2-239", context.pair("e2-239", records))
    assert found == [clean[0], Status.Q_OFF_CURVE, clean[2]]
    assert not found[1]
    assert "not on the curve" in found[1].reason


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def every_other_row(rows):
    return np.repeat(rows, 2, axis=0)[::2]


@pytest.mark.parametrize(
    "form", [bytes, bytearray, memoryview, np.ravel, np.asfortranarray, every_other_row, OnlyDLPack]
)
def test_any_form_of_the_same_bytes_gives_the_same_results(context, form):
    records = pairbatch.sample("e2-toy", 9)
    assert np.array_equal(context.pair("e2-toy", form(records)), context.pair("e2-toy", records))


def test_arrays_are_not_copied(context):
    records = np.tile(pairbatch.sample("e2-toy", 100), (2000, 1))
    records.flags.writeable = False
    expected = context.pair("e2-toy", records)
    out = np.zeros_like(expected)
    tracemalloc.start()
    returned = context.pair("e2-toy", records, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert returned is out
    assert np.array_equal(out, expected)
    assert peak < records.nbytes / 20


def test_an_out_that_would_lose_the_results_is_refused(context):
    records = pairbatch.sample("e2-toy", 4)
    good = context.pair("e2-toy", records)
    frozen = good.copy()
    frozen.flags.writeable = False
    for out in (frozen, every_other_row(good), good.astype(np.int32)):
        with pytest.raises(TypeError):
            context.pair("e2-toy", records, out=out)
    with pytest.raises(ValueError, match="bytes"):
        context.pair("e2-toy", records, out=good[:3])


def test_no_records_give_no_results(context):
    assert context.pair("e2-toy", b"").shape == (0, pairbatch.curve("e2-toy").result_bytes)


def test_other_threads_run_during_a_call():
    context = Context("cpu", longest_wait=600, batch=2)
    context.prepare("e2-toy")
    records = pairbatch.sample("e2-toy", 2)
    results = {}

    # Neither record starts without the other, so a call that kept the GIL would wait for long.
    def pair(row):
        results[row] = context.pair("e2-toy", records[row])

    threads = [threading.Thread(target=pair, args=[row]) for row in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert context.statistics().launches == 1
    assert np.array_equal(np.vstack([results[0], results[1]]), context.pair("e2-toy", records))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda context: context.pair("e2-240", b""), "the curves are"),
        (lambda context: context.pair("e2-toy", b"", "ate"), "eta-t"),
        (lambda context: context.pair("e2-toy", b"\0"), "rows of"),
        (lambda context: context.pair("e2-toy", pairbatch.sample("e2-239", 5)), "rows of"),
        (lambda _: Context("gpu"), "auto, cpu"),
        (lambda _: Context(check_rate=2), "0 to 1"),
        (lambda _: pairbatch.pack_records("e2-toy", [((1,), ())]), "p of record 0 has 1"),
        (lambda _: pairbatch.pack_records("e2-toy", [((), (1, -1))]), "outside the field"),
    ],
)
def test_a_bad_argument_is_a_value_error_with_its_cause(context, call, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        call(context)
    assert raised.value.code is ErrorCode.INVALID_ARGUMENT


@pytest.mark.parametrize("records", ["00ff", 12, np.zeros(12), [1, 2]])
def test_what_is_not_bytes_is_a_type_error(context, records):
    with pytest.raises(TypeError, match="uint8"):
        context.pair("e2-toy", records)


def test_an_error_can_cross_processes():
    with pytest.raises(pairbatch.Error) as raised:
        Context("cuda:99").prepare("e2-toy")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.code, str(copy)) == (ErrorCode.DEVICE_UNAVAILABLE, str(raised.value))


def test_a_notice_is_logged(caplog, monkeypatch, tmp_path):
    tmp_path.chmod(0o777)
    monkeypatch.setenv("PAIRBATCH_CACHE_DIR", str(tmp_path))
    with caplog.at_level(logging.WARNING, "pairbatch"):
        Context().prepare("bn254")
    assert "others can write there" in caplog.text


def test_the_catalogue_says_which_curves_are_broken():
    security = {each.name: each.security for each in pairbatch.curves()}
    assert security.pop("bls12-381") == "secure"
    assert security.pop("bn254") == "reduced"
    for each in map(pairbatch.curve, security):
        assert each.security == (
            "broken" if "[x]" in each.field and each.pairings else "unassessed"
        )


def test_every_algorithm_of_a_pairing_gives_the_same_values():
    records = pairbatch.sample("tz2-79", 5, seed=1)
    expected = Context("cpu").pair("tz2-79", records, pairing="tzv")
    assert "parallel" in pairbatch.curve("tz2-79").algorithms["tzv"]
    for algorithm in pairbatch.curve("tz2-79").algorithms["tzv"]:
        context = Context("cpu", algorithm=algorithm)
        assert context.prepare("tz2-79", "tzv")[0].algorithm == algorithm
        assert (context.pair("tz2-79", records, pairing="tzv") == expected).all()


def test_a_curve_of_ones_own_agrees_with_the_reference(context):
    description = '{"format_version": 1, "family": "e2", "modulus": "x^239 + x^36 + 1", "b": 1}'
    own = pairbatch.add_curve(description)
    records = pairbatch.sample(own.name, 3, seed=1)
    textbook = pairbatch.Context("reference").pair(own.name, records)
    assert own.security == "unassessed"
    assert np.array_equal(context.pair(own.name, records), textbook)
    with pytest.raises(ValueError, match="reducible"):
        pairbatch.add_curve(description.replace("36", "37"))
