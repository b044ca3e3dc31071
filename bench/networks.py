"""Prints the accuracy table of docs/networks.md, and fails if an error or a time misses its target.

Usage: bench/networks.py [WORD...], for the rows whose data and options have every word.
The command is $OPLEARN (default build/oplearn) and the data is in $OPLEARN_DATA (default ../shared/data).
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
from math import inf
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
COMMAND = os.environ.get("OPLEARN", str(ROOT / "build" / "oplearn"))
DATA = Path(os.environ.get("OPLEARN_DATA", ROOT.parent / "shared" / "data"))
SEEDS = 0, 1, 2
FINER_GRID_LOSS = 1.25  # the most that the error may grow on the second test set

# The outputs' array, the training file, then the test files.
PROBLEMS = {
    "Darcy": ("y", "darcy/darcy_train_16.npz", "darcy/darcy_test_16.npz", "darcy/darcy_test_32.npz"),
    "Burgers": ("y[:, -1]", "burgers/burgers_train_16.npz", "burgers/burgers_test_16.npz"),
}


class Setting(NamedTuple):
    problem: str
    options: str
    most_error: float = inf
    most_seconds: float = inf


SETTINGS = [
    Setting("Darcy", "", 0.16, 15),
    Setting("Darcy", "--augment flip,transpose", 0.125, 60),
    Setting("Burgers", "", 0.025, 15),
    Setting("Burgers", "--augment shift", 0.01, 60),
    Setting("Burgers", "--augment shift --depth 1 --width 2048 --learning-rate 0.001 --weight-decay 0"),
]


def figure(key: str, *arguments: str) -> float:
    done = subprocess.run([COMMAND, *arguments, "--json"], stdout=subprocess.PIPE, check=True)
    return float(json.loads(done.stdout)[key])


def measure(setting: Setting, seed: int, model: str) -> list[float]:
    """The seconds of the fit, then the error on each test set."""
    outputs, *files = PROBLEMS[setting.problem]
    train, *tests = ((f"{DATA / file}:x", f"{DATA / file}:{outputs}") for file in files)
    options = f"--basis pca --map mlp --threads 2 --seed {seed} {setting.options}".split()
    return [figure("seconds", "fit", *train, "-o", model, *options),
            *(figure("relative_l2", "eval", model, *test) for test in tests)]


def report(setting: Setting, model: str) -> bool:
    runs = [measure(setting, seed, model) for seed in SEEDS]
    seconds, *errors = (statistics.median(run[i] for run in runs) for i in range(len(runs[0])))
    targets = {f"{setting.most_error}": errors[0] <= setting.most_error,
               f"{setting.most_seconds} s": seconds <= setting.most_seconds,
               f"{FINER_GRID_LOSS}x on the finer grid": errors[-1] <= FINER_GRID_LOSS * errors[0]}
    options = f"`{setting.options}`" if setting.options else "none"
    print(f"| {setting.problem} | {options} | {' / '.join(f'{error:.3g}' for error in errors)} | {seconds:.1f} s |"
          + "".join(f" misses {target}" for target, met in targets.items() if not met), flush=True)
    return all(targets.values())


def main() -> None:
    chosen = [s for s in SETTINGS if all(word in f"{s.problem} {s.options}" for word in sys.argv[1:])]
    if not DATA.is_dir() or not chosen:
        sys.exit(__doc__)
    print("| Data | Further options | Test error | Fit |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        met = [report(setting, os.path.join(folder, "model.npz")) for setting in chosen]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
