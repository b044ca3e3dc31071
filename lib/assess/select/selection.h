/* What the stages of an automatic fit share: the samples that are held out, and the trials so far. */
#pragma once

#include "assess/select/proposal.h"
#include "data/split.h"
#include "model/model.h"

enum { MOST_TRIALS = 96, SYMMETRIES = 3 };

/* Ways to divide the samples, each for one fit. */
typedef struct {
    int count;
    sample_split splits[MOST_FOLDS];
} split_list;

typedef struct {
    proposal proposed;
    size_t most_samples; /* that a fit may see, to save work */
    size_t fitted_to;    /* how many the first one did see */
    bool is_capped;      /* that was fewer than it could have been */
    /* An FNO is given all the samples, and tested on those that it holds out itself, so it needs no refit. Another
     * network's bases would have seen those. */
    bool is_final;
    const split_list *splits;
    opl_model *fits[MOST_FOLDS]; /* for the first few splits; freed once they are of no more use */
    json_t *description;         /* as the model's settings will list it */
    json_t *warnings;

    /* Its held-out error. A score is a relative error in which the channels count alike. */
    double *scores; /* for each sample that trials are compared on; NaN if it was not tested there */
    size_t tested, nonzero;
    double score, relative_l2, mse; /* sums over those samples */
} trial;

/* How much a model's error grew when the held-out samples were transformed. */
typedef struct {
    double growth, model_score; /* both 0 if it was not tried */
    size_t tested;
    bool holds;
} symmetry_finding;

typedef struct {
    sample_pairs *pairs;
    opl_source *sources[2];
    opl_options given; /* the user's, without those of the search itself */
    const opl_options *asked;
    double effort;

    opl_per_axis points; /* that the pairs are open with */
    bool periodic[OPL_MAX_AXES];
    double *weights;     /* of the output channels' squares: one over their variances */
    double least_square; /* a score counts no output as smaller than this */
    double exact_score;  /* rounding explains one of this size */
    double variation;    /* the score of predicting each channel's mean */

    double validation; /* the share that a network holds out, which gives the one split of `blocks` */
    split_list blocks, folds;
    const split_list *usual; /* the folds if the samples are few, else the blocks */

    trial trials[MOST_TRIALS];
    int trial_count;
    trial *best;
    symmetry_finding symmetries[SYMMETRIES]; /* in the order of their OPL_AUGMENT_ bits */
    const char *ending;                      /* why the search ended early */
    bool interrupted, has_trained;
    char why_no_networks
        [1024]; /* empty unless they hold out too few samples for the bands that were asked for */
    struct {
        opl_status status;
        bool reads_options;
        char message[1024];
    } refusal;       /* the one that best explains why no trial ran */
    char stage[256]; /* for the progress callback */
} selection;

/* Looks at the data, and plans the splits. It is safe to release even if this fails. */
opl_status selection_begin(selection *s);
void selection_release(selection *s);

/* Reopens the pairs, if they were opened with other points. */
opl_status selection_use_points(selection *s, const opl_per_axis *points);

/* Whether the inputs and outputs are fields on as many space axes. */
bool selection_has_both_grids(const selection *s);
/* Whether nothing has said yet where their points are. */
bool selection_chooses_points(const selection *s);

/* How many samples a trial has to fit to, unless it is capped. */
static inline size_t selection_kept(const selection *s)
{
    return s->usual->splits[0].kept.count;
}

/* The stages, in order. Each returns at once if the search has ended. */
opl_status try_closed_forms(selection *s);
opl_status try_kernels(selection *s, trial **leader);
opl_status try_networks(selection *s);
/* Gives the leading kernel more samples, if it was capped and that looks like winning. */
opl_status try_larger_kernels(selection *s, trial *leader);

/* Ends the search if what the best trial gets wrong is noise. */
opl_status end_at_noise_floor(selection *s);
