#!/bin/sh
# demo.sh OPLEARN FOLDER: learns the heat equation at 32x32, predicts at 128x128, checks and diagnoses.
set -eu
program=$1
mkdir -p "$2"
cd "$2"

oplearn() {
    printf '\n$ oplearn %s\n' "$*"
    "$program" "$@"
}

oplearn generate heat -o train.npz --samples 200 --grid 32x32 --seed 1
oplearn generate heat -o test.npz --samples 50 --grid 128x128 --seed 2
oplearn fit train.npz:x train.npz:y -o model.npz
oplearn predict model.npz test.npz:x -o predictions.npy
oplearn eval model.npz test.npz:x test.npz:y
oplearn check model.npz train.npz:x train.npz:y
oplearn generate heat -o noisy.npz --samples 40 --grid 64x64 --noise 1
oplearn diagnose noisy.npz:x noisy.npz:y --modes 3 --train-grid 16x16 --plot diagnosis.png
printf '\nThe picture is %s/diagnosis.png\n' "$2"
