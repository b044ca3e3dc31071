#!/bin/sh
# demo.sh OPLEARN FOLDER: finds a model of Darcy flow, draws its errors, and checks it against the proved reference.
set -eu
program=$1
mkdir -p "$2"
cd "$2"

oplearn() {
    printf '\n$ oplearn %s\n' "$*"
    command "$program" "$@"
}

oplearn generate darcy -o train.npz --samples 400 --grid 33x33 --solver-grid 65 --seed 1
oplearn generate darcy -o test.npz --samples 100 --grid 33x33 --solver-grid 65 --seed 2
oplearn fit train.npz:x train.npz:y --points closed --auto --effort 0.1 -o model.npz
oplearn eval model.npz test.npz:x test.npz:y --plot errors.png
oplearn check model.npz train.npz:x train.npz:y
printf '\nThe picture is %s/errors.png\n' "$2"
