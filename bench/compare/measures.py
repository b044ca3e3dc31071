"""Measuring the guard cases of two builds."""
import json
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from verdicts import Verdict, judge_instructions, judge_times

ROUNDS_PER_LOOK = 20
MOST_LOOKS = 3
SECONDS_PER_ROUND = 0.03


def output_of(*command: str) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})
    if ran.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{ran.stderr}")
    return ran.stdout


def count_instructions(build: Path) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        def reading(process: str) -> int:
            return int(re.findall(r"^summary: (\d+)", Path(folder, process).read_text(), re.MULTILINE)[0])

        lines = output_of("valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/%p",
                          str(build / "bench-count")).splitlines()
        return {case: reading(after) - reading(before) for case, before, after in map(str.split, lines)}


def compare_instructions(base: Path, head: Path, word: str) -> list[Verdict]:
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(count_instructions, (base, head))
    return [judge_instructions(case, before[case], after[case]) for case in after if case in before and word in case]


def list_cases(build: Path) -> list[str]:
    names = output_of(str(build / "bench"), "--benchmark_list_tests", "--benchmark_filter=^guard/").split()
    return [name.removesuffix("/real_time") for name in names]


def time_case(build: Path, case: str) -> float:
    """The guard cases have one thread, so its CPU time is their time, less what other programs took."""
    report = output_of(str(build / "bench"), f"--benchmark_filter=^{case}/", "--benchmark_format=json",
                       f"--benchmark_min_time={SECONDS_PER_ROUND / 5}", "--benchmark_repetitions=5")
    return min(float(run["cpu_time"]) for run in json.loads(report)["benchmarks"] if run["run_type"] == "iteration")


def time_both(base: Path, head: Path, case: str, head_first: bool) -> tuple[float, float]:
    if head_first:
        return time_both(head, base, case, False)[::-1]
    return time_case(base, case), time_case(head, case)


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
