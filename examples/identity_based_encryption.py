"""Boneh and Franklin's FullIdent: anyone encrypts to a name, and its owner decrypts in batches.

This shows the API. It is no standard's format, and has had no review.
"""

import secrets
from hashlib import shake_256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pairbatch
from pairbatch import Elements

CURVE = "bls12-381"
context = pairbatch.Context()
g1, g2, gt = (pairbatch.Group(context, CURVE, name) for name in ("g1", "g2", "gt"))


class Ciphertext(NamedTuple):
    u: bytes  # a compressed point
    masked_seed: bytes
    masked_message: bytes


def masked(data: bytes, purpose: bytes, secret: bytes | NDArray[np.uint8]) -> bytes:
    pad = shake_256(purpose + bytes(secret)).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))


def nonce_of(seed: bytes, message: bytes) -> int:
    return int.from_bytes(shake_256(b"nonce" + seed + message).digest(48))


def point_of(name: bytes) -> Elements:
    return g2.hash([name], b"PAIRBATCH-EXAMPLE-IBE")


def set_up() -> tuple[int, Elements]:
    master_key = 1 + secrets.randbelow(g1.r - 1)
    return master_key, g1.multiply_secret(g1.generator, master_key)


def extract(master_key: int, name: bytes) -> Elements:
    return g2.multiply_secret(point_of(name), master_key)


def encrypt(public_key: Elements, name: bytes, messages: list[bytes]) -> list[Ciphertext]:
    seeds = [secrets.token_bytes(32) for _ in messages]
    nonces = list(map(nonce_of, seeds, messages))
    base = context.pair(CURVE, pairbatch.join_records(public_key, point_of(name)))
    points = g1.compress(g1.multiply_secret(g1.generator, nonces))
    values = gt.multiply_secret(base, nonces)
    return [
        Ciphertext(bytes(u), masked(seed, b"seed", value), masked(message, b"text", seed))
        for u, value, seed, message in zip(points, values, seeds, messages, strict=True)
    ]


def decrypt(private_key: Elements, ciphertexts: list[Ciphertext]) -> list[bytes | None]:
    """Each message, or None. Every pairing has the key as its q, so that side is done once."""
    points = g1.decompress(b"".join(each.u for each in ciphertexts))
    values = pairbatch.FixedPairing(context, CURVE, q=private_key).pair(points)
    seeds = [masked(c.masked_seed, b"seed", v) for c, v in zip(ciphertexts, values, strict=True)]
    texts = [masked(c.masked_message, b"text", s) for c, s in zip(ciphertexts, seeds, strict=True)]
    expected = g1.multiply_secret(g1.generator, map(nonce_of, seeds, texts))
    is_whole = points.ok & np.all(points.rows == expected.rows, axis=1)
    return [text if whole else None for text, whole in zip(texts, is_whole, strict=True)]


if __name__ == "__main__":
    master, public = set_up()
    letters = encrypt(public, b"inbox@example.com", [b"letter %d" % n for n in range(100)])
    for reader in (b"inbox@example.com", b"other@example.com"):
        opened = [each for each in decrypt(extract(master, reader), letters) if each is not None]
        print(f"{reader.decode()} opens {len(opened)} of {len(letters)}")
