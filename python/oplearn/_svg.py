"""A figure's description as SVG: the page, and the frames of its panels.

It is drawn on white, so it reads under any theme. It has no ids and no style sheet, which figures in one page would
share.
"""
from typing import Any, Iterator

import numpy as np

from ._svg_axis import Axis, Ticks, ticks_of
from ._svg_elements import element, image, text, text_width
from ._svg_series import LEGEND_LINE, legend_rows, legend_svg, series_svg

Panel = dict[str, Any]

_PAGE_WIDTH, _PANEL_WIDTH, _FRAME_HEIGHT = 1080, 420, 230
_TITLE, _HEADING, _ABOVE, _BELOW, _RIGHT, _COLOUR_BAR = 32, 24, 28, 46, 14, 11
_TICK_SIZE = 11
_INK, _GRID, _GAP = "#505050", "#e4e4e4", (200, 200, 200)


def _counts(panel: Panel, axis: str) -> bool:
    """Whether an axis numbers things, so that a tick between two whole numbers would mean nothing."""
    low, high = panel[axis]["range"]
    if "raster" in panel:
        return bool(low % 1 == high % 1 == 0.5)
    values = [value for series in panel["series"] for value in series[axis] if value is not None]
    return bool(values) and (axis == "x" or high - low > 2) and all(value % 1 == 0 for value in values)


def _ticks(panel: Panel, axis: str, most: int) -> Ticks:
    return ticks_of(panel[axis]["range"], panel[axis]["log"], most, _counts(panel, axis))


def _widest(ticks: Ticks) -> float:
    return max((text_width(words, _TICK_SIZE) for _, words in ticks), default=0)


def _x_ticks(panel: Panel, length: float) -> Ticks:
    first = (panel.get("series") or [{}])[0]
    if "names" in first:
        return list(enumerate(first["names"]))
    for most in range(7, 1, -1):
        ticks = _ticks(panel, "x", most)
        if len(ticks) * (_widest(ticks) + 12) <= length:
            break
    return ticks


def _frame(panel: Panel, x: Axis, y: Axis, y_ticks: Ticks) -> Iterator[str]:
    """The ticks and labels, and the grid."""
    x_ticks = _x_ticks(panel, x.length)
    has_names = any("names" in series for series in panel.get("series", []))
    crowded = has_names and len(x_ticks) * (_widest(x_ticks) + 2) > x.length
    across, up = x([value for value, _ in x_ticks]).tolist(), y([value for value, _ in y_ticks]).tolist()
    if "raster" not in panel:
        yield element("path", stroke=_GRID, d="".join([f"M{at:.2f},{y.start:.2f}V{y.stop:.2f}" for at in across
                                                      if not has_names]
                                                      + [f"M{x.start:.2f},{at:.2f}H{x.stop:.2f}" for at in up]))
    yield element("path", stroke=_INK, d="".join([f"M{at:.2f},{y.start:.2f}v3" for at in across]
                                                 + [f"M{x.start:.2f},{at:.2f}h-3" for at in up]))
    for at, (_, words) in zip(across, x_ticks):
        yield (text(words, at + 8, y.start + 12, "end", size=10, room=90, turn=-20, fill=_INK, class_="x") if crowded
               else text(words, at, y.start + 16, size=_TICK_SIZE, fill=_INK, class_="x"))
    for at, (_, words) in zip(up, y_ticks):
        yield text(words, x.start - 6, at + 4, "end", size=_TICK_SIZE, fill=_INK, class_="y")
    yield text(panel["x"]["label"], x.middle, y.start + (44 if crowded else 33), room=x.length + 70)
    yield text(panel["y"]["label"], x.start - _widest(y_ticks) - 15, y.middle, room=y.length + 50, turn=-90)


def _outline(left: float, right: float, y: Axis) -> str:
    return element("rect", x=left, y=y.stop, width=right - left, height=y.length, fill="none", stroke=_INK)


def _raster(raster: dict[str, Any], x: Axis, y: Axis, ticks: Ticks) -> Iterator[str]:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in raster["colours"]])
    shades = [np.interp(np.linspace(0, 1, 255), np.linspace(0, 1, len(stops)), part) for part in stops.T]
    palette = np.vstack([np.transpose(shades).round(), _GAP])
    levels = np.frombuffer(bytes.fromhex(raster["levels"]), np.uint8).reshape(raster["rows"], raster["columns"])
    yield image(levels[::-1], palette, x.start, y.stop, x.length, y.length)
    left = x.stop + 6
    yield image(np.arange(255, dtype=np.uint8)[::-1, None], palette, left, y.stop, _COLOUR_BAR, y.length)
    yield _outline(left, left + _COLOUR_BAR, y)
    bar = Axis(raster["range"], False, y.start, y.stop)
    for value, words in ticks:
        yield text(words, left + _COLOUR_BAR + 4, float(bar(value)) + 4, "start", size=_TICK_SIZE, fill=_INK)


def _image_size(panel: Panel, width: float, height: float) -> tuple[float, float]:
    """The largest that fits."""
    spans = [high - low for low, high in (panel[axis]["range"] for axis in "xy")]
    ratio = spans[0] / spans[1] if panel["raster"]["to_scale"] else 1
    return min(width, height * ratio), min(height, width / ratio)


def _panel(panel: Panel, width: float, height: float) -> Iterator[str]:
    """`height` is the most that its frame may have."""
    y_ticks, raster = _ticks(panel, "y", 6), panel.get("raster")
    left, top = max(_widest(y_ticks) + 31, 50 if raster else 62), float(_ABOVE)
    across, up = width - left - _RIGHT, height
    if raster:
        colour_ticks = ticks_of(raster["range"], False, 5)
        room = width - left - _COLOUR_BAR - 12 - max(_widest(colour_ticks), 44)
        across, up = _image_size(panel, room, height)
        left += (room - across) / 2
        if up < 100:
            y_ticks, colour_ticks = _ticks(panel, "y", 3), ticks_of(raster["range"], False, 3)
    x = Axis(panel["x"]["range"], panel["x"]["log"], left, left + across)
    y = Axis(panel["y"]["range"], panel["y"]["log"], top + up, top)
    half = min(text_width(panel["title"], 13), width - 8) / 2
    yield text(panel["title"], min(max(x.middle, half + 4), width - half - 4), top - 9, size=13, room=width - 8)
    yield from _frame(panel, x, y, y_ticks)
    if raster:
        yield from _raster(raster, x, y, colour_ticks)
    else:
        yield from (series_svg(series, x, y) for series in panel["series"])
        yield legend_svg(panel, x, y, _legend_room(panel, width), y.start + _BELOW - 4)
    yield _outline(x.start, x.stop, y)


def _legend_room(panel: Panel, width: float) -> float:
    return width - (2 * _RIGHT if panel["legend"] == "below" else 76)


def _under(panel: Panel, width: float) -> float:
    """The height of what is under its frame."""
    has_legend = panel.get("legend") == "below"
    return _BELOW + (LEGEND_LINE * len(legend_rows(panel, _legend_room(panel, width))) if has_legend else 0)


def svg_of(figure: dict[str, Any]) -> str:
    """Rows with headings each fill the page's width. Others line up in columns."""
    columns = max(len(row["panels"]) for row in figure["rows"])
    has_headings = any(row["heading"] for row in figure["rows"])
    page = _PAGE_WIDTH if has_headings else min(max(columns * _PANEL_WIDTH, 520), _PAGE_WIDTH)
    height = _FRAME_HEIGHT * (0.7 if has_headings else 1)
    parts = [text(figure["title"], page / 2, 23, size=15, room=page - 20)]
    top: float = _TITLE if figure["title"] else 4
    for row in figure["rows"]:
        if row["heading"]:
            parts.append(text(row["heading"], 12, top + 18, "start", size=13, room=0.85 * page, font_weight="bold"))
            top += _HEADING
        width = page / (len(row["panels"]) if has_headings else columns)
        parts += [element("g", "".join(_panel(panel, width, height)), class_="panel",
                          transform=f"translate({index * width:.2f} {top:.2f})")
                  for index, panel in enumerate(row["panels"])]
        top += _ABOVE + height + max(_under(panel, width) for panel in row["panels"])
    top = round(top + 4)
    paper = element("rect", width=page, height=top, rx=4, fill="white")
    # The classes keep a notebook from typesetting what stands between two dollar signs.
    return element("svg", "\n".join([paper, *parts]), xmlns="http://www.w3.org/2000/svg", width=page, height=top,
                   viewBox=f"0 0 {page} {top}", style="max-width:100%;height:auto", fill="#1a1a1a", role="img",
                   font_family="Helvetica, Arial, sans-serif", class_="tex2jax_ignore mathjax_ignore",
                   **{"xmlns:xlink": "http://www.w3.org/1999/xlink"})
