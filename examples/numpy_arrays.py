"""Computes a batch of pairings from one NumPy array into another. A bad record fails alone."""

import numpy as np

import pairbatch

curve = pairbatch.curve("bn254")
records = pairbatch.sample(curve.name, 200, seed=1)
records[7, -1] ^= 1  # moves that record's q off the curve

results = np.empty((len(records), curve.result_bytes), np.uint8)
pairbatch.Context().pair(curve.name, records, out=results)

statuses = results[:, 0]
for row in np.flatnonzero(statuses):
    print(f"record {row}: {pairbatch.Status(int(statuses[row])).reason}")
print(np.count_nonzero(statuses == 0), "pairings computed")
