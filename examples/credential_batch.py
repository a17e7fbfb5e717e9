"""Verifies randomised Camenisch-Lysyanskaya credentials, with three pairings for a whole batch.

Under the issuer's key ([x]Q, [y]Q), a credential on a secret f is (R, S, T, W) with S = [y]R,
W = [f]S and T = [x](R + W). These equations are the pairing work of direct anonymous attestation;
its proof that the holder knows f takes none, and is left out. bn254 has only about 100 bits of
security. This shows the API, and has had no review.
"""

import secrets

import numpy as np
from numpy.typing import NDArray

import pairbatch

CURVE = "bn254"
context = pairbatch.Context()
g1, g2, gt = (pairbatch.Group(context, CURVE, name) for name in ("g1", "g2", "gt"))
ONE = gt.multiply(gt.generator, 0).rows


Points = NDArray[np.uint8]


def random_scalars(count: int, bound: int = g1.r) -> list[int]:
    return [1 + secrets.randbelow(bound - 1) for _ in range(count)]


def issuer_keys() -> tuple[list[int], Points]:
    secret = random_scalars(2)
    return secret, g2.multiply_secret(g2.generator, secret).rows


def issue(issuer_secret: list[int], holder_point: Points) -> Points:
    """A credential on f, given only [f] of the generator."""
    x, y = issuer_secret
    (a,) = random_scalars(1)
    r, s, w = g1.multiply_secret([g1.generator, g1.generator, holder_point], [a, a * y, a * y])
    return np.array([r, s, g1.multiply_secret(g1.add(r, w), x)[0], w])


def randomise(credential: Points) -> Points:
    return g1.multiply_secret(credential, random_scalars(1)).rows


def all_hold(issuer_key: Points, credentials: Points) -> bool:
    """e(R, Y) = e(S, Q) and e(R + W, X) = e(T, Q), with a secret weight on each equation."""
    r, s, t, w = credentials.swapaxes(0, 1)
    count = len(credentials)
    a, b = random_scalars(count, 2**128), random_scalars(count, 2**128)
    weights = [*b, *a, *(-each for each in a + b)]
    sums = g1.sum(g1.multiply(np.vstack([g1.add(r, w), r, s, t]), weights), count)
    left = [sums[0], sums[1], g1.sum(sums[2:])[0]]
    records = pairbatch.join_records(left, [*issuer_key, g2.generator])
    has_no_identity = r[:, 0].all()
    return has_no_identity and np.array_equal(context.pair_products(CURVE, records, 3), ONE)


def verify(issuer_key: Points, credentials: Points) -> list[bool]:
    """Whether each is valid. A batch that fails is halved until the forgeries stand alone."""
    if all_hold(issuer_key, credentials):
        return [True] * len(credentials)
    if len(credentials) == 1:
        return [False]
    return [each for half in np.array_split(credentials, 2) for each in verify(issuer_key, half)]


if __name__ == "__main__":
    issuer, public_key = issuer_keys()
    holders = g1.multiply_secret(g1.generator, random_scalars(50))
    shown = np.array([randomise(issue(issuer, holder)) for holder in holders])
    shown[17] = randomise(issue(issuer_keys()[0], holders[17]))
    print("forged:", [i for i, valid in enumerate(verify(public_key, shown)) if not valid])
