"""The Fourier neural operator against neuraloperator's. Both run on one thread, and times are the processor's."""
import ctypes
import functools
import importlib.util
import statistics
import time
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np

import oplearn
from nonlinear_problems import PROBLEMS, NonlinearProblem, Pairs, PeerSettings, Samples
from oplearn._keywords import RunKeywords
from oplearn._library import Handle, library
from oplearn._options import options_of
from oplearn._views import view_of
from problems import Array
from race import Case, Row, race

SEEDS = 0, 1, 2
EPOCHS = 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256
CALLS = 30
PEER = "neuraloperator"


class Run(NamedTuple):
    seconds: float
    error: float
    model: Any


def error_of(model: Any, pairs: Pairs) -> float:
    misses, truths = ((fields.reshape(len(fields), -1)) for fields in (model.predict(pairs[0]) - pairs[1], pairs[1]))
    return float(np.mean(np.linalg.norm(misses, axis=1) / np.linalg.norm(truths, axis=1)))


def timed(fit: Callable[..., Any], samples: Samples) -> Run:
    start = time.process_time()
    model = fit(*samples.training)
    return Run(time.process_time() - start, error_of(model, samples.test), model)


def run_theirs(samples: Samples, settings: PeerSettings) -> Run:
    from with_neuraloperator import WithNeuraloperator
    return timed(functools.partial(WithNeuraloperator, settings=settings), samples)


def run_ours(samples: Samples, **options: Any) -> Run:
    """The median time, and the run of median error."""
    runs = [timed(functools.partial(oplearn.fit, map="fno", threads=1, seed=seed, **options), samples)
            for seed in SEEDS]
    return sorted(runs, key=lambda run: run.error)[1]._replace(seconds=statistics.median(run.seconds for run in runs))


def prediction_row(name: str, ours: oplearn.Model, theirs: Any, field: Array) -> Row:
    """Both are called from Python, field to field: ours through a plan of the C interface."""
    result = np.empty_like(field)
    views = view_of(field), view_of(result)
    plan = Handle("plan", "plan_create", ours._handle, *views, options_of({"threads": 1}, RunKeywords))
    times = race({"ours": lambda: [library.opl_plan_predict(plan, *map(ctypes.byref, views)) for _ in range(CALLS)],
                  "theirs": lambda: [theirs.predict(field) for _ in range(CALLS)]}, clock=time.process_time)
    np.testing.assert_array_equal(result, ours.predict(field))
    return Row("One prediction", name, [t / CALLS for t in times["ours"]], PEER,
               [t / CALLS for t in times["theirs"]], 20)


def accuracy_row(name: str, ours: Run, theirs: Run, most_error: float, target: float) -> Row:
    return Row("A default fit", name, [ours.seconds], PEER, [theirs.seconds], target,
               f"error {ours.error:.3g}, at most {most_error:.3g}; theirs {theirs.error:.3g}", ours.error > most_error)


def rows_of(problem: NonlinearProblem) -> Iterator[Row]:
    samples = problem.load()
    if not importlib.util.find_spec("neuralop") or not samples:
        print(f"{problem.name} is skipped: it needs {'neuraloperator' if samples else 'the data in $OPLEARN_DATA'}")
        return
    name = problem.name + ", regenerated" * samples.regenerated
    usual, tuned = run_theirs(samples, problem.usual), run_theirs(samples, problem.tuned)
    default = run_ours(samples, **problem.options)
    yield accuracy_row(name, default, usual, usual.error if samples.regenerated else problem.target, 5)
    if problem.with_symmetries:
        symmetric = run_ours(samples, augment="flip,transpose", **problem.options)
        yield accuracy_row(f"{name}, `--augment flip,transpose`", symmetric, usual, problem.with_symmetries, 1)
    if samples.finer_test:
        ours, theirs = (run._replace(error=error_of(run.model, samples.finer_test)) for run in (default, usual))
        yield accuracy_row(f"{name}, tested on the finer grid", ours, theirs, 2 * problem.target, 5)

    ladder: list[Run] = []
    for epochs in EPOCHS:
        ladder.append(run_ours(samples, epochs=epochs, **problem.options))
        if ladder[-1].error <= min(usual.error, tuned.error):
            break
    runs = {"oplearn": sorted(run[:2] for run in (*ladder, default)), PEER: [usual[:2], tuned[:2]]}
    for kind, peer in ("usual", usual), ("tuned", tuned):
        reached = next((i for i, run in enumerate(ladder) if run.error <= peer.error), len(ladder) - 1)
        yield Row(f"Time to the error of its {kind} run", name, [ladder[reached].seconds], PEER, [peer.seconds], 10,
                  f"{peer.error:.3g}, in {EPOCHS[reached]} epochs", ladder[reached].error > peer.error,
                  runs if peer is usual else {})
    yield prediction_row(name, default.model, usual.model, np.ascontiguousarray(samples.test[0][:1]))


CASES = [Case(problem.name, functools.partial(rows_of, problem), page="fno") for problem in PROBLEMS]
