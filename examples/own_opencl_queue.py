"""Runs pairings on a pyopencl queue and buffers of your own, and compares them with known answers.

python own_opencl_queue.py e2-239 vectors/e2-239.jsonl
"""

import json
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

import pairbatch
import pairbatch.opencl


def numbers(texts: list[str]) -> tuple[int, ...]:
    return tuple(int(text, 16) for text in texts)


curve = pairbatch.curve(sys.argv[1])
known = [json.loads(line) for line in Path(sys.argv[2]).read_text("utf-8").splitlines()]
records = pairbatch.pack_records(curve.name, [(numbers(k["p"]), numbers(k["q"])) for k in known])
results = np.empty((len(records), curve.result_bytes), np.uint8)

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
records_there = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=records)
results_there = cl.Buffer(context, cl.mem_flags.READ_WRITE, results.nbytes)

done = pairbatch.opencl.Pairing(queue, curve.name).enqueue(records_there, results_there)
cl.enqueue_copy(queue, results, results_there, wait_for=[done])

values = pairbatch.unpack_results(curve.name, results)
matches = sum(
    value == numbers(k[curve.pairings[0]]) for value, k in zip(values, known, strict=True)
)
print(f"{matches} of {len(known)} match on {queue.device.platform.name}")
sys.exit(matches != len(known))
