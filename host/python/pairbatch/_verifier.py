import os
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
from ._native import Claim, Point, Suite
from ._records import ByteArray, BytesLike, as_bytes, byte_strings
from ._verdicts import LoadedKeys, Verdicts


def claim_list(claims: Iterable[Claim]) -> list[Claim]:
    listed = list(claims)
    for each in listed:
        if not isinstance(each, Claim):
            raise TypeError(f"expected a Claim, not {type(each).__name__}")
    return listed


def proof_list(proofs: Iterable[BytesLike | None]) -> list[bytes]:
    return byte_strings(b"" if proof is None else proof for proof in proofs)


class Verifier:
    """Verifies claims under one suite, and remembers the last `cached_keys` valid keys."""

    def __init__(
        self, context: Context, suite: Suite | None = None, *, cached_keys: int = 65536
    ) -> None:
        self._context = context._native
        with logging_notices(self._context):
            self._native = _native.Verifier(self._context, suite or Suite(), cached_keys)

    def load_keys(
        self,
        keys: Iterable[BytesLike],
        proofs: Iterable[BytesLike | None] = (),
        *,
        expected_index: int | None = None,
    ) -> LoadedKeys:
        """Validates keys, and keeps them under the next indices. A bad key takes its index too.

        `proofs` has none, or a proof of possession or None for each key. A key whose proof fails is
        a bad key. Nothing is loaded unless the first would get the `expected_index`.
        """
        with logging_notices(self._context):
            return LoadedKeys(
                *self._native.load_keys(byte_strings(keys), proof_list(proofs), expected_index)
            )

    def save_keys(self, path: str | os.PathLike[str]) -> None:
        """Writes the loaded keys to a new file, as `pairbatch keys` does."""
        self._native.save_keys(path)

    def open_keys(self, path: str | os.PathLike[str], *, may_append: bool = False) -> None:
        """Maps such a file, before any key is loaded. load_keys() then appends to it, if it may."""
        self._native.open_keys(path, may_append)

    @property
    def key_count(self) -> int:
        return self._native.key_count()

    def decode_keys(self, keys: Iterable[BytesLike], *, urgent: bool = False) -> list[Point]:
        """Points to keep, which any claim can take in place of these bytes."""
        with logging_notices(self._context):
            return self._native.decode_keys(byte_strings(keys), urgent)

    def decode_signatures(
        self, signatures: Iterable[BytesLike], *, urgent: bool = False
    ) -> list[Point]:
        with logging_notices(self._context):
            return self._native.decode_signatures(byte_strings(signatures), urgent)

    def aggregate(self, signatures: Iterable[Point]) -> bytes:
        """The compressed sum of decoded signatures."""
        return self._native.aggregate(list(signatures))

    def verify(self, claims: Iterable[Claim], *, urgent: bool = False) -> Verdicts:
        """Claims cost less in company, so pass many at once. Other work pauses for urgent ones."""
        with logging_notices(self._context):
            return Verdicts(self._native.verify(claim_list(claims), urgent))

    async def verify_async(self, claims: Iterable[Claim], *, urgent: bool = False) -> Verdicts:
        """As verify(), in one batch with other callers' claims."""
        with logging_notices(self._context):
            return Verdicts(
                await results_of(partial(self._native.submit, claim_list(claims), urgent))
            )

    def verify_and_aggregate(
        self, claims: Iterable[Claim], *, urgent: bool = False
    ) -> tuple[Verdicts, bytes | None]:
        """Also gives the sum of the valid claims' signatures, if there are any."""
        with logging_notices(self._context):
            codes, signature = self._native.verify_and_aggregate(claim_list(claims), urgent)
        return Verdicts(codes), signature or None

    @overload
    def verify_arrays(
        self,
        keys: ByteArray | NDArray[np.integer],
        messages: ByteArray,
        signatures: ByteArray,
        *,
        urgent: bool = False,
    ) -> Verdicts: ...
    @overload
    def verify_arrays(
        self, keys: CardArray, messages: CardArray, signatures: CardArray, *, out: Out
    ) -> Out: ...
    def verify_arrays(
        self, keys: Any, messages: Any, signatures: Any, *, out: Any = None, urgent: bool = False
    ) -> Any:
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
            return Verdicts(self._native.verify_arrays(_claim_arrays(*places), urgent))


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
