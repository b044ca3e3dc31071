#!/bin/sh
# Installs auditwheel, which Debian 12 does not package, in the named folder. That takes micromamba; without it,
# `make wheel` says what else to do, and the other targets are not held up.
set -eu

if command -v auditwheel >/dev/null || [ -x "$1/bin/auditwheel" ] || ! command -v micromamba >/dev/null; then
    exit 0
fi
echo "Installing auditwheel in $1"
micromamba create --yes --quiet --prefix "$(realpath -m "$1")" --override-channels --channel conda-forge \
    auditwheel patchelf
