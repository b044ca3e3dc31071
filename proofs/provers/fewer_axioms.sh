#!/bin/bash
# Usage: fewer_axioms.sh memory|writes|unfolding|lemmas|definitions|operations|frames PROVER TIMEOUT GOAL.smt2
# Tries a goal with most quantified axioms left out, which can only make it harder to prove. An easy goal is
# otherwise lost among endless instances of the axioms for floats, division and recursive sums.
kind=$1 prover=$2 timeout=$3 goal=$4
[ "$timeout" = "$SMOKE_TIMEOUT" ] && echo unknown && exit

# Why3 writes each axiom as a paragraph that starts with its name. WP prefixes logic functions with L_,
# predicates with P_ and lemmas with Q_. A name ends in 'def, or in _def if the definition is recursive.
numbers='real_of_int|abs_def|is_sint32_def|fliteral'
folded=none
case $kind in
memory) keep="havoc_access|shift|addr_inversion|(separated|included|base|offset|valid_r.|P_.*)'def" ;;
writes)
    # What a write leaves alone. What is said of the values stays folded, as do sizes that are products.
    named=$(awk -v RS= '/^;; P_[a-z_]+\n.*\(Array (addr Real|Int Int)/ { print $2 }' "$goal" | paste -sd'|')
    keep="($named|P_(valid|in)_.*|L_(widest|channel_count)|max|IsS[0-9]+|is_sint32)'def"
    keep+="|(separated|included|base|offset|valid_r.)'def|havoc_access|shift|addr_inversion|id_sint32"
    keep+="|Q_Load_S[0-9]+_(update|havoc)_Mf64"
    ;;
definitions) keep="[LP]_|Div_mod|Mod_bound|shift|(base|offset|valid_r.)'def|$numbers" ;;
operations)
    # What one operation on doubles does, and what a write to memory leaves alone.
    keep="[LP]_.*'def|$numbers|(add|sub|mul|div|neg|lt|le)_finite\n|zero_to_real|round_bound_ne"
    keep+="|Bounded_real_no_overflow|Truncate_(down|up)|id_sint|is_sint64"
    keep+="|(no_overflow|in_range|in_safe_int_range|l._f64b|separated|included|base|offset|valid_r.)'def"
    keep+="|havoc_access|shift|addr_inversion"
    # These multiply quickly, so they are only for a goal that converts an integer, or tests for equality.
    stated=$(awk -v RS= '/^;; Goal/' "$goal")
    [[ $stated == *to_f64* ]] && keep+="|to_f64_range|Exact_rounding"
    [[ $stated =~ \((eq[0-9]*|ne_f64)[[:space:]] ]] && keep+="|eq_to_real_finite|ne_f64'def"
    ;;
unfolding | frames)
    mentioned=$(awk -v RS= '/^;; Goal/' "$goal" | grep -oE '\b[LP]_\w+' | sort -u | paste -sd'|')
    keep="($mentioned)_def|shift|(base|offset)'def"
    [ "$kind" = unfolding ] || keep+="|havoc_access|addr_inversion|separated'def"
    ;;
lemmas)
    keep="Q_[a-z]|[LP]_.*'def|$numbers"
    # What the lemmas speak of stays folded, so that they match it.
    folded=$(awk -v RS= '/^;; Q_[a-z]/' "$goal" | grep -oE '\bP_\w+' | sort -u | paste -sd'|')
    ;;
esac

smaller=$goal.$kind.smt2
trap 'rm -f "$smaller"' EXIT
[ "$prover" = cvc4 ] || echo '(set-option :smt.mbqi false)' >"$smaller"
[[ $kind =~ writes|operations|frames ]] && echo '(set-option :smt.auto_config false)' >>"$smaller"
awk -v RS= -v keep="^;; ($keep)" -v folded="^;; ($folded)'def" \
    '!/\(assert[ \n]*\(forall/ || ($0 ~ keep && $0 !~ folded)' "$goal" >>"$smaller"
limited_prover.sh "$prover" "$timeout" "$smaller"
