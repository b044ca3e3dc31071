#include "data/split.h"
#include "support/random.h"

enum { ENOUGH_GROUPS = 4, MOST_BLOCKS = MOST_RUNS - 1, SHORTEST_BLOCK = 100 };

/* Entries of the first sample axis stay whole too, and of the next, as long as that leaves enough to choose from. */
static size_t group_length(const sample_reader *reader)
{
    size_t groups = 1;
    for (int i = 0; i + 1 < reader->axes.sample_count && groups < ENOUGH_GROUPS; i++)
        groups *= reader->source->shape.extents[reader->axes.sample_axes[i]];
    return groups > 1 ? layout_samples(&reader->axes, &reader->source->shape) / groups : 1;
}

static grouping groups_of(const sample_pairs *pairs)
{
    size_t length = size_max(group_length(&pairs->input), group_length(&pairs->output));
    size_t head = (length - subset_locate(pairs->subset, 0).first % length) % length;
    size_t count = (pairs->total - size_min(head, pairs->total)) / length;
    return count > 1 ? (grouping){count, length, head, pairs->total}
                     : (grouping){pairs->total, 1, 0, pairs->total};
}

static size_t start_of(const grouping *groups, size_t group)
{
    return group == 0 ? 0 : group == groups->count ? groups->samples : groups->head + group * groups->length;
}

grouping split_into_groups(const sample_pairs *pairs)
{
    grouping groups = groups_of(pairs);
    size_t block = pairs->total / MOST_FOLDS;
    bool is_one_record = groups.length == 1 && pairs->input.windows.form.layout[0];
    return is_one_record && block > 1 ? (grouping){MOST_FOLDS, block, 0, pairs->total} : groups;
}

size_t group_of(const grouping *groups, size_t sample)
{
    return size_min((sample - size_min(sample, groups->head)) / groups->length, groups->count - 1);
}

/* count * part / parts, rounded down, without overflow. */
static size_t share_of(size_t count, size_t part, size_t parts)
{
    return count / parts * part + count % parts * part / parts;
}

opl_status split_require_two(const sample_pairs *pairs, const char *purpose)
{
    if (pairs->total < 2)
        return failure(OPL_ERROR_DATA,
                       "%s has one sample, and %s needs another to test on; add samples, or check --layout",
                       pairs->input.source->name, purpose);
    return OPL_OK;
}

fold_plan split_into_folds(const sample_pairs *pairs)
{
    grouping groups = groups_of(pairs);
    size_t folds = size_min(groups.count, MOST_FOLDS);
    fold_plan plan = {.count = (int)folds, .samples = pairs->total, .groups = groups.count};
    for (size_t f = 1; f <= folds; f++)
        plan.starts[f] = start_of(&groups, share_of(groups.count, f, folds));
    return plan;
}

int split_for_cross_validation(const sample_pairs *pairs, sample_split splits[MOST_FOLDS])
{
    grouping groups = groups_of(pairs);
    bool interleaves = pairs->input.shape.axes == 0 && !pairs->input.windows.form.layout[0];
    size_t folds = size_min(groups.count, MOST_FOLDS);
    size_t stripes = interleaves ? size_min(groups.count, folds * MOST_BLOCKS) : folds;
    for (size_t f = 0; f < folds; f++) {
        sample_split *split = &splits[f];
        *split = (sample_split){{.within = pairs->subset}, {.within = pairs->subset}};
        size_t end = 0, middle = folds / 2;
        for (size_t s = f % 2 ? middle - (f + 1) / 2 : middle + f / 2; s < stripes; s += folds) {
            size_t first = share_of(groups.count, s, stripes), last = share_of(groups.count, s + 1, stripes);
            subset_add(&split->kept, end, start_of(&groups, first));
            end = start_of(&groups, last);
            subset_add(&split->held_out, start_of(&groups, first), end);
            split->held_groups += last - first;
        }
        subset_add(&split->kept, end, pairs->total);
    }
    return (int)folds;
}

static size_t groups_to_hold(const grouping *groups, size_t wanted)
{
    size_t nearest = (size_min(wanted, groups->samples) + groups->length / 2) / groups->length;
    return size_min(size_max(nearest, wanted > 0), groups->count - 1);
}

sample_split split_off_last(const sample_pairs *pairs, size_t wanted)
{
    grouping groups = groups_of(pairs);
    size_t held = groups_to_hold(&groups, wanted), cut = start_of(&groups, groups.count - held);
    sample_split split = {{.within = pairs->subset}, {.within = pairs->subset}, held};
    subset_add(&split.kept, 0, cut);
    subset_add(&split.held_out, cut, pairs->total);
    return split;
}

/* A place strictly inside a stretch, if it has one. It is a multiple of the block's length where that can be, since
 * trajectories of a round length that were joined into one sample axis tend to have a seam there. */
static size_t place_block(size_t stretch, size_t length, random_stream *stream)
{
    size_t slots = stretch / length;
    return slots > 1 ? length * (1 + random_below(stream, slots - 1)) : stretch / 2;
}

sample_split split_off_blocks(const sample_pairs *pairs, size_t wanted, uint64_t seed)
{
    grouping groups = groups_of(pairs);
    size_t held = groups_to_hold(&groups, wanted), kept = groups.count - held, end = 0;
    /* Each end of a block of time lies beside a sample that is kept, so those blocks are few and long. */
    size_t blocks =
        size_min(groups.length > 1 ? held : size_max(held / SHORTEST_BLOCK, held > 0), MOST_BLOCKS);
    random_stream stream = random_start(seed, "validation", 0);
    sample_split split = {{.within = pairs->subset}, {.within = pairs->subset}, held};
    for (size_t b = 0; b < blocks; b++) {
        size_t kept_before = share_of(kept, b, blocks) + place_block(kept / blocks, held / blocks, &stream);
        size_t start = start_of(&groups, kept_before + share_of(held, b, blocks));
        subset_add(&split.kept, end, start);
        end = start_of(&groups, kept_before + share_of(held, b + 1, blocks));
        subset_add(&split.held_out, start, end);
    }
    subset_add(&split.kept, end, pairs->total);
    return split;
}
