/* fit --auto: choosing a model by its error on held-out samples. docs/auto.md describes the search. */
#pragma once

#include "model/model.h"

/* Fits the best model that it finds to all the samples, with error bands and a record of the search. The pairs, which
 * were opened on these sources with these options, are left on that model's points and training grid. */
opl_status select_and_fit(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                          const opl_options *options, opl_model **model);
