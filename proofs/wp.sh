#!/bin/bash
# Usage: proofs/wp.sh FILE.c [Frama-C options, such as -wp-fct NAME], from the project's root.
# Runs WP on one file, and prints what is left open. The log and the report go to $BUILD/proofs/.
set -u
file=$1
shift
out=${BUILD:-build}/proofs
name=$out/${file%.c}
# The cache remembers failures too, so other limits or axioms need another cache.
cache=${WP_CACHE:-$out/cache}/$(cat proofs/provers/* | cksum | cut -d' ' -f1)
mkdir -p "$(dirname "$name")" "$cache" "$out/tmp" || exit 2
rm -f "$name.csv"

model=Typed+real special=none # every real is finite
case $(basename "$file") in
ieee_*) model=Typed+float special=non-finite ;;
esac

# The provers, in the order that they are tried.
case $(basename "$file") in
ieee_sum.c) provers=z3lemmas,z3operations,z3qfnofp,cvc4definitions,cvc4nofp ;;
transform.c | ieee_transform.c) provers=z3frames,z3operations,cvc4definitions,z3qfnofp ;;
grid.c | ieee_*) provers=z3operations,cvc4definitions,z3qfnofp ;;
batch.c | gather.c | tally_*.c | solve.c | fit.c | mode_terms.c | predict.c)
    provers=z3writes,z3qf,z3quick,z3unfolding
    ;;
batch_lemmas.c | half_box.c | least_*.c | one_more_mode.c | orthogonality.c | several_channels.c)
    provers=z3qf,z3writes,cvc4definitions,z3unfolding,z3quick,cvc4
    ;;
sum_errors.c) provers=z3frames,z3lemmas,z3qf,cvc4 ;;
*) provers=z3quick,z3qf,z3unfolding,cvc4memory,cvc4,z3 ;;
esac

# The wall-clock timeouts are a last resort. They differ so that limited_prover.sh can tell a smoke test.
export SMOKE_TIMEOUT=800
# Much of the time is Why3 rewriting goals, so let the collector run less often.
export OCAMLRUNPARAM=s=8M,o=400
PATH=$PWD/proofs/provers:$PATH TMPDIR=$(realpath "$out/tmp") WHY3CONFIG=proofs/provers/why3.conf \
    frama-c "$file" -machdep gcc_x86_64 -cpp-extra-args='-Iref -Ispec -Iproofs' \
    -warn-unsigned-overflow -warn-unsigned-downcast -warn-signed-downcast -warn-special-float "$special" \
    -wp -wp-rte -wp-definitions-terminate -wp-model "$model" -wp-driver proofs/provers/pi.driver \
    -wp-prover "${WP_PROVERS:-$provers}" -wp-par 1 -wp-timeout 900 -wp-smoke-timeout $SMOKE_TIMEOUT \
    -wp-cache update -wp-cache-dir "$cache" \
    -wp-no-smoke-dead-code -wp-no-smoke-dead-call "$@" -then -report-csv "$name.csv" >"$name.log" 2>&1
status=$?

# Frama-C exits 0 when goals are left open, so its summary decides.
read -r proved goals < <(sed -n 's|^\[wp\] Proved goals: *\([0-9]*\) / \([0-9]*\)$|\1 \2|p' "$name.log")
grep -E '^\[wp\] \[.*\] (Goal|Smoke-test) ' "$name.log" | grep -vE ' : Valid|^\[wp\] \[Passed\]'
grep -A3 -E 'Warning|Error|Failure' "$name.log" && status=1
[ "${goals:-0}" -gt 0 ] && [ "$proved" = "$goals" ] || status=1
echo "$file: ${proved:-0} of ${goals:-0} goals proved"
exit $status
