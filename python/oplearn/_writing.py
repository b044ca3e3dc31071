"""Writing results to files, and refusing those that would be lost or could not be written."""
import ctypes
import os
from typing import Mapping, Optional

from ._errors import ArgumentError, FileError
from ._library import call, library
from ._options import Options
from ._sources import Path, Source, encoded


def is_one_file(first: Path, second: Path) -> bool:
    both_exist = os.path.exists(first) and os.path.exists(second)
    return os.path.samefile(first, second) if both_exist else os.path.realpath(first) == os.path.realpath(second)


def check_destination(path: Path, *inputs: Optional[Source]) -> None:
    """Raises before the work what writing would after it."""
    name = os.fsdecode(encoded(path))
    for source in filter(None, inputs):
        if library.opl_source_uses_file(source, encoded(path)) or (source.file and is_one_file(source.file, path)):
            raise ArgumentError(f"{name} is also an input, and would be overwritten; choose another name")
    if os.path.isdir(name):
        raise FileError(f"{name} is a folder; name a file in it")
    folder = os.path.dirname(name) or "."
    is_device = os.path.exists(name) and not os.path.isfile(name)  # written in place, whatever its folder
    if not is_device and not (os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)):
        raise FileError(f"{name}: cannot write in the folder {folder}; create it or choose another")


def check_data_file(path: Path, *inputs: Optional[Source]) -> None:
    check_destination(path, *inputs)
    call("file_check_extension", encoded(path))


def write(path: Path, arrays: Mapping[str, Source], options: Options) -> None:
    """Streams them to a file, whose extension picks the format."""
    names = (ctypes.c_char_p * len(arrays))(*(name.encode() for name in arrays))
    sources = (ctypes.c_void_p * len(arrays))(*(source._as_parameter_ for source in arrays.values()))
    call("file_write", encoded(path), ctypes.c_size_t(len(arrays)), names, sources, options)
