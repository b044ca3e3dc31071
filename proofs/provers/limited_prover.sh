#!/bin/bash
# Usage: limited_prover.sh z3quick|z3writes|z3qf|cvc4|z3 TIMEOUT GOAL.smt2
# Every limit on a prover's effort is here. Step limits end nearly every search. The few that count no steps
# meet a limit on processor time, which load does not change either.
prover=$1 timeout=$2 goal=$3
case $prover in
z3quick) steps=200000 seconds=1 ;; # only saves time: z3 repeats this search, and goes on
z3writes) steps=1000000 seconds=5 ;;
z3qf) steps=300000 seconds=5 ;;
z3) steps=3000000 seconds=30 ;;
cvc4) steps=300000 seconds=30 ;;
esac

# A smoke test tries to prove a contradiction, so it should use up its effort, and gets less.
if [ "$timeout" = "$SMOKE_TIMEOUT" ]; then
    case $prover in
    z3qf) steps=30000 seconds=1 ;;
    z3 | z3quick) echo unknown && exit ;;
    cvc4) steps=15000 seconds=2 ;;
    esac
fi

limited() {
    prlimit --core=0 "--cpu=$seconds" "$@" "$goal"
    [ $? -lt 128 ] || echo unknown
}

z3=(z3 -smt2 sat.random_seed=42 nlsat.randomize=false smt.random_seed=42 -st "rlimit=$steps")
case $prover in
cvc4) limited cvc4 --stats "--rlimit=$steps" --lang=smt2 ;;
z3qf)
    # Z3's older arithmetic solver has Groebner bases, which settle polynomial identities at once.
    answer=$(seconds=2 limited "${z3[@]}" smt.arith.solver=2)
    if [[ $answer == unsat* ]]; then echo "$answer"; else limited "${z3[@]}"; fi
    ;;
z3writes) limited "${z3[@]}" smt.array.extensional=false ;;
*) limited "${z3[@]}" ;;
esac
