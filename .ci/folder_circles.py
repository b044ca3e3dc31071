"""Fails if folders under ROOT include each other in a circle: folder_circles.py ROOT

A folder's own files count apart from its subfolders, and neighbouring folders also count with all that they hold.
"""
import collections
import graphlib
import itertools
import os
import pathlib
import re
import sys
from typing import Iterator

Folder = tuple[str, ...]


def includes(root: pathlib.Path) -> Iterator[tuple[pathlib.Path, pathlib.Path]]:
    """Each source with each header under `root` that it includes, both relative to `root`."""
    for source in sorted(root.rglob("*.[ch]")):
        for name in re.findall(r'^\s*#\s*include\s*"([^"]+)"', source.read_text(), re.M):
            places = (pathlib.Path(os.path.normpath(base / name))
                      for base in (source.parent, root, root / "include", root.parent))
            header = next((place for place in places if place.is_file()), None)
            if header and header.is_relative_to(root):
                yield source.relative_to(root), header.relative_to(root)


def neighbours(one: Folder, other: Folder) -> Iterator[tuple[str, str]]:
    """The two folders, and the two that hold them where their paths part."""
    yield "/".join(one), "/".join(other)
    shared = len(os.path.commonprefix([one, other]))
    if shared < min(len(one), len(other)):
        yield "/".join((*one[:shared + 1], "*")), "/".join((*other[:shared + 1], "*"))


def main(root: pathlib.Path) -> int:
    needs: dict[str, dict[str, str]] = collections.defaultdict(dict)
    for source, header in includes(root):
        if source.parent != header.parent:
            for user, used in neighbours(source.parent.parts, header.parent.parts):
                needs[user].setdefault(used, f"{source} includes {header}")
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        print(f"Folders of {root.name}/ include each other in a circle; move what they share to the lower one:",
              *(needs[user][used] for user, used in itertools.pairwise(reversed(error.args[1]))),
              sep="\n  ", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(pathlib.Path(sys.argv[1]).resolve()))
