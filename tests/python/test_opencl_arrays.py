"""pyopencl's arrays, in a context that works on the caller's queue."""

import numpy as np
import pyopencl as cl
import pytest
from pyopencl.array import to_device, zeros

import pairbatch
from pairbatch import Verdict


@pytest.fixture(scope="module")
def on_queue(queue):
    return pairbatch.Context(opencl_queue=queue, batch=8)


def rows_of(claims):
    fields = [(each.keys[0], each.messages[0], each.signature) for each in claims]
    return [np.array([list(each[i]) for each in fields], np.uint8) for i in range(3)]


def verified(queue, verifier, *arrays):
    out = zeros(queue, len(arrays[0]), np.uint8)
    assert verifier.verify_arrays(*(to_device(queue, each) for each in arrays), out=out) is out
    return [Verdict(code) for code in out.get()]


def test_pairings_of_every_shape_stay_on_the_device(queue, on_queue, context):
    records = pairbatch.sample("h2-toy", 70, shape="mixed")
    expected = context.pair("h2-toy", records)
    out = zeros(queue, expected.shape, np.uint8)
    on_queue.pair("h2-toy", to_device(queue, records), out=out)
    assert np.array_equal(out.get(), expected)


@pytest.mark.parametrize("scheme", ["pop", "aug"])
def test_verdicts_are_those_of_the_host_by_key_and_by_index(queue, on_queue, context, scheme):
    suite = pairbatch.Suite("bn254", scheme=scheme)
    keys, messages, signatures = rows_of(pairbatch.sample_claims(11, suite, messages=4))
    keys[1], signatures[3], signatures[9] = 0, 0xFF, signatures[0]
    expected = list(pairbatch.Verifier(context, suite).verify_arrays(keys, messages, signatures))
    assert [i for i, each in enumerate(expected) if each != Verdict.VALID] == [1, 3, 9]

    verifier = pairbatch.Verifier(on_queue, suite)
    assert verified(queue, verifier, keys, messages, signatures) == expected
    verifier.load_keys(keys[:10])
    by_index = verified(queue, verifier, np.arange(11), messages, signatures)
    assert by_index == [*expected[:10], Verdict.KEY_UNKNOWN]


def test_messages_may_be_empty(queue, on_queue):
    suite = pairbatch.Suite("bn254")
    key, signer = pairbatch.SecretKey.generate("bn254"), pairbatch.Signer(suite)
    rows = rows_of([pairbatch.Claim(signer.public_key(key), b"", signer.sign(key, [b""])[0])])
    assert verified(queue, pairbatch.Verifier(on_queue, suite), *rows) == [Verdict.VALID]


def test_arrays_that_do_not_fit_are_refused_and_leave_no_valid_verdict(queue, on_queue, context):
    suite = pairbatch.Suite("bn254")
    verifier = pairbatch.Verifier(on_queue, suite)
    on_host = rows_of(pairbatch.sample_claims(2, suite))
    keys, messages, signatures = (to_device(queue, each) for each in on_host)
    out = zeros(queue, 2, np.uint8)
    elsewhere = cl.CommandQueue(cl.Context([queue.device]))
    for arrays, cause in [
        ((on_host[0], messages, signatures), "all be on the card"),
        ((keys[1:], messages, signatures), "start its buffer"),
        ((keys[:1], messages, signatures), "same number of rows"),
        ((signatures, messages, keys), "keys have 32 bytes"),
        ((to_device(elsewhere, on_host[0]), messages, signatures), "context of the OpenCL queue"),
    ]:
        with pytest.raises(ValueError, match=cause):
            verifier.verify_arrays(*arrays, out=out)
    assert list(out.get()) == [255, 255]
    with pytest.raises(ValueError, match="not a card of this context"):
        pairbatch.Verifier(context, suite).verify_arrays(keys, messages, signatures, out=out)
    with pytest.raises(ValueError, match="name no other"):
        pairbatch.Context("cpu", opencl_queue=queue)
