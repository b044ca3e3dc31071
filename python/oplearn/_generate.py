"""Synthetic problems with known answers."""
import json
import math
import numbers
from typing import Any, Optional, Union

from ._errors import ArgumentError
from ._keywords import ProblemKeywords, RunKeywords
from ._library import call
from ._options import PerAxis, check_names, count_of, options_of
from ._progress import ProgressChoice, Watch
from ._signatures import SETTINGS, Unpack, lists_options
from ._sources import Path, Source, encoded
from ._writing import write


def _setting(name: str, value: Any) -> tuple[str, Union[str, float]]:
    if not isinstance(value, str) and not (isinstance(value, numbers.Real) and math.isfinite(value)):
        raise ArgumentError(f"{name} cannot be {value!r}: give a finite number, or a word")
    return SETTINGS[name]["name"], value if isinstance(value, str) else float(value)


@lists_options
def generate(problem: str, samples: int, grid: PerAxis, *, seed: Optional[int] = None, threads: Optional[int] = None,
             output: Optional[Path] = None, progress: ProgressChoice = None,
             **settings: Unpack[ProblemKeywords]) -> Any:
    """The inputs and outputs (x, y) of a problem, such as "heat", "burgers", "darcy" or "navier-stokes".

    There are `samples` of each, and `grid` has the extent of each axis. Sample i depends on `seed` and i, and not on
    `threads`. Each problem takes some of the options below; with `steps`, y holds trajectories. With `output`, x and y
    stream to that file and nothing is returned.
    """
    check_names(settings, SETTINGS)
    given = dict(_setting(name, value) for name, value in settings.items() if value is not None)
    options, x, y = options_of({}, RunKeywords, grid=grid, seed=seed, threads=threads), Source(), Source()
    with Watch(progress):
        call("generate", encoded(problem), json.dumps(given).encode(), count_of("samples", samples), options,
             x.address, y.address)
        if output is None:
            return x.read(options), y.read(options)
        write(output, {"x": x, "y": y}, options)
    return None
