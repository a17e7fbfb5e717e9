from collections.abc import Iterator
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from ._native import Verdict
from ._records import ByteArray, refuse_bool


class Verdicts:
    """A Verdict for each item. `valid` is an array of bool, and `codes` one of their numbers."""

    def __init__(self, codes: ByteArray) -> None:
        self.codes = codes

    @property
    def valid(self) -> NDArray[np.bool_]:
        return np.equal(self.codes, Verdict.VALID.value)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> Verdict:
        refuse_bool(index)
        return Verdict(int(self.codes[index]))

    def __iter__(self) -> Iterator[Verdict]:
        return map(Verdict, self.codes.tolist())

    def __bool__(self) -> NoReturn:
        # As a mere sequence it would be true, and `if verifier.verify(...)` would accept forgeries.
        raise TypeError("Verdicts are neither true nor false; use all(verdicts) or verdicts.valid")

    def __repr__(self) -> str:
        return f"<Verdicts: {np.count_nonzero(self.valid)} of {len(self)} valid>"


class LoadedKeys(Verdicts):
    """A Verdict for each key, and the index that the first was given."""

    def __init__(self, codes: ByteArray, first_index: int) -> None:
        super().__init__(codes)
        self.first_index = first_index
