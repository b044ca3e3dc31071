"""Which lemmas that were proved on the reals a proof in IEEE doubles may assume.

On the reals a lemma is proved for every real value of its doubles. So it holds of the values that IEEE doubles have,
provided that it speaks of nothing but those values: not of rounding, finiteness or the sign of zero.
"""
import re

from recursion import mentions
from source import Definition, Function, Source, names_in

BUILT_INS = {"true", "nothing", "null", "forall", "exists", "abs", "cos", "sin", "pi", "valid", "valid_read",
             "separated"}
WORDS = {"requires", "terminates", "decreases", "assigns", "ensures", "integer", "real", "L"}
NUMBERS = {"int", "long long", "integer", "real", "double", "double *", "double const *"}
# None of these holds a struct, or an array of doubles other than `offset`.
STRUCTS = {"ref_grid", "ref_frequency", "ref_terms", "ref_wave"}
ROUNDED_LITERAL = r"(?<![\w.])(?:0x[\da-f.]+p[-+]?\d+|[\d.]+(?:e[-+]?\d+)?)[dfl]\b"


def speaks_of_values(parameters: str, statement: str, known: set[str]) -> bool:
    types = {name: kind.strip() for kind, name in re.findall(r"([\w *]+?[ *])(\w+)(?:,|$)", parameters)}
    text = re.sub(r"\\old\(([\w.]+)\)", r"\1", statement)
    text = re.sub(r"\\let (\w+) = ([\w.]+); \1\[", r"\2[", text)  # how Frama-C prints \old(g.extent)[a]
    text = re.sub(r"\b(requires|ensures) \w+:", r"\1", text)
    bound = set(re.findall(r"\b(?:integer|real) (\w+)", text))
    # Equality of structs or arrays tells 0 from -0, so they may only be passed on or looked into.
    whole = re.sub(r"(?<=[(,]) ?\w+(?=[,)])", "", text)
    structs = [name for name, kind in types.items() if kind in STRUCTS]
    return (set(types.values()) <= NUMBERS | STRUCTS
            and set(re.findall(r"\\(\w+)", text)) <= BUILT_INS
            and names_in(text) <= WORDS | known | bound | types.keys()
            and not any(re.search(rf"(?<![\w.]){name}\b(?!\.)", whole) for name in structs)
            and not re.search(r"\.offset\b(?!\[)", text)
            and not re.search(ROUNDED_LITERAL, text, re.I))


def definitions_under(lemma: Function, source: Source) -> set[Definition]:
    found: set[Definition] = set()
    waiting = [Definition(lemma.name, lemma.parameters, lemma.contract)]
    while waiting:
        user = waiting.pop()
        used = {other for other in source.definitions if mentions(user, other)} - found
        found |= used
        waiting += used
    return found


def holds_in_doubles(lemma: Function, prover: Source, user: Source) -> bool:
    """`prover` proves the lemma on the reals, and `user` assumes it in doubles."""
    if not lemma.ghost or lemma.result != "void" or lemma.clauses("assigns") != ["\\nothing;"]:
        return False
    definitions = definitions_under(lemma, prover)
    known = {each.name for each in definitions} | {"REF_MAX_AXES"}
    return (definitions == definitions_under(lemma, user)
            and speaks_of_values(lemma.parameters, lemma.contract, known)
            and all(speaks_of_values(each.parameters, each.body, known) for each in definitions))
