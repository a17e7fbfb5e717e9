"""Callable classes for Ray Data's `map_batches`. Ray makes one for each worker and keeps it warm.

    dataset.map_batches(Verify, batch_size=4096, batch_format="pyarrow", num_cpus=4)

A worker computes on the GPUs that Ray gave it, or else with a thread for each of its CPUs. Options
in `fn_constructor_kwargs` override that: they are those of Context.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import ray

from . import _native
from ._context import Context
from ._errors import invalid_argument
from ._groups import Group
from ._native import Claim, Labels, Status, Suite
from ._proofs import File, Groth16Record, Groth16Verifier, KzgOpenings, KzgVerifier, groth16_records
from ._records import ByteArray, as_rows
from ._verdicts import Verdicts
from ._verifier import Verifier

__all__ = ["Msm", "Pair", "Verify", "VerifyGroth16", "VerifyKzg"]

Record = TypeVar("Record")


class Verify:
    """Adds "valid" and "reason" to rows of "pk", "msg" and "sig", as bytes or as hex."""

    def __init__(
        self,
        suite: Suite | None = None,
        columns: Sequence[str] = ("pk", "msg", "sig"),
        **options: Any,
    ) -> None:
        self._verifier = Verifier(_context_of_worker(options), suite)
        self._labels = Labels.of_suite(suite or Suite())
        self._columns = columns

    def __call__(self, batch: pa.Table) -> pa.Table:
        def claim_of(*values: object) -> Claim:
            return Claim(*map(_bytes_of, self._columns, values))

        return _with_verdicts(batch, self._labels, self._columns, claim_of, self._verifier.verify)


class VerifyGroth16:
    """Adds "valid" and "reason" to rows with a "proof" and a list of "public" inputs."""

    def __init__(
        self,
        key: File,
        encoding: str = "",
        columns: Sequence[str] = ("proof", "public"),
        **options: Any,
    ) -> None:
        self._verifier = Groth16Verifier(_context_of_worker(options), key, encoding)
        self._columns = columns

    def __call__(self, batch: pa.Table) -> pa.Table:
        def record_of(proof: Any, inputs: Any) -> Groth16Record:
            if not isinstance(proof, bytes | str | dict) or not isinstance(inputs, list):
                raise ValueError("the row needs a proof, and a list of public inputs")
            groth16_records([(proof, inputs)])  # so that a bad input fails its own row
            return proof, inputs

        labels = Labels.of_curve(self._verifier.curve)
        return _with_verdicts(batch, labels, self._columns, record_of, self._verifier.verify)


class VerifyKzg:
    """Adds "valid" and "reason" to rows whose columns are named as in the consensus tests."""

    _NAMES = frozenset(
        {
            "commitment",
            "commitments",
            "proof",
            "proofs",
            "z",
            "y",
            "blob",
            "blobs",
            "cells",
            "cell_indices",
        }
    )

    def __init__(self, setup: File | None = None, **options: Any) -> None:
        self._verifier = KzgVerifier(_context_of_worker(options), setup)

    def __call__(self, batch: pa.Table) -> pa.Table:
        names = sorted(self._NAMES.intersection(_as_table(batch).column_names)) or ["commitment"]

        def field_of(name: str, value: Any) -> Any:
            if name == "cell_indices":
                return value
            return (
                [_bytes_of(name, each) for each in value]
                if name.endswith("s")
                else _bytes_of(name, value)
            )

        def record_of(*values: Any) -> KzgOpenings:
            given = zip(names, values, strict=True)
            return KzgOpenings.of(
                **{name: field_of(name, value) for name, value in given if value is not None}
            )

        return _with_verdicts(
            batch, Labels.of_curve("bls12-381"), names, record_of, self._verifier.verify
        )


class Msm:
    """Adds "result" and "error" to rows with raw elements in "p" and scalars in "n"."""

    def __init__(
        self, curve: str, group: str = "g1", columns: Sequence[str] = ("p", "n"), **options: Any
    ) -> None:
        self._group = Group(_context_of_worker(options), curve, group)
        self._labels = Labels.of_curve(_native.curve(curve).name)
        self._columns = columns

    def __call__(self, batch: pa.Table) -> pa.Table:
        widths = (len(self._group.generator), self._group.scalar_bytes)

        def sum_of(*values: object) -> list[ByteArray]:
            points, scalars = map(as_rows, map(_bytes_of, self._columns, values), widths)
            if len(points) != len(scalars):
                raise ValueError(f"the row has {len(points)} points and {len(scalars)} scalars")
            return [points, scalars]

        sums, errors = _records_of(batch, self._labels, self._columns, sum_of)
        points, scalars = (
            as_rows(b"".join(each[i].tobytes() for each in sums.values()), widths[i])
            for i in (0, 1)
        )
        totals = self._group.msm(points, scalars, [len(each[0]) for each in sums.values()])
        results: list[bytes | None] = [None] * len(batch)
        for row, total, status in zip(sums, totals, totals.statuses, strict=True):
            results[row], errors[row] = (total.tobytes(), None) if status else (None, status.reason)
        return _with_columns(
            batch, result=pa.array(results, pa.binary()), error=pa.array(errors, pa.string())
        )


class Pair:
    """Adds "result" and "error" to rows with a "record", in the raw layout. One of them is null."""

    def __init__(
        self, curve: str, pairing: str = "", column: str = "record", **options: Any
    ) -> None:
        self._curve = _native.curve(curve)
        self._pairing = pairing
        self._column = column
        self._context = _context_of_worker(options)
        self._context.prepare(curve, pairing)

    def __call__(self, batch: pa.Table) -> pa.Table:
        labels = Labels.of_curve(self._curve.name)
        records, errors = _records_of(batch, labels, [self._column], self._record_of)
        computed = self._context.pair(self._curve.name, b"".join(records.values()), self._pairing)
        results: list[bytes | None] = [None] * len(batch)
        for row, result in zip(records, computed, strict=True):
            if status := Status(int(result[0])):
                results[row] = result.tobytes()
            else:
                errors[row] = status.reason
        return _with_columns(
            batch, result=pa.array(results, pa.binary()), error=pa.array(errors, pa.string())
        )

    def _record_of(self, value: object) -> bytes:
        record = _bytes_of(self._column, value)
        if len(record) != self._curve.record_bytes:
            raise ValueError(f"the record has {len(record)} bytes, not {self._curve.record_bytes}")
        return record


def _records_of(
    batch: pa.Table, labels: Labels, columns: Sequence[str], record_of: Callable[..., Record]
) -> tuple[dict[int, Record], list[str | None]]:
    """Those of the rows that make one, by their numbers, and for each row why it does not."""
    causes = _wrong_labels(labels, _as_table(batch))
    records: dict[int, Record] = {}
    for row, values in enumerate(zip(*(_column(batch, name) for name in columns), strict=True)):
        if causes[row] is not None:
            continue
        try:
            records[row] = record_of(*values)
        except (ValueError, TypeError) as error:
            causes[row] = str(error)
    return records, causes


def _with_verdicts(
    batch: pa.Table,
    labels: Labels,
    columns: Sequence[str],
    record_of: Callable[..., Record],
    verify: Callable[[Iterable[Record]], Verdicts],
) -> pa.Table:
    records, reasons = _records_of(batch, labels, columns, record_of)
    valid = np.zeros(len(batch), np.bool_)
    for row, verdict in zip(records, verify(records.values()), strict=True):
        valid[row] = bool(verdict)
        reasons[row] = None if verdict else verdict.reason
    return _with_columns(batch, valid=pa.array(valid), reason=pa.array(reasons, pa.string()))


def _context_of_worker(options: dict[str, Any]) -> Context:
    cards = _cards_of_worker()
    assigned = ray.get_runtime_context().get_assigned_resources()  # type: ignore[no-untyped-call]
    cpus = assigned.get("CPU", 1)
    return Context(**{"devices": cards or "cpu", "threads": max(1, int(cpus)), **options})


def _cards_of_worker() -> list[str]:
    """Ray counts AMD's and Intel's GPUs with NVIDIA's, and those compute through OpenCL."""
    given = ray.get_gpu_ids()
    gpus = [each.name for each in _native.devices() if each.is_gpu] if given else []
    if not gpus or any(name.startswith("cuda:") for name in gpus):
        # Ray hides the other cards, so a worker's own are numbered from 0.
        return [f"cuda:{number}" for number, _ in enumerate(given)]
    # Not every OpenCL driver hides them.
    return gpus if len(gpus) <= len(given) else [gpus[int(number)] for number in given]


def _wrong_labels(labels: Labels, batch: pa.Table) -> list[str | None]:
    """For each row, why a column such as "dst" disagrees with the run, or else None."""
    causes: list[str | None] = [None] * len(batch)
    for name in batch.column_names:
        if name.lower() not in labels.keys:
            continue
        for row, value in enumerate(_column(batch, name)):
            if value is not None and causes[row] is None:
                text = (
                    value.decode(errors="backslashreplace") if isinstance(value, bytes) else value
                )
                causes[row] = labels.disagreement(name.lower(), str(text)) or None
    return causes


def _as_table(batch: object) -> pa.Table:
    # NumPy's fixed-width strings would drop a message's trailing zeros.
    if not isinstance(batch, pa.Table):
        raise invalid_argument('pass batch_format="pyarrow" to map_batches')
    return batch


def _column(batch: pa.Table, name: str) -> list[object]:
    if name not in batch.column_names:
        raise invalid_argument(f'there is no column "{name}", only {batch.column_names}')
    return list(batch[name].to_pylist())


def _bytes_of(name: str, value: object) -> bytes:
    if isinstance(value, bytes):
        return value
    if isinstance(value, np.ndarray) and value.dtype == np.uint8:
        return value.tobytes()
    try:
        if isinstance(value, str):
            return bytes.fromhex(value.strip().lower().removeprefix("0x"))
        if isinstance(value, list):
            return bytes(value)
    except (ValueError, TypeError):
        pass
    raise ValueError(f'"{name}" is ' + ("missing" if value is None else "neither bytes nor hex"))


def _with_columns(batch: pa.Table, **columns: pa.Array) -> pa.Table:
    """Any of the same names are replaced, so that input cannot bring its own "valid"."""
    table = batch.drop_columns([name for name in columns if name in batch.column_names])
    for name, values in columns.items():
        table = table.append_column(name, values)
    return table
