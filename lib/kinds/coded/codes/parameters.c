#include "kinds/coded/codes/parameters.h"
#include "support/options.h"
#include "support/team.h"
#include <string.h>

static const char MEANS[] = "parameter_means", DEVIATIONS[] = "parameter_deviations";

opl_status parameters_for_each(sample_pairs *pairs, const parameter_units *units, parameter_visitor visit,
                               void *context)
{
    sample_reader *reader = &pairs->input;
    AUTO_FREE double *row = NULL;
    ALLOCATE(row, units->columns + units->beside);
    fast_fields fields = {.count = pairs->count};
    for (size_t first = 0; first < pairs->count; first += fields.count) {
        if (units->columns) {
            TRY(reader_fetch(reader, first, pairs->count - first, &fields));
            TRY(reader_require_finite(reader, &fields, first));
        }
        for (size_t i = 0; i < fields.count; i++) {
            if (units->columns)
                fields_load(&fields, &reader->shape, i, row);
            if (units->beside)
                memcpy(row + units->columns, reader_parameters(reader, first + i),
                       units->beside * sizeof *row);
            visit(context, row);
        }
    }
    return OPL_OK;
}

/* The first pass finds each parameter's range. The second measures from its middle, in units of half its length, so that
 * no offset costs digits and no square leaves the range of doubles. */
typedef struct {
    size_t count;
    double *ends; /* [count][2]: minus the least value, and the greatest */
    double *sums; /* [count][2]: of those measures, and of their squares */
} survey;

static double middle_of(const survey *s, size_t j)
{
    return s->ends[2 * j + 1] / 2 - s->ends[2 * j] / 2;
}

static double reach_of(const survey *s, size_t j)
{
    return s->ends[2 * j + 1] / 2 + s->ends[2 * j] / 2;
}

static void widen_ranges(void *context, const double *row)
{
    const survey *s = context;
    for (size_t j = 0; j < s->count; j++) {
        s->ends[2 * j] = fmax(s->ends[2 * j], -row[j]);
        s->ends[2 * j + 1] = fmax(s->ends[2 * j + 1], row[j]);
    }
}

static void add_measures(void *context, const double *row)
{
    const survey *s = context;
    for (size_t j = 0; j < s->count; j++) {
        double measure = reach_of(s, j) > 0 ? (row[j] - middle_of(s, j)) / reach_of(s, j) : 0;
        s->sums[2 * j] += measure;
        s->sums[2 * j + 1] += measure * measure;
    }
}

static opl_status take_survey(sample_pairs *pairs, const parameter_units *units, const opl_options *options,
                              survey *s)
{
    for (size_t i = 0; i < 2 * s->count; i++)
        s->ends[i] = -INFINITY;
    TRY(parameters_for_each(pairs, units, widen_ranges, s));
    TRY(team_max(options, s->ends, 2 * s->count));
    TRY(parameters_for_each(pairs, units, add_measures, s));
    return team_sum(options, s->sums, 2 * s->count);
}

static void warn_of_constant(const sample_pairs *pairs, const parameter_units *units, size_t j,
                             const opl_options *options)
{
    bool is_beside = j >= units->columns;
    options_warn(options,
                 "column %zu (counting from 0) of %s is %g in every training sample, so the model ignores it",
                 is_beside ? j - units->columns : j,
                 is_beside ? options->parameters->name : pairs->input.source->name, units->means[j]);
}

static parameter_units units_of(const opl_model *model)
{
    const side *input = &model->sides[SIDE_INPUT];
    return (parameter_units){input->shape.axes ? 0 : (size_t)input->shape.channels,
                             (size_t)input->parameters};
}

opl_status parameters_fit(sample_pairs *pairs, const opl_options *options, coded_side *input,
                          opl_model *model)
{
    parameter_units units = units_of(model);
    size_t count = units.columns + units.beside;
    if (count == 0)
        return OPL_OK;
    AUTO_FREE double *memory = NULL;
    ALLOCATE(memory, 4 * count);
    survey s = {count, memory, memory + 2 * count};
    TRY(take_survey(pairs, &units, options, &s));
    double *means = model_add_array(model, MEANS, OPL_FLOAT64, 1, &count);
    double *deviations = model_add_array(model, DEVIATIONS, OPL_FLOAT64, 1, &count);
    if (!means || !deviations)
        return OPL_ERROR_MEMORY;
    units.means = means;
    units.deviations = deviations;
    for (size_t j = 0; j < count; j++) {
        double mean = s.sums[2 * j] / (double)pairs->total, square = s.sums[2 * j + 1] / (double)pairs->total;
        means[j] = middle_of(&s, j) + mean * reach_of(&s, j);
        if (reach_of(&s, j) > CONSTANT_WITHIN * fabs(means[j]))
            deviations[j] = sqrt(square - mean * mean) * reach_of(&s, j);
        else
            warn_of_constant(pairs, &units, j, options);
    }
    input->parameters = units;
    return OPL_OK;
}

opl_status parameters_bind(const opl_model *model, coded_side *input)
{
    parameter_units units = units_of(model);
    size_t count = units.columns + units.beside;
    if (count == 0)
        return OPL_OK;
    const void *means, *deviations;
    TRY(model_require_array(model, MEANS, OPL_FLOAT64, 1, &count, &means));
    TRY(model_require_array(model, DEVIATIONS, OPL_FLOAT64, 1, &count, &deviations));
    units.means = means;
    units.deviations = deviations;
    for (size_t j = 0; j < count; j++)
        if (units.deviations[j] < 0)
            return failure(OPL_ERROR_FORMAT, "one of the %s is negative", DEVIATIONS);
    input->parameters = units;
    return OPL_OK;
}

void side_load(const coded_side *coded, const fast_fields *fields, const field_shape *grid, size_t sample,
               double *field)
{
    fields_load(fields, grid, sample, field);
    for (size_t j = 0; j < coded->parameters.columns; j++)
        field[j] = parameter_code(&coded->parameters, j, field[j]);
}

void parameters_append(const coded_side *input, void *const *rows_beside, size_t rows, double *codes)
{
    const parameter_units *units = &input->parameters;
    size_t size = input->code.size;
    for (size_t r = rows; units->beside && r-- > 0;) {
        double *code = memmove(codes + r * (size + units->beside), codes + r * size, size * sizeof *codes);
        for (size_t j = 0; j < units->beside; j++)
            code[size + j] = parameter_code(units, units->columns + j, ((const double *)rows_beside[r])[j]);
    }
}
