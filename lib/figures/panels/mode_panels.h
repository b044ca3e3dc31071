/* Panels on the weights that a model has for each mode. They draw nothing if it has none. */
#pragma once

#include "figures/panels/weights.h"

/* A diagonal map's gain by wavenumber; then its phase, its gain by mode, and its gain between channels, where those exist. */
opl_status draw_multiplier(drawing *d, const opl_model *model);

/* A neural operator's spectral weights by wavenumber, for each layer. */
opl_status draw_spectral_weights(drawing *d, const opl_model *model);
