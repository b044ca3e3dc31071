"""The commands, code and links that the docs show. docs/architecture.md has the conventions."""
import functools
import os
import pathlib
import re
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("proofs/**/*.md")),
         ROOT / "ref/README.md", ROOT / "spec/README.md"]
each_page = functools.partial(pytest.mark.parametrize, "page", ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    return [text.replace("\\\n", " ") for text in found]


def commands(page):
    return [line for block in blocks(page, "console") for line in re.findall(r"^\$ (.*)", block, re.M)]


@each_page([page for page in PAGES if commands(page) or blocks(page, "python")])
def test_its_examples_run(page, oplearn, request, monkeypatch):
    if any(re.search(r"\bdata/", line) for line in commands(page)):
        os.symlink(request.getfixturevalue("data"), "data")
    monkeypatch.setenv("PATH", f"{os.path.dirname(oplearn.path)}:{os.environ['PATH']}")
    programs = [["bash", "-exc", "\n".join(commands(page))], [sys.executable, "-Bc", "".join(blocks(page, "python"))]]
    for program in programs:
        done = subprocess.run(program, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@functools.cache
def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout


@each_page([page for page in PAGES if blocks(page, "sh")])
def test_its_flags_and_targets_exist(page):
    text = re.sub(r" #.*", "", "".join(blocks(page, "sh")))
    for name, rest in re.findall(r"\boplearn(?:-mpi)? ([a-z]+)(.*)", text):
        known = re.findall(r"--[a-z-]+", output_of(os.environ["OPLEARN"], name, "--help"))
        assert set(re.findall(r"(?<= )--[a-z-]+", rest)) <= set(known), rest
    for goals in re.findall(r"\bmake((?: [a-z][a-z-]*(?=\s))*)", re.sub(r" -j\S*", "", text)):
        assert set(goals.split()) <= set(re.findall(r"^\S+", output_of("make", "help"), re.M))


def anchors(page):
    return [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.M)]


@each_page(PAGES)
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text())
    prose = re.sub(r'<img src="(.*?)"', r"](\1)", prose)
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


@pytest.mark.parametrize("folder", ["ref", "spec"])
def test_the_index_names_each_header_and_no_other(folder):
    headers = {path.name for path in (ROOT / folder).glob("*.h") if not path.name.endswith("_types.h")}
    assert set(re.findall(r"[`(](\w+\.h)[`)]", (ROOT / folder / "README.md").read_text())) == headers


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
