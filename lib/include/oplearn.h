/* oplearn: learn an operator from examples and predict on any grid.
 *
 * A field is a function's values on a grid of 1 to 4 space axes, with one or more channels (components) at
 * each point. A sample is an input field and its output field. opl_fit learns a model from samples, and
 * opl_predict applies it.
 *
 * Conventions for the whole interface:
 * - Arguments come as: the object acted on, inputs, options, then results. NULL options mean the defaults.
 * - A call that can fail returns an opl_status and leaves its results untouched on failure.
 * - A struct that starts with `size` grows only at its end. Set size to its sizeof and zero the rest.
 * - A model is immutable and can be shared between threads. Any other handle serves one thread at a time.
 * - Every *_free accepts NULL. The library never prints, exits or aborts. */
#ifndef OPLEARN_H
#define OPLEARN_H

#include "oplearn/bound.h"
#include "oplearn/calibrate.h"
#include "oplearn/check.h"
#include "oplearn/data.h"
#include "oplearn/diagnose.h"
#include "oplearn/evaluation.h"
#include "oplearn/experiment.h"
#include "oplearn/figure.h"
#include "oplearn/files.h"
#include "oplearn/fit.h"
#include "oplearn/generate.h"
#include "oplearn/gradient.h"
#include "oplearn/model.h"
#include "oplearn/network.h"
#include "oplearn/options.h"
#include "oplearn/predict.h"
#include "oplearn/status.h"
#include "oplearn/team.h"
#include "oplearn/transform.h"

#endif
