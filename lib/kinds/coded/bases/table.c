/* The bases. */
#include "kinds/coded/bases/basis.h"

#define BASES(ROW)                                                                                           \
    ROW(OPL_BASIS_FOURIER, fourier_basis)                                                                    \
    ROW(OPL_BASIS_SINE, sine_basis)                                                                          \
    ROW(OPL_BASIS_COSINE, cosine_basis)                                                                      \
    ROW(OPL_BASIS_LEGENDRE, legendre_basis)                                                                  \
    ROW(OPL_BASIS_GRID, grid_basis)                                                                          \
    ROW(OPL_BASIS_PCA, pca_basis)

#define DECLARE(constant, basis) extern const basis_kind basis;
#define ADDRESS(constant, basis) [constant] = &(basis),
BASES(DECLARE)

const basis_kind *basis_kind_of(int basis)
{
    static const basis_kind *const kinds[] = {BASES(ADDRESS)};
    return (size_t)basis < sizeof kinds / sizeof(const basis_kind *) ? kinds[basis] : NULL;
}

void axis_step_release(axis_step *step)
{
    if (step->state)
        step->release(step->state);
    *step = (axis_step){0};
}
