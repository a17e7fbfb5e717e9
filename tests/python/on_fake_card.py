"""Run by test_dlpack.py, in a process whose extension module is linked to the fake CUDA runtime."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path

import numpy as np
import pytest

sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)  # its kernels look there for the card's threads
spec = importlib.util.spec_from_file_location("pairbatch._native", sys.argv[1])
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
pairbatch = importlib.import_module("pairbatch")

card = ctypes.CDLL(sys.argv[1])
card.fake_card_allocate.restype = ctypes.POINTER(ctypes.c_uint8)
card.fake_card_complaints.restype = ctypes.c_char_p
tensor_in = ctypes.pythonapi.PyCapsule_GetPointer
tensor_in.argtypes = [ctypes.py_object, ctypes.c_char_p]
tensor_in.restype = ctypes.POINTER(ctypes.c_int32)
CUDA = 2


class CardArray:
    """As CuPy's or PyTorch's. The fake card's memory is the host's, so NumPy can describe it."""

    def __init__(self, contents, number=0):
        memory = card.fake_card_allocate(ctypes.c_size_t(contents.nbytes))
        flat = np.ctypeslib.as_array(memory, [contents.nbytes])
        self.view = flat.view(contents.dtype).reshape(contents.shape)
        self.view[:] = contents
        self.number = number

    def __dlpack_device__(self):
        return CUDA, self.number

    def __dlpack__(self, *, stream):
        assert stream == 1, "the producer must finish before the legacy default stream goes on"
        capsule = self.view.__dlpack__()
        tensor = tensor_in(capsule, b"dltensor")
        tensor[2], tensor[3] = self.__dlpack_device__()  # these follow the data pointer
        return capsule


records = pairbatch.sample("h2-toy", 70, shape="mixed")
expected = pairbatch.Context("cpu").pair("h2-toy", records)
context = pairbatch.Context("cuda:0")
context.pair("h2-toy", CardArray(records), out=CardArray(expected))  # loads every program
given, out = CardArray(records), CardArray(np.zeros_like(expected))
card.fake_card_take_largest_transfer()
assert context.pair("h2-toy", given, out=out) is out
assert np.array_equal(out.view, expected)
assert card.fake_card_take_largest_transfer() < 2 * expected.shape[1], "only seals and counts"

for bad_records, bad_out, cause in [
    (given, None, "all be on the card"),
    (records, out, "all be on the card"),
    (given, given, "overlap"),
    (given, CardArray(expected[1:]), "result_bytes for each"),
    (given, CardArray(expected, 1), "different cards"),
    (CardArray(records.T.copy()), out, "not rows"),
]:
    with pytest.raises(ValueError, match=cause):
        context.pair("h2-toy", bad_records, out=bad_out)

suite = pairbatch.Suite("bn254")
claims = pairbatch.sample_claims(2, suite)
verifier = pairbatch.Verifier(context, suite)
verifier.load_keys([claims[0].keys[0]])
rows = [[(each.messages[0], each.signature)[i] for each in claims] for i in (0, 1)]
arrays = [CardArray(np.array([list(row) for row in each], np.uint8)) for each in rows]
out = CardArray(np.zeros(2, np.uint8))
verifier.verify_arrays(CardArray(np.array([0, -1])), *arrays, out=out)
assert list(out.view) == [0, pairbatch.Verdict.KEY_UNKNOWN.value]

example = Path(__file__).parents[1] / "data/groth16"
proofs = [(example / "proof.json", [each]) for each in (33, 34)]
groth16 = pairbatch.Groth16Verifier(context, example / "verification_key.json")
assert list(groth16.verify(proofs).valid) == [True, False]
identity = b"\xc0" + bytes(47)
openings = [
    pairbatch.KzgOpenings.point(identity, bytes(32), y.to_bytes(32), identity) for y in (0, 1)
]
assert list(pairbatch.KzgVerifier(context).verify(openings).valid) == [True, False]
group = pairbatch.Group(context, "bn254")
total = group.msm([group.generator] * 3, [2**200, 5, 7])
assert (total.rows == group.multiply(group.generator, 2**200 + 12).rows).all()
assert card.fake_card_complaints() == b""
print("computed on the card")
