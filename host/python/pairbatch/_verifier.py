from collections.abc import Iterable
from functools import partial
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import CardArray, Place, is_on_card, place_on_host, places_on_card
from ._awaiting import results_of
from ._context import Context, Out, logging_notices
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

    @overload
    def verify_arrays(
        self, keys: ByteArray | NDArray[np.integer], messages: ByteArray, signatures: ByteArray
    ) -> Verdicts: ...
    @overload
    def verify_arrays(
        self, keys: CardArray, messages: CardArray, signatures: CardArray, *, out: Out
    ) -> Out: ...
    def verify_arrays(self, keys: Any, messages: Any, signatures: Any, *, out: Any = None) -> Any:
        """A single claim in each row. Keys in one dimension are indices of loaded keys.

        Arrays on a card need `out` there too, which gets each Verdict's number: 0 alone is valid.
        """
        with logging_notices(self._context):
            if out is not None or any(map(is_on_card, (keys, messages, signatures))):
                *places, target = places_on_card(keys, messages, signatures, out=out)
                claims = _claim_arrays(*places)
                if target.size != places[0].shape[0]:
                    raise invalid_argument("out must have a byte for each claim")
                self._native.verify_on_card(target.device, claims, target.address)
                return out
            if keys.ndim == 1 and keys.dtype.kind not in "iu":
                raise TypeError(f"indices must be integers, not {keys.dtype}")
            # A negative index becomes a huge one, which no key has.
            keys = keys.astype(np.uint64) if keys.ndim == 1 else as_bytes(keys)
            places = [*map(place_on_host, (keys, as_bytes(messages), as_bytes(signatures)))]
            return Verdicts(self._native.verify_arrays(_claim_arrays(*places)))


def _claim_arrays(keys: Place, messages: Place, signatures: Place) -> _native.ClaimArrays:
    rows = [messages, signatures] if keys.holds_indices else [keys, messages, signatures]
    has_flat_indices = not keys.holds_indices or len(keys.shape) == 1
    if not has_flat_indices or any(len(each.shape) != 2 or each.holds_indices for each in rows):
        raise invalid_argument("the keys, messages and signatures need a row for each claim")
    if any(each.shape[0] != keys.shape[0] for each in rows):
        raise invalid_argument(
            "the keys, messages and signatures must have the same number of rows"
        )
    return _native.ClaimArrays(
        keys.shape[0],
        keys.address,
        None if keys.holds_indices else keys.shape[1],
        messages.address,
        messages.shape[1],
        signatures.address,
        signatures.shape[1],
    )
