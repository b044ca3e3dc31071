/* The picture of a diagnosis. */
#pragma once

#include "oplearn.h"
#include "plot/plot.h"
#include <jansson.h>

/* Draws what `report` has, titled with the data's names. Returns false after reporting an error. */
bool plot_diagnosis(const opl_diagnosis *diagnosis, const json_t *report, const char *inputs,
                    const char *outputs, const char *path);
