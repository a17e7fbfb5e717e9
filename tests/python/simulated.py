"""Groth16 keys and proofs, made by py_ecc from the secrets of their setup."""

import random
from functools import cache

from support import peer


class Circuit:
    """A point is given by its logarithm, until it is written in some tool's form."""

    def __init__(self, curve, inputs=2):
        self.curve = curve
        self.ecc = peer("py_ecc.optimized_" + ("bn128" if curve == "bn254" else "bls12_381"))
        self.r = self.ecc.curve_order
        self.random = random.Random(1)
        self.alpha, self.beta, self.gamma, self.delta, *self.terms = (
            self.draw() for _ in range(5 + inputs)
        )
        self.point = cache(self._point)

    def draw(self):
        return self.random.randrange(self.r)

    def prove(self, inputs, c_error=0):
        a, b = self.draw(), self.random.randrange(1, 4)
        statement = sum(x * k for x, k in zip([1, *inputs], self.terms, strict=True))
        c = (a * b - self.alpha * self.beta - statement * self.gamma) * pow(self.delta, -1, self.r)
        return self.point(1, a), self.point(2, b), self.point(1, c + c_error)

    def _point(self, group, logarithm):
        """Its coordinates, each with its lower coefficient first."""
        x, y = self.ecc.normalize(
            self.ecc.multiply(self.ecc.G1 if group == 1 else self.ecc.G2, logarithm % self.r)
        )
        return (
            ([int(x)], [int(y)]) if group == 1 else ([*map(int, x.coeffs)], [*map(int, y.coeffs)])
        )

    def snarkjs_key(self):
        key = {
            "protocol": "groth16",
            "curve": self.curve,
            "nPublic": len(self.terms) - 1,
            "vk_alpha_1": as_snarkjs(self.point(1, self.alpha)),
        }
        key |= {
            f"vk_{name}_2": as_snarkjs(self.point(2, getattr(self, name)))
            for name in ("beta", "gamma", "delta")
        }
        return key | {"IC": [as_snarkjs(self.point(1, each)) for each in self.terms]}

    def binary(self, points, tool, is_compressed):
        return b"".join(self._binary(*point, tool, is_compressed) for point in points)

    def _binary(self, x, y, tool, is_compressed):
        width, p = (32 if self.curve == "bn254" else 48), self.ecc.field_modulus
        is_larger = y[::-1] > [-each % p for each in y[::-1]]
        coordinates = [x] if is_compressed else [x, y]
        if tool == "arkworks" and self.curve == "bn254":
            data = bytearray(
                b"".join(n.to_bytes(width, "little") for each in coordinates for n in each)
            )
            data[-1] |= 0x80 * is_larger
        else:
            data = bytearray(
                b"".join(n.to_bytes(width) for each in coordinates for n in each[::-1])
            )
            data[0] |= is_compressed * (
                0x80 + is_larger * (0x40 if self.curve == "bn254" else 0x20)
            )
        return bytes(data)

    def binary_key(self, tool, is_compressed):
        points = [
            (1, self.alpha),
            (1, self.beta),
            (2, self.beta),
            (2, self.gamma),
            (1, self.delta),
            (2, self.delta),
        ]
        count, tail = len(self.terms).to_bytes(4), bytes(8)
        if tool == "arkworks":
            del points[4], points[1]
            count, tail = len(self.terms).to_bytes(8, "little"), b""
        head, terms = (
            self.binary([self.point(*each) for each in some], tool, is_compressed)
            for some in (points, [(1, each) for each in self.terms])
        )
        return head + count + terms + tail


def as_snarkjs(point):
    x, y = ([str(n) for n in each] for each in point)
    return [*x, *y, "1"] if len(x) == 1 else [x, y, ["1", "0"]]


def snarkjs_proof(points):
    return dict(zip(("pi_a", "pi_b", "pi_c"), map(as_snarkjs, points), strict=True))


def outside_the_subgroup(curve, group):
    """The point of the curve, or of its twist, that has the least x."""
    ecc = peer("py_ecc.optimized_" + ("bn128" if curve == "bn254" else "bls12_381"))
    p = ecc.field_modulus
    for x in range(1, 99):
        if group == 1:
            y = ecc.FQ(x**3 + 4) ** ((p + 1) // 4)
            if y**2 == ecc.FQ(x**3 + 4):
                return [x], [int(y)]
            continue
        square = ecc.FQ2([x**3, 0]) + ecc.b2
        power, root = square ** ((p - 1) // 2), square ** ((p + 1) // 4)
        y = (power + ecc.FQ2.one()) ** ((p - 1) // 2) * root
        if y**2 == square:
            return [x, 0], [*map(int, y.coeffs)]
    raise AssertionError("half of all x are on the curve")
