/* Some of the samples, as runs of consecutive ones. */
#ifndef DATA_SUBSET_H
#define DATA_SUBSET_H

#include <stddef.h>

enum { MOST_RUNS = 9 };

typedef struct {
    size_t first, count;
} sample_run;

/* Its members are numbered from 0, in order. Wherever a subset is taken, NULL stands for all the samples. */
typedef struct sample_subset {
    const struct sample_subset
        *within; /* the subset whose members the runs count, which must outlive this one */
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

/* How many members come before the source's sample of this number. */
size_t subset_count_before(const sample_subset *subset, size_t sample);

#endif
