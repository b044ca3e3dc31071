#include "data/subset.h"
#include "fast/support/sizes.h"

void subset_add(sample_subset *subset, size_t from, size_t to)
{
    if (to > from)
        subset->runs[subset->run_count++] = (sample_run){from, to - from};
    subset->count += to - from;
}

sample_run subset_run_from(const sample_subset *subset, size_t member)
{
    const sample_run *run = subset->runs;
    for (; member >= run->count; run++)
        member -= run->count;
    return (sample_run){run->first + member, run->count - member};
}

sample_run subset_locate(const sample_subset *subset, size_t member)
{
    sample_run found = {member, SIZE_MAX};
    for (; subset; subset = subset->within) {
        sample_run run = subset_run_from(subset, found.first);
        found = (sample_run){run.first, size_min(found.count, run.count)};
    }
    return found;
}

size_t subset_count_before(const sample_subset *subset, size_t sample)
{
    if (!subset)
        return sample;
    size_t end = subset_count_before(subset->within, sample), count = 0;
    for (const sample_run *run = subset->runs; run < subset->runs + subset->run_count && run->first < end;
         run++)
        count += size_min(run->count, end - run->first);
    return count;
}
