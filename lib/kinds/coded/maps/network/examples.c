#include "kinds/coded/maps/network/examples.h"
#include "support/memory.h"
#include "support/team.h"
#include <math.h>
#include <stdlib.h>

/* An output smaller than this share of the usual norm counts as that large, or it would be all that matters. */
static const double SMALLEST_NORM = 0.05;

static void scale_row(code_scaling *scaling, const double *code, float *scaled)
{
    double square = 0;
    for (size_t k = 0; k < scaling->size; k++) {
        scaled[k] = scaling->scale[k] > 0 ? (float)((code[k] - scaling->mean[k]) / scaling->scale[k]) : 0;
        square += (double)scaled[k] * scaled[k];
    }
    scaling->scaled_radius = fmax(scaling->scaled_radius, sqrt(square));
}

static void weigh_row(network_examples *examples, size_t row, double energy)
{
    size_t size = examples->sides[SIDE_OUTPUT].size;
    double share = examples->relative && examples->mean_energy > 0 ? energy / examples->mean_energy : 1;
    double weight = 1 / fmax(share, SMALLEST_NORM * SMALLEST_NORM), loss = 0;
    for (size_t k = 0; k < size; k++)
        loss += weight * pow(examples->gains[k] * examples->targets[row * size + k], 2);
    examples->weights[row] = (float)weight;
    examples->blind_loss += examples->relative ? sqrt(loss) : loss;
}

static opl_status keep_batch(void *context, const code_batch *batch)
{
    network_examples *examples = context;
    code_scaling *input = &examples->sides[SIDE_INPUT], *output = &examples->sides[SIDE_OUTPUT];
    for (size_t r = 0, row = batch->first; r < batch->rows; r++, row++) {
        scale_row(input, batch->inputs + r * input->size, examples->inputs + row * input->size);
        scale_row(output, batch->outputs + r * output->size, examples->targets + row * output->size);
        weigh_row(examples, row, batch->output_energies[r]);
    }
    return OPL_OK;
}

/* The gains undo the scaling, so that the loss is a distance of fields, each channel in units of its deviation. */
static opl_status set_gains(const code_pairs *codes, network_examples *examples)
{
    const code_scaling *output = &examples->sides[SIDE_OUTPUT];
    ALLOCATE(examples->gains, output->size);
    size_t per_channel = output->size / (size_t)codes->shapes[SIDE_OUTPUT].channels;
    for (size_t k = 0; output->variance > 0 && k < output->size; k++)
        examples->gains[k] =
            (float)(output->scale[k] / loss_scale(codes, k / per_channel) / sqrt(output->variance));
    if (!examples->relative)
        examples->loss_unit = output->variance;
    else if (examples->mean_energy > 0)
        examples->loss_unit = sqrt(output->variance / examples->mean_energy);
    return OPL_OK;
}

static opl_status allocate_rows(network_examples *examples, size_t rows)
{
    size_t inputs = examples->sides[SIDE_INPUT].size, outputs = examples->sides[SIDE_OUTPUT].size;
    examples->inputs = allocate(size_product(rows, inputs), sizeof(float));
    examples->targets = allocate(size_product(rows, outputs), sizeof(float));
    if (!examples->inputs || !examples->targets)
        return failure(
            OPL_ERROR_MEMORY,
            "out of memory: a network keeps its %zu training codes, of %zu and %zu entries, in memory; use "
            "fewer --modes or samples, or less of --augment",
            rows, inputs, outputs);
    ALLOCATE(examples->weights, rows);
    return OPL_OK;
}

opl_status network_examples_load(code_pairs *codes, const opl_options *options, opl_loss loss,
                                 bool whiten_outputs, network_examples *examples)
{
    examples->relative = loss == OPL_LOSS_RELATIVE;
    TRY(code_scalings_fit(codes, options, whiten_outputs, examples->sides, &examples->mean_energy));
    TRY(set_gains(codes, examples));
    TRY(allocate_rows(examples, codes->rows));
    TRY(codes_for_each(codes, "encoding", keep_batch, examples));
    for (int s = 0; s < 2; s++)
        TRY(team_max(options, &examples->sides[s].scaled_radius, 1));
    examples->blind_loss /= (double)codes->all_rows;
    return team_sum(options, &examples->blind_loss, 1);
}

void network_examples_release(network_examples *examples)
{
    for (int s = 0; s < 2; s++)
        code_scaling_release(&examples->sides[s]);
    free(examples->inputs);
    free(examples->targets);
    free(examples->weights);
    free(examples->gains);
}
