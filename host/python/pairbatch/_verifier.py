from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._awaiting import results_of
from ._context import Context, logging_notices
from ._errors import invalid_argument
from ._native import Claim, Suite
from ._records import ByteArray, BytesLike, as_bytes, byte_strings
from ._verdicts import Verdicts


def claim_list(claims: Iterable[Claim]) -> list[Claim]:
    listed = list(claims)
    for each in listed:
        if not isinstance(each, Claim):
            raise TypeError(f"expected a Claim, not {type(each).__name__}")
    return listed


class Verifier:
    """Verifies claims under one suite, and remembers the last `cached_keys` valid keys."""

    def __init__(
        self, context: Context, suite: Suite | None = None, *, cached_keys: int = 65536
    ) -> None:
        self._context = context._native
        with logging_notices(self._context):
            self._native = _native.Verifier(self._context, suite or Suite(), cached_keys)

    def load_keys(
        self, keys: Iterable[BytesLike], proofs: Iterable[BytesLike | None] = ()
    ) -> Verdicts:
        """Validates keys, and keeps them under the next indices. A bad key takes its index too.

        `proofs` has none, or a proof of possession or None for each key. A key whose proof fails is
        a bad key.
        """
        given = byte_strings(b"" if proof is None else proof for proof in proofs)
        with logging_notices(self._context):
            return Verdicts(self._native.load_keys(byte_strings(keys), given))

    def verify(self, claims: Iterable[Claim]) -> Verdicts:
        """Claims cost less in company, so pass many at once."""
        with logging_notices(self._context):
            return Verdicts(self._native.verify(claim_list(claims)))

    async def verify_async(self, claims: Iterable[Claim]) -> Verdicts:
        """As verify(), in one batch with other callers' claims."""
        with logging_notices(self._context):
            return Verdicts(await results_of(partial(self._native.submit, claim_list(claims))))

    def verify_arrays(
        self, keys: ByteArray | NDArray[np.integer], messages: ByteArray, signatures: ByteArray
    ) -> Verdicts:
        """A single claim in each row. Keys in one dimension are indices of loaded keys."""
        rest = as_bytes(messages), as_bytes(signatures)
        if any(each.ndim != 2 for each in rest) or keys.ndim not in (1, 2):
            raise invalid_argument("the keys, messages and signatures need a row for each claim")
        with logging_notices(self._context):
            if keys.ndim == 2:
                return Verdicts(self._native.verify_rows(as_bytes(keys), *rest))
            if keys.dtype.kind not in "iu":
                raise TypeError(f"indices must be integers, not {keys.dtype}")
            # A negative index becomes a huge one, which no key has.
            return Verdicts(self._native.verify_indexed_rows(keys.astype(np.uint64), *rest))
