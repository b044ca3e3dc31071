"""Counting instructions and cache misses with Cachegrind."""
import re
from pathlib import Path
from typing import NamedTuple

EVENTS = {"instructions": ["Ir"], "L1 misses": ["D1mr", "D1mw"], "L2 misses": ["DLmr", "DLmw"]}
# Cachegrind counts an instruction for each byte of `rep stosb` and `rep movsb`, which would make memset look slow.
NO_STRING_INSTRUCTIONS = ":".join(f"glibc.cpu.x86_rep_{name}_threshold={1 << 40}" for name in ("stosb", "movsb"))


class Caches(NamedTuple):
    """The first and the second level."""
    sizes: tuple[int, int]
    ways: tuple[int, int]


PROCESSORS = {"zen3": Caches((32 << 10, 512 << 10), (8, 8)), "skylake": Caches((32 << 10, 1 << 20), (8, 16))}


def read_counts(path: Path) -> dict[str, int]:
    lines = dict(re.findall(r"^(events|summary): (.*)", path.read_text(), re.MULTILINE))
    counts = dict(zip(lines["events"].split(), map(int, lines["summary"].split())))
    return {measure: sum(counts[event] for event in events) for measure, events in EVENTS.items()}


def cachegrind(caches: Caches, folder: Path) -> list[str]:
    """The start of a command, which leaves each reading (bench/reading.h) in the folder."""
    first, second = (f"{size},{ways},64" for size, ways in zip(*caches))
    return ["env", f"GLIBC_TUNABLES={NO_STRING_INSTRUCTIONS}", "valgrind",
            "--tool=cachegrind", "--cache-sim=yes", f"--I1={first}", f"--D1={first}", f"--LL={second}",
            f"--cachegrind-out-file={folder}/%p"]


def counts_between(folder: Path, first_reading: str, second_reading: str) -> dict[str, int]:
    before, after = read_counts(folder / first_reading), read_counts(folder / second_reading)
    (folder / first_reading).unlink()
    (folder / second_reading).unlink()
    return {measure: after[measure] - before[measure] for measure in EVENTS}
