/* Between two transforms, all the work on a tile of points is done while it is in the first-level cache. */
#include "fno/pass.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

enum { TILE_POINTS = 48 };

typedef struct {
    size_t first, count;
} tile;

#define FOR_TILES(t, grid)                                                                                   \
    for (tile t = {0, size_min(TILE_POINTS, (grid)->points)}; (t).count > 0;                                 \
         (t).first += (t).count, (t).count = size_min(TILE_POINTS, (grid)->points - (t).first))

/* Lays the arrays out from `memory`, which may be NULL to count them. */
static size_t lay_out(const fast_fno_grid *grid, bool keeps_all, float *memory, fast_fno_pass *pass)
{
    const fast_fno *network = grid->network;
    size_t depth = keeps_all ? network->shape.depth : 0, spectrum = 2 * network->modes * network->stride;
    size_t hidden = fno_block_of(network, BLOCK_HIDDEN, 0)->stride;
    size_t tile_floats = TILE_POINTS * size_max(hidden, fno_block_of(network, BLOCK_READOUT, 0)->stride);
    size_t field = padded_count(grid->points * network->stride, sizeof(float)), total = 0;
    *pass = (fast_fno_pass){.keeps_all = keeps_all, .field_floats = field};
    const struct {
        float **array;
        size_t floats;
    } parts[] = {{&pass->states, (depth + 1) * field},
                 {&pass->sums, size_max(depth, 1) * field},
                 {&pass->gates, depth * field},
                 {&pass->hidden_sums, keeps_all ? grid->points * hidden : 0},
                 {&pass->by_state, keeps_all ? field : 0},
                 {&pass->by_sums, keeps_all ? field : 0},
                 {&pass->tiles[0], tile_floats},
                 {&pass->tiles[1], tile_floats},
                 {&pass->tiles[2], tile_floats},
                 {&pass->spectra[0], spectrum},
                 {&pass->spectra[1], spectrum},
                 {&pass->work, grid->work_floats}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        *parts[i].array = memory ? memory + total : NULL;
        total += parts[i].floats;
    }
    return total;
}

size_t fast_fno_pass_floats(const fast_fno_grid *grid, bool keeps_all)
{
    return lay_out(grid, keeps_all, NULL, &(fast_fno_pass){0});
}

fast_status fast_fno_pass_create(const fast_fno_grid *grid, bool keeps_all, fast_fno_pass *pass)
{
    lay_out(grid, keeps_all, buffer_create(fast_fno_pass_floats(grid, keeps_all), sizeof(float)), pass);
    return pass->states ? FAST_OK : FAST_NO_MEMORY;
}

void fast_fno_pass_release(fast_fno_pass *pass)
{
    free(pass->states);
}

/* Rows of values, `stride` apart. */
typedef struct {
    const float *values;
    size_t stride, count;
} value_rows;

/* outputs = start + inputs times the matrix + its biases */
static void affine_forward(const fast_fno *network, const fno_block *matrix, value_rows inputs,
                           const float *start, float *outputs)
{
    const float *weights = network->values + matrix->offset;
    network->kernels->multiply(&(fno_product){
        inputs.count, matrix->rows - 1, matrix->stride, inputs.values, inputs.stride, 1, weights,
        matrix->stride, outputs, matrix->stride, start, weights + (matrix->rows - 1) * matrix->stride});
}

/* by_inputs = start + the derivatives by the inputs, in rows of whole strips */
static void affine_backward(const fast_fno *network, const fno_block *matrix, size_t count,
                            const float *by_outputs, const float *start, float *by_inputs)
{
    size_t stride = round_up(matrix->rows - 1, STRIP);
    network->kernels->multiply(&(fno_product){count, matrix->columns, stride, by_outputs, matrix->stride, 1,
                                              network->transposes + matrix->offset, matrix->height, by_inputs,
                                              stride, start, NULL});
}

static void affine_gradient(const fast_fno *network, const fno_block *matrix, value_rows inputs,
                            const float *by_outputs, float *pointwise)
{
    if (!pointwise)
        return;
    float *gradient = pointwise + matrix->offset;
    network->kernels->multiply(&(fno_product){matrix->rows - 1, inputs.count, matrix->stride, inputs.values,
                                              1, inputs.stride, by_outputs, matrix->stride, gradient,
                                              matrix->stride, gradient, NULL});
    network->kernels->add_rows(inputs.count, matrix->stride, by_outputs,
                               gradient + (matrix->rows - 1) * matrix->stride);
}

static float *of_layer(const fast_fno_pass *pass, float *fields, size_t layer)
{
    return pass->keeps_all ? fields + layer * pass->field_floats : fields;
}

static void layer_forward(const fast_fno_grid *grid, const fast_fno_pass *pass, size_t layer, float *spectrum)
{
    const fast_fno *network = grid->network;
    size_t stride = network->stride;
    float *state = of_layer(pass, pass->states, layer), *sums = of_layer(pass, pass->sums, layer);
    fno_analyse(grid, WAVES_WEIGHTED, state, spectrum, pass->work);
    network->kernels->mix_modes(network->modes, network->shape.width, stride,
                                network->values + fno_block_of(network, BLOCK_SPECTRAL, layer)->offset, false,
                                spectrum, pass->spectra[1]);
    fno_synthesise(grid, WAVES_PLAIN, pass->spectra[1], false, sums, pass->work);
    FOR_TILES(t, grid)
    {
        size_t at = t.first * stride;
        float *gates = pass->keeps_all ? of_layer(pass, pass->gates, layer) + at : pass->tiles[1];
        value_rows before = {state + at, stride, t.count};
        affine_forward(network, fno_block_of(network, BLOCK_INNER, layer), before, sums + at, sums + at);
        affine_forward(network, fno_block_of(network, BLOCK_GATE, layer), before, NULL, gates);
        network->kernels->activate(t.count * stride, sums + at, gates, pass->tiles[0]);
        affine_forward(network, fno_block_of(network, BLOCK_OUTER, layer),
                       (value_rows){pass->tiles[0], stride, t.count}, state + at,
                       of_layer(pass, pass->states, layer + 1) + at);
    }
}

static void layer_backward(const fast_fno_grid *grid, const fast_fno_pass *pass, size_t layer,
                           float *pointwise, float *by_spectrum)
{
    const fast_fno *network = grid->network;
    const fno_block *inner = fno_block_of(network, BLOCK_INNER, layer),
                    *gate = fno_block_of(network, BLOCK_GATE, layer),
                    *outer = fno_block_of(network, BLOCK_OUTER, layer);
    size_t stride = network->stride;
    FOR_TILES(t, grid)
    {
        size_t at = t.first * stride;
        float *by_state = pass->by_state + at, *by_sums = pass->by_sums + at;
        float *values = pass->tiles[0], *by_gates = pass->tiles[1];
        value_rows before = {of_layer(pass, pass->states, layer) + at, stride, t.count};
        affine_backward(network, outer, t.count, by_state, NULL, by_sums);
        network->kernels->activate_backward(t.count * stride, of_layer(pass, pass->sums, layer) + at,
                                            of_layer(pass, pass->gates, layer) + at, by_sums, by_gates,
                                            values);
        affine_gradient(network, outer, (value_rows){values, stride, t.count}, by_state, pointwise);
        affine_gradient(network, inner, before, by_sums, pointwise);
        affine_gradient(network, gate, before, by_gates, pointwise);
        affine_backward(network, inner, t.count, by_sums, by_state, by_state);
        affine_backward(network, gate, t.count, by_gates, by_state, by_state);
    }
    fno_analyse(grid, WAVES_PLAIN, pass->by_sums, by_spectrum, pass->work);
    network->kernels->mix_modes(network->modes, network->shape.width, stride,
                                network->transposes + fno_block_of(network, BLOCK_SPECTRAL, layer)->offset,
                                true, by_spectrum, pass->spectra[1]);
    fno_synthesise(grid, WAVES_WEIGHTED, pass->spectra[1], true, pass->by_state, pass->work);
}

static void readout_forward(const fast_fno_grid *grid, const fast_fno_pass *pass, float *outputs)
{
    const fast_fno *network = grid->network;
    const fno_block *hidden = fno_block_of(network, BLOCK_HIDDEN, 0),
                    *readout = fno_block_of(network, BLOCK_READOUT, 0);
    const float *state = of_layer(pass, pass->states, network->shape.depth);
    FOR_TILES(t, grid)
    {
        float *sums = pass->keeps_all ? pass->hidden_sums + t.first * hidden->stride : pass->tiles[1];
        affine_forward(network, hidden,
                       (value_rows){state + t.first * network->stride, network->stride, t.count}, NULL, sums);
        if (!outputs)
            continue;
        network->kernels->activate(t.count * hidden->stride, sums, NULL, pass->tiles[0]);
        affine_forward(network, readout, (value_rows){pass->tiles[0], hidden->stride, t.count}, NULL,
                       pass->tiles[2]);
        for (size_t c = 0; c < readout->columns; c++)
            for (size_t i = 0; i < t.count; i++)
                outputs[(t.first + i) * readout->columns + c] = pass->tiles[2][i * readout->stride + c];
    }
}

static void readout_backward(const fast_fno_grid *grid, const fast_fno_pass *pass, const float *by_outputs,
                             float *pointwise)
{
    const fast_fno *network = grid->network;
    const fno_block *hidden = fno_block_of(network, BLOCK_HIDDEN, 0),
                    *readout = fno_block_of(network, BLOCK_READOUT, 0);
    const float *state = of_layer(pass, pass->states, network->shape.depth);
    float *values = pass->tiles[0], *by_sums = pass->tiles[1], *padded = pass->tiles[2];
    memset(padded, 0, size_min(TILE_POINTS, grid->points) * readout->stride * sizeof *padded);
    FOR_TILES(t, grid)
    {
        size_t at = t.first * network->stride;
        for (size_t c = 0; c < readout->columns; c++)
            for (size_t i = 0; i < t.count; i++)
                padded[i * readout->stride + c] = by_outputs[(t.first + i) * readout->columns + c];
        affine_backward(network, readout, t.count, padded, NULL, by_sums);
        network->kernels->activate_backward(t.count * hidden->stride,
                                            pass->hidden_sums + t.first * hidden->stride, NULL, by_sums, NULL,
                                            values);
        affine_gradient(network, readout, (value_rows){values, hidden->stride, t.count}, padded, pointwise);
        affine_gradient(network, hidden, (value_rows){state + at, network->stride, t.count}, by_sums,
                        pointwise);
        affine_backward(network, hidden, t.count, by_sums, NULL, pass->by_state + at);
    }
}

void fast_fno_forward(const fast_fno_grid *grid, const fast_fno_pass *pass, const float *features,
                      float *outputs, float *spectra)
{
    const fast_fno *network = grid->network;
    size_t spectrum = 2 * network->modes * network->stride;
    affine_forward(network, fno_block_of(network, BLOCK_LIFT, 0),
                   (value_rows){features, network->shape.features, grid->points}, NULL, pass->states);
    for (size_t layer = 0; layer < network->shape.depth; layer++)
        layer_forward(grid, pass, layer, spectra ? spectra + layer * spectrum : pass->spectra[0]);
    readout_forward(grid, pass, outputs);
}

void fast_fno_backward(const fast_fno_grid *grid, const fast_fno_pass *pass, const float *features,
                       const float *by_outputs, const fno_derivatives *found)
{
    const fast_fno *network = grid->network;
    const fno_block *lift = fno_block_of(network, BLOCK_LIFT, 0);
    size_t spectrum = 2 * network->modes * network->stride;
    readout_backward(grid, pass, by_outputs, found->pointwise);
    for (size_t layer = network->shape.depth; layer-- > 0;)
        layer_backward(grid, pass, layer, found->pointwise,
                       found->by_spectra ? found->by_spectra + layer * spectrum : pass->spectra[0]);
    affine_gradient(network, lift, (value_rows){features, network->shape.features, grid->points},
                    pass->by_state, found->pointwise);
    if (found->by_features)
        affine_backward(network, lift, grid->points, pass->by_state, NULL, found->by_features);
}
