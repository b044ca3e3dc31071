"""Compares the working tree's speed with a commit's. Exits 1 if a case has become slower."""
import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from base import build_base, extract, find_commit, git, make
from measures import compare_counts, compare_times
from verdicts import Verdict, is_accepted

JUDGES = {"instructions": ("bench-count", compare_counts), "time": ("bench-turns", compare_times)}


def report(verdicts: list[Verdict], commit_messages: str) -> int:
    failures = []
    for verdict in verdicts:
        word = "" if verdict.settled else "too noisy to tell"
        if verdict.slower:
            word = "accepted" if is_accepted(verdict.case, commit_messages) else "SLOWER"
        interval = f"[{verdict.low:.3f}, {verdict.high:.3f}]" if verdict.measure == "time" else ""
        print(f"{verdict.case:48} {verdict.measure:12} {verdict.ratio:.3f} {interval:14} {word}".rstrip())
        if word == "SLOWER":
            failures.append(f"{verdict.case} takes {verdict.ratio - 1:.1%} more {verdict.measure}")
    for failure in failures:
        print(f"bench-compare: {failure}", file=sys.stderr)
    if failures:
        print("If that is deliberate, put `Accept-slowdown: CASE REASON` in the commit message.", file=sys.stderr)
    else:
        print(f"bench-compare: no regression in {len(verdicts)} comparisons")
    return 1 if failures else 0


def compare(commit: str, build: Path, judges: list[str], word: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder).resolve()
        extract(commit, tree)
        lacking = [judge for judge in judges if not (tree / f"{JUDGES[judge][0].replace('-', '/')}.c").exists()]
        if lacking == judges:
            print(f"bench-compare: nothing to compare, since {commit[:12]} has no benchmarks for that")
            return 0
        for judge in lacking:
            print(f"bench-compare: {commit[:12]} has no benchmarks for the {judge} judge")
        judges = [judge for judge in judges if judge not in lacking]
        programs = [JUDGES[judge][0] for judge in judges]
        make(Path("."), build, programs)
        base = build_base(tree, build, programs)
        verdicts = [verdict for judge in judges for verdict in JUDGES[judge][1](base, build, word)]
    if word and not verdicts:
        raise RuntimeError(f"no guard case of both builds has {word} in its name")
    return report(verdicts, git("log", "--format=%B", f"{commit}..HEAD"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--judge", choices=JUDGES, action="append")
    parser.add_argument("--cases", default="", help="compare only the cases whose names have this word")
    arguments = parser.parse_args()
    commit = find_commit(arguments.base)
    if not commit and re.fullmatch(r"HEAD[~^]1?", arguments.base):
        print("bench-compare: nothing to compare, since this checkout has no parent commit")
        return 0
    if not commit:
        parser.error(f"{arguments.base} is not a commit here; fetch it, or name another as BASE")
    try:
        return compare(commit, arguments.build, arguments.judge or list(JUDGES), arguments.cases)
    except (subprocess.CalledProcessError, RuntimeError, OSError) as error:
        print(f"bench-compare: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
