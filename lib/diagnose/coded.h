/* Diagnosing any model but a Fourier multiplier: its two projections and its map. */
#ifndef DIAGNOSE_CODED_H
#define DIAGNOSE_CODED_H

#include "diagnose/report.h"

opl_status diagnose_coded(sample_pairs *pairs, const opl_options *options, findings *found);

#endif
