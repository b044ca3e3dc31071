"""`make mutants` is too slow for CI, so this keeps its catalogue from going stale."""
import pathlib
import sys

ROOT = pathlib.Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "proofs" / "mutants"))


def test_every_planted_bug_still_applies():
    from catalogue import read_mutants

    for mutant in read_mutants(ROOT / "proofs" / "mutants"):
        source = (ROOT / mutant.file).read_text()
        assert mutant.applied_to(source) != source, mutant.name
        assert (ROOT / (mutant.test or mutant.within or mutant.file)).exists(), mutant.name
