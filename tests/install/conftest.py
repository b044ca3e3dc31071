"""One installation, which the tests of a file share."""
import os

import pytest

from staging import make


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stage")
    make("install", folder)
    return folder


@pytest.fixture
def installed(stage, tmp_path, monkeypatch):
    prefix = stage / "opt" / "oplearn"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("PKG_CONFIG_PATH", f"{prefix}/lib/pkgconfig")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{prefix}/lib")
    return prefix
