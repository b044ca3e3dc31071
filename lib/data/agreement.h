/* Comparing what the labels of arrays say. A contradiction that would make a model's predictions wrong is an
 * error. One that may be meant is a warning, which goes to the options' callback. */
#pragma once

#include "data/reader.h"

/* An array on its own, and against the side that the model was trained on. */
opl_status agreement_check_side(const sample_reader *reader, const side_request *request,
                                const opl_options *options);

/* `data` against the `trained` side of a model or of earlier samples. */
opl_status agreement_check_trained(const side *data, const char *name, const side *trained, bool is_output,
                                   const opl_options *options);

/* Inputs against outputs, which have as many samples. `trained` is a model's two sides, or NULL. */
void agreement_check_pairs(const sample_reader *input, const sample_reader *output, const side *trained,
                           const opl_options *options);

/* The options' parameters, once they are attached to the inputs. Without a `trained` side, the inputs' labels get their
 * names, for a model to keep. */
opl_status agreement_check_parameters(sample_reader *inputs, const side *trained, const opl_options *options);

/* How far the outputs are ahead of the inputs on their k-th sample axis: a number, null if that varies, or NULL
 * if the coordinates do not tell. */
opl_status agreement_lead(const side sides[2], int k, json_t **lead);

/* How far a model with these outputs moves along a dimension of steps, in its units; 0 if that is not known. */
double agreement_step(const side *outputs, const json_t *steps);
/* Warns if the data's `step` along it, which is 0 if unknown, is another. */
void agreement_check_step(double step, const json_t *steps, const side *outputs, const char *name,
                          const opl_options *options);
