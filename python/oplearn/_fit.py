"""Fitting a model in one call."""
import contextlib
from typing import Any, Iterator, Mapping, Optional

from ._copies import file_holding, saved_bytes
from ._keywords import FitKeywords
from ._library import Handle
from ._model import Model
from ._options import options_of
from ._progress import Watch
from ._signatures import Unpack, lists_options
from ._sources import Data, sources_of


@contextlib.contextmanager
def starting_from_file(options: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """The library takes a model to start from as a file."""
    if not isinstance(options.get("start_from"), Model):
        yield options
        return
    with file_holding(saved_bytes(options["start_from"].save)) as path:
        yield {**options, "start_from": path}


@lists_options
def fit(x: Data, y: Optional[Data] = None, *, parameters: Optional[Data] = None,
        **options: Unpack[FitKeywords]) -> Model:
    """Learns the operator from inputs x to outputs y: samples first and space after, unless `layout` says otherwise.

    Each is an array, an xarray object, or a name such as "train.npz:x[:800]", whose file is read a part at a time.
    The options are those of `oplearn fit`, as in fit(x, y, modes=12, bias=True, points="closed"). For trajectories,
    leave y out, as in fit(u, layout="nsxy", history=2). For a table in and a mesh's values out, give layout="nc",
    output_layout="np". `parameters` are numbers beside the input, with a row for each sample or trajectory.

    If Ctrl-C stops a training or a search, the KeyboardInterrupt has the best model so far as its `model`.
    """
    model = None
    try:
        with starting_from_file(options) as keywords:
            chosen, sources = options_of(keywords, FitKeywords, parameters=parameters), sources_of(x, y, options)
            with Watch(options.get("progress"), keeps_best=True):
                model = Model(Handle("model", "fit_sources", *sources, chosen))
    except KeyboardInterrupt as interrupt:
        setattr(interrupt, "model", model)
        raise
    return model
