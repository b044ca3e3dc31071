"""Kernel regression, with its search, against scikit-learn's cross-validated kernel ridge. Fits have two threads."""
import functools
import importlib.util
import statistics
import warnings
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np
import scipy.io
import torch

import oplearn
from nonlinear_problems import DATA, Pairs, pairs_in
from problems import Array
from race import Case, Row, race

PEER, THREADS, ROUNDS = "scikit-learn", 2, 3
LENGTHS, RIDGES = 2.0 ** np.arange(-1, 4), 10.0 ** np.arange(-13, 0, 2)
MOST_ROWS = 12800  # of the peer's last fit, which takes eight bytes for each pair of them


class Problem(NamedTuple):
    name: str
    load: Callable[[], tuple[Pairs, Pairs]]
    options: dict[str, Any]
    most_error: float
    most_seconds: float = 5


def burgers() -> tuple[Pairs, Pairs]:
    (x, y), (new, truth) = (pairs_in(DATA / f"burgers/burgers_{part}_16.npz") for part in ("train", "test"))
    return (x, y[:, -1]), (new, truth[:, -1])


def kuramoto() -> tuple[Pairs, Pairs]:
    runs = np.load(DATA / "pde/kuramoto.npy")
    return (runs[:50, :-1:2], runs[:50, 1::2]), (runs[50:, :-1], runs[50:, 1:])


def helmholtz() -> tuple[Pairs, Pairs]:
    arrays = scipy.io.loadmat(DATA / "green/cubic_helmholtz.mat")
    x, y = arrays["F"].T, arrays["U"].T
    return (x[:80], y[:80]), (x[80:], y[80:])


def holed() -> tuple[Pairs, Pairs]:
    arrays = torch.load(DATA / "holed/holed_poisson.pt", weights_only=True)
    x, y = arrays["mu"].numpy(), arrays["u"].numpy().T
    return (x[::2], y[::2]), (x[1::2], y[1::2])


PROBLEMS = [
    Problem("Burgers 16", burgers, {}, 0.0013),
    Problem("Burgers 16, `--augment shift`", burgers, {"augment": "shift"}, 0.0002),
    Problem("Kuramoto 64, `--augment shift`", kuramoto, {"augment": "shift", "layout": "nnx"}, 0.0005, 20),
    Problem("Cubic Helmholtz", helmholtz, {"points": "closed"}, 0.015),
    Problem("Poisson round a hole", holed, {"layout": "nc", "output_layout": "np"}, 0.0001),
]


def rows_of(fields: Array) -> Array:
    return fields.reshape(-1, fields.shape[-1]).astype(np.float64)


def error_of(predicted: Array, truth: Array) -> float:
    return float(np.mean(np.linalg.norm(rows_of(predicted - truth), axis=1) / np.linalg.norm(rows_of(truth), axis=1)))


def fit_theirs(x: Array, y: Array, shifts: bool) -> Any:
    """The search sees no shifted copies, which would take it hours. The last fit has as many as it can hold."""
    import joblib
    import threadpoolctl
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.model_selection import GridSearchCV, KFold
    folds = KFold(5) if x.ndim == 3 else KFold(5, shuffle=True, random_state=0)  # trajectories stay together
    x, y = rows_of(x), rows_of(y)
    grid = {"alpha": RIDGES, "gamma": 1 / (4 * x.var(0).sum() * LENGTHS**2)}
    with joblib.parallel_backend("threading", n_jobs=THREADS), threadpoolctl.threadpool_limits(1):
        search = GridSearchCV(KernelRidge(kernel="rbf"), grid, cv=folds, scoring="neg_mean_squared_error",
                              refit=False).fit(x, y)
    points = x.shape[1]
    steps = np.linspace(0, points, min(MOST_ROWS // len(x), points) if shifts else 1, endpoint=False).astype(int)
    with threadpoolctl.threadpool_limits(THREADS):
        return KernelRidge(kernel="rbf", **search.best_params_).fit(
            *(np.vstack([np.roll(side, step, 1) for step in steps]) for side in (x, y)))


def fit_row(name: str, times: dict[str, list[float]], errors: tuple[float, float], most_error: float,
            most_seconds: float) -> Row:
    note = f"error {errors[0]:.3g}, at most {most_error:g} in {most_seconds:g} s; theirs {errors[1]:.2g}"
    return Row("A fit with its search", name, times["ours"], PEER, times["theirs"], 1, note,
               errors[0] > most_error or statistics.median(times["ours"]) > most_seconds)


def compare(problem: Problem) -> Iterator[Row]:
    import threadpoolctl
    (x, y), (new, truth) = problem.load()
    models: dict[str, Any] = {}
    options: dict[str, Any] = {"map": "kernel", "threads": THREADS, **problem.options}
    times = race({"ours": lambda: models.update(ours=oplearn.fit(x, y, **options)),
                  "theirs": lambda: models.update(theirs=fit_theirs(x, y, "augment" in problem.options))},
                 ROUNDS, pause=0.2)
    rows = rows_of(new)
    ours = error_of(models["ours"].predict(new), truth)
    theirs = error_of(models["theirs"].predict(rows), rows_of(truth))
    yield fit_row(problem.name, times, (ours, theirs), problem.most_error, problem.most_seconds)
    with threadpoolctl.threadpool_limits(1):
        times = race({"ours": lambda: models["ours"].predict(new, threads=1),
                      "theirs": lambda: models["theirs"].predict(rows)})
    yield Row("Predicting the test set", problem.name, times["ours"], PEER, times["theirs"])


def compare_smoothing() -> Iterator[Row]:
    """The smoothed multiplier on the steering mirror. The peer sees each period of a signal as one row."""
    x, y, new, truth = (np.load(DATA / f"mirror/{name}_100mV_{part}.npy").transpose(2, 3, 1, 0)
                        for part in ("train", "test") for name in "uy")
    rows = [side.reshape(*side.shape[:2], -1) for side in (x, y, new, truth)]
    models: dict[str, Any] = {}
    times = race({"ours": lambda: models.update(ours=oplearn.fit(x, y, layout="nncx", smooth="auto", threads=THREADS)),
                  "theirs": lambda: models.update(theirs=fit_theirs(rows[0], rows[1], False))}, ROUNDS, pause=0.2)
    ours = error_of(models["ours"].predict(new).reshape(rows[3].shape), rows[3])
    theirs = error_of(models["theirs"].predict(rows_of(rows[2])), rows_of(rows[3]))
    yield fit_row("Steering mirror, `--smooth auto`", times, (ours, theirs), 0.047, 5)


def run(name: str, comparison: Callable[[], Iterator[Row]]) -> Iterator[Row]:
    warnings.filterwarnings("ignore", module="sklearn")  # its search meets singular matrices
    if DATA.is_dir() and importlib.util.find_spec("sklearn"):
        yield from comparison()
    else:
        print(f"{name} is skipped: it needs scikit-learn, and the data in $OPLEARN_DATA")


COMPARISONS = {**{f"kernel {problem.name}": functools.partial(compare, problem) for problem in PROBLEMS},
               "smoothed mirror": compare_smoothing}
CASES = [Case(name, functools.partial(run, name, comparison), "kernels") for name, comparison in COMPARISONS.items()]
