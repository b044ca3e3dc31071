/* Filling in the JSON report of a diagnosis. */
#pragma once

#include "model/model.h"

/* An error, or a gain in one, as a mean over samples that a fit did not see. */
typedef struct {
    double value, standard_error;
} error_estimate;

/* A change to a fit's command line. Each word has a space before it. */
typedef struct {
    char flags[256]; /* to add, or to give in place of the same flag */
    char drop[48];   /* the flags to leave out */
} option_change;

/* A change that the look of the data suggests, and that the kind cannot try itself. It is advised only after a trial. */
typedef struct {
    const char *lead; /* starts the advice; NULL if there is no hunch */
    opl_options options;
    option_change change;
} hunch;

/* What each kind of model's diagnosis makes. */
typedef struct {
    json_t *report;
    const opl_options *given; /* before any default was filled in */
    opl_model *model;         /* fitted without the example */
    size_t example;           /* the sample whose prediction is shown */
    hunch hunch;              /* optional */
    bool points_to_search;    /* set by advise_search (model/advice.h) */
} findings;

/* Adds a term of the expected error, and keeps the report's "expected_mse" and "dominant" up to date. */
opl_status report_term(json_t *report, const char *name, double value, double standard_error);

/* `code` names the warning for programs. `side_index` is SIDE_INPUT, SIDE_OUTPUT, or NO_SIDE for neither. */
opl_status report_warn(json_t *report, const char *code, int side_index, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool report_has_warning(const json_t *report, const char *code);

/* The object at `key`, made if it is missing. If memory runs out it is NULL, which json_put and report_append
 * refuse. */
json_t *report_section(json_t *object, const char *key);

/* Appends a number to the array at `key`, made if it is missing. */
opl_status report_append(json_t *object, const char *key, double value);

/* "about 60%": by how much going from one error to another cuts it. */
typedef struct {
    char text[24];
} cut_text;
cut_text report_cut(double from, double to);
