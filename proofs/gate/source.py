"""A file's functions and logic definitions, read from Frama-C's own printing of it.

That text is preprocessed and has no comments, so neither a macro nor a layout can hide anything.
"""
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

CLAUSE = r"\b(?:requires|ensures|assigns|terminates|decreases|behavior|assumes|complete|disjoint|exits)\b"
CONTRACT = r"(?:/\*@\s*(?:ghost\s*/@\s*)?(?P<contract>" + CLAUSE + r"(?:(?!@/|\*/).)*)(?:@/|\*/)\s*|/\*@ ghost\s*)?"
SIGNATURE = (r"(?P<result>\w[\w *]*?[ *])(?P<name>\w+)\((?P<parameters>[^(){};]*)\)"
             r"(?:\s*/\*@ ghost\s*\([^()]*\)\s*\*/)?\s*(?P<end>[;{])")
FUNCTION = re.compile(CONTRACT + SIGNATURE, re.S)
LOGIC = re.compile(r"/\*@\s*(?:logic\s[^=({]*?|predicate\s+)(?P<name>\w+)\s*(?:\{[^}]*\})?\s*"
                   r"(?:\((?P<parameters>[^()]*)\))?\s*=(?P<body>.*?);\s*\*/", re.S)
OTHER = re.compile(r"/\*.*?\*/|[^\n]*\n?", re.S)


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: str
    contract: str
    body: str | None
    ghost: bool

    @property
    def promise(self) -> str:
        return f"{self.result.removeprefix('extern ')} {self.name}({self.parameters}): {self.contract}"

    def clauses(self, keyword: str) -> list[str]:
        parts = re.split(f"(?<![\\\\\\w])(?={CLAUSE})", self.contract)
        return [part[len(keyword):].strip() for part in parts if part.startswith(keyword)]


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: str
    body: str


@dataclass
class Source:
    path: Path
    text: str
    functions: dict[str, Function] = field(default_factory=dict)
    definitions: list[Definition] = field(default_factory=list)


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def names_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\\\w.])[A-Za-z_]\w*", text))


def closing(text: str, start: int) -> int:
    """The index just past the bracket that closes the one at `start`."""
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] in "([{") - (text[at] in ")]}")
        if depth == 0:
            return at + 1
    raise ValueError(f"unbalanced brackets in {text[start:start + 60]!r}")


def add_function(source: Source, match: re.Match[str]) -> int:
    """Records one declaration or definition, and returns where it ends."""
    defined = match["end"] == "{"
    end = closing(source.text, match.end() - 1) if defined else match.end()
    function = Function(match["name"], one_line(match["result"]), one_line(match["parameters"]),
                        one_line(match["contract"]), source.text[match.end():end] if defined else None,
                        ghost=re.match(r"/\*@\s*ghost", match[0]) is not None)
    if defined or function.name not in source.functions:
        source.functions[function.name] = function
    return end


def parse(path: Path, text: str) -> Source:
    source = Source(path, text)
    at = 0
    while at < len(text):
        if match := LOGIC.match(text, at):
            source.definitions.append(
                Definition(match["name"], one_line(match["parameters"]), one_line(match["body"])))
            at = match.end()
        elif match := FUNCTION.match(text, at):
            at = add_function(source, match)
        elif match := OTHER.match(text, at):
            at = match.end()
    return source


def printed(path: Path, *options: str) -> str:
    """Raises CalledProcessError if the file does not parse."""
    command = ["frama-c", str(path), "-no-autoload-plugins", "-machdep", "gcc_x86_64", "-no-unicode",
               "-cpp-extra-args=-Iref -Ispec -Iproofs", "-kernel-verbose", "0", *options, "-print", "-print-libc"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read(path: Path) -> Source:
    return parse(path, printed(path))
