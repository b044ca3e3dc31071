"""A model's errors, and where they are."""
import contextlib
import ctypes
import functools
import math
from typing import TYPE_CHECKING, Any, Mapping, Optional, Sequence, Union

from numpy.typing import NDArray

from ._bars import in_notebook
from ._errors import ArgumentError
from ._figure import check_figure_path, figure_of, write_figure
from ._library import Handle, call, call_for_json, library, warn
from ._options import Options, steps_of
from ._progress import Watch
from ._reports import Evaluation
from ._sources import Path, Source, encoded, is_name, source_of, sources_of
from ._views import View, array_of
from ._writing import check_data_file, is_one_file

if TYPE_CHECKING:
    from ._model import Model

library.opl_evaluation_column_name.restype = ctypes.c_char_p


class _Request(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("steps", ctypes.c_size_t), ("per_sample", ctypes.c_int),
                ("examples", ctypes.c_int)]


def _columns(evaluation: Handle) -> dict[str, NDArray[Any]]:
    columns: dict[str, NDArray[Any]] = {}
    while name := library.opl_evaluation_column_name(evaluation, ctypes.c_size_t(len(columns))):
        view = View()
        call("evaluation_array", evaluation, name, view)
        columns[name.decode()] = array_of(view, evaluation).copy()
    return columns


def _errors(evaluation: Handle) -> dict[str, Any]:
    errors = {key: math.nan if value is None else value
              for key, value in call_for_json("evaluation_describe", evaluation).items() if key != "examples"}
    if "steps" in errors:
        errors["steps"] = [math.nan if error is None else error for error in errors["steps"]]
    return errors


def _position_sources(positions: Any) -> list[Source]:
    """One array, or a list or tuple of one for each of up to three coordinates."""
    several = isinstance(positions, (list, tuple)) and len(positions) <= 3
    return [source_of(data, "position") for data in (positions if several else [positions]) if data is not None]


def _mesh_of(model: "Model", positions: Sequence[Source]) -> Handle:
    if not positions:
        return Handle("mesh")
    sources = (ctypes.c_void_p * len(positions))(*(source._as_parameter_ for source in positions))
    return Handle("mesh", "mesh_create", model._handle, ctypes.c_size_t(len(positions)), sources)


def _check_files(table: Optional[Path], plot: Optional[Path], inputs: Sequence[Optional[Source]]) -> None:
    if table is not None:
        check_data_file(table, *inputs)
    if plot is not None:
        check_figure_path(plot, *inputs)
    if table is not None and plot is not None and is_one_file(table, plot):
        raise ArgumentError(f"{table} and {plot} are one file; give per_sample and plot different ones")


def evaluate(model: "Model", x: Any, y: Any, steps: Optional[int], per_sample: Union[bool, Path],
             plot: Optional[Path], positions: Any, keywords: Mapping[str, Any], options: Options) -> Evaluation:
    if steps is not None and y is not None:
        raise ArgumentError('steps is for trajectories; give one array, with a layout such as "nsxy"')
    sources, nodes = sources_of(x, y, keywords, model), _position_sources(positions)
    table: Any = per_sample if is_name(per_sample) else None
    _check_files(table, plot, [*sources, *nodes, *options.sources])
    # Examples take more work, so they are kept only where they may be looked at.
    has_examples = plot is not None or bool(nodes) or in_notebook()
    request = _Request(ctypes.sizeof(_Request), steps_of(steps), bool(per_sample), has_examples)
    with contextlib.closing(_mesh_of(model, nodes)) as mesh, Watch(keywords.get("progress")):
        evaluation = Handle("evaluation", "evaluation_create", model._handle, *sources, request, options)
        if table is not None:
            call("evaluation_write", evaluation, encoded(table), options)
        if plot is not None:
            if not nodes and any("p" in model.settings[side]["layout"] for side in ("input", "output")):
                warn("the mesh is drawn against its nodes' numbers; for a map of it, give their positions")
            write_figure(plot, "evaluation", evaluation, mesh)
        figure = functools.partial(figure_of, "evaluation", evaluation)
        result = Evaluation(_errors(evaluation), figure(mesh) if has_examples else functools.partial(figure, None))
    if per_sample and table is None:
        result["per_sample"] = _columns(evaluation)
    return result
