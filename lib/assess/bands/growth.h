/* Choosing how the bands grow with each cue, by regressing the logarithm of a sample's error on those of its cues. */
#pragma once

#include "assess/bands/misses.h"

opl_status growth_choose(miss_source *source, band_growth *growth);
