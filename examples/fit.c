/* Learns d/dx from eight examples on 16 points, and applies it on 64.
 *
 *     cc fit.c $(pkg-config --cflags --libs oplearn) -lm && ./a.out
 */
#include <math.h>
#include <oplearn.h>
#include <stdio.h>

enum { SAMPLES = 8, COARSE = 16, FINE = 64, MODES = 4 };
static const double TWO_PI = 6.283185307179586;

int main(void)
{
    double x[SAMPLES][COARSE] = {{0}}, y[SAMPLES][COARSE] = {{0}};
    for (int i = 0; i < SAMPLES; i++)
        for (int k = 1; k <= MODES; k++)
            for (int j = 0; j < COARSE; j++) {
                double angle = TWO_PI * k * j / COARSE + i * k;
                x[i][j] += sin(angle);
                y[i][j] += TWO_PI * k * cos(angle);
            }
    opl_view inputs = opl_view_dense(x, OPL_FLOAT64, 2, (size_t[]){SAMPLES, COARSE});
    opl_view outputs = opl_view_dense(y, OPL_FLOAT64, 2, (size_t[]){SAMPLES, COARSE});
    opl_options options = {.size = sizeof options, .modes = {1, {MODES}}};

    double u[FINE], derivative[FINE];
    for (int j = 0; j < FINE; j++)
        u[j] = sin(TWO_PI * 3 * j / FINE);
    opl_view input = opl_view_dense(u, OPL_FLOAT64, 2, (size_t[]){1, FINE});
    opl_view prediction = opl_view_dense(derivative, OPL_FLOAT64, 2, (size_t[]){1, FINE});

    opl_model *model = NULL;
    opl_status status = opl_fit(&inputs, &outputs, &options, &model);
    if (status == OPL_OK)
        status = opl_predict(model, &input, NULL, &prediction);
    opl_model_free(model);
    if (status != OPL_OK) {
        fprintf(stderr, "%s\n", opl_last_error());
        return 1;
    }
    printf("slope at 0: %.9f (exactly %.9f)\n", derivative[0], 3 * TWO_PI);
    return 0;
}
