"""Checks that each contract says something, and that nothing is assumed but the trusted list."""
import re
from collections.abc import Iterator
from pathlib import Path

from real_lemmas import holds_in_doubles
from source import Function, Source, names_in

TRUSTED_LIST = Path("proofs/trusted.txt")
TRUSTED_HEADER = Path("ref/real_math.h")


def constrains_result(function: Function) -> bool:
    """Whether a postcondition mentions what the function returns or, failing that, what it writes."""
    promised = " ".join(re.sub(r"^(\w+: )+", "", clause) for clause in function.clauses("ensures"))
    if function.result.split()[-1] != "void":
        return "\\result" in promised
    written = names_in(" ".join(function.clauses("assigns")))
    if not written:
        return function.ghost and promised not in ("", "\\true;")
    return bool(written & names_in(promised))


def weak_contracts(source: Source) -> Iterator[str]:
    for function in source.functions.values():
        if function.body is None:
            continue
        where = f"{source.path}: {function.name}"
        if function.clauses("terminates") != ["\\true;"]:
            yield f"{where} needs `terminates \\true`"
        if not function.clauses("assigns"):
            yield f"{where} has no assigns clause"
        if not constrains_result(function):
            yield f"{where} has no postcondition on its result"


def unproved_statements(source: Source) -> Iterator[str]:
    for keyword in sorted(names_in(source.text) & {"admit", "axiom", "axiomatic", "inductive", "__asm__"}):
        yield f"{source.path}: `{keyword}` asserts something without proof"


def in_doubles(source: Source) -> bool:
    return source.path.name.startswith("ieee_")


def proves(prover: Source, user: Source, function: Function) -> bool:
    """Whether `prover` has a body for the same contract, with the same meaning."""
    twin = prover.functions.get(function.name)
    if twin is None or twin.body is None or twin.promise != function.promise:
        return False
    meanings = {definition.name: definition for definition in user.definitions}
    if in_doubles(prover) != in_doubles(user):
        return in_doubles(user) and holds_in_doubles(twin, prover, user)
    return all(meanings.get(other.name, other) == other for other in prover.definitions)


def assumed_contracts(sources: list[Source]) -> Iterator[str]:
    trusted = TRUSTED_LIST.read_text().splitlines()
    for source in sources:
        used = names_in(" ".join(function.body or "" for function in source.functions.values()))
        for function in source.functions.values():
            built_in = function.name.startswith("__") and function.name not in used
            if built_in or function.body is not None or function.promise in trusted:
                continue
            if not any(proves(other, source, function) for other in sources):
                yield (f"{source.path}: assumes a contract that no file proves and that is not in "
                       f"{TRUSTED_LIST}: {function.promise}")


def unseen_code(sources: list[Source]) -> Iterator[str]:
    """Code that the compiler sees and the prover does not."""
    proved = {name for source in sources for name in source.functions}
    for path in sorted([*Path("ref").rglob("*.[ch]"), *Path("spec").rglob("*.h")]):
        if path == TRUSTED_HEADER:
            continue
        text = path.read_text()
        if re.search(r"__FRAMAC__|__FC_", text):
            yield f"{path}: only {TRUSTED_HEADER} may differ between the prover and the compiler"
        for name in re.findall(r"^static [^(;=]*?(\w+)\(", text, re.M):
            if name not in proved:
                yield f"{path}: {name} is in no file that is proved"
