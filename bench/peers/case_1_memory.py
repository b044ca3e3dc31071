"""Fitting and predicting with the data in memory."""
import os
import tempfile
from dataclasses import replace
from functools import partial
from typing import Iterator

import torch

import oplearn
from closed_form import FFT_PEERS, fit_contest, predict_contest
from problems import Problem
from race import Case, Row, fastest, race

MAIN = [Problem(2, extent, samples, modes, dtype) for extent, samples in ((128, 500), (512, 100))
        for dtype in ("float64", "float32") for modes in (None, 12)]
OTHER = [Problem(axes, extent, samples, modes) for axes, extent, samples in ((1, 8192, 1000), (2, 421, 20), (3, 64, 30))
         for modes in (None, 12)] + [Problem(2, 128, 100, channels=3)]


def fit_all_modes(problem: Problem, group: str = "Fit") -> Iterator[Row]:
    contest = fit_contest(problem)
    with tempfile.TemporaryDirectory() as folder:
        wise = partial(oplearn.fit, *problem.data(), **problem.options(), wisdom=os.path.join(folder, "wisdom"))
        wise()
        times = race({**contest.calls, "wisdom": wise})
    yield from contest.rows(group, 2, times)
    yield Row("Fit, with saved wisdom", str(problem), times["wisdom"], *fastest(times, FFT_PEERS), 2)


def fit_few_modes(problem: Problem) -> Iterator[Row]:
    contest = fit_contest(problem)
    arrays = [torch.from_numpy(array) for array in problem.data()]
    times = race({**contest.calls, "read": lambda: [array.sum() for array in arrays]})
    yield from contest.rows("Fit", 3, times)
    yield Row("Fit, against reading the data once", str(problem), times["oplearn"], "torch.sum", times["read"],
              0.5 if problem.extent == 512 else None)


def fit(problem: Problem) -> Iterator[Row]:
    return fit_few_modes(problem) if problem.modes else fit_all_modes(problem)


def predict(problem: Problem) -> Iterator[Row]:
    return predict_contest(problem).rows("Predict", 2 if problem.modes is None else 3)


def fit_other(problem: Problem) -> Iterator[Row]:
    if problem.extent == 421 and problem.modes is None:
        return fit_all_modes(problem, "Fit, other grids")
    return fit_contest(problem).rows("Fit, other grids", 2)


def latency(problem: Problem) -> Iterator[Row]:
    contest = predict_contest(problem)
    return contest.rows("Predict, one sample with its planning", 1, race(contest.calls, rounds=101))


def two_threads(problem: Problem) -> Iterator[Row]:
    contest = fit_contest(problem, threads=2)
    times = race({**contest.calls, "one": partial(oplearn.fit, *problem.data(), **problem.options())}, pause=0.02)
    yield Row("Fit, two threads each", str(problem), times["oplearn"], *fastest(times, FFT_PEERS))
    yield Row("Fit, two threads against one", str(problem), times["oplearn"], "one thread", times["one"],
              1.7 if problem.modes is None else None)


CASES = [case for problem in MAIN for case in (
    Case(f"fit {problem}", partial(fit, problem)),
    Case(f"predict {problem}", partial(predict, problem)))]
CASES += [Case(f"other {problem}", partial(fit_other, problem)) for problem in OTHER]
CASES += [Case(f"latency {problem}", partial(latency, replace(problem, samples=1))) for problem in MAIN[:2]]
CASES += [Case(f"threads {problem}", partial(two_threads, problem)) for problem in MAIN if problem.dtype == "float64"]
