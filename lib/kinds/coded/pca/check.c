/* ref/ has no eigensolver to compare with, so the components are checked through their residual. */
#include "kinds/coded/codes/coder.h"
#include "kinds/coded/pca/pca.h"
#include "ref/linear_map.h"
#include "support/team.h"
#include <float.h>
#include <math.h>

typedef struct {
    int side_index;
    size_t size;
    double *sums; /* [2][size]: of each entry squared, and of each times the next */
} spread;

static opl_status add_spread(void *context, const code_batch *batch)
{
    const spread *s = context;
    const double *code = s->side_index == SIDE_INPUT ? batch->inputs : batch->outputs;
    for (size_t r = 0; r < batch->rows; r++, code += s->size)
        for (size_t k = 0; k < s->size; k++) {
            s->sums[k] += code[k] * code[k];
            s->sums[s->size + k] += k + 1 < s->size ? code[k] * code[k + 1] : 0;
        }
    return OPL_OK;
}

static double inner_product(const field_shape *grid, const double *a, const double *b)
{
    return ref_row_times((ref_matrix){a, 1, shape_values(grid)}, 0, b) / (double)shape_points(grid);
}

static double discrepancy(const coded_side *coded, const spread *s, double rows, double roundoff)
{
    const field_shape *grid = &coded->grid;
    double size = sqrt(coded->variances[0]), worst = 0;
    double rounding = roundoff * (size + side_mean_size(coded));
    for (size_t k = 0; k < s->size; k++) {
        const double *component = coded->components + k * shape_values(grid);
        double miss = fmax(fabs(s->sums[k] / rows - coded->variances[k]), fabs(s->sums[s->size + k] / rows));
        double skew = fabs(inner_product(grid, component, component) - 1);
        if (k > 0)
            skew = fmax(skew, fabs(inner_product(grid, component, component - shape_values(grid))));
        worst = fmax(
            worst, fmax(discrepancy_of(miss, rounding * (size + rounding)), discrepancy_of(skew, roundoff)));
    }
    return worst;
}

opl_status pca_check(const code_source *source, int side_index, const coded_side *coded,
                     opl_check_result *result)
{
    AUTO_FREE double *sums = NULL;
    ALLOCATE(sums, 2 * coded->code.size);
    spread s = {side_index, coded->code.size, sums};
    RELEASED_BY(codes_close) code_pairs codes = {0};
    TRY(codes_open_side(source, side_index, coded, &codes));
    TRY(codes_for_each(&codes, "checking", add_spread, &s));
    TRY(team_sum(source->options, sums, 2 * s.size));

    double rows = (double)codes.all_rows;
    double roundoff = codes_allowance(&codes, side_index) + rows * DBL_EPSILON;
    verdict_on_modes(result, discrepancy(coded, &s, rows, roundoff),
                     "the %s components: their variances, and neighbours' orthogonality, from %s codes",
                     side_word(side_index),
                     source->options->backend == OPL_BACKEND_REF ? "reference" : "fast");
    result->modes_checked += s.size;
    return OPL_OK;
}
