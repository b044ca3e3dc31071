/* The options of every call. A call reads the ones that apply to it; zero is always the default. */
#ifndef OPLEARN_OPTIONS_H
#define OPLEARN_OPTIONS_H

#include "data.h"
#include <stdint.h>

/* Asks for none of something, such as weight decay, where 0 would ask for the default. */
#define OPL_NONE (-1.0)

typedef enum opl_backend {
    OPL_BACKEND_FAST = 0, /* FFTW and SIMD */
    OPL_BACKEND_REF = 1   /* the proved reference: plain loops, in doubles, on one thread */
} opl_backend;

typedef enum opl_precision {
    OPL_PRECISION_AUTO = 0,  /* float32 and float16 data are transformed in floats, the rest in doubles */
    OPL_PRECISION_DOUBLE = 1 /* everything in doubles */
} opl_precision;

/* Where point j = 0 .. N - 1 of an axis of N points sits in [0, 1]. */
typedef enum opl_points {
    OPL_POINTS_PERIODIC = 0, /* j / N */
    OPL_POINTS_CLOSED = 1,   /* j / (N - 1) */
    OPL_POINTS_CENTERED = 2  /* (j + 1/2) / N */
} opl_points;

/* A model finds the input's coefficients in a basis, and maps them to the output's coefficients in a basis.
 * The default, a diagonal map between Fourier bases, is called the Fourier multiplier. */
typedef enum opl_basis {
    OPL_BASIS_FOURIER = 0,
    OPL_BASIS_SINE = 1,
    OPL_BASIS_COSINE = 2,
    OPL_BASIS_LEGENDRE = 3,
    OPL_BASIS_GRID = 4, /* the values at the training points */
    OPL_BASIS_PCA = 5   /* principal components of the training fields */
} opl_basis;

typedef enum opl_map {
    OPL_MAP_DEFAULT = 0,     /* diagonal where the bases allow it, else linear */
    OPL_MAP_DIAGONAL = 1,    /* each mode to itself, by a matrix between the channels */
    OPL_MAP_LINEAR = 2,      /* any matrix, by least squares */
    OPL_MAP_MLP = 3,         /* one neural network */
    OPL_MAP_MULTI_INDEX = 4, /* a small network for each output coefficient */
    OPL_MAP_FNO = 5, /* a Fourier neural operator, which works on the fields themselves and takes no basis */
    OPL_MAP_KERNEL = 6 /* kernel ridge regression */
} opl_map;

/* How alike OPL_MAP_KERNEL takes two inputs to be, if they are d length scales apart. */
typedef enum opl_kernel {
    OPL_KERNEL_AUTO = 0,     /* whichever of the others has the least held-out error */
    OPL_KERNEL_GAUSSIAN = 1, /* exp(-d^2 / 2) */
    OPL_KERNEL_MATERN = 2,   /* of order 5/2: (1 + t + t^2 / 3) exp(-t), with t = sqrt(5) d */
    OPL_KERNEL_RATIONAL = 3, /* 1 / (1 + d^2 / 2) */
    OPL_KERNEL_LINEAR = 4    /* their inner product */
} opl_kernel;

typedef enum opl_solver {
    OPL_SOLVER_EXACT = 0, /* least squares in closed form */
    OPL_SOLVER_SGD = 1    /* projected stochastic gradient descent, for the Fourier multiplier */
} opl_solver;

/* For opl_options.augment: symmetries of the problem, which make more samples. Combine them with |. */
enum { OPL_AUGMENT_SHIFT = 1, OPL_AUGMENT_FLIP = 2, OPL_AUGMENT_TRANSPOSE = 4 };

/* A setting per space axis. `count` is 0 for the default, 1 for the same on all axes, or the number of axes. */
typedef struct opl_per_axis {
    int count;
    int values[OPL_MAX_AXES];
} opl_per_axis;

/* The positions of the points on a non-uniform axis: increasing within [0, 1], or else in physical units, increasing
 * or decreasing. `count` is 0 for a uniform axis. */
typedef struct opl_coordinates {
    size_t count;
    const double *values;
} opl_coordinates;

/* What a long call has done so far. */
typedef struct opl_progress {
    size_t size;
    const char *stage; /* for people to read, such as "predicting" */
    size_t done, total;
    double loss; /* while training, the latest loss; otherwise NaN */
} opl_progress;

typedef enum opl_reply {
    OPL_REPLY_CONTINUE = 0,
    OPL_REPLY_CANCEL = 1, /* return OPL_CANCELLED */
    OPL_REPLY_FINISH = 2  /* end training now with the best model so far; cancel if there is none */
} opl_reply;

/* Called on the caller's own thread. */
typedef opl_reply (*opl_progress_callback)(void *context, const opl_progress *progress);

/* Gets a sentence on something doubtful in the data that does not stop the call, such as coordinates that differ from
 * the model's. Called on the caller's own thread. */
typedef void (*opl_warning_callback)(void *context, const char *message);

typedef struct opl_options {
    size_t size;

    /* How to run. */
    opl_backend backend;
    opl_precision precision;
    int threads; /* default: OpenMP's. Results do not depend on it */
    uint64_t seed;
    const char *wisdom; /* a file of timed FFTW plans to use and add to: faster, but rounds differently */
    opl_progress_callback progress;
    void *progress_context;
    const struct opl_team *team; /* for a fit shared by several processes */

    /* What the arrays mean. An output_ setting defaults to the inputs'; in a call that takes a model,
     * settings default to those it was fitted with. */
    /* A letter per axis, as in "ncxy": n sample (may repeat), c channel, x y z t space, p the points of a
     * mesh. Without space or p, a sample is a row of numbers. By default the first axis is samples and the others are
     * space. */
    const char *layout, *output_layout;
    opl_per_axis points, output_points; /* values of opl_points */
    opl_coordinates coordinates[OPL_MAX_AXES], output_coordinates[OPL_MAX_AXES];
    opl_per_axis grid; /* the extents to predict on, in calls that are not given a view of the result */

    /* The model: the inputs' basis, the map, and the outputs' basis. */
    opl_per_axis basis, output_basis; /* values of opl_basis */
    opl_per_axis modes, output_modes; /* the highest mode or degree K per axis; pca: how many components */
    double energy, output_energy;     /* pca: keep this share of the squared singular values */
    int uncentered;                   /* pca: do not subtract the mean field */
    opl_map map;
    int bias;     /* not 0: also learn a constant output field */
    double bound; /* largest modulus (Frobenius norm, with channels) of each multiplier; default none */
    double ridge; /* adds this times the multiplier's squared norm to the loss */
    /* A mode that holds at most rcond^2 of its input channel's energy is "unexcited", and gets a zero
     * multiplier. By default, those are the modes that hold only rounding error. */
    double rcond;

    /* How to fit it. */
    opl_per_axis train_grid;    /* subsample inputs and outputs to these extents */
    int auto_modes, auto_ridge; /* not 0: choose modes or ridge by the estimated test error */
    opl_solver solver;
    int epochs, batch_size; /* for sgd and networks, as is the learning rate */
    double learning_rate;
    unsigned augment;     /* OPL_AUGMENT_ flags */
    double encoder_share; /* fit pca on this first share of the samples, and the map on the rest */
    const struct opl_network_options *network;

    /* Not 0 lets a prediction that fails leave its array partly written, which saves reading the inputs
     * twice. It is 64 bits wide so that no padding follows it, where a later field would find stray bytes. */
    uint64_t scratch_predictions;

    opl_warning_callback warning;
    void *warning_context;

    /* For trajectories, which have an s in their layout: how many states a model is fitted to predict from (default 1). */
    uint64_t history;

    /* Numbers that go with each input, such as a viscosity: extents (n) or (n, k), with a row for each sample, or for each
     * trajectory. A call reads them whole, and does not keep the source. A model that was fitted with them needs them. */
    opl_source *parameters;

    /* For the Fourier multiplier: fit each mode from those within `smooth` of it on every axis. */
    int smooth;
    int auto_smooth; /* not 0: choose that, or no smoothing, by the estimated test error */

    /* For OPL_MAP_KERNEL, which chooses those left at zero, and the ridge, by held-out error. */
    opl_kernel kernel;
    int inducing;        /* with more samples than this, only so many are centres of the kernel */
    double length_scale; /* in units of the root mean square distance between the inputs */
    double norm;         /* distances weigh mode m by (1 + |m|^2)^(-norm / 2); OPL_NONE weighs all alike */

    /* Not 0: a fit chooses whatever is left at zero by held-out error, and adds error bands. Its flag and keyword are
     * "auto". */
    int automatic;
    int spread; /* not 0: a call that predicts gives the error bands' half-width in place of the predictions */
    double effort;   /* multiplies the operations that an automatic fit may spend (default 1) */
    double coverage; /* the share of the true values that error bands are to hold (default 0.9) */

    /* Not 0: opl_predict and a plan fail with OPL_ERROR_NUMERIC if a prediction overflows, and leave it written. */
    uint64_t finite_predictions;
} opl_options;

/* Lists the fields of opl_options and opl_network_options as JSON, for writing a binding or a form:
 * {"fields": [{"name": "ridge", "struct": "opl_options", "type": "real", ...}]}.
 * docs/c-api.md describes every key. */
OPL_API opl_status opl_option_list(char **json);

#endif
