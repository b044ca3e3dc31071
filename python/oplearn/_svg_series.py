"""Curves, marks and bars in SVG, and their legend."""
from typing import Any, Iterator

import numpy as np
from numpy.typing import NDArray

from ._svg_axis import Axis
from ._svg_elements import element, text, text_width

Series = dict[str, Any]

LEGEND_LINE = 15
_SAMPLE_WIDTH = 24
_DASHES = {"marked": "none", "line": "none", "dashed": "5 4", "overlaid": "4 3"}
_RADII = {"marked": 2.4, "dots": 2, "marks": 4.5}


def _runs(*columns: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The stretches between gaps, with a row for each point."""
    table = np.stack(columns, axis=1)
    edges = np.flatnonzero(np.diff(np.isfinite(table).all(axis=1), prepend=False, append=False))
    return (table[first:end] for first, end in zip(edges[::2], edges[1::2]))


def _points(table: NDArray[Any]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in table.tolist())


def _cut_at(edge: float, sign: int, xs: NDArray[Any], ys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Ends a line where sign * (y - edge) turns positive. A clip path would need an id, which may clash in a page."""
    beyond = sign * (ys - edge)
    before = np.flatnonzero(np.sign(beyond[:-1]) * np.sign(beyond[1:]) < 0)
    crossings = xs[before] + (xs[before + 1] - xs[before]) * beyond[before] / (beyond[before] - beyond[before + 1])
    return np.insert(xs, before + 1, crossings), np.insert(np.where(beyond > 0.01, np.nan, ys), before + 1, edge)


def _line(series: Series, xs: NDArray[Any], ys: NDArray[Any]) -> str:
    """A point between two gaps gets a dot, or it would not show."""
    return "".join(element("polyline", points=_points(run), fill="none", stroke=series["colour"], stroke_width=1.6,
                           stroke_linejoin="round", stroke_dasharray=_DASHES[series["style"]]) if len(run) > 1
                   else element("circle", cx=run[0, 0], cy=run[0, 1], r=1.2) for run in _runs(xs, ys))


def _marks(series: Series, xs: NDArray[Any], ys: NDArray[Any]) -> str:
    circles = "".join(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{_RADII[series["style"]]}"/>'
                      for run in _runs(xs, ys) for x, y in run.tolist())
    is_open = series["style"] == "marks"
    return element("g", circles, fill="none", stroke=series["colour"], stroke_width=1.6) if is_open else circles


def _bars(series: Series, x: Axis, y: Axis) -> Iterator[str]:
    foot = y.start if y.logarithmic else float(np.clip(y(0), y.stop, y.start))
    width = 0.7 * float(x(1) - x(0))
    for run in _runs(x(series["x"]), np.clip(y(series["y"]), y.stop, y.start)):
        for middle, top in run.tolist():
            yield element("rect", x=middle - width / 2, y=min(top, foot), width=width, height=abs(top - foot),
                          fill_opacity=0.8)


def _range(series: Series, xs: NDArray[Any], y: Axis) -> Iterator[str]:
    for run in _runs(xs, *(np.clip(y(series[end]), y.stop, y.start) for end in ("low", "high"))):
        if series["style"] == "bars":
            yield element("path", fill="none", stroke="black", d="".join(
                f"M{at - 4:.2f},{low:.2f}h8m-4,0V{high:.2f}m-4,0h8" for at, low, high in run.tolist()))
        else:
            yield element("polygon", points=_points(np.concatenate([run[:, :2], run[::-1, ::2]])), fill_opacity=0.2)


def series_svg(series: Series, x: Axis, y: Axis) -> str:
    style, xs, ys = series["style"], x(series["x"]), y(series["y"])
    parts = list(_bars(series, x, y)) if style == "bars" else []
    if "low" in series:
        parts += _range(series, xs, y)
    if style in _DASHES:
        parts.append(_line(series, *_cut_at(y.stop, -1, *_cut_at(y.start, 1, xs, ys))))
    if style in _RADII:
        parts.append(_marks(series, xs, np.where(abs(ys - y.middle) <= y.length / 2 + 0.01, ys, np.nan)))
    return element("g", "".join(parts), class_="series", fill=series["colour"])


def _entry(series: Series, x: float, y: float, room: float) -> str:
    style = series["style"]
    sample = element("rect", x=x + 3, y=y - 4, width=13, height=8, fill_opacity=0.8) if style == "bars" else ""
    if style in _DASHES:
        sample += _line(series, np.array([x, x + 19]), np.array([y, y]))
    if style in _RADII:
        sample += _marks(series, np.array([x + 9.5]), np.array([y]))
    return (element("g", sample, fill=series["colour"])
            + text(series["label"], x + _SAMPLE_WIDTH, y + 4, "start", size=11, room=room - _SAMPLE_WIDTH))


def legend_rows(panel: dict[str, Any], width: float) -> list[list[tuple[Series, float]]]:
    """The labelled series, each with its width. They share rows of that width, except in a corner."""
    rows: list[list[tuple[Series, float]]] = []
    for series in panel.get("series", []):
        if series["label"]:
            needed = min(_SAMPLE_WIDTH + text_width(series["label"], 11) + 8, width)
            shares = panel["legend"] in ("below", "top row") and rows and sum(w for _, w in rows[-1]) + needed <= width
            if not shares:
                rows.append([])
            rows[-1].append((series, needed))
    return rows


def legend_svg(panel: dict[str, Any], x: Axis, y: Axis, room: float, below: float) -> str:
    """`below` is where one under the panel starts."""
    place, rows = panel["legend"], legend_rows(panel, room)
    if not rows:
        return ""
    width, height = max(sum(w for _, w in row) for row in rows), LEGEND_LINE * len(rows)
    left = {"top right": x.stop - width - 3, "bottom left": x.start + 6}.get(place, x.middle - width / 2)
    left = min(left, x.stop - width)
    top = {"below": below, "bottom left": y.start - height - 4}.get(place, y.stop + 3)
    parts = [element("rect", x=left - 2, y=top, width=width, height=height, fill="white", fill_opacity=0.7)]
    for index, row in enumerate(rows):
        at = left
        for series, needed in row:
            parts.append(_entry(series, at, top + LEGEND_LINE * (index + 0.5), needed))
            at += needed
    return element("g", "".join(parts), class_="legend")
