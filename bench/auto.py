"""Prints the table of docs/auto.md, and fails if `fit --auto` misses an error or a time.

Usage: bench/auto.py [WORD...], for the problems whose names have any of the words.
The command is $OPLEARN (default build/oplearn) and the public data is in $OPLEARN_DATA (default ../shared/data).
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from auto_problems import Problem, made, public

ROOT = Path(__file__).resolve().parent.parent
COMMAND = os.environ.get("OPLEARN", str(ROOT / "build" / "oplearn"))
DATA = Path(os.environ.get("OPLEARN_DATA", ROOT.parent / "shared" / "data"))
MOST_SECONDS = 180
ROUNDING = 1e-12  # errors below it count as equal


def run(*arguments: str) -> Any:
    done = subprocess.run([COMMAND, *arguments, "--json", "--quiet"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def fit_and_test(problem: Problem, flags: str, model: str) -> tuple[Any, Any]:
    return (run("fit", *problem.training, *f"{problem.given} {flags} --threads 2".split(), "-o", model),
            run("eval", model, *problem.test))


def error_of(evaluation: Any) -> float:
    """With channels in unlike units, the pooled error is the largest channel's alone."""
    return float(max(part["relative_l2"] for part in evaluation.get("channels") or [evaluation]))


def report(problem: Problem, model: str) -> bool:
    fitted, tested = fit_and_test(problem, "--auto", model)
    error, known = error_of(tested), problem.known or error_of(fit_and_test(problem, problem.by_hand, model)[1])
    chosen = " ".join(fitted["candidates"][fitted["auto"]["winner"]]["flags"])
    targets = {"its error": error <= problem.slack * known + ROUNDING, "its time": fitted["seconds"] <= MOST_SECONDS}
    print(f"| {problem.name} | {f'`{chosen}`' if chosen else 'the default'} | {fitted['seconds']:.1f} s "
          f"| {fitted['auto']['expected']['relative_l2']:.2g} | {error:.3g} | {known:.3g} "
          f"| {tested.get('coverage', 0):.2f} |"
          + "".join(f" misses {target}" for target, met in targets.items() if not met), flush=True)
    return all(targets.values())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        problems = (public(DATA) if DATA.is_dir() else []) + made(Path(folder))
        chosen = [p for p in problems if not sys.argv[1:] or any(word in p.name for word in sys.argv[1:])]
        if not chosen:
            sys.exit(__doc__)
        print("| Problem | Chosen | Time | Expected | Test | By hand | Coverage |\n|---|---|--:|--:|--:|--:|--:|")
        met = [report(problem, os.path.join(folder, "model.npz")) for problem in chosen]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
