"""Groth16 proofs and KZG openings. Each record gets the verdict that it would get alone."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import partial
from operator import index
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from . import _native
from ._awaiting import results_of
from ._context import Context, logging_notices
from ._errors import invalid_argument
from ._records import BytesLike, byte_strings, refuse_bool
from ._verdicts import Verdicts

# A file's path, its contents, or its JSON once parsed.
File: TypeAlias = os.PathLike[str] | BytesLike | str | Mapping[str, Any]
Groth16Record: TypeAlias = tuple[File, Iterable[int | str]]


def contents_of(file: File) -> bytes:
    if isinstance(file, os.PathLike):
        return Path(file).read_bytes()
    if isinstance(file, Mapping):
        return json.dumps(file).encode()
    return file.encode() if isinstance(file, str) else byte_strings([file])[0]


def _packed(integers: Iterable[int | str], width: int) -> bytes:
    """One that does not fit becomes the largest, which is refused: never some other value."""

    def one(given: int | str) -> bytes:
        refuse_bool(given)
        value = int(given, 0) if isinstance(given, str) else index(given)
        return value.to_bytes(width) if 0 <= value < 1 << 8 * width else b"\xff" * width

    if isinstance(integers, str | bytes | Mapping):
        raise TypeError(f"expected a list of integers, not {type(integers).__name__}")
    return b"".join(map(one, integers))


def groth16_records(records: Iterable[Groth16Record]) -> list[tuple[bytes, bytes]]:
    return [(contents_of(proof), _packed(inputs, 32)) for proof, inputs in records]


class Groth16Verifier:
    """The key is snarkjs's, gnark's or arkworks's. The options are as for the command."""

    def __init__(
        self, context: Context, key: File, encoding: str = "", *, allow_insecure: bool = False
    ) -> None:
        self._context = context._native
        with logging_notices(self._context):
            self._native = _native.Groth16Verifier(
                self._context, contents_of(key), encoding, allow_insecure
            )
        self.curve = self._native.curve
        self.input_count = self._native.input_count

    def verify(self, records: Iterable[Groth16Record], *, urgent: bool = False) -> Verdicts:
        """Each is a proof and its public inputs: integers, or strings of decimal or 0x and hex."""
        with logging_notices(self._context):
            return Verdicts(self._native.verify(groth16_records(records), urgent))

    async def verify_async(
        self, records: Iterable[Groth16Record], *, urgent: bool = False
    ) -> Verdicts:
        with logging_notices(self._context):
            return Verdicts(
                await results_of(partial(self._native.submit, groth16_records(records), urgent))
            )


def _joined(items: Iterable[BytesLike], width: int) -> bytes:
    """If any has another length, so has the whole, and the record's verdict says so."""
    listed = byte_strings(items)
    return b"".join(listed) if all(len(each) == width for each in listed) else b"\0"


class KzgOpenings(NamedTuple):
    """Any number of openings of one kind, which are valid if all are. Use a class method."""

    kind: int
    commitments: bytes
    proofs: bytes
    places: bytes
    values: bytes

    @classmethod
    def point(cls, commitment: BytesLike, z: BytesLike, y: BytesLike, proof: BytesLike) -> Self:
        return cls(
            0, _joined([commitment], 48), _joined([proof], 48), _joined([z], 32), _joined([y], 32)
        )

    @classmethod
    def blobs(
        cls,
        blobs: Iterable[BytesLike],
        commitments: Iterable[BytesLike],
        proofs: Iterable[BytesLike],
    ) -> Self:
        return cls(1, _joined(commitments, 48), _joined(proofs, 48), b"", _joined(blobs, 131072))

    @classmethod
    def cells(
        cls,
        commitments: Iterable[BytesLike],
        cell_indices: Iterable[int],
        cells: Iterable[BytesLike],
        proofs: Iterable[BytesLike],
    ) -> Self:
        return cls(
            2,
            _joined(commitments, 48),
            _joined(proofs, 48),
            _packed(cell_indices, 8),
            _joined(cells, 2048),
        )

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """Whichever kind has just these fields, named as in Ethereum's consensus tests."""
        if set(fields) == {"blob", "commitment", "proof"}:
            return cls.blobs([fields["blob"]], [fields["commitment"]], [fields["proof"]])
        if set(fields) == {"blobs", "commitments", "proofs"}:
            return cls.blobs(**fields)
        if set(fields) == {"commitments", "cell_indices", "cells", "proofs"}:
            return cls.cells(**fields)
        if set(fields) == {"commitment", "z", "y", "proof"}:
            return cls.point(**fields)
        raise invalid_argument(f"no kind of KZG proof has just the fields {sorted(fields)}")


class KzgVerifier:
    """As EIP-4844 and EIP-7594 have them. The setup is that of Ethereum's mainnet, or a file."""

    def __init__(self, context: Context, setup: File | None = None) -> None:
        self._context = context._native
        with logging_notices(self._context):
            self._native = _native.KzgVerifier(
                self._context, None if setup is None else contents_of(setup)
            )

    def verify(self, records: Iterable[KzgOpenings], *, urgent: bool = False) -> Verdicts:
        with logging_notices(self._context):
            return Verdicts(self._native.verify(list(records), urgent))

    async def verify_async(
        self, records: Iterable[KzgOpenings], *, urgent: bool = False
    ) -> Verdicts:
        with logging_notices(self._context):
            return Verdicts(await results_of(partial(self._native.submit, list(records), urgent)))
