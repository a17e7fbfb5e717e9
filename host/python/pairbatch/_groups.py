"""Groups of points and of pairing values, and pairings with a fixed argument."""

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._context import Context, logging_notices
from ._errors import invalid_argument
from ._native import Status
from ._records import ByteArray, BytesLike, as_rows, byte_strings, refuse_bool


class Elements:
    """A row of bytes for each result, and its Status. It may be passed wherever rows are.

    A row that failed is one that every function refuses, so faults survive a chain of calls.
    """

    def __init__(self, rows: ByteArray, codes: ByteArray) -> None:
        self.rows = rows
        self.codes = codes

    @property
    def ok(self) -> NDArray[np.bool_]:
        return np.equal(self.codes, Status.OK.value)

    @property
    def statuses(self) -> list[Status]:
        return [Status(code) for code in self.codes.tolist()]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Any) -> ByteArray:
        refuse_bool(which)
        return np.asarray(self.rows[which])

    def __iter__(self) -> Iterator[ByteArray]:
        return iter(self.rows)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.rows.astype(dtype or np.uint8, copy=bool(copy))

    def __bool__(self) -> NoReturn:
        raise TypeError("Elements are neither true nor false; use elements.ok.all()")

    def __eq__(self, other: object) -> NoReturn:
        # Two failures have equal rows, so a comparison must be written with `ok` beside it.
        raise TypeError("compare the rows of Elements, where both are ok")

    def __repr__(self) -> str:
        return f"<Elements: {np.count_nonzero(self.ok)} of {len(self)} ok>"


Rows: TypeAlias = Elements | BytesLike | list[ByteArray]
Scalars: TypeAlias = int | Iterable[int]


def packed_scalars(scalars: Scalars | ByteArray, order: int, width: int) -> ByteArray:
    if isinstance(scalars, np.ndarray) and scalars.ndim == 2:
        return as_rows(scalars, width)
    if isinstance(scalars, bytes | bytearray | memoryview | str):
        raise TypeError(f"expected integers, not {type(scalars).__name__}")
    each = scalars if isinstance(scalars, Iterable) else [scalars]
    return np.frombuffer(b"".join((index(n) % order).to_bytes(width) for n in each), np.uint8)


class Group:
    """The points that a pairing takes first (g1) or second (g2), or its values (gt).

    In gt, adding is the product and a multiple is a power. Of two arguments, either may be a single
    element or scalar, which then goes with each of the other's.
    """

    def __init__(self, context: Context, curve: str, name: str = "g1") -> None:
        self._context = context._native
        self._native = _native.Group(self._context, curve, name)
        info = self._native.info()
        self.scalar_bytes = info.scalar_bytes
        self._width = info.element_bytes
        self.compressed_bytes = info.compressed_bytes
        self.order = int.from_bytes(info.order)
        self.r = int.from_bytes(info.r)
        self.generator: ByteArray = np.frombuffer(info.generator, np.uint8)

    def add(self, p: Rows, q: Rows) -> Elements:
        """Tests that the elements are on the curve, but not their order."""
        return self._run(self._native.add, self._rows(p), self._rows(q))

    def sum(self, elements: Rows, length: int | None = None) -> Elements:
        """As add(), for each run of `length` elements, or for all of them."""
        rows = self._rows(elements)
        if length is None and len(rows) == 0:
            return self.multiply(self.generator, 0)
        return self._run(self._native.sum, rows, len(rows) if length is None else length)

    def multiply(self, elements: Rows, scalars: Scalars) -> Elements:
        """Scalars are any integers, and may be negative."""
        return self._run(self._native.multiply, self._rows(elements), self._packed(scalars))

    def multiply_secret(self, elements: Rows, scalars: Scalars) -> Elements:
        """As multiply(), but no scalar leaves this thread. Python's integers cannot be wiped."""
        return self._run(self._native.multiply_secret, self._rows(elements), self._packed(scalars))

    def msm(
        self,
        elements: Rows,
        scalars: Iterable[int] | ByteArray,
        lengths: Iterable[int] | None = None,
        *,
        urgent: bool = False,
    ) -> Elements:
        """The sum of all the multiples, or of each run of so many. The scalars must be public.

        They are integers, or an array with a row of big-endian bytes for each.
        """
        rows = self._rows(elements)
        runs = [len(rows)] if lengths is None else [index(each) for each in lengths]
        packed = packed_scalars(scalars, self.order, self.scalar_bytes)
        return self._run(self._native.msm, rows, packed, runs, urgent)

    def compress(self, elements: Rows) -> Elements:
        return self._run(self._native.compress, self._rows(elements), width=self.compressed_bytes)

    def decompress(self, compressed: Rows) -> Elements:
        return self._run(self._native.decompress, as_rows(compressed, self.compressed_bytes))

    def hash(self, messages: Iterable[BytesLike], tag: bytes, *, hash: str = "") -> Elements:
        """RFC 9380's hash to g1 or g2, on bls12-381 and bn254. `hash` is as in Suite."""
        return self._run(self._native.hash, byte_strings(messages), tag, hash)

    def _rows(self, elements: Rows) -> ByteArray:
        return as_rows(elements, self._width)

    def _packed(self, scalars: Scalars) -> ByteArray:
        return packed_scalars(scalars, self.order, self.scalar_bytes)

    def _run(
        self, function: Callable[..., tuple[ByteArray, ByteArray]], *arguments: Any, width: int = 0
    ) -> Elements:
        with logging_notices(self._context):
            rows, codes = function(*arguments)
        return Elements(rows.reshape(len(codes), width or self._width), codes)


def join_records(p: Rows, q: Rows) -> ByteArray:
    """Records for Context.pair, from arrays of elements. Either may be a single one."""
    halves = [np.asarray(as_rows(each, np.shape(each)[-1])) for each in (p, q)]
    try:
        return np.hstack(np.broadcast_arrays(*halves))
    except ValueError:
        shapes = " and ".join(str(each.shape) for each in halves)
        raise invalid_argument(f"p and q have the shapes {shapes}, which do not match") from None


class FixedPairing:
    """Pairings that all have the element `p`, or else `q`. Its share of the work is done once."""

    def __init__(
        self,
        context: Context,
        curve: str,
        pairing: str = "",
        *,
        p: Rows | None = None,
        q: Rows | None = None,
    ) -> None:
        if (p is None) == (q is None):
            raise invalid_argument("give either p or q")
        self._context = context._native
        self._info = _native.curve(curve)
        side, element = ("q", q) if p is None else ("p", p)
        with logging_notices(self._context):
            self._native = _native.FixedPairing(
                self._context, curve, pairing, side, self._rows(element)
            )

    def pair(self, elements: Rows) -> ByteArray:
        """For each element of the other side, the row that Context.pair would give."""
        with logging_notices(self._context):
            return self._native.pair(self._rows(elements)).reshape(-1, self._info.result_bytes)

    def _rows(self, elements: Rows | None) -> ByteArray:
        return as_rows(elements, self._info.record_bytes // 2)
