"""Results that are dictionaries to a program, and a table and a picture in a notebook."""
from typing import Any, Callable, Mapping, Optional, Union

from . import _tables
from ._figure import Figure


class Report(dict[str, Any]):
    def __init__(self, results: Mapping[str, Any], figure: Union[Figure, Callable[[], Figure], None] = None) -> None:
        """A figure that is given as a function is made once it is needed."""
        super().__init__(results)
        self._figure = figure

    def _made_figure(self) -> Optional[Figure]:
        if callable(self._figure):
            self._figure = self._figure()
        return self._figure

    def _page(self, tables: str) -> str:
        figure = self._made_figure()
        return tables + (figure.svg() if figure else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self), self._made_figure())


class Evaluation(Report):
    """A model's errors: what `oplearn eval --json` prints."""

    def _repr_html_(self) -> str:
        return self._page(_tables.of_evaluation(self))


class Diagnosis(Report):
    """Which error limits a model: what `oplearn diagnose --json` prints."""

    def _repr_html_(self) -> str:
        return self._page(_tables.of_diagnosis(self))
