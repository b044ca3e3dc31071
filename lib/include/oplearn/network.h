/* Settings of the mlp and multi-index maps. Zero is always the default. */
#ifndef OPLEARN_NETWORK_H
#define OPLEARN_NETWORK_H

#include "options.h"

typedef enum opl_loss {
    OPL_LOSS_RELATIVE = 0, /* the mean of |error| / |output| */
    OPL_LOSS_MSE = 1       /* the mean of |error|^2 */
} opl_loss;

typedef enum opl_schedule {
    OPL_SCHEDULE_COSINE = 0, /* a short warm-up, then down to zero */
    OPL_SCHEDULE_CONSTANT = 1
} opl_schedule;

/* Liu et al.'s rules for the size of a network, from the numbers of samples and of code entries. */
typedef enum opl_sizing {
    OPL_SIZING_FIXED = 0, /* neither rule */
    OPL_SIZING_DENSE = 1, /* their (12) and (37): depth and width */
    OPL_SIZING_SPARSE = 2 /* their (9): depth, width, non-zeros and weight bound */
} opl_sizing;

/* For the settings whose default is not zero: asks for none. */
#define OPL_NONE (-1.0)

typedef struct opl_network_options {
    size_t size;

    /* The class of networks. */
    int depth, width;    /* hidden layers, and units in each */
    int index_dim;       /* multi-index: directions of a linear layer before each network; default none */
    int nonzeros;        /* most non-zero weights and biases in each network; default no limit */
    double weight_bound; /* largest size of a weight or bias; default none */
    double clip;         /* largest size of an entry of the output code; default: from the training codes */
    opl_sizing sizing;   /* chooses those of the above that are zero */
    int intrinsic_dim;   /* for the sizing; default: index_dim, else the size of the input code */

    /* Training, beside the epochs, batch_size and learning_rate of opl_options. */
    opl_loss loss;
    opl_schedule schedule;
    double
        weight_decay;  /* AdamW's, or OPL_NONE; by default it follows the overfitting that validation shows */
    double validation; /* the share of samples held out to pick the best epoch, or OPL_NONE */
} opl_network_options;

#endif
