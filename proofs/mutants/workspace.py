"""A copy of the sources to plant bugs in. It is kept between runs, so that little is compiled twice."""
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from catalogue import BadMutant, Mutant


def source_files(root: Path) -> set[Path]:
    """Every file outside hidden folders and build folders."""
    found = set()
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not is_skipped(Path(folder, name), root)]
        found |= {Path(folder, name).relative_to(root) for name in names}
    return found


def is_skipped(folder: Path, root: Path) -> bool:
    build = root / os.environ.get("BUILD", "build")
    return folder.name.startswith((".", "__pycache__")) or folder in (root / "build", build)


class Workspace:
    def __init__(self, project: Path, root: Path) -> None:
        self.root = root
        self.make_flags: list[str] = []
        wanted = source_files(project)
        for stale in source_files(root) - wanted:
            (root / stale).unlink()
        for name in wanted:
            self.copy(project / name, root / name)

    @staticmethod
    def copy(source: Path, target: Path) -> None:
        # An equal file keeps its date, and a changed one gets today's, which is what make needs.
        content = source.read_bytes()
        if not target.exists() or target.read_bytes() != content:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        target.chmod(source.stat().st_mode)

    @contextmanager
    def edited(self, file: str, edit: Callable[[str], str]) -> Iterator[None]:
        path = self.root / file
        if not path.is_file():
            raise BadMutant(f"no longer applies: there is no {file}")
        original = path.read_text()
        path.write_text(edit(original))
        try:
            yield
        finally:
            path.write_text(original)

    @contextmanager
    def planted(self, mutant: Mutant) -> Iterator[None]:
        # A planted bug may leave a variable unused, and a warning is not the catch we are after.
        self.make_flags = ["WERROR="]
        try:
            with self.edited(mutant.file, mutant.applied_to):
                yield
        finally:
            self.make_flags = []

    def run(self, command: list[str], timeout: float | None = None, **variables: str) -> tuple[int, str]:
        environment = {**os.environ, "BUILD": "build", "MAKEFLAGS": "", **variables}
        done = subprocess.run(command, cwd=self.root, env=environment, timeout=timeout, text=True,
                              errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return done.returncode, done.stdout

    def make(self, targets: list[str]) -> None:
        makefiles = ["-f", "Makefile", "-f", "proofs/mutants/quick.mk"]
        status, output = self.run(["make", "-s", *makefiles, *self.make_flags, *targets])
        if status != 0:
            raise BadMutant(f"does not compile:\n{output}")
