/* A solver that hands over each pair as it makes it, so that no data set is ever stored. The model takes 50 of
 * its diffusion steps at once.
 *
 *     cc solver_loop.c $(pkg-config --cflags --libs oplearn) -lm && ./a.out
 */
#include <math.h>
#include <oplearn.h>
#include <stdio.h>
#include <string.h>

enum { POINTS = 63, STEPS = 50, RUNS = 200 };

static void start(int run, double *u)
{
    for (int j = 0; j < POINTS; j++)
        u[j] = sin((run + 1.0) * (j * j + 1));
}

static void diffuse(const double *before, double *after)
{
    double u[POINTS];
    memcpy(after, before, sizeof u);
    for (int step = 0; step < STEPS; step++) {
        memcpy(u, after, sizeof u);
        for (int j = 0; j < POINTS; j++)
            after[j] += 0.2 * (u[(j + 1) % POINTS] - 2 * u[j] + u[(j + POINTS - 1) % POINTS]);
    }
}

int main(void)
{
    double before[POINTS], after[POINTS];
    opl_view input = opl_view_dense(before, OPL_FLOAT64, 2, (size_t[]){1, POINTS});
    opl_view output = opl_view_dense(after, OPL_FLOAT64, 2, (size_t[]){1, POINTS});

    opl_accumulator *accumulator = NULL;
    opl_status status = opl_accumulator_create(NULL, &accumulator);
    for (int run = 0; run < RUNS && status == OPL_OK; run++) {
        start(run, before);
        diffuse(before, after);
        status = opl_accumulator_add(accumulator, &input, &output);
    }
    opl_model *model = NULL;
    if (status == OPL_OK)
        status = opl_accumulator_solve(accumulator, NULL, &model);

    start(RUNS, before);
    diffuse(before, after);
    opl_errors errors = {.size = sizeof errors};
    if (status == OPL_OK)
        status = opl_evaluate(model, &input, &output, NULL, &errors);
    opl_model_free(model);
    opl_accumulator_free(accumulator);
    if (status != OPL_OK) {
        fprintf(stderr, "%s\n", opl_last_error());
        return 1;
    }
    printf("relative error on a new run: %.3g\n", errors.relative_l2);
    return 0;
}
