/* The flags that say what to fit and how. */
#include "flags/settings.h"
#include <string.h>

/* The targets of these two are the whole options. */
static const char *parse_modes(const flag *self, const char *text)
{
    opl_options *o = self->target;
    o->modes.count = 0;
    o->auto_modes = strcmp(text, "auto") == 0;
    if (o->auto_modes || !parse_axis_numbers(&(flag){.target = &o->modes}, text))
        return NULL;
    return "auto, a whole number, or one per axis as in 12,8";
}

static const char *parse_ridge(const flag *self, const char *text)
{
    opl_options *o = self->target;
    o->ridge = 0;
    o->auto_ridge = strcmp(text, "auto") == 0;
    if (o->auto_ridge || !parse_natural_real(&(flag){.target = &o->ridge}, text))
        return NULL;
    return "auto, or a number of at least 0";
}

static void add_descent_flags(arguments *line, opl_options *o)
{
    static const char *const solvers[] = {"exact", "sgd", NULL};
    ADD_FLAGS(line, "Training by gradient descent",
              {"solver", "exact|sgd", "fit a multiplier by its closed form (the default) or by descent",
               parse_word, &o->solver, .words = solvers},
              {"epochs", "E", "passes over the samples", parse_positive_int, .target = &o->epochs},
              {"batch-size", "B", "samples per step", parse_positive_int, .target = &o->batch_size},
              {"learning-rate", "RATE", "the largest step; later ones shrink to zero", parse_positive_real,
               .target = &o->learning_rate});
}

void add_model_flags(arguments *line, settings *chosen)
{
    opl_options *o = &chosen->options;
    ADD_FLAGS(line, "Model",
              {"modes", "K[,K...]|auto",
               "keep modes -K..K (default: all below Nyquist); legendre's degree; pca's count", parse_modes,
               .target = o},
              {"bias", NULL, "learn a constant field too", parse_switch, .target = &o->bias},
              {"bound", "C", "limit each multiplier's norm to C", parse_bound, .target = &o->bound},
              {"ridge", "R|auto", "add R times its square to the loss", parse_ridge, .target = o},
              {"rcond", "T", "zero the modes with at most T^2 of a channel's energy", parse_rcond,
               .target = &o->rcond},
              {"train-grid", "GRID", "train on every k-th point, as in 32x32", parse_grid,
               .target = &o->train_grid});
    add_basis_flags(line, chosen);
    add_descent_flags(line, o);
    add_network_flags(line, chosen);
}
