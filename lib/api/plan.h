/* What the calls outside plan.c need to know of a plan. */
#pragma once

#include "model/kind.h"
#include "oplearn/predict.h"

/* It points into the plan. */
typedef struct {
    const opl_model *model;
    void *kind_plan;
    const opl_options *options;
    const opl_view *parameters; /* without data if there are none */
    const field_shape *shapes;  /* of each side, with any coordinates */
    side_request requests[2];   /* for reading each side's arrays */
} plan_outline;

plan_outline plan_outline_of(const opl_plan *plan);
