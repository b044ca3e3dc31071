#!/bin/sh
# run.sh FOLDER SECONDS NAME...: runs each fuzzer on its corpus, and stops at the first finding.
set -eu
cd "$1/named-files"
seconds=$2
shift 2
for name in "$@"; do
    if ! OPENBLAS_NUM_THREADS=1 "../fuzz_$name" -max_total_time="$seconds" -timeout=25 -max_len=8192 \
        -malloc_limit_mb=512 -artifact_prefix="../$name-" "../corpus/$name" >"../$name.log" 2>&1; then
        tail -n 60 "../$name.log"
        echo "fuzz: $name found a fault; its input is in $(dirname "$PWD")"
        exit 1
    fi
    echo "fuzz: $name: $(tail -n 1 "../$name.log")"
done
