"""Prints oplearn/_keywords.py from the library's lists, for editors, which read a program without running it."""
from typing import Sequence

from oplearn._options import KEYWORDS, Options
from oplearn._signatures import SETTINGS, help_for

HEAD = '''"""Each option's type and meaning. `make keywords` writes this file from the library's lists."""
from typing import TYPE_CHECKING, Literal, Optional, Sequence, TypedDict, Union

from ._options import PerAxis
from ._progress import ProgressChoice
from ._sources import Data, Path

if TYPE_CHECKING:
    from ._model import Model'''
TYPES = {"switch": ["bool"], "integer": ["int"], "uint64": ["int"], "real": ["float"], "axis_integers": ["PerAxis"],
         "grid": ["PerAxis"], "text": ["str"], "coordinates": ["Data", "Sequence[Optional[Data]]"]}
OWN_TYPES = {"wisdom": ["Path"], "checkpoint": ["Path"], "start_from": ["Path", '"Model"']}


def type_of(name: str, is_setting: bool) -> str:
    if is_setting:
        return f"Optional[{type(SETTINGS[name]['default']).__name__}]"
    if name == "progress":
        return "ProgressChoice"
    field = KEYWORDS[name]
    words = "Literal[" + ", ".join(f'"{word}"' for word in field.get("words", [])) + "]"
    several = [words, "str", "Sequence[str]"]
    types = OWN_TYPES.get(name) or {**TYPES, "word": [words], "word_set": several, "axis_words": several}[field["type"]]
    if hasattr(Options, f"auto_{name}"):
        types = [*types, 'Literal["auto"]']
    return f"Optional[{types[0]}]" if len(types) == 1 else f"Union[{', '.join(types)}, None]"


def print_class(name: str, bases: str, keywords: Sequence[str]) -> None:
    print(f"\n\nclass {name}Keywords({bases}, total=False):" + "\n    pass" * (not keywords))
    for keyword in keywords:
        print(f"    {keyword}: {type_of(keyword, name == 'Problem')}")
        print(f'    """{help_for(keyword, name == "Problem")}"""')


def read_by(calls: str, *but: str) -> list[str]:
    return [name for name, field in KEYWORDS.items() if field["calls"] == calls and name not in but]


def main() -> None:
    axes, output_axes = ["layout", "points"], ["output_layout", "output_points"]
    solved, search = ["bias", "bound", "ridge", "rcond", "smooth"], ["auto", "effort", "coverage"]
    print(HEAD)
    print_class("Run", "TypedDict", [*read_by("run"), "progress"])
    print_class("Axes", "TypedDict", axes)
    print_class("Layout", "AxesKeywords", output_axes)
    print_class("Transform", "AxesKeywords, RunKeywords", [])
    # The parameters have a row for each sample, so calls take them as an argument beside x.
    print_class("Data", "LayoutKeywords, RunKeywords", read_by("data", *axes, *output_axes, "parameters"))
    print_class("LeastSquares", "TypedDict", solved)
    print_class("Solve", "LeastSquaresKeywords, RunKeywords", [])
    print_class("Model", "LeastSquaresKeywords, DataKeywords", read_by("fit", *solved, *search))
    print_class("Fit", "ModelKeywords", search)
    print_class("Problem", "TypedDict", list(SETTINGS))


if __name__ == "__main__":
    main()
