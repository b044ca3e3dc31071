"""Which error limits a model."""
import functools
from typing import Optional

from ._figure import check_figure_path, figure_of, write_figure
from ._keywords import FitKeywords, ModelKeywords
from ._library import Handle, call_for_json, warn
from ._fit import starting_from_file
from ._options import options_of
from ._progress import Watch
from ._reports import Diagnosis
from ._signatures import Unpack, lists_options
from ._sources import Data, Path, sources_of


@lists_options
def diagnose(x: Data, y: Optional[Data] = None, *, parameters: Optional[Data] = None, plot: Optional[Path] = None,
             **options: Unpack[ModelKeywords]) -> Diagnosis:
    """Splits the test error of fit(x, y, **options) by cause, from these samples alone.

    The result is what `oplearn diagnose --json` prints: each term in mse units, "standard_errors", the "dominant"
    term, "advice" with its "flags" and "drop", "warnings" and the curves. `plot` draws it in an .svg or .png file.
    """
    with starting_from_file(options) as keywords:
        # The library says why it refuses those that only fit takes.
        chosen, sources = options_of(keywords, FitKeywords, parameters=parameters), sources_of(x, y, options)
        if plot is not None:
            check_figure_path(plot, *sources, *chosen.sources)
        with Watch(options.get("progress")):
            diagnosis = Handle("diagnosis", "diagnose_sources", *sources, chosen)
    report = Diagnosis(call_for_json("diagnosis_describe", diagnosis),
                       functools.partial(figure_of, "diagnosis", diagnosis))
    for warning in report["warnings"]:
        warn(warning["message"])
    if plot is not None:
        write_figure(plot, "diagnosis", diagnosis)
    return report
