"""Prints oplearn.f90: parts/module.f90.in, with each line `@name` replaced by a part or by what the headers declare.

`make fortran-module` runs it. The result is committed, so that building and installing need no Python.
"""
import pathlib
import re
import string

import binding
import c_declarations

FOLDER = pathlib.Path(__file__).resolve().parent
COLUMNS = 120
VIEWED_TYPES = {"OPL_FLOAT64": "real(c_double)", "OPL_FLOAT32": "real(c_float)",
                "OPL_COMPLEX128": "complex(c_double_complex)"}


def part(name: str) -> str:
    return (FOLDER / "parts" / f"{name}.f90.in").read_text()


def views_of_each_rank(most: int) -> dict[str, str]:
    """A function for each type and rank: in an array of assumed rank, gfortran loses the stride of a component."""
    functions = {}
    for constant, kind in VIEWED_TYPES.items():
        for rank in range(1, most + 1):
            name = f"view_of_{constant.removeprefix('OPL_').lower()}_{rank}"
            elements = [", ".join(f"second({a + 1})" if a == moved else "1" for a in range(rank))
                        for moved in range(-1, rank)]
            functions[name] = string.Template(part("view_of")).substitute(
                name=name, constant=constant, kind=kind, rank=rank, colons=", ".join(":" * rank),
                places=", ".join(f"c_loc(from_one({element}))" for element in elements))
    return functions


def continued(line: str) -> list[str]:
    """Breaks a long line between two addresses of a list, or else between two words."""
    indent, lines = " " * (len(line) - len(line.lstrip()) + 8), []
    while len(line) > COLUMNS:
        head = line[:COLUMNS - 1]
        cut = head.rindex("), c_loc") + 2 if "), c_loc" in head else head.rindex(" ")
        lines.append(f"{line[:cut]} &")
        line = indent + line[cut + 1:]
    return [*lines, line]


def module() -> str:
    api = c_declarations.read(FOLDER.parent / "lib" / "include" / "oplearn.h")
    views = views_of_each_rank(int(api.constants["OPL_MAX_RANK"]))
    sections = {section.__name__: section(api) for section in (
        binding.constants, binding.handles, binding.structs, binding.callbacks, binding.interfaces, binding.wrappers,
        binding.public_procedures)}
    sections["view_names"] = [f"module procedure {name}" for name in views]
    sections["view_of"] = "\n".join(views.values()).splitlines()
    lines = []
    for line in part("module").splitlines():
        if found := re.fullmatch(r"( *)@(\w+)", line):
            text = "\n".join(sections[found[2]]) if found[2] in sections else part(found[2])
            lines += [inserted and found[1] + inserted for inserted in text.strip().splitlines()]
        else:
            lines.append(line)
    return "".join(f"{piece}\n" for line in lines for piece in continued(line))


if __name__ == "__main__":
    print(module(), end="")
