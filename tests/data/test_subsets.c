/* The splitter, and reading the subsets that it makes. */
#include "data/parameters.h"
#include "data/split.h"
#include "oplearn/team.h"
#include "tests/support/testing.h"
#include <stdlib.h>

enum { POINTS = 4 };

/* Sample i is i at every point. */
typedef struct {
    double *values;
    opl_view view;
    opl_source sources[2];
    sample_pairs pairs;
    size_t steps;
} numbered;

static numbered *numbered_open(size_t trajectories, size_t steps)
{
    numbered *n = test_allocate(1, sizeof *n);
    n->steps = steps;
    n->values = test_allocate(trajectories * steps * POINTS, sizeof(double));
    for (size_t i = 0; i < trajectories * steps; i++)
        for (size_t j = 0; j < POINTS; j++)
            n->values[i * POINTS + j] = (double)i;
    n->view = opl_view_dense(n->values, OPL_FLOAT64, 3, (size_t[]){trajectories, steps, POINTS});
    assert_ok(sources_over_views(&n->view, &n->view, n->sources));
    assert_ok(pairs_open(&n->pairs, &n->sources[0], &n->sources[1], &(opl_options){.layout = "nnx"}, NULL));
    return n;
}

static void numbered_close(numbered *n)
{
    pairs_close(&n->pairs);
    free(n->values);
    free(n);
}

static size_t number_in(const fast_fields *fields, size_t i)
{
    return (size_t) * (const double *)fields->samples[i];
}

static opl_status count_batch(void *counts, const sample_batch *batch)
{
    for (size_t i = 0; i < batch->inputs.count; i++) {
        assert_int_equal(number_in(&batch->inputs, i), number_in(&batch->outputs, i));
        ((int *)counts)[number_in(&batch->inputs, i)]++;
    }
    return OPL_OK;
}

/* Adds 1 to the count of each sample that a pass over the subset reads. */
static void count_reads(sample_pairs *pairs, const sample_subset *subset, int *counts)
{
    pairs_select(pairs, subset);
    assert_ok(pairs_for_each(pairs, 7, &(opl_options){0}, "counting", count_batch, counts));
    pairs_select(pairs, subset->within);
}

static sample_split random_split(const sample_pairs *pairs, random_stream *numbers)
{
    size_t wanted = 1 + random_below(numbers, pairs->total);
    return random_below(numbers, 2) ? split_off_last(pairs, wanted)
                                    : split_off_blocks(pairs, wanted, random_bits(numbers));
}

/* The split parts samples `from` to `to` - 1, less those that `counts` already has, and parts no trajectory. */
static void expect_whole_trajectories(numbered *n, const sample_split *split, size_t from, size_t to,
                                      int *counts)
{
    int *held = test_allocate(to, sizeof *held), *before = test_allocate(to, sizeof *before);
    for (size_t i = 0; i < to; i++)
        before[i] = counts[i];
    assert_true(split->kept.count > 0 && split->held_out.count > 0);
    count_reads(&n->pairs, &split->held_out, held);
    count_reads(&n->pairs, &split->kept, counts);
    for (size_t i = 0; i < to; i++) {
        assert_int_equal(counts[i] + held[i], i >= from);
        if (i > from && i % n->steps)
            assert_int_equal(held[i], held[i - 1]);
        counts[i] = before[i] + held[i];
    }
    free(held);
    free(before);
}

TEST(trajectories_stay_whole_in_splits_of_splits)
{
    for (int index = 0; index < test_cases(200); index++) {
        random_stream numbers = test_case("trajectories", index);
        size_t steps = 2 + random_below(&numbers, 9), trajectories = 2 + random_below(&numbers, 40);
        size_t from = random_below(&numbers, steps), total = (trajectories + (from > 0)) * steps;
        numbered *n = numbered_open(total / steps, steps);
        sample_subset late = {0};
        subset_add(&late, from, total);
        pairs_select(&n->pairs, &late);

        fold_plan plan = split_into_folds(&n->pairs);
        assert_int_equal(plan.count, size_min(trajectories, MOST_FOLDS));
        assert_int_equal(plan.starts[plan.count], total - from);
        for (int f = 1; f <= plan.count; f++)
            assert_true(plan.starts[f] > plan.starts[f - 1] && (from + plan.starts[f]) % steps == 0);

        int *counts = test_allocate(total, sizeof *counts);
        sample_split outer = random_split(&n->pairs, &numbers);
        expect_whole_trajectories(n, &outer, from, total, counts);
        assert_int_equal(outer.held_groups, outer.held_out.count / steps);
        if (outer.kept.count >= 2 * steps) {
            pairs_select(&n->pairs, &outer.kept);
            sample_split inner = random_split(&n->pairs, &numbers);
            expect_whole_trajectories(n, &inner, from, total, counts);
        }
        free(counts);
        numbered_close(n);
    }
}

TEST(the_rest_of_a_cut_trajectory_is_never_all_that_is_held_out)
{
    numbered *n = numbered_open(3, 100);
    for (size_t from = 0; from < 200; from += 11)
        for (uint64_t seed = 0; seed < 8; seed++) {
            sample_subset late = {0};
            subset_add(&late, from, 300);
            pairs_select(&n->pairs, &late);
            sample_split split = split_off_blocks(&n->pairs, 10, seed);
            assert_true(from <= 100 ? split.held_out.count >= 100 : split.held_out.count == 10);
            assert_true(split.kept.count >= 90);
        }
    numbered_close(n);
}

TEST(one_trajectory_is_cut_into_long_blocks_away_from_its_ends)
{
    for (int index = 0; index < test_cases(50); index++) {
        random_stream numbers = test_case("blocks", index);
        size_t steps = 50 + random_below(&numbers, 12000), wanted = steps / 10;
        numbered *n = numbered_open(1, steps);
        sample_subset held = split_off_blocks(&n->pairs, wanted, (uint64_t)index).held_out;
        assert_int_equal(held.count, wanted);
        for (const sample_run *run = held.runs; run < held.runs + held.run_count; run++)
            assert_true(run->count >= size_min(wanted, 100) && run->first > 0 &&
                        run->first + run->count < steps);
        assert_int_equal(split_off_last(&n->pairs, wanted).held_out.runs[0].first, steps - wanted);
        assert_int_equal(split_off_blocks(&n->pairs, 0, 0).kept.count, steps);
        assert_int_equal(split_into_folds(&n->pairs).count, MOST_FOLDS);
        numbered_close(n);
    }
}

TEST(ranks_read_each_member_once_and_only_from_their_own_run)
{
    enum { RANKS = 3, TOTAL = 60 };
    for (int index = 0; index < test_cases(30); index++) {
        random_stream numbers = test_case("ranks", index);
        numbered *n = numbered_open(TOTAL / 4, 4);
        sample_split split = random_split(&n->pairs, &numbers);
        int alone[TOTAL] = {0};
        count_reads(&n->pairs, &split.kept, alone);
        for (int rank = 0; rank < RANKS; rank++) {
            int own[TOTAL] = {0};
            pairs_share(&n->pairs, &(opl_options){.team = &(opl_team){.rank = rank, .ranks = RANKS}});
            count_reads(&n->pairs, &split.kept, own);
            for (int i = 0; i < TOTAL; i++)
                assert_int_equal(own[i], i / (TOTAL / RANKS) == rank ? alone[i] : 0);
        }
        numbered_close(n);
    }
}

TEST(parameters_follow_a_subset_and_a_mask_follows_the_grid)
{
    numbered *n = numbered_open(12, 3);
    double rows[12 * 3];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = (double)i;
    opl_view view = opl_view_dense(rows, OPL_FLOAT64, 1, (size_t[]){COUNT_OF(rows)});
    opl_source parameters;
    assert_ok(source_over_view(&view, "rows", &parameters));
    assert_ok(parameters_attach(&n->pairs.input, &parameters, NULL));
    assert_ok(reader_set_mask(&n->pairs.output, (bool[POINTS]){false, false, true, false}, false));
    sample_split split = split_off_blocks(&n->pairs, 9, 1);
    pairs_select(&n->pairs, &split.kept);
    assert_ok(pairs_subsample(&n->pairs, &(opl_per_axis){1, {POINTS / 2}}));
    sample_batch batch;
    for (size_t first = 0; first < split.kept.count; first += batch.inputs.count) {
        assert_ok(pairs_fetch(&n->pairs, first, 5, &batch));
        assert_int_equal(batch.parameters.count, batch.inputs.count);
        for (size_t i = 0; i < batch.inputs.count; i++) {
            assert_int_equal(number_in(&batch.parameters, i), subset_locate(&split.kept, first + i).first);
            assert_int_equal(number_in(&batch.parameters, i), number_in(&batch.outputs, i));
        }
    }
    assert_null(n->pairs.input.mask.fetched);
    assert_memory_equal(n->pairs.output.mask.fetched, ((bool[]){false, true}), POINTS / 2);
    numbered_close(n);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trajectories_stay_whole_in_splits_of_splits),
        cmocka_unit_test(the_rest_of_a_cut_trajectory_is_never_all_that_is_held_out),
        cmocka_unit_test(one_trajectory_is_cut_into_long_blocks_away_from_its_ends),
        cmocka_unit_test(ranks_read_each_member_once_and_only_from_their_own_run),
        cmocka_unit_test(parameters_follow_a_subset_and_a_mask_follows_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
