"""Adds to an unpacked wheel the licence of every library that auditwheel bundled, from the Debian package that has it.

    add_licences.py FOLDER
"""
import hashlib
import pathlib
import re
import shutil
import subprocess
import sys

DOCUMENTS = pathlib.Path("/usr/share/doc")
COMMON_LICENCES = pathlib.Path("/usr/share/common-licenses")
# Headers that are compiled into oplearn's own library, where auditwheel cannot see them.
COMPILED_IN = {"liboplearn.so": "librandom123-dev"}
INTRODUCTION = """\
The libraries in this wheel are Debian's builds, renamed. Each one's licence is in PACKAGE/copyright, and the texts
that those files cite from /usr/share/common-licenses are in common-licenses/. `apt-get source SOURCE=VERSION` fetches a
library's source code.

FILE PACKAGE SOURCE=VERSION
"""


def dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], stdout=subprocess.PIPE, text=True).stdout


def packages_of(libraries: list[pathlib.Path]) -> dict[str, str]:
    """auditwheel calls libfoo.so.1 libfoo-HASH.so.1, and the hash tells apart several files of one name."""
    originals = [re.sub(r"-[0-9a-f]{8}\.", ".", library.name, count=1) for library in libraries]
    owners = {}
    for package, path in re.findall(r"^([^\s:]+)\S*: (/.*)", dpkg_query("-S", *(f"*/{o}" for o in originals)), re.M):
        file = pathlib.Path(path)
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        owners[file.name.replace(".", f"-{digest[:8]}.", 1)] = package
    unknown = [library.name for library in libraries if library.name not in owners]
    if unknown:
        sys.exit(f"no licence is known for {', '.join(unknown)}, which no Debian package installed")
    return {library.name: owners[library.name] for library in libraries}


def copy_licence(package: str, folder: pathlib.Path) -> None:
    notice = DOCUMENTS / package / "copyright"
    if not notice.is_file():
        sys.exit(f"the licence of {package} is missing: there is no {notice}")
    (folder / package).mkdir(exist_ok=True)
    shutil.copyfile(notice, folder / package / "copyright")


def main(wheel: pathlib.Path) -> None:
    packages = {**COMPILED_IN, **packages_of(sorted((wheel / "oplearn.libs").iterdir()))}
    folder = next(wheel.glob("*.dist-info")) / "licenses"
    shutil.copytree(COMMON_LICENCES, folder / COMMON_LICENCES.name)
    sources = {}
    for package in set(packages.values()):
        copy_licence(package, folder)
        sources[package] = dpkg_query("-W", "-f", "${source:Package}=${source:Version}\n", package).split()[0]
    rows = [f"{file} {package} {sources[package]}\n" for file, package in packages.items()]
    (folder / "BUNDLED.txt").write_text(INTRODUCTION + "".join(rows))


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]))
