/* The flags of the mlp and multi-index maps. */
#include "flags/settings.h"

/* A command has one command line, so one copy of these serves. */
static opl_network_options network = {.size = sizeof network};
static opl_options *owner;

/* The options point to the network's settings only once one is given, since other maps refuse them. */
#define NOTING(name, parser)                                                                                 \
    static const char *name(const flag *self, const char *text)                                              \
    {                                                                                                        \
        owner->network = &network;                                                                           \
        return parser(self, text);                                                                           \
    }

static const char *parse_amount_or_none(const flag *self, const char *text)
{
    double *amount = self->target;
    const char *expected = parse_natural_real(self, text);
    if (*amount == 0)
        *amount = OPL_NONE;
    return expected;
}

NOTING(count, parse_positive_int)
NOTING(real, parse_positive_real)
NOTING(amount, parse_amount_or_none)
NOTING(word, parse_word)

void add_network_flags(arguments *line, settings *chosen)
{
    static const char *const losses[] = {"relative", "mse", NULL};
    static const char *const schedules[] = {"cosine", "constant", NULL};
    static const char *const sizings[] = {"fixed", "dense", "sparse", NULL};
    opl_network_options *n = &network;
    owner = &chosen->options;
    ADD_FLAGS(
        line, "Networks (--map mlp or multi-index)",
        {"depth", "L", "hidden layers (default 2)", count, .target = &n->depth},
        {"width", "P", "units in each (default 256; multi-index 32)", count, .target = &n->width},
        {"index-dim", "D", "multi-index: each network sees only D learned directions", count,
         .target = &n->index_dim},
        {"clip", "M", "limit each entry of the output code to M", real, .target = &n->clip},
        {"weight-bound", "B", "limit each weight and bias to B", real, .target = &n->weight_bound},
        {"nonzeros", "K", "prune each network to K weights and biases", count, .target = &n->nonzeros},
        {"sizing", "fixed|dense|sparse", "dense and sparse size the network by Liu et al.'s rules", word,
         &n->sizing, .words = sizings},
        {"intrinsic-dim", "D", "the dimension that those rules assume", count, .target = &n->intrinsic_dim},
        {"loss", "relative|mse", "what training lowers (default relative)", word, &n->loss, .words = losses},
        {"schedule", "cosine|constant", "of the learning rate (default cosine)", word, &n->schedule,
         .words = schedules},
        {"weight-decay", "W", "AdamW's (default: more, the more the network overfits)", amount,
         .target = &n->weight_decay},
        {"validation", "SHARE", "of the samples, held out to pick the best epoch (default 0.1)", amount,
         .target = &n->validation});
}
