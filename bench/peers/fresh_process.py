"""Programs that cases start: `first-call PEER CHUNK MODES`, and `files CHUNK MODES X Y MULTIPLIER`. Modes 0 is all."""
import sys
from functools import partial

import numpy as np

from problems import Problem
from race import Call, seconds


def first_call_problem(modes: int) -> Problem:
    return Problem(2, 128, 500, modes or None)


def first_call(peer: str, chunk: int, modes: int) -> None:
    """Prints the seconds of a process's first fit, without its imports."""
    problem = first_call_problem(modes)
    call: Call
    if peer == "oplearn":
        import oplearn
        call = partial(oplearn.fit, *problem.data(), **problem.options())
    elif peer == "SciPy":
        from with_scipy import WithScipy
        call = partial(WithScipy(problem, chunk).fit, *problem.data())
    else:
        from with_torch import WithTorch
        call = partial(WithTorch(problem, chunk).fit, *problem.data())
    print(seconds(call))


def fit_files(chunk: int, modes: int, x_path: str, y_path: str, result_path: str) -> None:
    """Prints the seconds from opening the files to saving the result, without Python's start."""
    from with_scipy import WithScipy

    def fit() -> None:
        x, y = (np.asarray(np.load(path, mmap_mode="r")) for path in (x_path, y_path))
        np.save(result_path, WithScipy(Problem(x.ndim - 2, x.shape[-1], len(x), modes or None), chunk).fit(x, y))
    print(seconds(fit))


if __name__ == "__main__":
    if sys.argv[1] == "first-call":
        first_call(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
    else:
        fit_files(int(sys.argv[2]), int(sys.argv[3]), *sys.argv[4:])
