"""Checks beacons of drand's chained or unchained BLS12-381 networks, all in one batch.

python drand_beacons.py chain.json

The file has the chain's "public_key", and a list of "beacons" as drand's HTTP API gives them.
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

from pairbatch import Claim, Context, Suite, Verifier

chain = json.loads(Path(sys.argv[1]).read_bytes())
key = bytes.fromhex(chain["public_key"])


def claim_of(beacon: dict[str, Any]) -> Claim:
    signed = bytes.fromhex(beacon.get("previous_signature", "")) + beacon["round"].to_bytes(8)
    return Claim(key, hashlib.sha256(signed).digest(), bytes.fromhex(beacon["signature"]))


suite = Suite(scheme="basic", keys_in="g1" if len(key) == 48 else "g2")
verdicts = Verifier(Context(), suite).verify(map(claim_of, chain["beacons"]))

for beacon, verdict in zip(chain["beacons"], verdicts, strict=True):
    # Derived here, since the signature does not cover a beacon's own "randomness".
    randomness = hashlib.sha256(bytes.fromhex(beacon["signature"])).hexdigest()
    print(f"round {beacon['round']}: {randomness if verdict else verdict.reason}")
sys.exit(not all(verdicts))
