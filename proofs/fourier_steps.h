/* What the annotations inside the Fourier reference mean, on the reals and in IEEE doubles, and the lemmas that both
 * proofs use. Those are proved in proofs/fourier_steps.c. */
#ifndef PROOFS_FOURIER_STEPS_H
#define PROOFS_FOURIER_STEPS_H

#include "coefficients.h"
#include "field_sums.h"

#ifdef ROUNDED_ARITHMETIC
#include "sum_errors.h"
#include "wave_errors.h"
#define IF_EXACT(lemma)
#define IF_ROUNDED(lemma) lemma

/*@ predicate matches(real computed, real exact, real roundoffs) = within(computed - exact, roundoffs * 0x1p-53);
    predicate at_most_half(real x, real slack) = within(x, 0.5 + slack);
    predicate covered_along(integer m, integer n) = 2 * \abs(m) <= n;
    predicate covered(ref_grid g, ref_frequency m) = weight(g, m) != 0;
    predicate is_plain_sum(real sum, real exact, integer n) = near_plain_sum(sum, exact, n);
    predicate is_table{L}(ref_wave w, ref_grid g, ref_frequency m) = nearly_tabulates(w, g, m);
*/
#else
#define IF_EXACT(lemma) lemma
#define IF_ROUNDED(lemma)

/*@ predicate matches(real computed, real exact, real roundoffs) = computed == exact;
    predicate at_most_half(real x, real slack) = -0.5 <= x <= 0.5;
    predicate covered_along(integer m, integer n) = \true;
    predicate covered(ref_grid g, ref_frequency m) = \true;
    predicate is_plain_sum(real sum, real exact, integer n) = sum == exact;
    predicate is_entry(double entry, real exact) = entry == exact;
    predicate is_table{L}(ref_wave w, ref_grid g, ref_frequency m) = tabulates(w, g, m);
    predicate is_coefficient{L}(double re, double im, ref_grid g, ref_frequency m, double *u) =
      re == coefficient_re(g, m, u) && im == coefficient_im(g, m, u);
*/
#endif

/* No write since the function began has changed the field's sums. A ghost function cannot compare two states of
 * memory, so this induction is a macro. */
// clang-format off
#define SUMS_ARE_UNCHANGED(g, m, u, n)                                                                       \
    /@ loop invariant range: 0 <= x <= (n);                                                                  \
       loop invariant cos: against_cos(g, m, u, x) == against_cos{Pre}(g, m, u, x);                          \
       loop invariant sin: against_sin(g, m, u, x) == against_sin{Pre}(g, m, u, x);                          \
       loop invariant size: magnitudes_sum(u, x) == magnitudes_sum{Pre}(u, x);                               \
       loop assigns x;                                                                                       \
       loop variant (n) - x; @/                                                                              \
    for (int x = 0; x < (n); x++) {                                                                          \
        /@ assert same: \let value = (u) + x; *value == \at(*value, Pre); @/                                 \
    }
#define FIELD_IS_UNCHANGED(field, n)                                                                         \
    /@ assert unchanged: \let u = (field); \forall integer x; 0 <= x < (n) ==> u[x] == \at(u[x], Pre); @/
// clang-format on

/*@ logic integer shares_of(integer m, integer n) = axis_weight(m, n) == 0 ? 0 : axis_weight(m, n) == 1 ? 1 : 2;
    logic integer most_shares(integer d) = d <= 0 ? 1 : d == 1 ? 2 : d == 2 ? 4 : d == 3 ? 8 : 16;
    predicate is_result{L}(double re, double im, integer i, ref_grid g, ref_frequency *modes, double *fields,
                           integer count) =
      is_coefficient(re, im, g, modes[i / count], fields + i % count * points(g));
    predicate is_one_share(real w, integer shares) =
      (shares == 0 && w == 0) || (shares == 1 && w == 1) || (shares == 2 && w == 0.5) || (shares == 4 && w == 0.25) ||
      (shares == 8 && w == 0.125) || (shares == 16 && w == 0.0625);
*/

/*@ ghost
  /@ requires axis: 0 <= a < REF_MAX_AXES && 0 <= shares <= most_shares(a) && is_one_share(weight_of(g, m, a), shares);
     requires along: along == shares_of(m.along[a], g.extent[a]);
     terminates \true;
     assigns \nothing;
     ensures few: 0 <= shares * along <= most_shares(a + 1);
     ensures next: is_one_share(weight_of(g, m, a + 1), shares * along); @/
  void lemma_next_share(ref_grid g, ref_frequency m, int a, int shares, int along);

  /@ requires extent: n >= 1;
     terminates \true;
     assigns \nothing;
     ensures fewer: \abs(steps / n) <= \abs(steps); @/
  void lemma_fewer_turns(double steps, int n);

  /@ requires near: n >= 1 && -0x1p33 <= steps <= 0x1p33 && -1 <= steps / n - laps <= 1;
     terminates \true;
     assigns \nothing;
     ensures few: -(1 << 34) <= laps <= 1 << 34 && -(1 << 34) <= laps * n <= 1 << 34;
     ensures rest: (steps - laps * n) / n == steps / n - laps; @/
  void lemma_laps_off(double steps, int n, long long laps);

  /@ requires point: 0 <= j < n && 0 <= offset < 1;
     terminates \true;
     assigns \nothing;
     ensures product: -(1 << 62) <= m * j <= 1 << 62 && -(1 << 31) <= m * j / n <= 1 << 31 && -n < m * j % n < n;
     ensures shift: -0x1p31 <= m * offset <= 0x1p31;
     ensures phase: axis_phase(m, j, offset, n) == m * j / n + (m * j % n + m * offset) / n; @/
  void lemma_axis_phase(int m, int j, double offset, int n);

  /@ requires axis: valid_grid(g) && 1 <= d <= g.axes && x >= 0;
     terminates \true;
     assigns \nothing;
     ensures point: 0 <= x % g.extent[d - 1] < g.extent[d - 1] && 0 <= x / g.extent[d - 1] <= x;
     ensures kept: weight(g, m) != 0 ==> 2 * \abs(m.along[d - 1]) <= g.extent[d - 1];
     ensures phase: phase_of(g, m, x, d) == phase_of(g, m, x / g.extent[d - 1], d - 1) +
       axis_phase(m.along[d - 1], x % g.extent[d - 1], g.offset[d - 1], g.extent[d - 1]); @/
  void lemma_last_axis(ref_grid g, ref_frequency m, int x, int d);
*/

#endif
