"""WP raises no alarm for a real divisor of zero, so the code must divide through a function that requires another."""
import re
from collections.abc import Iterator
from pathlib import Path

from source import closing, one_line, parse, printed

DIVIDER = "divide"
CONSTANT = re.compile(r"(?:\((?:double|float)\))?(?:0\.0*)?[1-9][\d.]*")


def divisor_in(arguments: str) -> str:
    at = 0
    while arguments[at] != ",":
        at = closing(arguments, at) if arguments[at] in "([" else at + 1
    return one_line(arguments[at + 1:])


def divisors(body: str) -> Iterator[str]:
    """Frama-C marks each division of floats that could overflow. Those of ghost code are not compiled."""
    for mark in re.finditer(r"/\*@\s*assert\s+rte: is_nan_or_infinite:\s*\\is_finite\(\\div_\w+\(", body):
        yield divisor_in(body[mark.end():closing(body, mark.end() - 1) - 1])


def unguarded_divisions(path: Path) -> list[str]:
    faults = []
    marked = printed(path, "-load-module", "rtegen", "-rte", "-warn-special-float", "non-finite")
    for function in parse(path, marked).functions.values():
        for divisor in divisors(function.body or ""):
            is_required = function.name == DIVIDER and f"divisor: {divisor} != 0;" in function.clauses("requires")
            if not is_required and not CONSTANT.fullmatch(divisor):
                faults.append(f"{path}: {function.name} divides by {divisor}, which may be zero; call {DIVIDER}")
    return faults
