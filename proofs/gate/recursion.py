"""Checks against circular reasoning. Frama-C accepts f(n) = f(n) + 1, from which anything follows."""
import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from source import Definition, Source, closing


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, start, at = [], 0, 0
    while at < len(text):
        if text[at] == separator:
            parts.append(text[start:at].strip())
            start = at + 1
        at = closing(text, at) if text[at] in "([{" else at + 1
    return [*parts, text[start:].strip()]


def calls_to(name: str, text: str) -> Iterator[list[str]]:
    """The arguments of each call. A use without any counts as a call with none."""
    for use in re.finditer(rf"(?<![\\\w.])(?<!->){name}\b\s*(?:\{{[^}}]*\}})?", text):
        has_arguments = text.startswith("(", use.end())
        inside = text[use.end() + 1:closing(text, use.end()) - 1] if has_arguments else ""
        yield split_outside_brackets(inside, ",")


def mentions(user: Definition, used: Definition) -> bool:
    """A bare name is a variable, unless the definition of that name is a constant."""
    return any(arguments != [""] or not used.parameters for arguments in calls_to(used.name, user.body))


def first_branch(branches: str) -> str:
    """Of `a : b`, the a, which may hold conditionals of its own."""
    parts = split_outside_brackets(branches, ":")
    waiting = 1
    for taken, part in enumerate(parts, 1):
        waiting += len(split_outside_brackets(part, "?")) - 2
        if waiting == 0:
            return ":".join(parts[:taken])
    return branches


def counts_down(definition: Definition) -> bool:
    """Whether it reads `n <= 0 ? base : step`, with every recursive call in the step and at n - 1."""
    guard = re.match(r"(\w+) <= 0 ?\?", definition.body)
    parameters = split_outside_brackets(definition.parameters, ",")
    if not guard or f"integer {guard[1]}" not in parameters:
        return False
    counter, position = guard[1], parameters.index(f"integer {guard[1]}")
    base = first_branch(definition.body[guard.end():])
    rebound = re.search(rf"\\let {counter}\b|\\(forall|exists|lambda)[^;]*\b{counter}\b", definition.body)
    if rebound or any(calls_to(definition.name, base)):
        return False
    return all(arguments[position:position + 1] == [f"{counter} - 1"]
               for arguments in calls_to(definition.name, definition.body))


def cycle_in(uses: dict[str, set[str]]) -> str | None:
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        return " -> ".join(reversed(error.args[1]))
    return None


def ill_founded_definitions(source: Source) -> Iterator[str]:
    names = [definition.name for definition in source.definitions]
    if len(re.findall(r"(?:/\*@|;)\s*(?:logic|predicate)\s", source.text)) != len(names):
        yield f"{source.path}: has a logic declaration that is not a plain definition"
    uses = {}
    for definition in source.definitions:
        used = {other.name for other in source.definitions if mentions(definition, other)}
        uses[definition.name] = used - {definition.name}
        if names.count(definition.name) > 1:
            yield f"{source.path}: {definition.name} is overloaded, which could hide a recursion"
        elif definition.name in used and not counts_down(definition):
            yield (f"{source.path}: the recursive definition {definition.name} has no decreasing argument; "
                   "write it as `n <= 0 ? base : step`, recurring on n - 1")
    if cycle := cycle_in(uses):
        yield f"{source.path}: definitions recur through each other with no decreasing argument: {cycle}"


def circular_proofs(sources: list[Source]) -> Iterator[str]:
    """WP checks a function that calls itself, but cannot see a cycle that runs through two files."""
    calls: dict[str, set[str]] = {}
    for source in sources:
        label = {name: f"{source.path}:{name}" if "static" in function.result.split() else name
                 for name, function in source.functions.items()}
        for name, function in source.functions.items():
            called = set(re.findall(r"(\w+)\(", function.body or "")) & label.keys() - {name}
            calls.setdefault(label[name], set()).update(label[other] for other in called)
    if cycle := cycle_in(calls):
        yield f"proofs rest on each other: {cycle}"
