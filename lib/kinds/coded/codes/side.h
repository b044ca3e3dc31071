/* One side of a model, its inputs or its outputs: which basis its fields are coded in. */
#pragma once

#include "kinds/coded/bases/basis.h"
#include "kinds/coded/codes/codes.h"

enum { LARGEST_CODE = 1 << 28 };

/* The numbers of an input that are standardised (codes/parameters.h): its columns if it has no axes, and then any
 * --parameters. All zeros without either. */
typedef struct {
    size_t columns, beside;
    const double *means, *deviations; /* [columns + beside]; a deviation is 0 if the number never varied */
} parameter_units;

typedef struct {
    code_shape code;  /* of the field alone; see side_whole_code */
    field_shape grid; /* as trained, with its coordinates */
    /* For pca. Components and mean are fields [channel][point] on that grid, and each component's mean
     * square, summed over channels, is 1. The mean is NULL with --uncentered. The variances are those of the
     * training codes. */
    const double *components, *mean, *variances;
    /* [channels], or NULL for all ones: a field is the mean plus these times what its code stands for. Only
     * pca has them, since no other basis mixes channels. */
    const double *scales;
    /* The mask on that grid (data/mask.h). It is not NULL if the data had gaps, even on a finer grid. */
    const bool *missing;
    parameter_units parameters;
} coded_side;

/* The code as a map sees it, with the parameters that go beside the field. */
static inline code_shape side_whole_code(const coded_side *coded)
{
    code_shape whole = coded->code;
    whole.parameters = coded->parameters.beside;
    whole.size += whole.parameters;
    return whole;
}

/* How many bases a side names: one for each axis, and one if it has none. */
static inline int side_basis_count(const coded_side *coded)
{
    return coded->grid.axes > 0 ? coded->grid.axes : 1;
}

static inline double side_scale(const coded_side *coded, size_t channel)
{
    return coded->scales ? coded->scales[channel] : 1;
}

static inline bool side_is_pca(const coded_side *coded)
{
    return coded->code.bases[0] == OPL_BASIS_PCA;
}

/* The side that codes a field as its values at these points. */
coded_side side_of_values(const field_shape *grid);

/* The same for the fields that a reader fetches, with their mask. */
coded_side side_of_reader(const sample_reader *reader);

/* Whether any axis has a series basis, and so modes. */
bool side_has_series(const coded_side *coded);

/* Whether --modes can size its code. */
static inline bool side_has_size(const coded_side *coded)
{
    return side_is_pca(coded) || side_has_series(coded);
}

/* Works out the code's extents and size from its bases and modes. False if it is too large. */
bool side_measure(coded_side *coded);

/* The sides that the options ask for, on the pairs' grids. A pca side is not fitted yet: its code.size is the
 * number of components asked for, or 0. `diagonal` gives both sides the same modes. */
opl_status sides_choose(const sample_pairs *pairs, const opl_options *options, bool diagonal,
                        coded_side sides[2]);

/* The bases that the options give a side. */
const opl_per_axis *side_basis_option(const opl_options *options, int side_index);

/* Stores the bases, modes and coordinates. A pca side's arrays are added as it is fitted. */
opl_status side_record(opl_model *model, int side_index, const coded_side *coded);

/* Reads a side from a model, checking everything since the file may be damaged. It points into the model. */
opl_status side_bind(const opl_model *model, int side_index, coded_side *coded);

/* Then points the side to its mask, if it has one. That is *mask, for the caller to free even if this fails. */
opl_status side_bind_mask(const opl_model *model, int side_index, coded_side *coded, bool **mask);

/* Adds the zeroed array input_NAME or output_NAME: `count` fields on the grid, or one if that is 0. */
opl_status side_add_fields(opl_model *model, int side_index, const char *name, const field_shape *grid,
                           size_t count, double **values);
opl_status side_add_vector(opl_model *model, int side_index, const char *name, size_t count, double **values);
