"""Batches of pairings and BLS signatures on CPUs, GPUs and FPGAs.

bls12-381 is secure, and bn254 is reduced. The rest are broken or unassessed: use them to measure,
never to protect. The submodules `client`, `opencl` and `ray` each need the extra of that name.
"""

from . import _native
from ._context import Context
from ._errors import Error, ErrorCode
from ._groups import Elements, FixedPairing, Group, join_records
from ._native import (
    Claim,
    CurveInfo,
    DeviceInfo,
    DeviceStatistics,
    Placement,
    Point,
    SecretKey,
    Signer,
    Statistics,
    Status,
    Suite,
    Verdict,
    add_curve,
    curve,
    curves,
    devices,
    sample_claims,
)
from ._proofs import Groth16Verifier, KzgOpenings, KzgVerifier
from ._records import pack_records, sample, unpack_results
from ._verdicts import LoadedKeys, Verdicts
from ._verifier import Verifier

__version__: str = _native.version()

__all__ = [
    "Claim",
    "Context",
    "CurveInfo",
    "DeviceInfo",
    "DeviceStatistics",
    "Elements",
    "Error",
    "ErrorCode",
    "FixedPairing",
    "Groth16Verifier",
    "Group",
    "KzgOpenings",
    "KzgVerifier",
    "LoadedKeys",
    "Placement",
    "Point",
    "SecretKey",
    "Signer",
    "Statistics",
    "Status",
    "Suite",
    "Verdict",
    "Verdicts",
    "Verifier",
    "add_curve",
    "curve",
    "curves",
    "devices",
    "join_records",
    "pack_records",
    "sample",
    "sample_claims",
    "unpack_results",
]
