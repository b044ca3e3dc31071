"""The two ways to catch a bug. Each returns what objects to the code as it stands, or None if nothing does."""
import re
import subprocess
from pathlib import Path

from catalogue import BadMutant, Mutant
from workspace import Workspace

TEST_SECONDS = 600


def proof_objection(workspace: Workspace, mutant: Mutant, cache: Path) -> str | None:
    file = mutant.within or mutant.file
    if file.startswith("ref/"):
        workspace.make([f"build/obj/{file.removesuffix('.c')}.o"])
    narrowed = ["-wp-prop", mutant.clause] if mutant.clause else []
    status, output = workspace.run(["proofs/wp.sh", file, "-wp-fct", mutant.prove, *narrowed],
                                   WP_CACHE=str(cache))
    if status == 0:
        return None
    counts = re.search(r"(\d+) of (\d+) goals proved", output)
    if not counts or counts[1] == counts[2] or re.search("Warning|Error", output):
        raise BadMutant(f"Frama-C failed, and not on an open goal:\n{output}")
    goal = re.search(r"Goal (?:typed_(?:real_)?(?:pi_)?)?(\w+)", output)
    return goal[1] if goal else counts[0]


def test_objection(workspace: Workspace, mutant: Mutant) -> str | None:
    program = f"build/{mutant.test.removesuffix('.c')}"
    workspace.make([program])
    try:
        status, output = workspace.run([program], timeout=TEST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise BadMutant(f"{program} did not end") from error
    if status == 0:
        return None
    case = re.search(r"\[  FAILED  \] (\w+)$", output, re.MULTILINE)
    return case[1] if case else f"{mutant.test} ended with status {status}"
