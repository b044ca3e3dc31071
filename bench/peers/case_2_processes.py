"""What takes a new process: a first call, and the whole command on files."""
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator

import numpy as np

import fresh_process
from closed_form import FFT_KINDS, require_same_multiplier, tuned
from problems import Problem
from race import Case, Row, fastest, race, seconds
from with_scipy import WithScipy


def seconds_reported(*arguments: object) -> float:
    command = [sys.executable, "-B", fresh_process.__file__, *map(str, arguments)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def first_call(modes: int) -> Iterator[Row]:
    problem = fresh_process.first_call_problem(modes)
    x, y = problem.data()
    chunks = {kind.name: tuned(kind, problem, 1, lambda peer, count: peer.fit(x[:count], y[:count])).chunk
              for kind in FFT_KINDS}
    times: dict[str, list[float]] = {name: [] for name in ("oplearn", *chunks)}
    for name in 3 * list(times):
        times[name].append(seconds_reported("first-call", name, chunks.get(name, 0), modes))
    yield Row("Fit, first call in a process", str(problem), times["oplearn"], *fastest(times, chunks))


def fit_command(folder: str, problem: Problem, samples: int) -> list[str]:
    modes = ["--modes", str(problem.modes)] if problem.modes else []
    return [os.environ["OPLEARN"], "fit", f"{folder}/x.npy[:{samples}]", f"{folder}/y.npy[:{samples}]",
            "-o", f"{folder}/model.npz", "--layout", "ncxy", "--threads", "1", "--quiet", *modes]


def peak_megabytes(command: list[str]) -> float:
    """Through GNU time, because a child of this process would inherit its peak."""
    ran = subprocess.run(["time", "-f", "%M", *command], check=True, stderr=subprocess.PIPE)
    return int(ran.stderr) / 1024


def command_row(folder: str, problem: Problem, target: float) -> Row:
    x, y = problem.data()
    chunk = tuned(WithScipy, problem, 1, lambda peer, count: peer.fit(x[:count], y[:count])).chunk
    paths = [Path(folder, name) for name in ("x.npy", "y.npy", "multiplier.npy")]
    ours, theirs = [], []
    for _ in range(5):
        ours.append(seconds(partial(subprocess.run, fit_command(folder, problem, problem.samples), check=True)))
        theirs.append(seconds_reported("files", chunk, problem.modes or 0, *paths))
    require_same_multiplier(problem, np.load(f"{folder}/model.npz")["multiplier"], np.load(paths[2]), "SciPy")
    return Row("The command, on 0.5 GB of .npy files", str(problem), ours, "SciPy", theirs, target)


def growth_row(folder: str, problem: Problem) -> Row:
    few, many = (fit_command(folder, problem, problem.samples // share) for share in (10, 1))
    times = race({name: partial(subprocess.run, run, check=True) for name, run in (("few", few), ("many", many))}, 5)
    return Row("The command, against ten runs on a tenth of the samples", str(problem), times["many"], "ten runs",
               [10 * time for time in times["few"]], 1,
               f"peak memory {peak_megabytes(many):.0f} MB, and {peak_megabytes(few):.0f} MB on a tenth")


def files() -> Iterator[Row]:
    problem = Problem(2, 128, 2000)
    with tempfile.TemporaryDirectory() as folder:
        for name, array in zip("xy", problem.data()):
            np.save(f"{folder}/{name}.npy", array)
        yield command_row(folder, problem, 1.3)
        yield command_row(folder, Problem(2, 128, 2000, 12), 2)
        yield growth_row(folder, problem)


CASES = [Case(f"first call {modes or 'all'}", partial(first_call, modes)) for modes in (0, 12)] + [Case("files", files)]
