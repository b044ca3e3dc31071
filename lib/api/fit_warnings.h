/* Warnings about a model that has just been fitted, and may not be what was wanted. */
#pragma once

#include "model/model.h"

/* For a Fourier multiplier whose samples do not determine it. */
void warn_if_undetermined(const opl_model *model, const opl_options *options);

/* Suggests the search, if no map was asked for and the model leaves much of its training outputs unexplained. */
void warn_if_unexplained(const opl_model *model, const opl_options *options);
