"""Verifies a file of signatures on the Ray cluster that RAY_ADDRESS names, or else on this machine.

pairbatch sample --signatures --curve bls12-381 --count 10000 -o signed.jsonl
python ray_data.py signed.jsonl
"""

import sys

import ray.data

from pairbatch.ray import Verify

verdicts = (
    ray.data.read_json(sys.argv[1], lines=True, file_extensions=None)
    .map_batches(Verify, batch_size=1024, batch_format="pyarrow", num_cpus=1)
    .materialize()
)
valid = sum(row["valid"] for row in verdicts.iter_rows())
print(f"{valid} of {verdicts.count()} are valid")
