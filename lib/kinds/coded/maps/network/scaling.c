#include "kinds/coded/maps/network/scaling.h"
#include "support/memory.h"
#include "support/team.h"
#include <math.h>
#include <stdlib.h>

/* While the codes are read, `scale` holds each entry's sum of squared deviations. */
typedef struct {
    code_scaling *sides;
    double rows, energy;
} running_moments;

static void add_row(code_scaling *scaling, const double *code, double rows)
{
    double square = 0;
    for (size_t k = 0; k < scaling->size; k++) {
        double gap = code[k] - scaling->mean[k];
        scaling->mean[k] += gap / rows;
        scaling->scale[k] += gap * (code[k] - scaling->mean[k]);
        square += code[k] * code[k];
    }
    scaling->radius = fmax(scaling->radius, sqrt(square));
}

static opl_status add_batch(void *context, const code_batch *batch)
{
    running_moments *moments = context;
    code_scaling *input = &moments->sides[SIDE_INPUT], *output = &moments->sides[SIDE_OUTPUT];
    for (size_t r = 0; r < batch->rows; r++) {
        moments->rows++;
        moments->energy += batch->output_energies[r];
        add_row(input, batch->inputs + r * input->size, moments->rows);
        add_row(output, batch->outputs + r * output->size, moments->rows);
    }
    return OPL_OK;
}

/* Leaves the mean of all ranks' rows, and their variances in `scale`. */
static opl_status join_ranks(const opl_options *options, double rows, double all_rows, code_scaling *scaling)
{
    double *own_mean = scaling->mean, *mean;
    ALLOCATE(mean, scaling->size);
    for (size_t k = 0; k < scaling->size; k++)
        mean[k] = own_mean[k] * (rows / all_rows);
    opl_status status = team_sum(options, mean, scaling->size);
    for (size_t k = 0; k < scaling->size; k++)
        scaling->scale[k] = (scaling->scale[k] + rows * pow(own_mean[k] - mean[k], 2)) / all_rows;
    scaling->mean = mean;
    free(own_mean);
    TRY(status);
    TRY(team_sum(options, scaling->scale, scaling->size));
    return team_max(options, &scaling->radius, 1);
}

/* Turns one channel's variances into scales, so that its units do not matter and its scaled entries have a mean
 * square of 1. They share one scale, unless they are whitened. A constant channel's is its size times
 * `if_constant`. */
static void scale_channel(code_scaling *scaling, size_t first, size_t count, bool whiten, double if_constant)
{
    double *scales = scaling->scale + first, largest = 0, offset = 0, squares = 0;
    for (size_t k = 0; k < count; k++) {
        largest = fmax(largest, scales[k]);
        offset = fmax(offset, fabs(scaling->mean[first + k]));
    }
    if (sqrt(largest) <= 1e-13 * offset) {
        for (size_t k = 0; k < count; k++)
            scales[k] = if_constant * (offset > 0 ? offset : 1);
        return;
    }
    for (size_t k = 0; k < count; k++) {
        double share = scales[k] / largest;
        scales[k] = whiten ? sqrt(fmax(share, 1e-6)) : 1;
        squares += share / (scales[k] * scales[k]);
    }
    for (size_t k = 0; k < count; k++)
        scales[k] *= sqrt(largest) * sqrt(squares / (double)count);
    scaling->scaled_variance += (double)count;
}

static opl_status finish_side(bool whiten_outputs, const code_pairs *codes, int side_index,
                              code_scaling *scaling)
{
    bool is_input = side_index == SIDE_INPUT;
    /* Whitened inputs would make minor components look as important as the leading ones. */
    bool whiten = !is_input && whiten_outputs;
    size_t channels = (size_t)codes->shapes[side_index].channels,
           parameters = codes->shapes[side_index].parameters, count = (scaling->size - parameters) / channels;
    for (size_t c = 0; c < channels; c++) {
        double unit = is_input ? 1 : loss_scale(codes, c);
        for (size_t k = c * count; k < (c + 1) * count; k++)
            scaling->variance += scaling->scale[k] / unit / unit;
        scale_channel(scaling, c * count, count, whiten, is_input);
    }
    /* A parameter has a variance of 1, or is always 0. It gets as much as a whole channel. */
    for (size_t k = scaling->size - parameters; k < scaling->size; k++) {
        scaling->scaled_variance += scaling->scale[k] * (double)count;
        scaling->scale[k] = 1 / sqrt((double)count);
    }
    if (!isfinite(scaling->variance) || !isfinite(scaling->radius))
        return failure(OPL_ERROR_DATA, "the squares of the %s overflow; give them in larger units",
                       is_input ? "inputs" : "outputs");
    return OPL_OK;
}

opl_status code_scalings_fit(code_pairs *codes, const opl_options *options, bool whiten_outputs,
                             code_scaling sides[2], double *mean_energy)
{
    for (int s = 0; s < 2; s++) {
        sides[s].size = codes->shapes[s].size;
        ALLOCATE(sides[s].mean, sides[s].size);
        ALLOCATE(sides[s].scale, sides[s].size);
    }
    running_moments moments = {.sides = sides};
    TRY(codes_for_each(codes, "scaling", add_batch, &moments));
    double all_rows = (double)codes->all_rows;
    for (int s = 0; s < 2; s++) {
        TRY(join_ranks(options, moments.rows, all_rows, &sides[s]));
        TRY(finish_side(whiten_outputs, codes, s, &sides[s]));
    }
    *mean_energy = moments.energy / all_rows;
    return team_sum(options, mean_energy, 1);
}

void code_scaling_release(code_scaling *scaling)
{
    free(scaling->mean);
    free(scaling->scale);
}
