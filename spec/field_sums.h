/* A field's mean, mean magnitude, mean square and variance over its n points. */
#ifndef SPEC_FIELD_SUMS_H
#define SPEC_FIELD_SUMS_H

/*@ logic real values_sum{L}(double *u, integer n) = n <= 0 ? 0.0 : values_sum(u, n - 1) + u[n - 1];
    logic real magnitudes_sum{L}(double *u, integer n) = n <= 0 ? 0.0 : magnitudes_sum(u, n - 1) + \abs(u[n - 1]);
    logic real squares_about{L}(double *u, real centre, integer n) = n <= 0 ? 0.0 :
      squares_about(u, centre, n - 1) + (u[n - 1] - centre) * (u[n - 1] - centre);

    logic real field_mean{L}(double *u, integer n) = values_sum(u, n) / n;
    logic real field_mean_magnitude{L}(double *u, integer n) = magnitudes_sum(u, n) / n;
    logic real field_mean_square{L}(double *u, integer n) = squares_about(u, 0.0, n) / n;
    logic real field_variance{L}(double *u, integer n) = squares_about(u, field_mean(u, n), n) / n;
*/

#endif
