"""Running a shell, and `make install` into a staging folder."""
import os
import pathlib
import subprocess

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ["OPLEARN"]).parent


def shell(line, **environment):
    done = subprocess.run(["bash", "-ec", line], env={**os.environ, **{k: str(v) for k, v in environment.items()}},
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make(target, stage, settings=""):
    shell(f'make -C "$ROOT" {target} BUILD="{os.path.relpath(BUILD, ROOT)}" PREFIX=/opt/oplearn DESTDIR="$STAGE" '
          + settings, ROOT=ROOT, STAGE=stage)
