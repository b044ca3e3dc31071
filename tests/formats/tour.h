/* Tours of the public interface, for the tests that run all of it under some strain. */
#pragma once

#include "tests/formats/sample_files.h"

/* What a tour is given, and everything it makes. Each output starts as NULL. */
typedef struct {
    opl_view fields;
    opl_options options;
    const char *argument; /* a data name, a problem or an extension, as the tour needs */
    const char *stem;     /* of the paths it may write */

    opl_source *inputs, *outputs, *bound;
    opl_model *model, *loaded, *calibrated;
    opl_accumulator *statistics, *other_statistics;
    opl_plan *plan;
    opl_diagnosis *diagnosis;
    opl_evaluation *evaluation;
    char *text;
    double digest; /* of its results, to compare runs by */
} tour;

typedef opl_status (*tour_route)(tour *visit);

opl_status tour_of_reading(tour *visit);
opl_status tour_of_writing(tour *visit);
opl_status tour_of_a_model(tour *visit);
opl_status tour_of_error_bands(tour *visit);
opl_status tour_of_statistics(tour *visit);
opl_status tour_of_a_transform(tour *visit);
opl_status tour_of_a_problem(tour *visit);
opl_status tour_of_darcy_flow(tour *visit);
opl_status tour_of_trajectories(tour *visit);
opl_status tour_of_a_diagnosis(tour *visit);
opl_status tour_of_a_search(tour *visit);
opl_status tour_of_advice(tour *visit);
opl_status tour_of_an_evaluation(tour *visit);
opl_status tour_of_the_theory(tour *visit);

/* Runs a copy of `plan` and frees what it made. */
opl_status tour_take(tour_route route, const tour *plan, double *digest);

/* Options for each kind of model. Ends with a size of 0. */
extern const opl_options model_choices[];
