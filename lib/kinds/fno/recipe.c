/* docs/fno.md says how these defaults were chosen. */
#include "kinds/fno/recipe.h"
#include "kinds/fno/spectra.h"
#include "kinds/fno/working_grid.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 16, USUAL_DEPTH = 4, USUAL_BATCH = 8 };

/* A time stepper's change of state is smaller than the state, and easier to learn. */
static bool changes_are_smaller(const data_survey *survey, int outputs)
{
    double ratios = 0;
    for (int c = 0; survey->has_changes && c < outputs; c++)
        ratios += survey->changes.deviations[c] > 0
                      ? survey->changes.deviations[c] / survey->outputs.deviations[c]
                      : 0;
    return survey->has_changes && ratios < 0.8 * outputs;
}

static opl_status choose_scaling(const data_survey *survey, bool has_states, fno_recipe *recipe)
{
    const fno_design *design = &recipe->model.design;
    int inputs = design->inputs + design->parameters;
    ALLOCATE(recipe->scaling, 2 * (size_t)(inputs + design->outputs));
    double *means = recipe->scaling, *scales = means + inputs + design->outputs;
    for (int c = 0; c < inputs; c++) {
        /* A state keeps its scale as it moves through the history. */
        int like =
            has_states && c < design->inputs ? design->inputs - design->outputs + c % design->outputs : c;
        double mean = survey->inputs.means[like], deviation = survey->inputs.deviations[like];
        means[c] = mean;
        scales[c] = deviation > 0 ? deviation : mean != 0 ? fabs(mean) : 1;
    }
    const spread *learned = design->adds_input ? &survey->changes : &survey->outputs;
    memcpy(means + inputs, learned->means, (size_t)design->outputs * sizeof *means);
    memcpy(scales + inputs, learned->deviations, (size_t)design->outputs * sizeof *scales);
    for (int s = 0; s < 2; s++) {
        recipe->model.means[s] = means + (s == SIDE_OUTPUT ? inputs : 0);
        recipe->model.scales[s] = scales + (s == SIDE_OUTPUT ? inputs : 0);
    }
    return OPL_OK;
}

static opl_status design_anew(const opl_model *model, const data_survey *survey, const opl_options *options,
                              const opl_network_options *given, fno_recipe *recipe)
{
    const side *input = &model->sides[SIDE_INPUT];
    int outputs = model->sides[SIDE_OUTPUT].shape.channels;
    bool shifts = options->augment & OPL_AUGMENT_SHIFT;
    int usual_width = (int)size_min(
        round_up(size_max(USUAL_WIDTH, (size_t)input->shape.channels + (size_t)outputs), STRIP), 128);
    fno_design *design = &recipe->model.design;
    *design = (fno_design){input->shape.axes,
                           (int)option_or_default(given->width, usual_width),
                           (int)option_or_default(given->depth, USUAL_DEPTH),
                           .inputs = input->shape.channels,
                           .parameters = input->parameters,
                           .outputs = outputs,
                           .marks_missing = input->has_missing,
                           .sees_positions = !shifts,
                           .adds_input = changes_are_smaller(survey, outputs)};
    for (int a = 0; a < design->axes; a++)
        design->periodic[a] = shifts || survey->periodic[a];
    return choose_scaling(survey, input->trajectories.history > 0, recipe);
}

/* The fewest modes that hold nearly all the variance which stands above white noise. */
static int modes_in_use(const axis_spectra *spectra, int axis)
{
    int highest = spectra->highest[axis], quarter = highest / 4, modes = 0;
    double noise = quarter > 0 ? spectra_band(spectra, axis, highest - quarter, highest) / quarter : 0;
    double left = spectra_band(spectra, axis, 0, highest) - noise * highest, allowed = 0.003 * left;
    while (modes < highest && left > allowed)
        left -= spectra->power[axis][++modes] - noise;
    return modes;
}

/* The share of the variance that lies in the top octave of modes. */
static double roughness_of(const axis_spectra *spectra, int axes)
{
    double top = 0, all = 0;
    for (int a = 0; a < axes; a++) {
        top += spectra_band(spectra, a, spectra->highest[a] / 2, spectra->highest[a]);
        all += spectra_band(spectra, a, 0, spectra->highest[a]);
    }
    return top > 0 ? top / all : 0;
}

static opl_status choose_modes(const field_shape *working, const axis_spectra *spectra,
                               const opl_options *options, fno_recipe *recipe)
{
    static const int fewest[FNO_MAX_AXES] = {12, 8, 4}, most[FNO_MAX_AXES] = {128, 16, 8};
    fno_design *design = &recipe->model.design;
    int usable[FNO_MAX_AXES] = {0}, last = design->axes - 1;
    for (int a = 0; a < design->axes; a++) {
        usable[a] = (int)fmin(shape_intervals(working, a) * fno_period(design, a) / 2, FNO_MOST_MODES);
        if (recipe->earlier) {
            usable[a] = (int)fmax(usable[a], design->modes[a]);
            continue;
        }
        int intervals = shape_intervals(working, a), below_nyquist = (intervals - 1) / 2;
        /* A small plane's or volume's highest modes cost more than its points do. */
        int least = design->axes == 1 ? fewest[last] : (int)fmin(fewest[last], round(intervals / 3.0));
        double wanted = fmax(ceil(modes_in_use(spectra, a) * fno_period(design, a)), least);
        design->modes[a] = (int)fmin(fmin(wanted, most[last]), below_nyquist);
    }
    TRY(per_axis_values(&options->modes, "modes", design->axes, design->modes));
    for (int a = 0; a < FNO_MAX_AXES; a++)
        if (design->modes[a] > usable[a])
            return failure(OPL_ERROR_DATA,
                           "--modes is %d, but the %d points of space axis %d hold at most %d; --modes K "
                           "keeps -K..K, which neuraloperator calls 2K",
                           design->modes[a], working->extents[a], a + 1, usable[a]);
    return OPL_OK;
}

static void choose_stages(const field_shape *working, fno_recipe *recipe)
{
    const fno_design *design = &recipe->model.design;
    grid_stage finest_first[MOST_STAGES] = {{{1, 1, 1}, 1}};
    const double share_of_each = 0.3; /* but the coarsest, which has the rest */
    int count = 1;
    for (bool coarser = !recipe->earlier; coarser && count < MOST_STAGES; count += coarser) {
        grid_stage *stage = &finest_first[count];
        *stage = finest_first[count - 1];
        stage->until -= share_of_each;
        coarser = false;
        for (int a = 0; a < design->axes && a < FNO_MAX_AXES; a++) {
            int intervals = shape_intervals(working, a), step = 2 * stage->steps[a];
            bool stays_uniform = !design->periodic[a] || intervals % step == 0;
            if (stays_uniform && intervals * fno_period(design, a) / step >= 2 * design->modes[a] &&
                intervals / step >= 8) {
                stage->steps[a] = step;
                coarser = true;
            }
        }
    }
    recipe->stage_count = count;
    for (int s = 0; s < count; s++)
        recipe->stages[s] = finest_first[count - 1 - s];
}

/* Outputs that are noisy, or that the grid does not resolve, have a floor to their error which training soon reaches.
 * Small problems get more epochs, since those cost little. */
static double usual_epochs(const field_shape *working, double roughness, double rows, unsigned augment)
{
    const double smooth_epochs = 70, halving_roughness = 0.0015, cheap_points = 2.4e6;
    double images =
        (augment & OPL_AUGMENT_FLIP ? 1 << working->axes : 1) * (augment & OPL_AUGMENT_TRANSPOSE ? 2 : 1);
    double repaid = smooth_epochs * sqrt(1000 / rows) / (1 + roughness / halving_roughness);
    double cheap = cheap_points / (rows * (double)shape_points(working));
    return ceil(fmin(fmax(fmax(repaid, cheap), 5) * sqrt(images), fmax(200, 20000 / rows)));
}

static void choose_plan(sample_pairs *pairs, const field_shape *working, double roughness,
                        const opl_options *options, const opl_network_options *given, fno_recipe *recipe)
{
    const fno_design *design = &recipe->model.design;
    sample_split split = training_split(pairs, given->validation, 0.05, options->seed);
    size_t rows = split.kept.count;
    double epochs = usual_epochs(working, roughness, (double)rows, options->augment);
    double rate = (design->axes == 1 ? 0.007 : 0.02) * sqrt(fmin((double)USUAL_WIDTH / design->width, 1)) *
                  (recipe->earlier ? 0.3 : 1);
    /* The more modes there are, the less the data say about each. */
    double decay = fmin(0.002 * (double)fno_mode_count(design), 0.3);
    recipe->plan = (training_plan){
        .pairs = pairs,
        .copies = 1,
        .split = split,
        .epochs = (size_t)option_or_default(options->epochs, epochs),
        .batch_size = size_min(rows, (size_t)option_or_default(options->batch_size, USUAL_BATCH)),
        .learning_rate = option_or_default(options->learning_rate, rate),
        .weight_decay = option_or_default(given->weight_decay, decay),
        .schedule = given->schedule ? given->schedule : OPL_SCHEDULE_LINEAR,
        .loss = given->loss,
        .checkpoint = given->checkpoint};
}

static opl_status identify(const data_survey *survey, const field_shape *working, const opl_options *options,
                           fno_recipe *recipe)
{
    const fno_design *design = &recipe->model.design;
    recipe->plan.identity =
        json_pack("{sosisisIsisosI}", "--modes", json_integers(design->modes, design->axes), "--width",
                  design->width, "--depth", design->depth, "--unroll", (json_int_t)recipe->unroll,
                  "--augment", (int)options->augment, "grid", json_integers(working->extents, working->axes),
                  "data's checksum", (json_int_t)survey->checksum);
    return recipe->plan.identity ? OPL_OK : out_of_memory();
}

opl_status recipe_choose(sample_pairs *pairs, const opl_model *model, const opl_options *options,
                         fno_recipe *recipe)
{
    *recipe = (fno_recipe){0};
    opl_network_options given;
    TRY(network_options_read(options, &given));
    TRY(recipe_check_request(pairs, model, options, &given));
    if (given.start_from)
        TRY(recipe_inherit(model, options, &given, recipe));
    RELEASED_BY(survey_release) data_survey survey = {0};
    TRY(survey_take(pairs, model->sides[SIDE_INPUT].parameters, given.checkpoint, options, &survey));
    if (!given.start_from)
        TRY(design_anew(model, &survey, options, &given, recipe));
    TRY(recipe_hold_to_data(pairs, &survey, options, recipe));
    RELEASED_BY(spectra_release) axis_spectra spectra = {0};
    TRY(spectra_measure(pairs, SIDE_OUTPUT, survey.outputs.deviations, recipe->model.design.periodic, options,
                        &spectra));
    field_shape working = working_shape((field_shape[]){pairs->input.shape, pairs->output.shape});
    recipe->model.trained[SIDE_INPUT] = pairs->input.shape;
    recipe->model.trained[SIDE_OUTPUT] = pairs->output.shape;
    recipe->unroll = size_max(given.unroll, 1);
    TRY(choose_modes(&working, &spectra, options, recipe));
    choose_stages(&working, recipe);
    choose_plan(pairs, &working, roughness_of(&spectra, working.axes), options, &given, recipe);
    return identify(&survey, &working, options, recipe);
}

void recipe_release(fno_recipe *recipe)
{
    opl_model_free(recipe->earlier);
    json_decref(recipe->plan.identity);
    free(recipe->scaling);
}
