"""What a field operation costs in a CUDA kernel's machine code for sm_90."""

import heapq
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .programs import BUILD, ROOT, RunError, configured, output_of

Opcodes = Counter[str]

INSTRUCTION = re.compile(r"/\*([0-9a-f]{4,})\*/\s+(@\S+\s+)?(IMAD\.WIDE|IMAD\.HI|\w+)([^;]*);")
JUMPS = {"BRA", "BRX", "CALL", "RET", "EXIT"}


@dataclass
class Block:
    """A run of instructions that has no jump into it or out of it."""

    opcodes: Opcodes = field(default_factory=Counter)
    successors: list[int] = field(default_factory=list)  # less those in a table of jumps

    @property
    def products(self) -> int:
        return self.opcodes["CLMAD"] + self.opcodes["IMAD.WIDE"] + self.opcodes["IMAD.HI"]


def listing_of(kernel: str, curve: str) -> str:
    nvcc = Path(configured("CMAKE_CUDA_COMPILER"))
    if not (nvcc.parent / "cuobjdump").exists():
        raise RunError("the model needs nvcc and cuobjdump; run make cuda-tools first")
    variant, place = kernel.split()
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder, "cubin")
        output_of(ROOT / "scripts/cuda-machine-code", BUILD, nvcc, variant, curve, place, cubin)
        return output_of("env", f"PATH={nvcc.parent}", "cuobjdump", "-sass", cubin)


def blocks_of(listing: str) -> dict[int, Block]:
    """By their addresses."""
    code = INSTRUCTION.findall(listing)
    targets = {
        int(address, 16): [int(each, 16) for each in re.findall(r"0x([0-9a-f]+)", operands)]
        for address, _, opcode, operands in code
        if opcode == "BRA"
    }
    starts = {each for some in targets.values() for each in some}
    blocks: dict[int, Block] = {}
    block, has_ended, goes_on = Block(), True, False
    for text, guard, opcode, operands in code:
        address = int(text, 16)
        if has_ended or address in starts:
            block.successors += [address] * goes_on
            block = blocks[address] = Block()
        block.opcodes[opcode] += 1
        block.successors += targets.get(address, [])
        has_ended = opcode in JUMPS
        goes_on = not has_ended or bool(guard) or (opcode == "BRA" and "," in operands)
    return blocks


def turn_with_a_product(blocks: dict[int, Block], limbs: int) -> Opcodes:
    """The interpreter's shortest turn that multiplies, reduces and stores, in GF(p)."""
    needed = 2 * limbs**2
    heavy = [address for address, block in blocks.items() if block.products >= limbs**2]
    frontier = [(0, [start], 0, False) for start in sorted(heavy)]
    seen = set()
    while frontier:
        length, path, products, stores = heapq.heappop(frontier)
        if path[-1] == path[0] and products == needed and stores:
            return sum((blocks[address].opcodes for address in path[1:]), Counter())
        if (state := (path[0], path[-1], products, stores)) in seen:
            continue
        seen.add(state)
        for address in blocks[path[-1]].successors:
            block = blocks[address]
            heapq.heappush(
                frontier,
                (
                    length + block.opcodes.total(),
                    [*path, address],
                    min(products + block.products, needed),
                    stores or block.opcodes["STG"] + block.opcodes["STS"] > 0,
                ),
            )
    raise RunError("the kernel has no turn that computes a product")


def binary_operations(blocks: dict[int, Block]) -> dict[str, Opcodes]:
    """The arithmetic of each operation in GF(2^m), by the names that the limits count."""
    by_products = sorted(blocks.values(), key=lambda block: block.products)
    product, square = by_products[-1].opcodes, by_products[-2].opcodes
    # A square is one carry-less product for each 32 bits, and then a reduction.
    return {
        "product": product,
        "power": square,
        "reduction": square - Counter(CLMAD=square["CLMAD"]),
        "root": max((block.opcodes for block in by_products), key=lambda each: each["PRMT"]),
        "addition": Counter(LOP3=square["CLMAD"] // 2),  # one LOP3 adds three words
    }
