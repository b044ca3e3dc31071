"""Usage: run.py [WORD...], from the project's root. Plants each bug whose name or file contains a word."""
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from catalogue import BadMutant, Mutant, read_mutants
from judges import proof_objection, test_objection
from workspace import Workspace


class Trials:
    def __init__(self, project: Path, build: Path, workers: int) -> None:
        self.cache = build / "proofs" / "cache"
        self.hurried: dict[tuple[str, ...], bool] = {}
        self.idle: SimpleQueue[Workspace] = SimpleQueue()
        for index in range(workers):
            self.idle.put(Workspace(project, build / "mutants" / str(index)))

    def objection(self, workspace: Workspace, mutant: Mutant, hurried: bool) -> str | None:
        if mutant.test:
            return test_objection(workspace, mutant)
        return proof_objection(workspace, mutant, self.cache, hurried)

    def passes_hurried(self, workspace: Workspace, mutant: Mutant) -> bool:
        """Requires the sources to pass without the bug, and says whether hurried provers are enough."""
        judge = (mutant.test,) if mutant.test else (mutant.within or mutant.file, mutant.prove, mutant.clause)
        if judge not in self.hurried:
            hurried = bool(mutant.prove) and not self.objection(workspace, mutant, True)
            if not hurried and (objection := self.objection(workspace, mutant, False)):
                raise BadMutant(f"the code fails without it too: {objection}")
            self.hurried[judge] = hurried
        return self.hurried[judge]

    def verdict(self, workspace: Workspace, mutant: Mutant) -> tuple[str, str]:
        try:
            hurried = self.passes_hurried(workspace, mutant)
            with workspace.planted(mutant):
                objection = self.objection(workspace, mutant, hurried)
        except BadMutant as error:
            return "INVALID", str(error)
        return ("caught", objection) if objection else ("SURVIVED", mutant.test or mutant.prove)

    def is_caught(self, mutant: Mutant) -> bool:
        workspace = self.idle.get()
        start = time.monotonic()
        try:
            verdict, detail = self.verdict(workspace, mutant)
        finally:
            self.idle.put(workspace)
        print(f"{verdict:8} {mutant.name} ({time.monotonic() - start:.0f} s): {detail}", flush=True)
        return verdict == "caught"


def main(words: list[str]) -> int:
    project = Path.cwd()
    try:
        mutants = read_mutants(project / "proofs" / "mutants")
    except BadMutant as error:
        print(error)
        return 2
    if words:
        mutants = [each for each in mutants if any(word in each.name or word in each.file for word in words)]
    if not mutants:
        print(f"no mutant's name or file contains any of: {' '.join(words)}")
        return 2
    workers = min(len(mutants), int(os.environ.get("JOBS") or os.cpu_count() or 1))
    trials = Trials(project, project / os.environ.get("BUILD", "build"), workers)
    with ThreadPoolExecutor(workers) as pool:
        caught = [each for each, verdict in zip(mutants, pool.map(trials.is_caught, mutants)) if verdict]
    by_tests = sum(1 for each in caught if each.test)
    print(f"{len(caught)} of {len(mutants)} mutants caught: "
          f"{len(caught) - by_tests} by the proofs, {by_tests} by the tests")
    return 0 if len(caught) == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
