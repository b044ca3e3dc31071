"""Spelling out `**options: Unpack[...]` for help() and for notebooks, which look at a function as it runs."""
import inspect
import re
import textwrap
from typing import TYPE_CHECKING, Any, Callable, TypeVar

from ._library import call_for_json, reworded
from ._options import KEYWORDS

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    class Unpack:
        """Python 3.9 has none. As the program runs, Unpack[kind] is just that class of keywords."""

        def __class_getitem__(cls, kind):
            return kind

SETTINGS = {setting["name"].replace("-", "_"): setting
            for problem in call_for_json("generate_list") for setting in problem["settings"]}
"""Those of generate's problems."""

# Where the command's help would not do.
_HELP = {
    "progress": "a function that gets each Progress, or True or False for a bar (default: a bar for long work)",
    "coordinates": "for each space axis, its points' positions in any units, their data name, or None if uniform",
    "train_grid": "train on every k-th point, as in (32, 32)",
    "basis": "one for all axes, or one for each (default fourier, where it fits)",
    "augment": "train with these symmetries of the problem",
    "start_from": "fno: start from the weights of this model, or of the one in this file",
}


def help_for(name: str, is_setting: bool) -> str:
    if is_setting:
        return reworded(SETTINGS[name]["help"])
    if name.startswith("output_"):
        return f"as {name.removeprefix('output_')}, for outputs that differ"
    if name in _HELP:
        return _HELP[name]
    text, symbol = reworded(KEYWORDS[name]["help"]), re.split(r"\W", KEYWORDS[name].get("value", ""))[0]
    return f"{symbol}: {text}" if symbol and re.search(rf"\b{symbol}\b", text) else text


Function = TypeVar("Function", bound=Callable[..., Any])


def lists_options(function: Function) -> Function:
    """Puts each of its `**options` or `**settings` into the function's signature, annotations and docstring."""
    signature = inspect.signature(function)
    *own, options = signature.parameters.values()
    types = options.annotation.__annotations__
    listed = [inspect.Parameter(name, options.KEYWORD_ONLY, default=None, annotation=hint)
              for name, hint in types.items()]
    setattr(function, "__signature__", signature.replace(parameters=[*own, *listed]))
    function.__annotations__ = {name: hint for name, hint in {**function.__annotations__, **types}.items()
                                if name != options.name}
    lines = "\n".join(f"{name}\n    {help_for(name, options.name == 'settings')}" for name in types)
    function.__doc__ = f"{inspect.getdoc(function) or ''}\n\nOptions:\n{textwrap.indent(lines, '    ')}"
    return function
