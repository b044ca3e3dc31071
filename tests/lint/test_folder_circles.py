"""The check that `make lint` runs on the folders of lib/."""
import pathlib
import subprocess
import sys

import pytest

CHECK = pathlib.Path(__file__).parents[2] / ".ci" / "folder_circles.py"


@pytest.mark.parametrize("includes, has_circle", [
    ({"a/x.h": "b/x.h", "b/x.h": "c/x.h", "c/x.h": "c/y.h", "c/y.h": "c/x.h"}, False),
    ({"a/x.h": "b/x.h", "b/x.h": "c/x.h", "c/x.h": "a/x.h"}, True),
    ({"a/x.h": "../b/x.h", "b/x.h": "lib/a/x.h"}, True),
    ({"a/x.h": "a/b/x.h", "a/b/x.h": "a/x.h"}, True),
    ({"a/one/x.h": "b/x.h", "b/x.h": "a/two/x.h", "a/two/x.h": "absent.h"}, True),
])
def test_only_a_circle_fails(tmp_path, includes, has_circle):
    for name, header in includes.items():
        (tmp_path / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "lib" / name).write_text(f'#include "{header}"\n')
    done = subprocess.run([sys.executable, CHECK, tmp_path / "lib"], capture_output=True, text=True)
    assert done.returncode == has_circle
    assert ("b/x.h includes" in done.stderr) == has_circle
