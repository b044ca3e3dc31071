"""Pictures. The library composes them, and _svg draws them."""
import ctypes
import os
import shutil
from typing import Any, Optional

from ._errors import ArgumentError, UnsupportedError
from ._library import Handle, call, call_for_json
from ._sources import Path, Source
from ._svg import svg_of
from ._writing import check_destination


class Figure:
    """A picture that a notebook shows. It holds only plain data: what opl_figure_describe gives."""

    def __init__(self, description: dict[str, Any]) -> None:
        self.description = description

    def svg(self) -> str:
        return svg_of(self.description)

    def _repr_svg_(self) -> str:
        return self.svg()


def _made(kind: str, *arguments: Any) -> Handle:
    return Handle("figure", f"{kind}_figure", *arguments)


def figure_of(kind: str, *arguments: Any) -> Figure:
    """The arguments are those of opl_KIND_figure: for an "evaluation" its handle, then a mesh's or None."""
    return Figure(call_for_json("figure_describe", _made(kind, *arguments)))


def _is_svg(path: Path) -> bool:
    return os.fsdecode(path).lower().endswith(".svg")


def check_figure_path(path: Path, *inputs: Optional[Source]) -> None:
    """Raises now what write_figure would after the work."""
    name = os.fsdecode(path)
    if "\0" in name or not name.lower().endswith((".svg", ".png")):
        raise ArgumentError(f"plot cannot be {name!r}: give a name ending in .svg or .png")
    check_destination(path, *inputs)
    if not _is_svg(name) and not shutil.which("gnuplot"):
        raise UnsupportedError(f"{name} cannot be drawn, because gnuplot is not on the PATH; install it (Debian: "
                               "gnuplot-nox), or give a name ending in .svg")


def write_figure(path: Path, kind: str, *arguments: Any) -> None:
    """An earlier file is replaced only once the new one is whole. Only a .png needs gnuplot."""
    check_figure_path(path)
    if _is_svg(path):
        picture = figure_of(kind, *arguments).svg().encode()
        call("file_replace", os.fsencode(path), picture, ctypes.c_size_t(len(picture)))
    else:
        call("figure_write", _made(kind, *arguments), os.fsencode(path))
