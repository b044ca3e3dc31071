/* Fitting the kernel map: gathering rows, searching, solving and storing. */
#include "kinds/coded/codes/code_reader.h"
#include "kinds/coded/maps/kernel/fitting.h"
#include "model/findings.h"
#include "model/stored_options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* By default, all the systems' matrices together have at most MATRIX_ENTRIES. */
enum { USUAL_CENTRES = 2048, FEWEST_CENTRES = 32, MATRIX_ENTRIES = 35000000 };
enum { HELD_OUT_ONE_IN = 5, MOST_HELD_OUT = 512 };

static void fitting_release(kernel_fitting *f)
{
    fast_kernel_release(&f->kernel);
    kernel_rows_release(&f->rows);
    kernel_partitions_release(&f->partitions);
    kernel_metric_release(&f->metric);
    free(f->mean);
}

static size_t usual_centres(const fast_kernel *kernel)
{
    size_t affordable = (size_t)sqrt((double)MATRIX_ENTRIES / (double)kernel->system_count);
    return size_max(size_min(affordable / 32 * 32, USUAL_CENTRES), FEWEST_CENTRES);
}

static opl_status require_memory(const kernel_fitting *f, size_t rows, bool streams)
{
    double matrices = (double)(f->kernel.system_count * f->kernel.inputs.parts) * (streams ? 2 : 1) + streams;
    double doubles =
        (double)rows * ((double)rows * matrices + 5.0 * (double)f->inputs + 7.0 * (double)f->outputs);
    const char *way_out = "lower --inducing or --modes, or use a coarser --train-grid";
    if (!kernel_fits_in_ints(f->codes->shapes, rows))
        return failure(OPL_ERROR_MEMORY,
                       "the codes of a kernel's centres may have up to 2^31 entries in all; %s", way_out);
    return memory_require(doubles * sizeof(double), "this kernel", way_out);
}

/* Decides which rows are centres, and gathers those that the search sees. A sample's copies stay together. */
static opl_status gather(kernel_fitting *f)
{
    code_pairs *codes = f->codes;
    size_t usual = usual_centres(&f->kernel), samples = codes->pairs->total;
    size_t most = size_max((f->options->inducing ? (size_t)f->options->inducing : usual) / codes->copies, 1);
    f->split = (kernel_split){split_into_groups(codes->pairs), 0, f->options->seed};
    rows_request searched = {false, samples, codes->copies};
    if (samples > most) {
        size_t period = size_max(samples / MOST_HELD_OUT, HELD_OUT_ONE_IN);
        f->split.period = size_min(period, f->split.groups.count);
        searched.most = size_max(usual / codes->copies, 2);
    }
    TRY(require_memory(f, size_min(size_max(most, searched.most), samples) * codes->copies, samples > most));
    /* Of two groups, the search needs both. */
    kernel_split split = {f->split.groups, f->split.groups.count > 2 ? f->split.period : 0, f->split.seed};
    TRY(kernel_rows_gather(codes, &split, searched, &f->rows));
    size_t kept = 0;
    for (size_t sample = 0; sample < samples && kept < most; sample++)
        kept += !kernel_split_holds(&f->split, sample);
    f->count = kept * codes->copies;
    return OPL_OK;
}

/* The bias does not depend on the mean being taken off first, but its rounding does. */
static opl_status centre_outputs(kernel_fitting *f)
{
    const code_shape *shape = &f->codes->shapes[SIDE_OUTPUT];
    ALLOCATE(f->mean, 2 * f->outputs);
    f->error_scales = f->mean + f->outputs;
    if (f->choice.has_bias)
        mean_over_shifts(shape, codes_source(f->codes)->group->solved_shifts, f->rows.count, f->rows.outputs,
                         f->mean);
    double largest = 0;
    for (size_t i = 0; i < f->rows.count * f->outputs; i++) {
        f->rows.outputs[i] -= f->mean[i % f->outputs];
        largest = fmax(largest, fabs(f->rows.outputs[i]));
    }
    for (size_t o = 0; o < f->outputs; o++)
        f->error_scales[o] = 1 / loss_scale(f->codes, o / (f->outputs / (size_t)shape->channels)) /
                             (largest > 0 ? largest : 1);
    return OPL_OK;
}

static opl_status add_codes(opl_model *model, const char *name, size_t count, size_t size, double **values)
{
    *values =
        model_add_array(model, name, OPL_FLOAT64, count ? 2 : 1, (size_t[]){count ? count : size, size});
    return *values ? OPL_OK : OPL_ERROR_MEMORY;
}

static opl_status add_results(kernel_fitting *f, opl_model *model)
{
    double *offsets;
    TRY(add_codes(model, "offsets", 0, f->inputs, &offsets));
    TRY(add_codes(model, "weights", 0, f->inputs, &f->weights));
    TRY(add_codes(model, "centers", f->count, f->inputs, &f->centres));
    TRY(add_codes(model, "coefficients", f->count, f->outputs, &f->coefficients));
    TRY(add_codes(model, "bias", 0, f->outputs, &f->bias));
    memcpy(offsets, f->metric.offsets, f->inputs * sizeof *offsets);
    kernel_metric_weights(&f->metric, &f->choice, f->weights);
    f->held_out = report_section(model_training_settings(model), "held_out");
    return f->held_out ? OPL_OK : out_of_memory();
}

static opl_status record_choice(const kernel_fitting *f, opl_model *model)
{
    const kernel_choice *choice = &f->choice;
    const symmetry_group *group = codes_source(f->codes)->group;
    opl_options chosen = {.kernel = choice->family,
                          .bias = choice->has_bias,
                          .ridge = choice->ridge,
                          .length_scale = choice->family == OPL_KERNEL_LINEAR ? 0 : choice->length_scale,
                          .norm = choice->whitens ? 0 : choice->norm};
    TRY(options_record(model, "bias ridge kernel length_scale norm", &chosen, NULL));
    json_t *settings = json_object_get(model->settings, "kernel");
    TRY(json_put(settings, "whitened", json_boolean(choice->whitens)));
    for (size_t b = 0; f->metric.blocks > 1 && f->metric.blocks <= MOST_RELEVANCES && b < f->metric.blocks;
         b++)
        TRY(report_append(settings, "relevances", choice->relevances[b]));
    TRY(json_put(settings, "centers", json_integer((json_int_t)f->count)));
    TRY(json_put(settings, "uses_inducing_points", json_boolean(f->split.period > 0)));
    if (f->split.period > 0)
        TRY(json_put(settings, "jitter", json_real(f->jitter)));
    return json_put(settings, "shifts",
                    json_integers(group->solved_shifts, f->kernel.inputs.shifts > 1 ? group->axes : 0));
}

/* ref/ has no such solver, so on the reference backend the answer is accepted only if its residual is small there. */
static opl_status accept(const kernel_fitting *f, const opl_model *model)
{
    void *state = NULL;
    opl_check_result result = {0};
    opl_status status = kernel_map.bind(model, f->codes->shapes, &state);
    if (status == OPL_OK)
        status = kernel_check(model, state, f->codes, f->options, &result);
    if (state)
        kernel_map.release(state);
    TRY(status);
    return result.mode_discrepancy <= 1
               ? OPL_OK
               : failure(OPL_ERROR_NUMERIC,
                         "the kernel's solve fails the reference's check; give a larger --ridge");
}

static opl_status require_options_used(const kernel_fitting *f)
{
    if (f->options->kernel == OPL_KERNEL_LINEAR && f->options->length_scale > 0)
        return failure(OPL_ERROR_ARGUMENT, "the linear kernel has no length scale; leave out --length-scale");
    if (f->options->norm > 0 && !f->metric.has_modes)
        return failure(
            OPL_ERROR_ARGUMENT,
            "--norm weighs the modes of the inputs, which are coded as their values; leave it out, or give "
            "another --basis");
    return OPL_OK;
}

opl_status kernel_fit(code_pairs *codes, const opl_options *options, opl_model *model)
{
    TRY(split_require_two(codes->pairs, "--map kernel"));
    RELEASED_BY(fitting_release)
    kernel_fitting f = {codes, options, codes->shapes[SIDE_INPUT].size, codes->shapes[SIDE_OUTPUT].size};
    f.choice.has_bias = options->kernel != OPL_KERNEL_LINEAR || options->bias;
    TRY(kernel_create(codes->shapes, codes_source(codes)->group->solved_shifts, &f.kernel));
    TRY(gather(&f));
    TRY(kernel_partitions_find(codes, &f.rows, &f.partitions));
    TRY(kernel_metric_fit(codes, &f.rows, f.choice.has_bias, &f.metric));
    TRY(require_options_used(&f));
    TRY(centre_outputs(&f));
    TRY(kernel_search(&f));
    TRY(add_results(&f, model));
    TRY(f.split.period ? kernel_solve_streaming(&f) : kernel_solve_rows(&f, true));
    for (size_t o = 0; o < f.outputs; o++)
        f.bias[o] += f.mean[o];
    TRY(record_choice(&f, model));
    return options->backend == OPL_BACKEND_REF ? accept(&f, model) : OPL_OK;
}
