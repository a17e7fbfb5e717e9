"""Upper bounds for an H100, from the multiplier in each kernel's machine code.

A multiprocessor is taken to run 64 logic or shift instructions in a clock, and beside them 32
carry-less or wide products. Nothing but a pairing's products is counted, and nothing ever waits.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .figures import Figure
from .programs import BUILD, RunError, configured, lines_of, output_of

HARDWARE = "NVIDIA H100"
CLOCKS_A_SECOND = 132 * 1.7e9  # of all its multiprocessors

# In each, one straight run of instructions is the whole multiplier, or on a warp its leaf.
KERNELS = [
    ("e2-239", "clmul", "clmul_table_local"),
    ("e2-1223", "clmul", "clmul_table_global"),
    ("h2-367", "clmul", "clmul_table_global"),
    ("e2-239", "cooperative", "cooperative_local"),
    ("e3-97", "cooperative", "cooperative_local"),
    ("bls12-381", "montgomery", "montgomery_narrow"),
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


def clocks_of(block: Block) -> float:
    return max((block["LOP3"] + block["SHF"]) / 64, products_in(block) / 32)


def clocks_for(counts: dict[str, int], engine: str, blocks: list[Block]) -> float:
    if engine == "cooperative":
        return counts["product"] * max(map(clocks_of, blocks))
    most, next_most = sorted(blocks, key=products_in, reverse=True)[:2]
    if engine == "clmul":
        return counts["product"] * clocks_of(most)
    # The reduction has the most, and then the square, which is the cheapest product.
    return counts["reduction"] * clocks_of(most) + counts["product"] * clocks_of(next_most)


def listing_of(kernel: str, curve: str) -> str:
    name = f"{kernel}_{curve}.cu.o".replace("-", "_")
    compiled = next(BUILD.glob(f"kernels/CMakeFiles/*/units/*_{name}"), None)
    if compiled is None:
        raise RunError("the CUDA kernels are not built; run make cuda-tools first")
    tools = Path(configured("CMAKE_CUDA_COMPILER")).parent
    return output_of("env", f"PATH={tools}", "cuobjdump", "-arch", "sm_90", "-sass", compiled)


def modelled_figures() -> Iterator[Figure]:
    for curve, engine, kernel in KERNELS:
        blocks = blocks_of(listing_of(kernel, curve))
        if len(blocks) < 2:
            raise RunError("the CUDA kernels are not built for sm_90")
        [recorded] = lines_of("pairbatch-limits", "--curve", curve, "--counts")
        for work, key in (("pairing", "counts"), ("verification", "verification_counts")):
            if key in recorded:
                rate = CLOCKS_A_SECOND / clocks_for(recorded[key], engine, blocks)
                yield Figure("modelled", "gpu", HARDWARE, curve, rate, engine=engine, work=work)
