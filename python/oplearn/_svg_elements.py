"""Pieces of SVG: elements, texts and embedded images."""
import base64
import html
import re
import struct
import unicodedata
import zlib
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

FONT_SIZE = 12
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_SHARP_SIDE = 256


def element(name: str, content: str = "", **attributes: Union[str, float]) -> str:
    """`content` is markup. In the attributes' names, _ stands for -, or at the end for nothing."""
    listed = "".join(f' {key.rstrip("_").replace("_", "-")}="'
                     f'{html.escape(value) if isinstance(value, str) else format(round(value, 2), "g")}"'
                     for key, value in attributes.items())
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def text_width(words: str, size: float = FONT_SIZE) -> float:
    """An estimate, since the viewer picks the font."""
    return size * sum(1 if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW%@"
                      else 0.33 if letter in " .,:;'|()-iljtfr" else 0.62 for letter in words)


def text(words: str, x: float, y: float, anchor: str = "middle", *, size: float = FONT_SIZE, room: float = np.inf,
         turn: float = 0, **attributes: Union[str, float]) -> str:
    """Words that do not fit in `room` are made smaller, and then cut short."""
    if not words:
        return ""
    words = _NOT_XML.sub("?", words)
    size *= max(min(room / text_width(words, size), 1), 0.75)
    while len(words) > 2 and text_width(words, size) > room + 1:
        words = words[:min(len(words) - 2, int(4 * room / size))] + "\u2026"
    if turn:
        attributes["transform"] = f"rotate({turn:g} {x:.2f} {y:.2f})"
    return element("text", html.escape(words, quote=False), x=x, y=y, text_anchor=anchor, font_size=size, **attributes)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def image(levels: NDArray[Any], palette: NDArray[Any], x: float, y: float, width: float, height: float) -> str:
    """`levels` are bytes, from the top row down, that pick rows of red, green and blue from the palette."""
    for axis in 0, 1:  # some viewers blur an image that they enlarge, whatever it asks
        levels = np.repeat(levels, max(_SHARP_SIDE // levels.shape[axis], 1), axis)
    rows, columns = levels.shape
    png = b"".join([b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", struct.pack(">IIBBBBB", columns, rows, 8, 3, 0, 0, 0)),
                    _chunk(b"PLTE", palette.astype(np.uint8).tobytes()),
                    _chunk(b"IDAT", zlib.compress(np.insert(levels, 0, 0, axis=1).tobytes())), _chunk(b"IEND", b"")])
    return element("image", "", x=x, y=y, width=width, height=height, preserveAspectRatio="none",
                   **{"xlink:href": "data:image/png;base64," + base64.b64encode(png).decode()})
