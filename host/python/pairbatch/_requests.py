"""Claims and verdicts as the server's messages, and requests cut to a size that it takes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from . import pairbatch_pb2 as wire
from ._errors import Error, ErrorCode, invalid_argument
from ._native import Claim
from ._records import ByteArray

LARGEST_REQUEST_BYTES = 1 << 20
BYTES_FOR_A_COST_OF_1 = 1024

Item = TypeVar("Item")


def wire_claim(claim: Claim) -> wire.Claim:
    keys, signature = claim.keys, claim.signature
    if {type(key) for key in keys} not in (set(), {bytes}, {int}) or not isinstance(
        signature, bytes
    ):
        raise invalid_argument(
            "for a server, a claim's keys must be all bytes or all indices, and no Point will do"
        )
    return wire.Claim(
        kind=claim.kind.name,
        keys=[key for key in keys if isinstance(key, bytes)],
        key_indices=[key for key in keys if isinstance(key, int)],
        messages=claim.messages,
        signature=signature,
        proofs=claim.proofs,
        require_proofs=not claim.vouched,
    )


def codes_of(response: Any, count: int) -> ByteArray:
    found = response.verdicts
    if len(found) != count or any(each.valid != (each.code == 0) for each in found):
        raise Error(ErrorCode.WRONG_RESULT, "the server's verdicts do not fit the request")
    return np.frombuffer(bytes(each.code for each in found), np.uint8)


def size_of_claim(claim: wire.Claim) -> tuple[int, int]:
    """Its cost, as the server reckons it, and its bytes."""
    parts = max(1, len(claim.keys), len(claim.messages), len(claim.key_indices) // 64)
    return parts + len(claim.proofs), claim.ByteSize()


def size_of_check(data: bytes) -> tuple[int, int]:
    return 1 + len(data) // 384, len(data)


def size_of_bytes(message: Any) -> tuple[int, int]:
    """For a record whose cost is at most 1 for each 160 bytes."""
    return 1 + message.ByteSize() // 160, message.ByteSize()


def room_in_a_request(queue: int) -> tuple[int, int]:
    """A quarter of the queue, which leaves room for other clients."""
    return max(queue // 4, 1), min(LARGEST_REQUEST_BYTES, queue * BYTES_FOR_A_COST_OF_1) // 4


def in_parts(
    items: Sequence[Item], size_of: Callable[[Item], tuple[int, int]], queue: int
) -> Iterator[Sequence[Item]]:
    """At least one. An item that is larger than a part goes alone."""
    most_cost, most_bytes = room_in_a_request(queue)
    first = cost = length = 0
    for place, item in enumerate(items):
        its_cost, its_length = size_of(item)
        its_length += 4  # for its tag and length
        if place > first and (cost + its_cost > most_cost or length + its_length > most_bytes):
            yield items[first:place]
            first, cost, length = place, 0, 0
        cost, length = cost + its_cost, length + its_length
    yield items[first:]
