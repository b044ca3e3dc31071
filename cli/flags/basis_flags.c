/* The flags that choose the bases and the map, and that give a non-uniform axis its coordinates. */
#include "flags/settings.h"
#include "report/report.h"
#include "support/files.h"
#include <stdlib.h>
#include <string.h>

/* The index of the array's only axis of more than one entry, or -1. */
static int long_axis(const opl_view *shape)
{
    int found = shape->rank > 0 ? 0 : -1, count = 0;
    for (int a = 0; a < shape->rank; a++)
        if (shape->extents[a] != 1) {
            found = a;
            count++;
        }
    return count <= 1 ? found : -1;
}

static int read_coordinates(opl_source *source, const char *name, opl_coordinates *coordinates)
{
    opl_view shape = opl_source_shape(source), part;
    int axis = long_axis(&shape);
    if (axis < 0 || shape.extents[axis] == 0 || (shape.type != OPL_FLOAT64 && shape.type != OPL_FLOAT32))
        return report_error("%s is not a list of coordinates; give a float32 or float64 array with one axis, "
                            "slicing it if need be",
                            name);
    opl_status status = opl_source_read(source, (size_t[OPL_MAX_RANK]){0}, shape.extents, &part);
    if (status != OPL_OK)
        return exit_code_of(status);
    double *values = calloc(shape.extents[axis], sizeof *values);
    if (!values)
        return report_error("%s: out of memory", name);
    for (size_t j = 0; j < shape.extents[axis]; j++) {
        const char *entry = (const char *)part.data + (ptrdiff_t)j * part.strides[axis];
        float single = 0;
        memcpy(part.type == OPL_FLOAT32 ? (void *)&single : &values[j], entry, opl_type_size(part.type));
        values[j] += single;
    }
    *coordinates = (opl_coordinates){shape.extents[axis], values};
    return EXIT_SUCCESS;
}

/* The target is an opl_coordinates per axis. Without a number, the file is for the first axis that has none yet. */
static const char *parse_coordinates(const flag *self, const char *text)
{
    /* Options are read until the process ends, so their coordinates are kept for as long. */
    static const double *volatile kept[2 * OPL_MAX_AXES];
    static int kept_count;
    opl_coordinates *axes = self->target;
    int axis = 0;
    while (axis < OPL_MAX_AXES && axes[axis].count)
        axis++;
    if (text[0] >= '0' && text[0] <= '9' && text[1] == '=') {
        axis = text[0] - '1';
        text += 2;
    }
    if (axis < 0 || axis >= OPL_MAX_AXES || axes[axis].count || !*text)
        return "a file, or 2=FILE for the second space axis, once for each of up to 4 axes";
    opl_source *source = NULL;
    int code = exit_code_of(opl_source_open(text, NULL, &source));
    if (code == EXIT_SUCCESS)
        code = read_coordinates(source, text, &axes[axis]);
    if (code != EXIT_SUCCESS) {
        opl_source_free(source);
        exit(code);
    }
    protect_input(source);
    kept[kept_count++ % (2 * OPL_MAX_AXES)] = axes[axis].values;
    (void)kept[0];
    return NULL;
}

void add_coordinate_flags(arguments *line, settings *chosen)
{
    opl_options *o = &chosen->options;
    ADD_FLAGS(line, NULL,
              {"coordinates", "[AXIS=]FILE", "the positions in [0, 1] of a non-uniform axis; once per axis",
               parse_coordinates, .target = o->coordinates},
              {"output-coordinates", "[AXIS=]FILE", "for outputs that differ", parse_coordinates,
               .target = o->output_coordinates});
}

/* The words start after OPL_MAP_DEFAULT. */
static const char *parse_map(const flag *self, const char *text)
{
    const char *expected = parse_word(self, text);
    *(int *)self->target += OPL_MAP_DIAGONAL;
    return expected;
}

void add_basis_flags(arguments *line, settings *chosen)
{
    static const char *const bases[] = {"fourier", "sine", "cosine", "legendre", "grid", "pca", NULL};
    static const char *const maps[] = {"diagonal", "linear", "mlp", "multi-index", NULL};
    static const char *const symmetries[] = {"shift", "flip", "transpose", NULL};
    opl_options *o = &chosen->options;
    ADD_FLAGS(line, "Basis and map",
              {"basis", "NAME[,NAME...]", "fourier (default), sine, cosine, legendre, grid or pca",
               parse_axis_words, &o->basis, .words = bases},
              {"map", "NAME", "diagonal (default, where it fits), linear, mlp or multi-index", parse_map,
               &o->map, .words = maps},
              {"output-basis", "NAME[,NAME...]", "for outputs that differ", parse_axis_words,
               &o->output_basis, .words = bases},
              {"output-modes", "K[,K...]",
               "their --modes, which is the degree for legendre and the count for pca", parse_axis_numbers,
               .target = &o->output_modes},
              {"energy", "F", "pca: keep this share of the squared singular values", parse_fraction,
               .target = &o->energy},
              {"output-energy", "F", "for outputs that differ", parse_fraction, .target = &o->output_energy},
              {"uncentered", NULL, "pca: leave the mean field in", parse_switch, .target = &o->uncentered},
              {"encoder-share", "F", "fit pca on the first F of the samples and the map on the rest",
               parse_fraction, .target = &o->encoder_share},
              {"augment", "LIST", "train with the problem's symmetries: shift,flip,transpose", parse_word_set,
               &o->augment, .words = symmetries});
}
