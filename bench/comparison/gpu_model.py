"""Ceilings for an H100, from the field arithmetic in each kernel's machine code.

Each kind of instruction goes to one of a multiprocessor's pipes, and the busiest pipe sets the
rate. Nothing but arithmetic is counted, and nothing ever waits.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .figures import Figure
from .programs import BUILD, ROOT, RunError, configured, lines_of, output_of

HARDWARE = "NVIDIA H100"
CLOCKS_A_SECOND = 132 * 1.7e9  # of all its multiprocessors

# For each pipe, the threads that run each of its instructions in a clock. The figure for IMAD.WIDE
# is that of one outside probe, where the pipe's width would give 32.
PIPES: list[dict[str, float]] = [
    dict.fromkeys(("LOP3", "SHF", "PRMT", "IADD3", "LEA"), 64),
    {"IMAD": 64, "IMAD.WIDE": 22.6},
    {"CLMAD": 32},
]

# In each, every field operation is one straight run of instructions.
KERNELS = [
    ("e2-239", "clmul", "clmul-table local"),
    ("e2-1223", "clmul", "clmul-table global"),
    ("h2-367", "clmul", "clmul-table global"),
    ("bls12-381", "montgomery", "montgomery global"),
]

Block = Counter[str]


def blocks_of(listing: str) -> list[Block]:
    """The opcodes of each run of instructions that has no jump into it or out of it."""
    code = re.findall(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+\s+)?(IMAD\.WIDE|\w+)([^;]*);", listing)
    jumps = {"BRA", "BRX", "CALL", "RET", "EXIT"}
    targets = {
        int(address, 16)
        for _, opcode, operands in code
        if opcode in jumps
        for address in re.findall(r"0x([0-9a-f]+)", operands)
    }
    blocks: list[Block] = [Counter()]
    for address, opcode, _ in code:
        if int(address, 16) in targets:
            blocks.append(Counter())
        blocks[-1][opcode] += 1
        if opcode in jumps:
            blocks.append(Counter())
    return [block for block in blocks if block]


def products_in(block: Block) -> int:
    return block["CLMAD"] + block["IMAD.WIDE"]


def operations_in(blocks: list[Block], engine: str) -> dict[str, Block]:
    """The instructions of each field operation, by the names that the limits count."""
    most, next_most = sorted(blocks, key=products_in, reverse=True)[:2]
    if engine == "montgomery":
        # A product is a loop, with as many wide products as a reduction and a square's overheads.
        product = next_most | Counter({"IMAD.WIDE": most["IMAD.WIDE"]})
        return {"reduction": most, "product": product}
    # A square is one carry-less product for each 32 bits, and then a reduction.
    return {
        "product": most,
        "power": next_most,
        "reduction": next_most - Counter(CLMAD=next_most["CLMAD"]),
        "root": max(blocks, key=lambda block: block["PRMT"]),
        "addition": Counter(LOP3=next_most["CLMAD"] // 2),  # one LOP3 adds three words
    }


def clocks_for(counts: dict[str, int], engine: str, blocks: list[Block]) -> float:
    operations = operations_in(blocks, engine)
    return max(
        sum(
            counts.get(name, 0) * block[opcode] / threads
            for name, block in operations.items()
            for opcode, threads in pipe.items()
        )
        for pipe in PIPES
    )


def listing_of(kernel: str, curve: str) -> str:
    nvcc = Path(configured("CMAKE_CUDA_COMPILER"))
    if not (nvcc.parent / "cuobjdump").exists():
        raise RunError("the model needs nvcc and cuobjdump; run make cuda-tools first")
    variant, place = kernel.split()
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder, "cubin")
        output_of(ROOT / "scripts/cuda-machine-code", BUILD, nvcc, variant, curve, place, cubin)
        return output_of("env", f"PATH={nvcc.parent}", "cuobjdump", "-sass", cubin)


def modelled_figures() -> Iterator[Figure]:
    for curve, engine, kernel in KERNELS:
        blocks = blocks_of(listing_of(kernel, curve))
        [traced] = lines_of("limits", "--curve", curve, "--counts")
        for work, key in (("pairing", "counts"), ("verification", "verification_counts")):
            if key in traced:
                rate = CLOCKS_A_SECOND / clocks_for(traced[key], engine, blocks)
                yield Figure("modelled", "gpu", HARDWARE, curve, rate, engine=engine, work=work)
