"""Reads numbers back from a figure's SVG as a person would: by its ticks and colour bars."""
import base64
import struct
import xml.etree.ElementTree as ElementTree
import zlib

import numpy as np

SVG = "{http://www.w3.org/2000/svg}"


def colours_of(image):
    """(row from the bottom, column, channel) of an embedded PNG."""
    png, chunks, at = base64.b64decode(image.get("{http://www.w3.org/1999/xlink}href").split(",")[1]), {}, 8
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        chunks[kind] = png[at + 8:at + 8 + size]
        assert struct.unpack_from(">I", png, at + 8 + size)[0] == zlib.crc32(kind + chunks[kind])
        at += size + 12
    columns, rows = struct.unpack_from(">II", chunks[b"IHDR"])
    levels = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8).reshape(rows, columns + 1)[::-1, 1:]
    return np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)[levels].astype(int)


class Panel:
    def __init__(self, group, described):
        self.group, self.described = group, described
        self.series = group.findall(f"{SVG}g[@class='series']")

    def _read(self, ticks, axis, places, logarithmic=False):
        at = [float(tick.get(axis)) - (4 if axis == "y" else 0) for tick in ticks]
        values = np.array([float(tick.text) for tick in ticks])
        assert len(ticks) >= 2
        found = np.polyval(np.polyfit(at, np.log(values) if logarithmic else values, 1), places)
        return np.exp(found) if logarithmic else found

    def values(self, axis, places):
        ticks = self.group.findall(f"{SVG}text[@class='{axis}']")
        return self._read(ticks, axis, np.array(places, float), self.described[axis]["log"])

    def lines(self, index=0, tag="polyline"):
        """The x and y of each unbroken stretch."""
        runs = [np.transpose([point.split(",") for point in line.get("points").split()])
                for line in self.series[index].iter(SVG + tag)]
        return [np.array([self.values("x", x), self.values("y", y)]) for x, y in runs]

    def dots(self, index=0):
        circles = list(self.series[index].iter(SVG + "circle"))
        return np.array([self.values(axis, [circle.get("c" + axis) for circle in circles]) for axis in "xy"])

    def bars(self):
        """The heights of those above zero."""
        return self.values("y", [bar.get("y") for bar in self.series[0].iter(SVG + "rect")])

    def image(self, x, y):
        """Its values at [x, y], NaN where its colour is not on the bar."""
        picture, bar = self.group.findall(SVG + "image")
        pixels, shades = colours_of(picture), colours_of(bar)[:, 0]
        left, top, width, height = (float(picture.get(key)) for key in ("x", "y", "width", "height"))
        (x0, x1), (y0, y1) = self.values("x", [left, left + width]), self.values("y", [top + height, top])
        rows = ((np.array(y) - y0) / (y1 - y0) * pixels.shape[0]).astype(int)
        columns = ((np.array(x) - x0) / (x1 - x0) * pixels.shape[1]).astype(int)
        matches = (pixels[rows, columns[:, None], None] == shades).all(axis=-1)
        ticks = self.group.findall(f"{SVG}text[@text-anchor='start']")
        found = self._read(ticks, "y", top + height * (1 - matches.argmax(axis=-1) / (len(shades) - 1)))
        return np.where(matches.any(axis=-1), found, np.nan)


def panels_of(figure):
    """By title; of several with one title, the last. It also checks that the SVG is whole."""
    root = ElementTree.fromstring(figure.svg())
    for node in root.iter():
        assert "id" not in node.attrib and node.tag != SVG + "style"
        assert not any(word in value for key, value in node.items() if "href" not in key for word in ("nan", "inf"))
    described = [panel for row in figure.description["rows"] for panel in row["panels"]]
    groups = root.findall(f"{SVG}g[@class='panel']")
    assert len(groups) == len(described)
    return {panel["title"]: Panel(group, panel) for group, panel in zip(groups, described)}
