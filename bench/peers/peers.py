"""Races oplearn against its peers. Each case_*.py beside this file lists race.Case objects in CASES."""
import argparse
import ctypes
import importlib
import importlib.util
import os
import sys
from pathlib import Path

from race import Row


def settle_process() -> None:
    """One thread unless a case asks for more, and no page faults for temporaries, which would mostly slow the peers."""
    os.environ.update(OPENBLAS_NUM_THREADS="1", KMP_BLOCKTIME="1")
    trim_threshold, mmap_max = -1, -4
    libc = ctypes.CDLL(None)
    if hasattr(libc, "mallopt"):
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_max, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose names have all of these")
    parser.add_argument("--page", type=Path, help="the Markdown page to write the results into")
    arguments = parser.parse_args()
    missing = [name for name in ("numpy", "scipy", "torch") if not importlib.util.find_spec(name)]
    if missing:
        sys.exit(f"{sys.executable} lacks {' and '.join(missing)}; set PEER_PYTHON to a Python that has them")
    settle_process()
    import page
    cases = [case for path in sorted(Path(__file__).parent.glob("case_*.py"))
             for case in importlib.import_module(path.stem).CASES if all(word in case.name for word in arguments.words)]
    if not cases:
        sys.exit(f"no case has {' and '.join(arguments.words)} in its name")
    rows: list[Row] = []
    for row in (row for case in cases for row in case.run()):
        print("{}: {}: {} ms against {} {} ms: {}x [{}] target {}".format(row.group, *page.cells_of(row)), flush=True)
        rows.append(row)
    print(f"{sum(row.missed for row in rows)} of {len(rows)} comparisons miss their target")
    if arguments.page:
        page.update_page(rows, arguments.page)


if __name__ == "__main__":
    main()
