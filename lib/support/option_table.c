#include "support/option_table.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const option_group RUN = {"run", "General"}, DATA = {"data", "Data"}, RESULT = {"predict", "Result"},
                          CHOICE = {"fit", "Choosing the model"}, MODEL = {"fit", "Model"},
                          BASES = {"fit", "Basis and map"},
                          KERNELS = {"fit", "Kernel regression (--map kernel)"},
                          DESCENT = {"fit", "Training by gradient descent"},
                          NETWORKS = {"fit", "Networks (--map mlp, multi-index or fno)"};

const char *const points_names[] = {"periodic", "closed", "centered", NULL};

#define FIELD(name) #name, offsetof(opl_options, name), false
#define NETWORK_FIELD(name) #name, offsetof(opl_network_options, name), true
#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

const option_row option_table[] = {
    {FIELD(backend), OPTION_WORD, &RUN, NULL, "ref is the proved reference, and slow", WORDS("fast", "ref")},
    {FIELD(precision), OPTION_WORD, &RUN, NULL, "auto transforms float32 and float16 data in floats",
     WORDS("auto", "double"), .stored = "training"},
    {FIELD(threads), OPTION_INTEGER, &RUN, "T",
     "threads to use (default: every core); results do not depend on it", .most = MOST_THREADS},
    {FIELD(seed), OPTION_UINT64, &RUN, "S", "the seed of whatever is random (default 0)"},
    {FIELD(wisdom), OPTION_TEXT, &RUN, "FILE", "measure FFTW's plans once and keep them in FILE"},

    {FIELD(layout), OPTION_TEXT, &DATA, "AXES",
     "a letter per axis: n sample (may repeat), c channel, x y z t space, p mesh, s step"},
    {FIELD(points), OPTION_AXIS_WORDS, &DATA, "KIND[,KIND...]",
     "periodic (j/N, the default), closed (j/(N-1)) or centered", .words = points_names},
    {FIELD(output_layout), OPTION_TEXT, &DATA, "AXES", "the outputs' layout, if it differs from the inputs'"},
    {FIELD(output_points), OPTION_AXIS_WORDS, &DATA, "KIND[,KIND...]",
     "the outputs' kind of points, if it differs from the inputs'", .words = points_names},
    {FIELD(coordinates), OPTION_COORDINATES, &DATA, "[AXIS=]FILE",
     "the positions on a non-uniform axis, in any units; once per axis"},
    {FIELD(output_coordinates), OPTION_COORDINATES, &DATA, "[AXIS=]FILE",
     "the outputs' coordinates, if they differ from the inputs'"},
    {FIELD(parameters), OPTION_SOURCE, &DATA, "DATA",
     "numbers beside the input: a row for each sample or trajectory"},
    {FIELD(grid), OPTION_GRID, &RESULT, "GRID",
     "the grid to predict on (default: the inputs', or the outputs' if training had two)"},

    /* "auto" is a keyword of C. */
    {"auto", offsetof(opl_options, automatic), false, OPTION_SWITCH, &CHOICE, NULL,
     "try many models on held-out samples, keep the best, and add error bands"},
    {FIELD(effort), OPTION_REAL, &CHOICE, "F", "multiplies the work that --auto may do (default 1)",
     .most = 1000},
    {FIELD(coverage), OPTION_REAL, &CHOICE, "SHARE",
     "the share of true values that error bands are to hold (default 0.9)", .most = 1},

    {FIELD(modes), OPTION_AXIS_INTEGERS, &MODEL, "K[,K...]",
     "keep modes -K..K (default: all below Nyquist; fno fewer); legendre's degree; pca's count"},
    {FIELD(bias), OPTION_SWITCH, &MODEL, NULL, "learn a constant field too", .stored = ""},
    {FIELD(bound), OPTION_REAL, &MODEL, "C",
     "limit the norm of each mode's multiplier, or of a linear map, to C", .most = INFINITY, .stored = "",
     .stored_as_null = true},
    {FIELD(ridge), OPTION_REAL, &MODEL, "R",
     "add R times the map's squared norm to the loss (a kernel chooses R by default)", .takes_zero = true,
     .stored = ""},
    /* Only its square is used, and that of DBL_MIN is 0. */
    {FIELD(rcond), OPTION_REAL, &MODEL, "T",
     "diagonal, linear: ignore input directions with at most T^2 of a channel's energy", .most = 1,
     .takes_zero = true, .zero_as = DBL_MIN, .stored = "", .stored_as_null = true},
    {FIELD(smooth), OPTION_INTEGER, &MODEL, "H", "fit each multiplier from the modes within H of its own",
     .stored = ""},
    {FIELD(history), OPTION_UINT64, &MODEL, "H",
     "for trajectories: predict from the last H states (default 1)"},
    {FIELD(train_grid), OPTION_GRID, &MODEL, "GRID", "train on every k-th point, as in 32x32"},

    {FIELD(basis), OPTION_AXIS_WORDS, &BASES, NULL,
     "one basis for all axes, or one each with commas between (default fourier, where it fits)"},
    {FIELD(map), OPTION_WORD, &BASES, NULL,
     "what takes inputs to outputs (default: diagonal where it fits, else linear)"},
    {FIELD(output_basis), OPTION_AXIS_WORDS, &BASES, "NAME[,NAME...]",
     "the outputs' basis, if it differs from the inputs'"},
    {FIELD(output_modes), OPTION_AXIS_INTEGERS, &BASES, "K[,K...]",
     "the outputs' modes, if they differ from the inputs'"},
    {FIELD(energy), OPTION_REAL, &BASES, "F", "pca: keep this share of the squared singular values",
     .most = 1},
    {FIELD(output_energy), OPTION_REAL, &BASES, "F",
     "pca: the share of energy to keep of the outputs, if it differs", .most = 1},
    {FIELD(uncentered), OPTION_SWITCH, &BASES, NULL, "pca: leave the mean field in"},
    {FIELD(encoder_share), OPTION_REAL, &BASES, "F",
     "fit pca on the first F of the samples and the map on the rest", .most = 1, .stored = "training"},
    {FIELD(augment), OPTION_WORD_SET, &BASES, NULL,
     "train with the problem's symmetries; several with commas between", WORDS("shift", "flip", "transpose"),
     .stored = "training"},

    {FIELD(kernel), OPTION_WORD, &KERNELS, NULL,
     "the kernel; auto takes the one with the least held-out error",
     WORDS("auto", "gaussian", "matern", "rational", "linear"), .stored = "kernel"},
    {FIELD(length_scale), OPTION_REAL, &KERNELS, "SCALE",
     "the kernel's width, in typical distances between inputs (default: by held-out error)",
     .stored = "kernel", .stored_as_null = true},
    {FIELD(norm), OPTION_REAL, &KERNELS, "S",
     "kernel: distances weigh mode m by (1 + m^2)^(-S/2) (default: by held-out error)", .most = 8,
     .takes_zero = true, .zero_as = OPL_NONE, .stored = "kernel"},
    {FIELD(inducing), OPTION_INTEGER, &KERNELS, "M",
     "the most samples that are centres of the kernel (default up to 2048)", .most = 1 << 14},

    {FIELD(solver), OPTION_WORD, &DESCENT, NULL,
     "fit a multiplier by its closed form (the default) or by descent", WORDS("exact", "sgd"),
     .stored = "training"},
    {FIELD(epochs), OPTION_INTEGER, &DESCENT, "E", "training's passes over the samples",
     .stored = "training"},
    {FIELD(batch_size), OPTION_INTEGER, &DESCENT, "B", "samples per step of training", .stored = "training"},
    {FIELD(learning_rate), OPTION_REAL, &DESCENT, "RATE",
     "the largest step of training; steps then shrink, unless the schedule is constant",
     .stored = "training"},

    {NETWORK_FIELD(depth), OPTION_INTEGER, &NETWORKS, "L", "a network's hidden layers (default 2; fno 4)",
     .most = MOST_DEPTH, .stored = "network"},
    {NETWORK_FIELD(width), OPTION_INTEGER, &NETWORKS, "P",
     "units in each hidden layer (default 256; multi-index 32; fno 16)", .most = MOST_WIDTH,
     .stored = "network"},
    {NETWORK_FIELD(index_dim), OPTION_INTEGER, &NETWORKS, "D",
     "multi-index: each network sees only D learned directions", .most = MOST_WIDTH, .stored = "network",
     .stored_as_null = true},
    {NETWORK_FIELD(clip), OPTION_REAL, &NETWORKS, "M", "limit each entry of a network's output code to M",
     .stored = "network"},
    {NETWORK_FIELD(weight_bound), OPTION_REAL, &NETWORKS, "B",
     "limit each of a network's weights and biases to B", .most = FLT_MAX, .stored = "network",
     .stored_as_null = true},
    {NETWORK_FIELD(nonzeros), OPTION_INTEGER, &NETWORKS, "K", "prune each network to K weights and biases",
     .stored = "network", .stored_as_null = true},
    {NETWORK_FIELD(sizing), OPTION_WORD, &NETWORKS, NULL,
     "dense and sparse size the network by Liu et al.'s rules", WORDS("fixed", "dense", "sparse")},
    {NETWORK_FIELD(intrinsic_dim), OPTION_INTEGER, &NETWORKS, "D",
     "the dimension that dense and sparse sizing assume"},
    {NETWORK_FIELD(loss), OPTION_WORD, &NETWORKS, NULL, "what training lowers (default relative)",
     WORDS("relative", "mse"), .stored = "network"},
    {NETWORK_FIELD(schedule), OPTION_WORD, &NETWORKS, NULL,
     "the learning rate's course (default cosine; fno uses linear in its place)",
     WORDS("cosine", "constant", "linear"), .stored = "network"},
    {NETWORK_FIELD(weight_decay), OPTION_REAL, &NETWORKS, "W",
     "how fast weights shrink (default: by how much the network overfits; fno: by its modes)",
     .most = FLT_MAX, .takes_zero = true, .zero_as = OPL_NONE, .stored = "network"},
    {NETWORK_FIELD(validation), OPTION_REAL, &NETWORKS, "SHARE",
     "the share of samples held out to pick the best epoch (default 0.1; fno 0.05)", .most = 0.9,
     .takes_zero = true, .zero_as = OPL_NONE},
    {NETWORK_FIELD(unroll), OPTION_UINT64, &NETWORKS, "U", "fno: train on U steps of a trajectory at a time"},
    {NETWORK_FIELD(start_from), OPTION_TEXT, &NETWORKS, "MODEL", "fno: start from this model's weights"},
    {NETWORK_FIELD(checkpoint), OPTION_TEXT, &NETWORKS, "FILE",
     "fno: keep the progress in FILE, and resume from it if it exists"},

    /* A field auto_NAME gives the option NAME the value "auto". */
    {FIELD(auto_modes), OPTION_SWITCH},
    {FIELD(auto_ridge), OPTION_SWITCH},
    {FIELD(auto_smooth), OPTION_SWITCH},

    {FIELD(size), OPTION_SIZE},
    {FIELD(progress), OPTION_POINTER},
    {FIELD(progress_context), OPTION_POINTER},
    {FIELD(warning), OPTION_POINTER},
    {FIELD(warning_context), OPTION_POINTER},
    {FIELD(team), OPTION_POINTER},
    {FIELD(network), OPTION_POINTER},
    {FIELD(scratch_predictions), OPTION_UINT64},
    {FIELD(finite_predictions), OPTION_UINT64},
    {FIELD(spread), OPTION_SWITCH},
    {NETWORK_FIELD(size), OPTION_SIZE},
    {NULL},
};

const option_row *option_next(const char **names)
{
    const char *name = *names + strspn(*names, " ");
    size_t length = strcspn(name, " ");
    *names = name + length;
    for (const option_row *row = option_table; length && row->name; row++)
        if (row->name[0] == name[0] && strncmp(row->name, name, length) == 0 && !row->name[length])
            return row;
    return NULL;
}

flag_text option_flag(const option_row *row)
{
    flag_text flag;
    bool is_auto = strncmp(row->name, "auto_", 5) == 0;
    snprintf(flag.text, sizeof flag.text, "--%s%s", row->name + (is_auto ? 5 : 0), is_auto ? " auto" : "");
    for (char *c = flag.text; (c = strchr(c, '_'));)
        *c = '-';
    return flag;
}
