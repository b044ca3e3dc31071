"""Proves every C file in ref/ and proofs/, and checks that the proofs cannot have passed vacuously."""
import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import contracts
import recursion
from divisions import unguarded_divisions
from source import Source, read


@dataclass
class Outcome:
    proved: int
    goals: int
    smoke_tests: int
    faults: list[str]


def run_wp(path: Path) -> Outcome:
    run = subprocess.run(["proofs/wp.sh", str(path), "-wp-smoke-tests"], capture_output=True, text=True)
    log_path = Path(os.environ.get("BUILD", "build"), "proofs", path).with_suffix(".log")
    log = log_path.read_text()
    summary = re.search(r"^\[wp\] Proved goals: *(\d+) / (\d+)$", log, re.M)
    proved, goals = map(int, summary.groups()) if summary else (0, 0)
    smoke = re.findall(r"^\[wp\] \[(\w+)\] Smoke-test (\w+)", log, re.M)

    faults = [f"failed smoke test {name}" for verdict, name in smoke if verdict != "Passed"]
    faults += [f"open goal {name}" for name in re.findall(r"^\[wp\] \[.*\] Goal (\w+)\b(?! : Valid)", log, re.M)]
    faults += [f"warning: {' '.join(text.split())}" for text in re.findall(r"Warning:(.*(?:\n  .*)*)", log)]
    if run.returncode != 0 and not faults:
        faults.append(f"WP failed; see {log_path}")
    # WP counts a smoke test as a goal.
    passed = sum(verdict == "Passed" for verdict, _ in smoke)
    return Outcome(proved - passed, goals - len(smoke), len(smoke), [f"{path}: {fault}" for fault in faults])


def inspect(sources: list[Source]) -> Iterator[str]:
    for source in sources:
        yield from contracts.weak_contracts(source)
        yield from contracts.unproved_statements(source)
        yield from recursion.ill_founded_definitions(source)
    yield from contracts.assumed_contracts(sources)
    yield from contracts.unseen_code(sources)
    yield from recursion.circular_proofs(sources)


def prove(paths: list[Path], pool: ThreadPoolExecutor) -> list[str]:
    outcomes = []
    for path, outcome in zip(paths, pool.map(run_wp, paths)):
        print(f"{'FAIL' if outcome.faults else 'ok  '} {str(path):36} {outcome.proved:4} of {outcome.goals:4} goals, "
              f"{outcome.smoke_tests:3} smoke tests", flush=True)
        outcomes.append(outcome)
    print(f"{sum(each.proved for each in outcomes)} of {sum(each.goals for each in outcomes)} goals proved "
          f"in {len(paths)} files")
    return [fault for outcome in outcomes for fault in outcome.faults]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    # WP sleeps between looks at its provers, for about half of its time.
    parser.add_argument("--jobs", type=int, default=2 * len(os.sched_getaffinity(0)) + 1, help="files at once")
    parser.add_argument("--no-provers", action="store_true", help="run only the checks on the text")
    arguments = parser.parse_args()
    paths = sorted(Path("ref").rglob("*.c")) + sorted(Path("proofs").rglob("*.c"))
    if not paths:
        parser.error("found nothing to prove; run this from the project's root")

    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            faults = list(inspect(list(pool.map(read, paths))))
            compiled = [path for path in paths if path.parts[0] == "ref"]
            faults += [fault for found in pool.map(unguarded_divisions, compiled) for fault in found]
        except subprocess.CalledProcessError as error:
            print(f"{error.cmd[1]} does not parse:\n{error.stdout}{error.stderr}", file=sys.stderr)
            return 1
        if not arguments.no_provers:
            faults += prove(paths, pool)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
