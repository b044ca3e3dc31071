/* Whether fields join up smoothly at the seam, where the end of a periodic axis meets its start. */
#pragma once

#include "model/findings.h"

enum { AT_SEAM, BESIDE_SEAM, ELSEWHERE, SEAM_PLACES };

/* Sums of squared first and second differences along one axis of one channel. */
typedef struct {
    double sums[2][SEAM_PLACES];
    double first_points[2]; /* the sums of the squared values at the axis's first two points */
} seam;

typedef struct {
    field_shape shapes[2];
    seam *seams[2]; /* [channel][axis] */
    size_t samples;
} seam_survey;

/* The survey is safe to release even if this fails. */
opl_status seams_begin(seam_survey *survey, const sample_pairs *pairs);
void seams_release(seam_survey *survey);

/* A batch_visitor for a survey. It looks at a few lines of the first few samples, whatever their size. */
opl_status seams_visit(void *context, const sample_batch *batch);

opl_status seams_warn(const seam_survey *survey, json_t *report);

/* Sines for outputs that vanish on walls, and closed points for an end that repeats the start. */
hunch seams_hunch(const seam_survey *survey, const opl_options *given);
