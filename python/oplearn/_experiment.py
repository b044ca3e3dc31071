"""The papers' experiments."""
import json
import os
from typing import Any, Literal, Optional

from ._errors import ArgumentError
from ._figure import check_figure_path, write_figure
from ._keywords import RunKeywords
from ._library import call, call_for_json
from ._options import options_of
from ._progress import Watch
from ._signatures import Unpack, lists_options
from ._sources import Path, encoded


def _write_figures(result: dict[str, Any], folder: Path, extension: str) -> None:
    text = json.dumps(result).encode()
    for name in dict.fromkeys(curve["figure"] for curve in result["curves"]):
        call("experiment_write_csv", text, name.encode(), encoded(os.path.join(folder, f"{name}.csv")))
        write_figure(os.path.join(folder, f"{name}.{extension}"), "experiment", text, name.encode())


@lists_options
def experiment(name: str, *, quick: bool = False, output: Optional[Path] = None, format: Literal["svg", "png"] = "svg",
               **options: Unpack[RunKeywords]) -> dict[str, Any]:
    """Runs one of the papers' experiments, or "all", and gives the "curves" that `oplearn experiment --json` prints.

    `quick` takes small sizes: seconds instead of minutes. The folder `output` gets a CSV file for each figure, and a
    plot in the given `format`.
    """
    known = [entry["name"] for entry in call_for_json("experiment_list")]
    if name != "all" and name not in known:
        raise ArgumentError(f"{name!r} is not an experiment; choose from all, {', '.join(known)}")
    chosen, curves = options_of(options, RunKeywords), []
    if output is not None:
        os.makedirs(output, exist_ok=True)
        check_figure_path(os.path.join(output, f"figure.{format}"))
    for each in known if name == "all" else [name]:
        with Watch(options.get("progress")):
            result = call_for_json("experiment", each.encode(), int(bool(quick)), chosen)
        curves += result["curves"]
        if output is not None:
            _write_figures(result, output, format)
    return {"curves": curves}
