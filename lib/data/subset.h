/* Some of the samples, as runs of consecutive ones. */
#pragma once

#include <stddef.h>

enum { MOST_RUNS = 9 };

typedef struct {
    size_t first, count;
} sample_run;

/* The samples in a subset are its members, numbered from 0 in order. A NULL subset stands for all samples. */
typedef struct sample_subset {
    /* The enclosing subset, which must outlive this one. The runs are numbered as its members are. */
    const struct sample_subset *within;
    size_t count;
    int run_count;
    sample_run runs[MOST_RUNS];
} sample_subset;

/* Adds members `from` to `to` - 1 of `within`, which come after those added before. */
void subset_add(sample_subset *subset, size_t from, size_t to);

/* The members from `member` to the end of its run, numbered as `within` numbers them. */
sample_run subset_run_from(const sample_subset *subset, size_t member);

/* The same, numbered as the source numbers them, and only as far as they are consecutive there. */
sample_run subset_locate(const sample_subset *subset, size_t member);

/* How many members come before the sample that has this index in the source. */
size_t subset_count_before(const sample_subset *subset, size_t sample);
