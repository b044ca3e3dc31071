"""The `files` fixture: reading and writing through the library, in an empty current folder."""
import os
import pathlib
import subprocess

import numpy as np
import pytest

BUILD = pathlib.Path(os.environ.get("OPLEARN", pathlib.Path(__file__).resolve().parents[2] / "build/oplearn")).parent


class Copier:
    """Talks to copier/copier.c."""

    def __init__(self, folder):
        self.process = subprocess.Popen([BUILD / "tests/formats/copier"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True, errors="replace", cwd=folder)

    def attempt(self, name, output="copy.npy", layout="", batch=0):
        """The status and the message."""
        here = os.getcwd()
        print(f"{here}/{name}", layout, batch, f"{here}/{output}", sep="\t", file=self.process.stdin, flush=True)
        status, message = self.process.stdout.readline().rstrip("\n").replace(here + "/", "").split(" ", 1)
        if "build lacks" in message:
            pytest.skip(message)
        return int(status), message

    def copy(self, name, output, **options):
        assert self.attempt(name, output, **options) == (0, "")

    def read(self, name, **options):
        self.copy(name, "copy.npy", **options)
        return np.load("copy.npy")

    def expect(self, name, expected, **options):
        values = self.read(name, **options)
        assert (values.shape, values.dtype) == (expected.shape, expected.dtype), name
        assert np.array_equal(values, expected, equal_nan=True), name

    def refuses(self, name, *words, **options):
        status, message = self.attempt(name, **options)
        assert status != 0 and all(word in message for word in words), message

    def bytes_read(self):
        return int(pathlib.Path(f"/proc/{self.process.pid}/io").read_text().split()[1])


@pytest.fixture(scope="session")
def copier(tmp_path_factory):
    server = Copier(tmp_path_factory.getbasetemp())
    yield server
    server.process.stdin.close()
    assert server.process.wait() == 0


@pytest.fixture
def files(copier, oplearn):
    yield copier
    if os.path.exists("copy.npy"):
        os.remove("copy.npy")
