"""Measuring the guard cases of two builds."""
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from counts import PROCESSORS, cachegrind, counts_between
from verdicts import Verdict, judge_counts, judge_times

ROUNDS_PER_LOOK = 20
MOST_LOOKS = 3
TURNS_PER_ROUND = 9
ENVIRONMENT = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}


def output_of(*command: str) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    if ran.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{ran.stderr}")
    return ran.stdout


def count_events(build: Path) -> dict[str, dict[str, int]]:
    """By case, and then by measure. The caches are a Zen 3's, whatever the processor."""
    caches = PROCESSORS["zen3"]
    with tempfile.TemporaryDirectory() as folder:
        lines = output_of(*cachegrind(caches, Path(folder)), str(build / "bench-count"), *map(str, caches.sizes))
        return {case: counts_between(Path(folder), *readings) for case, *readings in map(str.split, lines.splitlines())}


def compare_counts(base: Path, head: Path, word: str) -> list[Verdict]:
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(count_events, (base, head))
    return [verdict for case in after if case in before and word in case
            for verdict in judge_counts(case, before[case], after[case])]


def list_cases(build: Path) -> list[str]:
    return output_of(str(build / "bench-turns")).split()


def start_case(build: Path, case: str) -> "subprocess.Popen[str]":
    """Always on the same core, because the cores of a virtual machine are slowed at different times."""
    process = subprocess.Popen([str(build / "bench-turns"), case], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               text=True, env=ENVIRONMENT)
    os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
    return process


def take_turn(process: "subprocess.Popen[str]") -> float:
    assert process.stdin and process.stdout
    print(file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise RuntimeError(f"{process.args!r} failed")
    return float(answer)


def time_both(base: Path, head: Path, case: str, head_first: bool) -> tuple[float, float]:
    """The times of the median turn. Each round has new processes, since where its memory lies speeds or slows one."""
    if head_first:
        return time_both(head, base, case, False)[::-1]
    with start_case(base, case) as first, start_case(head, case) as second:
        turns = [(take_turn(first), take_turn(second)) for _ in range(1 + TURNS_PER_ROUND)][1:]
    return sorted(turns, key=lambda turn: turn[1] / turn[0])[TURNS_PER_ROUND // 2]


def compare_case(base: Path, head: Path, case: str, comparisons: int) -> Verdict:
    rounds: list[tuple[float, float]] = []
    while True:
        rounds += [time_both(base, head, case, i % 2 == 1) for i in range(ROUNDS_PER_LOOK)]
        verdict = judge_times(case, rounds, comparisons)
        if verdict.settled or len(rounds) == MOST_LOOKS * ROUNDS_PER_LOOK:
            return verdict


def compare_times(base: Path, head: Path, word: str) -> list[Verdict]:
    known = list_cases(base)
    cases = [case for case in list_cases(head) if case in known and word in case]
    return [compare_case(base, head, case, MOST_LOOKS * len(cases)) for case in cases]
