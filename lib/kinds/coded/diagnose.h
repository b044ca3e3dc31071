/* Diagnosing any model but a Fourier multiplier: its two projections and its map. */
#ifndef KINDS_CODED_DIAGNOSE_H
#define KINDS_CODED_DIAGNOSE_H

#include "model/findings.h"

opl_status diagnose_coded(sample_pairs *pairs, const opl_options *options, findings *found);

#endif
