/* A solver that hands over each pair as it makes it, so that no data set is ever stored, and then lets the
 * model take 20 of its steps at once. oplearn reads and writes the solver's own column-major arrays.
 *
 *     cc solver_loop.c $(pkg-config --cflags --libs oplearn) -lm && ./a.out
 */
#include <math.h>
#include <oplearn.h>
#include <stdio.h>
#include <string.h>

enum { NX = 31, NY = 21, STEPS = 20, RUNS = 20, LEAPS = 10 };

/* Point (i, j) is at u[j][i], so x varies fastest, as in Fortran. */
typedef double field[NY][NX];

/* The axes are (sample, x, y), as in Python's u[n, x, y]. The strides say where those lie in memory. */
static opl_view view_of(field u)
{
    return (opl_view){.data = u,
                      .type = OPL_FLOAT64,
                      .rank = 3,
                      .extents = {1, NX, NY},
                      .strides = {0, sizeof u[0][0], sizeof u[0]}};
}

static void start(int run, field u)
{
    for (int j = 1; j <= NY; j++)
        for (int i = 1; i <= NX; i++)
            u[j - 1][i - 1] = sin(run * (i * i + 3 * j * j * j + i * j));
}

/* Periodic: a wind along x, and diffusion along y. */
static void advance(field u)
{
    for (int step = 0; step < STEPS; step++) {
        field old;
        memcpy(old, u, sizeof old);
        for (int j = 0; j < NY; j++)
            for (int i = 0; i < NX; i++)
                u[j][i] += 0.3 * (old[j][(i + NX - 1) % NX] - old[j][i]) +
                           0.1 * (old[(j + NY - 1) % NY][i] - 2 * old[j][i] + old[(j + 1) % NY][i]);
    }
}

static double relative_error(field u, field truth)
{
    double error = 0, size = 0;
    for (int j = 0; j < NY; j++)
        for (int i = 0; i < NX; i++) {
            error = hypot(error, u[j][i] - truth[j][i]);
            size = hypot(size, truth[j][i]);
        }
    return error / size;
}

int main(void)
{
    field u, next, solved;
    opl_view input = view_of(u), output = view_of(next);

    opl_accumulator *accumulator = NULL;
    opl_status status = opl_accumulator_create(NULL, &accumulator);
    for (int run = 1; run <= RUNS && status == OPL_OK; run++) {
        start(run, u);
        memcpy(next, u, sizeof u);
        advance(next);
        status = opl_accumulator_add(accumulator, &input, &output);
    }
    opl_model *model = NULL;
    if (status == OPL_OK)
        status = opl_accumulator_solve(accumulator, NULL, &model);
    opl_accumulator_free(accumulator);

    start(RUNS + 1, u);
    memcpy(solved, u, sizeof u);
    opl_plan *plan = NULL;
    if (status == OPL_OK)
        status = opl_plan_create(model, &input, &output, NULL, &plan);
    for (int leap = 0; leap < LEAPS && status == OPL_OK; leap++) {
        status = opl_plan_predict(plan, &input, &output);
        memcpy(u, next, sizeof u);
        advance(solved);
    }
    opl_plan_free(plan);
    opl_model_free(model);
    if (status != OPL_OK) {
        fprintf(stderr, "%s\n", opl_last_error());
        return 1;
    }
    double error = relative_error(u, solved);
    printf("u(4, 3) at the end: %.12f\nrelative error on a new run: %.3g\n", u[2][3], error);
    return error < 1e-12 ? 0 : 1;
}
