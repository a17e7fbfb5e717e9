"""Records and results as NumPy arrays: a row of bytes each, in the raw layout."""

from collections.abc import Iterable, Sequence
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import invalid_argument
from ._native import CurveInfo, Status

ByteArray: TypeAlias = NDArray[np.uint8]
BytesLike: TypeAlias = ByteArray | bytes | bytearray | memoryview
Coordinates: TypeAlias = Sequence[int]

_CUDA_MANAGED = 13  # in DLPack


def as_bytes(given: Any) -> ByteArray:
    """A view of any array or buffer of bytes, or a copy of one that is not contiguous."""
    if isinstance(given, str | int | np.generic):
        raise TypeError(f"expected bytes or an array of uint8, not {type(given).__name__}")
    if isinstance(given, bytes):
        given = memoryview(given)
    elif hasattr(given, "__dlpack__") and not isinstance(given, np.ndarray):
        if given.__dlpack_device__()[0] == _CUDA_MANAGED:  # a kernel may still be writing it
            raise invalid_argument("copy managed CUDA memory to the host or to the card first")
        given = np.from_dlpack(given)
    array = np.ascontiguousarray(given)
    if array.dtype != np.uint8:
        raise TypeError(f"expected bytes or an array of uint8, not of {array.dtype}")
    return array


def as_rows(given: Any, width: int) -> ByteArray:
    array = as_bytes(given)
    if array.size % width != 0 or (array.ndim > 1 and array.shape[-1] != width):
        raise invalid_argument(f"this curve needs rows of {width} bytes, not shape {array.shape}")
    return array.reshape(-1, width)


def refuse_bool(position: object) -> None:
    if isinstance(position, bool | np.bool_):
        raise TypeError("a bool is not an index")


def byte_strings(given: Iterable[BytesLike]) -> list[bytes]:
    return [each if isinstance(each, bytes) else as_bytes(each).tobytes() for each in given]


def sample(curve: str, count: int, *, seed: int = 0, shape: str = "dd") -> ByteArray:
    """Random records, the same for a seed on every machine. Not for secrets."""
    width = _native.curve(curve).record_bytes
    return _native.sample(curve, count, seed, shape).reshape(count, width)


def pack_records(curve: str, pairs: Iterable[tuple[Coordinates, Coordinates]]) -> ByteArray:
    """A record for each (p, q), given as in JSON Lines but with integers. The identity is ()."""
    info = _native.curve(curve)
    packed = bytearray()
    for number, (p, q) in enumerate(pairs):
        packed += _element(info, p, info.p_coordinates, f"p of record {number}")
        packed += _element(info, q, info.q_coordinates, f"q of record {number}")
    return as_rows(packed, info.record_bytes)


def _element(info: CurveInfo, coordinates: Coordinates, of_a_point: int, name: str) -> bytes:
    counts = [of_a_point * points for points in range(info.genus + 1)]
    if len(coordinates) not in counts:
        raise invalid_argument(f"{name} has {len(coordinates)} coordinates, not one of {counts}")
    try:
        body = b"".join(index(each).to_bytes(info.coordinate_bytes) for each in coordinates)
    except OverflowError:
        raise invalid_argument(f"{name} has a coordinate outside the field") from None
    return (bytes([counts.index(len(coordinates))]) + body).ljust(info.record_bytes // 2, b"\0")


def unpack_results(curve: str, results: BytesLike) -> list[tuple[int, ...] | Status]:
    """For each result, its value's coefficients, or else the Status that says why it has none."""
    info = _native.curve(curve)
    return [
        tuple(int.from_bytes(each.tobytes()) for each in row[1:].reshape(info.embedding_degree, -1))
        if row[0] == 0
        else Status(int(row[0]))
        for row in as_rows(results, info.result_bytes)
    ]
