/* A witness is a number that stands for an array or a setting, so that `check` can tell whether a file still
 * holds what was saved. It serves every kind of model, and needs no data. docs/check.md defines it. */
#pragma once

#include "model/model.h"

/* Adds "witnesses" to `settings`, a copy of the model's. A loaded model keeps those that it came with, or
 * none, so that saving it again cannot vouch for a change. */
opl_status witnesses_add(const opl_model *model, json_t *settings);

/* For a loaded model that has just been given a part (model.h): replaces the witnesses of that part, and no others. */
opl_status witnesses_renew(opl_model *model, const char *part);

typedef struct {
    size_t arrays, settings; /* how many had a witness */
    double discrepancy;      /* the largest change, in units of what rounding allows */
    const char *changed;     /* the name of what changed most; it lasts as long as the model */
    bool partial;            /* the model had none when a part was added, so only that part has any */
} witness_verdict;

/* Compares the model with the witnesses in its settings, if it has any. An added array counts as a change only
 * if the model uses it. */
witness_verdict witnesses_compare(const opl_model *model);
