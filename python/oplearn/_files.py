"""Reading the files that the command reads."""
from typing import Any, Optional

from numpy.typing import NDArray

from ._accumulator import Accumulator
from ._keywords import RunKeywords
from ._library import call_for_json
from ._model import load
from ._options import options_of
from ._progress import ProgressChoice, Watch
from ._sources import Path, Source, encoded


def read(name: Path, *, layout: Optional[str] = None, progress: ProgressChoice = None) -> NDArray[Any]:
    """The array that a name such as "train.npz:y[:800, -1]" stands for, in any format that the command reads.

    Packed values are unpacked, and missing ones are NaN. If the name covers several files or arrays, `layout` says
    where they are joined. The array is read whole: to stream it, give its name to fit or to a model instead.
    """
    source = Source("source_open", encoded(name), layout and encoded(layout))
    with Watch(progress):
        return source.read(options_of({}, RunKeywords))


def info(path: Path) -> dict[str, Any]:
    """What `oplearn info --json` prints: a data file's "format" and "arrays", or a model's settings."""
    listing = dict(call_for_json("file_describe", encoded(path)))
    names = [array["name"] for array in listing["arrays"]]
    if "format_version" not in names:
        return listing
    return Accumulator.load(path).settings if "gram" in names else load(path).settings
