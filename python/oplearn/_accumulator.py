"""Fitting from samples that arrive over time, or in several places."""
import threading
from typing import Any, Optional

from ._copies import file_holding, saved_bytes
from ._keywords import DataKeywords, FitKeywords, LeastSquaresKeywords, SolveKeywords
from ._library import Handle, call, call_for_json
from ._model import Model
from ._options import check_names, options_of
from ._progress import Watch
from ._signatures import Unpack, lists_options
from ._sources import Data, Path, encoded, sources_of


class Accumulator:
    """The sufficient statistics of a Fourier multiplier, in memory that does not grow with the samples.

    It takes the options of fit. The first batch fixes the grids and channels.
    """

    @lists_options
    def __init__(self, **options: Unpack[FitKeywords]) -> None:
        self._options: dict[str, Any] = dict(options)
        self._handle = Handle("accumulator", "accumulator_create", options_of(options, FitKeywords))
        # The library releases the GIL, and an accumulator serves one thread at a time.
        self._lock = threading.RLock()

    @classmethod
    @lists_options
    def load(cls, path: Path, **options: Unpack[DataKeywords]) -> "Accumulator":
        """Opens statistics that save or `oplearn fit --partial` wrote."""
        check_names(options, DataKeywords.__annotations__)
        loaded = cls(**options)
        loaded._handle = Handle("accumulator", "accumulator_load", encoded(path), options_of(options, DataKeywords))
        stored = loaded.settings
        loaded._options.update({name: stored.get(name) for name in LeastSquaresKeywords.__annotations__})
        return loaded

    def add(self, x: Data, y: Optional[Data] = None) -> None:
        """Adds a batch. One that is refused leaves the accumulator as it was."""
        with self._lock, Watch(self._options.get("progress")):
            call("accumulator_add_sources", self._handle, *sources_of(x, y, self._options, self))

    def merge(self, other: "Accumulator") -> None:
        """Adds the samples of another accumulator with the same grids, points, channels and modes."""
        first, second = sorted((self._lock, other._lock), key=id)
        with first, second:
            call("accumulator_merge", self._handle, other._handle)

    @lists_options
    def solve(self, **options: Unpack[SolveKeywords]) -> Model:
        """The model of the samples so far, optionally with another bias, bound, ridge, rcond or smooth."""
        fixed = set(options) - set(SolveKeywords.__annotations__)
        if fixed:
            raise TypeError(f"{', '.join(sorted(fixed))} cannot change once samples are added; give it to Accumulator")
        keywords = {**self._options, **options}
        with self._lock, Watch(keywords.get("progress")):
            return Model(Handle("model", "accumulator_solve", self._handle, options_of(keywords, FitKeywords)))

    def save(self, path: Path) -> None:
        with self._lock:
            call("accumulator_save", self._handle, encoded(path))

    def __getstate__(self) -> tuple[dict[str, Any], Optional[bytes]]:
        """A copy, however shallow, has statistics of its own."""
        attributes = {name: value for name, value in vars(self).items() if name not in ("_handle", "_lock")}
        with self._lock:
            return attributes, saved_bytes(self.save) if self.samples else None

    def __setstate__(self, state: tuple[dict[str, Any], Optional[bytes]]) -> None:
        attributes, contents = state
        Accumulator.__init__(self, **attributes["_options"])
        vars(self).update(attributes)
        if contents:
            with file_holding(contents) as path:
                self._handle = Handle("accumulator", "accumulator_load", encoded(path),
                                      options_of(self._options, FitKeywords))

    @property
    def settings(self) -> dict[str, Any]:
        with self._lock:
            return dict(call_for_json("accumulator_describe", self._handle))

    @property
    def samples(self) -> int:
        return int(self.settings["training"]["samples"])
