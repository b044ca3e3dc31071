/* Checks at run time that lib/ calls ref/ within its preconditions, which the proofs assume.
 *
 * To add a function, write `WRAPS(ref_name);` at the start of a line in this folder, and define checked_ref_name: a
 * REQUIRES for each clause of its contract, then a call of real_ref_name. The linker sends other files' calls there. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define WRAPS(name)                                                                                          \
    __typeof__(name) real_##name __asm__("__real_" #name), checked_##name __asm__("__wrap_" #name)

/* Names the function and the clause on stderr, and in the file $OPLEARN_TEST_FAULTS if that is set. Then it aborts. */
#define REQUIRES(clause, ...) ((__VA_ARGS__) ? (void)0 : precondition_broken(__func__, #clause, #__VA_ARGS__))
_Noreturn void precondition_broken(const char *wrapper, const char *clause, const char *condition);

/* A product of sizes that cannot overflow, as ACSL's cannot. */
#define TIMES(a, b) ((double)(a) * (double)(b))

/* ACSL's `array + (0 .. count - 1)`. */
typedef struct {
    const void *start;
    double bytes;
} span;
#define SPAN(array, count) ((span){array, (double)(count) * sizeof *(array)})
#define SPANS(...) (const span[]){__VA_ARGS__}, sizeof((const span[]){__VA_ARGS__}) / sizeof(span)

/* Only the address sanitizer knows where an array ends. Without it, this finds null pointers and absurd sizes. */
#define VALID(...) spans_are_valid(SPANS(__VA_ARGS__))
bool spans_are_valid(const span *spans, size_t count);

#define SEPARATED(...) spans_are_separated(SPANS(__VA_ARGS__))
bool spans_are_separated(const span *spans, size_t count);
