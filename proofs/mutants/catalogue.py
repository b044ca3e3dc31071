"""Reads the planted bugs from the .toml files of a folder. README.md gives the format."""
import tomllib
from dataclasses import dataclass
from pathlib import Path


class BadMutant(Exception):
    """A mutant that says nothing about the proofs or tests, whatever they make of it."""


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    old: str
    new: str
    prove: str = ""
    clause: str = ""
    within: str = ""
    test: str = ""

    def applied_to(self, source: str) -> str:
        found = source.count(self.old)
        if found != 1:
            raise BadMutant(f"no longer applies: {self.file} has its old text {found} times, not once")
        return source.replace(self.old, self.new)


def read_entry(path: Path, name: str, entry: dict[str, str]) -> Mutant:
    try:
        mutant = Mutant(name=f"{path.stem}/{name}", **entry)
    except TypeError as error:
        raise BadMutant(f"{path}: [{name}]: {error}") from error
    if bool(mutant.prove) == bool(mutant.test):
        raise BadMutant(f"{path}: [{name}] needs either `prove` or `test`")
    return mutant


def read_mutants(folder: Path) -> list[Mutant]:
    mutants = []
    for path in sorted(folder.glob("*.toml")):
        try:
            entries = tomllib.loads(path.read_text())
        except tomllib.TOMLDecodeError as error:
            raise BadMutant(f"{path}: {error}") from error
        mutants += [read_entry(path, name, entry) for name, entry in entries.items()]
    return mutants
