"""Boneh, Gentry and Waters: a header of two points gives any chosen set of receivers one key.

It follows section 1.5.2 of Cesena's thesis, with the second arguments of its pairings moved to g2.
Receivers are numbered from 1. This shows the API, and has had no review.
"""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pairbatch

CURVE = "bls12-381"
context = pairbatch.Context()
g1, g2, gt = (pairbatch.Group(context, CURVE, name) for name in ("g1", "g2", "gt"))


Point = NDArray[np.uint8]
Header = tuple[Point, Point]


class PublicKey(NamedTuple):
    n: int
    p: dict[int, Point]  # [alpha^i] of g1's generator, for i from 1 to 2n, but never n + 1
    q: dict[int, Point]  # the same in g2, up to n
    v: Point


def random_scalar() -> int:
    return 1 + secrets.randbelow(g1.r - 1)


def set_up(n: int) -> tuple[PublicKey, dict[int, Point]]:
    """The public key, and each receiver's private key."""
    alpha, gamma = random_scalar(), random_scalar()

    def powers(group: pairbatch.Group, exponents: Sequence[int]) -> dict[int, Point]:
        points = group.multiply_secret(group.generator, [pow(alpha, i, g1.r) for i in exponents])
        return dict(zip(exponents, points, strict=True))

    receivers = range(1, n + 1)
    p = powers(g1, [*receivers, *range(n + 2, 2 * n + 1)])
    public = PublicKey(n, p, powers(g2, receivers), g1.multiply_secret(g1.generator, gamma)[0])
    private = g1.multiply_secret([p[i] for i in receivers], gamma)
    return public, dict(zip(receivers, private, strict=True))


def encrypt(public: PublicKey, chosen: set[int]) -> tuple[Header, bytes]:
    """The header, and the key that it carries."""
    n, p, q, v = public
    t = random_scalar()
    total = g1.sum([v, *(p[n + 1 - j] for j in chosen)])
    value = gt.multiply_secret(context.pair(CURVE, pairbatch.join_records(p[n], q[1])), t)
    header = g2.multiply_secret(g2.generator, t)[0], g1.multiply_secret(total, t)[0]
    return header, sha256(bytes(value[0])).digest()


def decrypt(
    public: PublicKey, chosen: set[int], header: Header, i: int, private_key: Point
) -> bytes:
    """The key, if receiver i is one of the chosen: a quotient of pairings."""
    n, p, q, _ = public
    c0, c1 = header
    total = g1.sum([private_key, *(p[n + 1 - j + i] for j in chosen if j != i)])
    records = pairbatch.join_records([c1, g1.multiply(total, -1)[0]], [q[i], c0])
    (value,) = context.pair_products(CURVE, records, 2)
    if value[0] != 0:
        raise ValueError(pairbatch.Status(int(value[0])).reason)
    return sha256(value).digest()


if __name__ == "__main__":
    public_key, private_keys = set_up(8)
    subscribers = {1, 2, 4, 5, 6, 8}
    broadcast, key = encrypt(public_key, subscribers)
    for number, own in private_keys.items():
        found = decrypt(public_key, subscribers, broadcast, number, own)
        print(f"receiver {number}", "has the key" if found == key else "is shut out")
