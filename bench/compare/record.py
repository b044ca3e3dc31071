"""Records the guard cases of a commit, or of a range such as main~20..main. Those already recorded are skipped."""
import argparse
import functools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from base import find_commit, git, make
from measures import count_events, output_of
from records import machine_folder, write_record

PROGRAMS = ["bench", "bench-count"]
TIMING = ["--benchmark_filter=^guard/", "--benchmark_repetitions=5", "--benchmark_min_time=0.02"]


def commits_in(name: str) -> list[str]:
    ends = [find_commit(end or "HEAD") for end in name.split("..", 1)]
    commits = [end for end in ends if end]
    if len(commits) < len(ends):
        raise RuntimeError(f"{name} is not a commit or a range here; fetch it, or name others as COMMITS")
    return commits if len(ends) == 1 else git("rev-list", "--first-parent", "--reverse", "..".join(commits)).split()


@functools.lru_cache(maxsize=1)
def counts_of(program: bytes, build: Path) -> dict[str, dict[str, int]]:
    """Counting takes a minute, and many commits leave the program as it was."""
    return count_events(build)


def record(commit: str, tree: Path, path: Path) -> None:
    git("-C", str(tree), "checkout", "--quiet", "--detach", commit)
    build = tree / "build"
    for program in PROGRAMS:  # the last commit's must not pass for this one's
        (build / program).unlink(missing_ok=True)
    make(tree, Path("build"), PROGRAMS)
    report = output_of(str(build / "bench"), *TIMING, "--benchmark_format=json",
                       f"--benchmark_context=commit={commit}")
    write_record(path, json.loads(report), counts_of((build / "bench-count").read_bytes(), build))


def record_all(commits: list[str], folder: Path) -> int:
    wanted = [commit for commit in commits if not (folder / f"{commit}.json").exists()]
    failures = 0
    # One checkout serves them all, so that make rebuilds only what each commit changed.
    with tempfile.TemporaryDirectory() as tree:
        git("clone", "--quiet", "--shared", "--no-checkout", git("rev-parse", "--show-toplevel").strip(), tree)
        for commit in wanted:
            print(git("log", "-1", "--format=%h %s", commit).strip(), flush=True)
            try:
                record(commit, Path(tree), folder / f"{commit}.json")
            except (subprocess.CalledProcessError, RuntimeError) as error:
                print(f"bench-record: {commit[:12]} is left out: {error}", file=sys.stderr)
                failures += 1
    print(f"bench-record: {len(commits) - failures} of {len(commits)} commits are in {folder}")
    return 1 if failures else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits")
    try:
        return record_all(commits_in(parser.parse_args().commits), machine_folder())
    except (subprocess.CalledProcessError, RuntimeError, OSError) as error:
        print(f"bench-record: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
