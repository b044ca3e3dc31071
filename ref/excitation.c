#include "excitation.h"
#include "arithmetic.h"

ref_energy ref_energy_merge(ref_energy a, ref_energy b)
{
    return (ref_energy){a.energy + b.energy, a.spread + b.spread};
}

double ref_threshold(ref_energy e, double points, bool mean_mode, double roundoff, double rcond)
{
    if (rcond > 0)
        return rcond * rcond * e.energy;
    double u = roundoff < 0x1p-24 ? roundoff : 0x1p-24;
    double spread = mean_mode ? e.energy : e.spread;
    return 256 * (u * u * spread + divide(roundoff * roundoff * e.energy, points));
}
