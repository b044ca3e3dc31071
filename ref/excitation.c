#include "excitation.h"
#include "arithmetic.h"

ref_energy ref_energy_merge(ref_energy a, ref_energy b)
{
    return (ref_energy){a.energy + b.energy, a.spread + b.spread};
}

double ref_threshold(ref_energy e, ref_noise noise, size_t k)
{
    if (noise.rcond > 0)
        return noise.rcond * noise.rcond * e.energy;
    double u = noise.roundoff < 0x1p-24 ? noise.roundoff : 0x1p-24;
    double spread = k == 0 ? e.energy : e.spread;
    return 256 * (u * u * spread + divide(noise.roundoff * noise.roundoff * e.energy, noise.points));
}
