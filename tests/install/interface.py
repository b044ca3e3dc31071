"""Prints what a compiled program depends on in the public header, a fact to a line.

After adding to the interface: python3 tests/install/interface.py > tests/install/interface.txt
"""
import pathlib
import re
import subprocess
import tempfile

INCLUDE = pathlib.Path(__file__).resolve().parents[2] / "lib" / "include"


def tidy(text):
    return " ".join(text.split())


def without_names(parameters):
    return ", ".join(tidy(re.sub(r"\b\w+$", "", p.strip())) or "void" for p in parameters.split(","))


def struct_facts(name, body):
    members = [tidy(member) for member in body.split(";")[:-1]]
    if members[0] != "size_t size":
        yield f'"struct {name} size %zu", sizeof({name})'
    for member in members:
        pointer = re.fullmatch(r"(.*?)\(\*(\w+)\)\((.*)\)", member)
        if pointer:
            fields = [(pointer[2], f"{pointer[1]}(*)({without_names(pointer[3])})")]
        else:
            base, declarators = re.fullmatch(r"(.*?) ((?:\*?\w+(?:\[\w+\])*(?:, |$))+)", member).groups()
            fields = [(field, f"{base}{star}{extent}")
                      for star, field, extent in re.findall(r"(\*?)(\w+)((?:\[\w+\])*)", declarators)]
        for field, kind in fields:
            yield (f'"field {name}.{field} at %zu size %zu: {kind}", offsetof({name}, {field}), '
                   f"sizeof((({name} *)0)->{field})")


def facts(include=INCLUDE):
    header = subprocess.check_output(["cc", "-E", "-P", include / "oplearn.h"], text=True)
    printed = []
    for body, name in re.findall(r"typedef struct opl_\w+ \{(.*?)\} (opl_\w+);", header, re.S):
        printed += struct_facts(name, body)
    for body in re.findall(r"enum (?:opl_\w+ )?\{(.*?)\}", header, re.S):
        printed += [f'"constant {name} = %d", {name}' for name in re.findall(r"(OPL_\w+)", body)]
    for result, name, parameters in re.findall(r'"default"\)\)\)([^;(]*?)(opl_\w+)\((.*?)\);', header, re.S):
        printed.append(f'"function {name}: {tidy(result)} ({without_names(parameters)})"')
    for result, name, parameters in re.findall(r"typedef (\w+) \(\*(opl_\w+)\)\((.*?)\);", header, re.S):
        printed.append(f'"callback {name}: {result} ({without_names(parameters)})"')
    program = "".join(f"printf({arguments}); putchar(10);\n" for arguments in printed)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-x", "c", "-", "-I", include, "-o", f"{folder}/facts"], check=True, text=True,
                       input=f"#include <oplearn.h>\n#include <stdio.h>\nint main(void) {{\n{program}}}\n")
        return subprocess.check_output([f"{folder}/facts"], text=True).splitlines()


if __name__ == "__main__":
    print("\n".join(facts()))
