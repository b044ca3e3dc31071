"""Building the benchmarks of another commit."""
import filecmp
import os
import shutil
import subprocess
from pathlib import Path
from typing import Optional


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def find_commit(name: str) -> Optional[str]:
    try:
        return git("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}").strip()
    except (subprocess.CalledProcessError, FileNotFoundError):
        return None


def make(tree: Path, build: Path, programs: list[str]) -> None:
    jobs = [] if "jobserver" in os.environ.get("MAKEFLAGS", "") else [f"-j{os.cpu_count()}"]
    subprocess.run(["make", "-C", str(tree), *jobs, f"BUILD={build}", *(str(build / name) for name in programs)],
                   check=True, stdout=subprocess.DEVNULL, close_fds=False)


def extract(commit: str, tree: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", str(tree)], input=archive, check=True)


def borrow_objects(tree: Path, build: Path) -> None:
    """Lets make reuse the working tree's objects, by dating only the files that differ after them."""
    files = [path.relative_to(tree) for path in tree.rglob("*") if path.is_file()]
    same = {path for path in files if path.is_file() and filecmp.cmp(path, tree / path, shallow=False)}
    rules = [path for path in files if path.name == "Makefile" or path.suffix == ".mk"]
    if not same.issuperset(rules) or build.is_absolute() or ".." in build.parts:
        return
    shutil.copytree(build / "obj", tree / build / "obj")
    for path in files:
        if path in same:
            shutil.copystat(path, tree / path)
        else:
            (tree / path).touch()


def build_base(tree: Path, build: Path, programs: list[str]) -> Path:
    """Builds an extracted commit once the working tree is built, and returns the folder of its programs."""
    borrow_objects(tree, build)
    own = build if (tree / build / "obj").is_dir() and (tree / build).resolve().is_relative_to(tree) else Path("build")
    make(tree, own, programs)
    return tree / own
