/* The flags that say what to fit and how. */
#include "support/settings.h"
#include <float.h>
#include <math.h>
#include <string.h>

/* To the library a zero means the default, so --rcond 0 becomes a number whose square is zero. */
static const char *parse_rcond(const flag *self, const char *text)
{
    double *rcond = self->target;
    if (parse_natural_real(self, text) || *rcond > 1)
        return "a number from 0 to 1";
    *rcond = fmax(*rcond, DBL_MIN);
    return NULL;
}

static const char *parse_bound(const flag *self, const char *text)
{
    *(double *)self->target = INFINITY;
    return strcmp(text, "inf") == 0 ? NULL : parse_positive_real(self, text);
}

static void add_descent_flags(arguments *line, opl_options *o)
{
    ADD_FLAGS(line, "Training by gradient descent",
              {"epochs", "E", "passes over the samples", parse_positive_int, .target = &o->epochs},
              {"batch-size", "B", "samples per step", parse_positive_int, .target = &o->batch_size},
              {"learning-rate", "RATE", "the largest step; later ones shrink to zero", parse_positive_real,
               .target = &o->learning_rate});
}

void add_model_flags(arguments *line, settings *chosen)
{
    opl_options *o = &chosen->options;
    ADD_FLAGS(line, "Model",
              {"modes", "K[,K...]", "keep modes -K..K (default: all below Nyquist)", parse_axis_numbers,
               .target = &o->modes},
              {"bias", NULL, "learn a constant field too", parse_switch, .target = &o->bias},
              {"bound", "C", "limit each multiplier's norm to C", parse_bound, .target = &o->bound},
              {"ridge", "R", "add R times its square to the loss", parse_natural_real, .target = &o->ridge},
              {"rcond", "T", "zero the modes with at most T^2 of a channel's energy", parse_rcond,
               .target = &o->rcond},
              {"train-grid", "GRID", "train on every k-th point, as in 32x32", parse_grid,
               .target = &o->train_grid});
    add_basis_flags(line, chosen);
    add_descent_flags(line, o);
    add_network_flags(line, chosen);
}
