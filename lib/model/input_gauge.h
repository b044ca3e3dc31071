/* A few numbers that describe an input, on whatever grid it comes. They are TRAITS for each channel, and then its
 * parameters. */
#pragma once

#include "model/model.h"

/* Over a channel's points: the mean, the standard deviation, and the root mean square difference between neighbours. Only
 * the last depends on the grid. A column of a table has just its value, as the mean. */
enum { TRAIT_MEAN, TRAIT_AMPLITUDE, TRAIT_ROUGHNESS, TRAITS };

static inline size_t trait_count(const opl_model *model)
{
    const side *input = &model->sides[SIDE_INPUT];
    return (size_t)input->shape.channels * TRAITS + (size_t)input->parameters;
}

typedef struct {
    field_shape shape;
    size_t parameters;
    bool is_uniform;
    int skipped[OPL_MAX_AXES]; /* points between those that count as neighbours; none at first */
    double *cells;             /* the share of the domain that each point stands for */
    double *field, *traits;    /* of the input that was measured last */
    double area;               /* of all the cells */
} input_gauge;

/* For inputs of shapes[0], as a kind's plan takes them. It is safe to release even if this fails. */
opl_status gauge_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                        input_gauge *gauge);
void gauge_release(input_gauge *gauge);

/* Sets gauge->traits for the batch's i-th input, leaving out NaNs. */
void gauge_measure(const input_gauge *gauge, const sample_batch *batch, size_t i);

/* A whole number that tells the input that was measured last from any other, in floats as in doubles. */
double gauge_fingerprint(const input_gauge *gauge);
