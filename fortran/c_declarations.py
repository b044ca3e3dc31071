"""Reads the public headers. A declaration that it does not understand is an error, so none is left out in silence."""
import dataclasses
import pathlib
import re


@dataclasses.dataclass
class Variable:
    """A struct's field or a function's parameter. `const char *const *names` has the base char and two pointers."""
    name: str
    base: str
    pointers: int = 0
    is_const: bool = False
    extent: str = ""
    is_list: bool = False  # of pointers, which the function only reads


@dataclasses.dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]


@dataclasses.dataclass
class Declarations:
    constants: dict[str, str] = dataclasses.field(default_factory=dict)
    enums: list[str] = dataclasses.field(default_factory=list)
    handles: list[str] = dataclasses.field(default_factory=list)
    structs: dict[str, list[Variable]] = dataclasses.field(default_factory=dict)
    callbacks: dict[str, Function] = dataclasses.field(default_factory=dict)
    functions: list[Function] = dataclasses.field(default_factory=list)


FUNCTION_POINTER = r"(.*?)\(\*(\w+)\)\((.*)\)"


def with_includes(header: pathlib.Path, seen: set[pathlib.Path]) -> str:
    if header in seen:
        return ""
    seen.add(header)
    text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
    return re.sub(r'#include "(.*)"', lambda found: with_includes(header.parent / found[1], seen), text)


def variable(text: str) -> Variable:
    found = re.fullmatch(r"(const )?(?:struct )?(\w+) ((?:\*(?:const )?)*)(\w+)(?:\[(\w+)\])?", text.strip())
    if not found:
        raise ValueError(f"cannot read the C declaration '{text}'")
    return Variable(found[4], found[2], found[3].count("*"), bool(found[1]), found[5] or "", "const" in found[3])


def function(result: str, name: str, parameters: str) -> Function:
    listed = [] if parameters == "void" else parameters.split(",")
    return Function(name, variable(result + name), [variable(parameter) for parameter in listed])


def read_struct(name: str, body: str, into: Declarations) -> None:
    fields = into.structs[name] = []
    for member in map(str.strip, body.split(";")[:-1]):
        if found := re.fullmatch(FUNCTION_POINTER, member):
            callback = f"{name}_{found[2]}"
            into.callbacks[callback] = function(found[1], callback, found[3])
            fields.append(Variable(found[2], callback))
        else:
            first, *others = member.split(", ")
            fields.append(variable(first))
            fields += [variable(f"{'const ' * fields[-1].is_const}{fields[-1].base} {other}") for other in others]


def read_statement(statement: str, into: Declarations) -> None:
    if found := re.fullmatch(r"(?:typedef )?enum (?:(\w+) )?\{(.*)\} ?\w*", statement):
        into.enums += [found[1]] if found[1] else []
        for entry in found[2].strip(" ,").split(", "):
            name, value = entry.split(" = ")
            into.constants[name] = value
    elif found := re.fullmatch(r"typedef struct (\w+) \1", statement):
        into.handles.append(found[1])
    elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", statement):
        read_struct(found[1], found[2], into)
    elif found := re.fullmatch("typedef " + FUNCTION_POINTER, statement):
        into.callbacks[found[2]] = function(*found.groups())
    elif found := re.fullmatch(r"OPL_API (.*?)(\w+)\( ?(.*)\)", statement):
        into.functions.append(function(*found.groups()))
    else:
        raise ValueError(f"cannot read the C declaration '{statement}'")


def read(header: pathlib.Path) -> Declarations:
    text = with_includes(header, set())
    macros = re.findall(r"^#define (OPL_(?!API\b)\w+) (.*)", text, re.M)
    found = Declarations(constants={name: value.strip(" ()") for name, value in macros})
    code = " ".join(re.sub(r"^#.*", "", text, flags=re.M).split())
    for statement in re.findall(r"((?:[^;{]|\{.*?\})+);", code):
        read_statement(statement.strip(), found)
    return found
