"""Each clause that ref/ requires of lib/ is checked, in the programs that the tests run."""
import os
import pathlib
import re
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]


def text_of(folder, pattern):
    return "\n".join(path.read_text() for path in sorted((ROOT / folder).rglob(pattern)))


def required_clauses():
    """By function. A clause that only names a ghost copy of an array asks nothing of the caller."""
    contracts = re.findall(r"/\*@((?:(?!\*/).)*)\*/\s*\w[\w *]*?\b(ref_\w+)\(", text_of("ref", "*.h"), re.S)
    return {name: set(re.findall(r"requires (\w+):(?! holds\w*\([^()]*\);)", contract)) for contract, name in contracts}


def checked_clauses():
    wrappers = re.findall(r"^WRAPS\((\w+)\);$(.*?)^}", text_of("tests/preconditions", "*.c"), re.S | re.M)
    return {name: set(re.findall(r"REQUIRES\(\s*(\w+),", body)) for name, body in wrappers}


def test_every_clause_of_every_function_that_lib_calls_is_checked():
    called = set(re.findall(r"\bref_\w+", re.sub(r"/\*.*?\*/", "", text_of("lib", "*.[ch]"), flags=re.S)))
    required = {name: clauses for name, clauses in required_clauses().items() if clauses and name in called}
    assert checked_clauses() == required


@pytest.mark.skipif("OPLEARN_TEST_FAULTS" not in os.environ, reason="only `make test` picks the checked programs")
@pytest.mark.parametrize("variable", ["OPLEARN", "OPLEARN_LIBRARY"])
def test_the_programs_under_test_have_the_wrappers(variable):
    assert "__wrap_ref_transform" in subprocess.check_output(["nm", os.environ[variable]], text=True)
