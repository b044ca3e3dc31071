/* The unknowns are each input channel times each term. Only the constants are wanted, and only they are bounded, so
 * a partial Cholesky factorisation eliminates the others. What is left is an ordinary mode's problem. */
#include "fourier/window_fit.h"
#include "fourier/solve_matrix.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t term, channel; /* outputs are numbered after the inputs */
} variable;

struct fast_window_work {
    const fast_window_form *form;
    size_t others, kept; /* unknowns to eliminate; constants of the channels that excite the mode */
    variable *variables; /* in that order, and then the outputs */
    /* A row for each variable, and a column for each unknown. The factor's diagonal is inverted. */
    double complex *matrix;
    double complex *gram, *cross, *solution;
    double *noise_shares;
    fast_matrix_work *solver;
};

fast_window_work *fast_window_work_create(const fast_window_form *form)
{
    size_t p = form->p, q = form->q, unknowns = p * form->terms;
    fast_window_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    *work = (fast_window_work){form,
                               .variables = calloc(unknowns + q, sizeof(variable)),
                               .matrix = calloc((unknowns + q) * unknowns, sizeof(double complex)),
                               .gram = calloc((p + 2 * q) * p, sizeof(double complex)),
                               .noise_shares = calloc(p, sizeof(double)),
                               .solver = fast_matrix_work_create((int)p, (int)q)};
    if (!work->variables || !work->matrix || !work->gram || !work->noise_shares || !work->solver) {
        fast_window_work_free(work);
        return NULL;
    }
    work->cross = work->gram + p * p;
    work->solution = work->cross + q * p;
    return work;
}

void fast_window_work_free(fast_window_work *work)
{
    if (!work)
        return;
    free(work->variables);
    free(work->matrix);
    free(work->gram);
    free(work->noise_shares);
    free(work->solver);
    free(work);
}

/* A channel that is absent from this mode may still drive its neighbours, so its constant is one of the others. */
static void order_variables(fast_window_work *work, const double *own)
{
    size_t p = work->form->p, count = 0;
    for (size_t term = 0; term < work->form->terms; term++)
        for (size_t j = 0; j < p; j++)
            if (term > 0 || own[j * p + j] == 0)
                work->variables[count++] = (variable){term, j};
    work->others = count;
    for (size_t j = 0; j < p; j++)
        if (own[j * p + j] != 0)
            work->variables[count++] = (variable){0, j};
    work->kept = count - work->others;
    for (size_t o = 0; o < work->form->q; o++)
        work->variables[count++] = (variable){0, p + o};
}

static inline double complex inner(const double complex *a, const double complex *b, size_t count)
{
    double re = 0, im = 0;
    for (size_t k = 0; k < count; k++) {
        re += creal(a[k]) * creal(b[k]) + cimag(a[k]) * cimag(b[k]);
        im += cimag(a[k]) * creal(b[k]) - creal(a[k]) * cimag(b[k]);
    }
    return __builtin_complex(re, im);
}

/* Of channel i with input j. */
static double complex list_entry(const double *list, size_t p, size_t i, size_t j)
{
    if (i >= p)
        return __builtin_complex(list[(2 * i - p) * p + 2 * j], list[(2 * i - p) * p + 2 * j + 1]);
    if (i < j)
        return __builtin_complex(list[j * p + i], -list[i * p + j]);
    return __builtin_complex(list[i * p + j], i == j ? 0 : list[j * p + i]);
}

static void eliminate_others(fast_window_work *work, const double *window)
{
    const fast_window_form *form = work->form;
    size_t others = work->others, unknowns = others + work->kept, length = fast_list_length(form->p, form->q);
    for (size_t i = 0; i < unknowns + form->q; i++) {
        variable x = work->variables[i];
        double complex *row = work->matrix + i * unknowns;
        for (size_t j = 0; j <= i && j < unknowns; j++) {
            variable y = work->variables[j];
            const double complex *above = work->matrix + j * unknowns;
            double complex sum =
                list_entry(window + form->product[x.term][y.term] * length, form->p, x.channel, y.channel);
            double complex rest = sum - inner(row, above, j < others ? j : others);
            if (j >= others) {
                row[j] = rest;
            } else if (j < i) {
                row[j] = rest * creal(above[j]);
            } else {
                double pivot = creal(rest) + FAST_SMOOTH_DAMPING * creal(sum);
                row[j] = pivot > 0 ? 1 / sqrt(pivot) : 0;
            }
        }
    }
}

/* False if the window holds nothing of a constant, as when the mode is left out of it and has no neighbours. */
static bool gather_constants(fast_window_work *work, const double *window, fast_matrix_problem *problem)
{
    size_t p = work->form->p, q = work->form->q, kept = work->kept, unknowns = work->others + kept;
    const double complex *corner = work->matrix + work->others * unknowns + work->others;
    const double *thresholds = window + fast_list_thresholds(p, q);
    *problem = (fast_matrix_problem){
        (int)kept, (int)q, work->gram, work->cross, work->noise_shares, .bound = work->form->bound};
    for (size_t k = 0; k < kept; k++) {
        size_t j = work->variables[work->others + k].channel;
        work->gram[k * kept + k] = creal(corner[k * unknowns + k]);
        if (!(creal(work->gram[k * kept + k]) > 0))
            return false;
        for (size_t l = 0; l < k; l++) {
            work->gram[k * kept + l] = corner[k * unknowns + l];
            work->gram[l * kept + k] = conj(corner[k * unknowns + l]);
        }
        for (size_t o = 0; o < q; o++)
            work->cross[o * kept + k] = corner[(kept + o) * unknowns + k];
        work->noise_shares[k] = fmax(FAST_SMOOTH_CUTOFF, thresholds[j] / window[j * p + j]);
    }
    return true;
}

fast_status fast_window_fit(fast_window_work *work, const double *window, const double *own,
                            double complex *multiplier)
{
    size_t p = work->form->p, q = work->form->q;
    for (size_t e = 0; e < q * p; e++)
        multiplier[e] = 0;
    order_variables(work, own);
    if (work->kept == 0)
        return FAST_OK;
    eliminate_others(work, window);
    fast_matrix_problem problem;
    if (!gather_constants(work, window, &problem))
        return FAST_OK;
    fast_status status = fast_solve_matrix(work->solver, &problem, work->solution, &(double){0});
    for (size_t o = 0; o < q; o++)
        for (size_t k = 0; k < work->kept; k++)
            multiplier[o * p + work->variables[work->others + k].channel] =
                work->solution[o * work->kept + k];
    return status;
}

/* Back-substitution turns a row of the factor into the coefficients of its regression on the others. */
static void sum_leverage(fast_window_work *work, size_t i, double *by_input)
{
    size_t unknowns = work->others + work->kept;
    double complex *row = work->matrix + i * unknowns;
    for (size_t j = work->others; j-- > 0;) {
        for (size_t k = j + 1; k < work->others; k++)
            row[j] -= row[k] * work->matrix[k * unknowns + j];
        row[j] *= creal(work->matrix[j * unknowns + j]);
        by_input[work->variables[j].channel] += cabs(row[j]);
    }
}

void fast_window_describe(fast_window_work *work, const double *window, size_t h,
                          const fast_window_record *record)
{
    size_t p = work->form->p, q = work->form->q, kept = work->kept;
    const variable *constants = work->variables + work->others;
    for (size_t c = 0; c < p + q; c++)
        record->sizes[h * (p + q) + c] =
            sqrt(fmax(window[c < p ? c * p + c : fast_list_thresholds(p, q) + c], 0));
    for (size_t k = 0; kept > 0 && k < kept + q; k++)
        sum_leverage(work, work->others + k, record->leverage + (h * (p + q) + constants[k].channel) * p);
    for (size_t k = 0; k < kept; k++)
        for (size_t l = 0; l < kept; l++)
            record->gram[(h * p + constants[k].channel) * p + constants[l].channel] =
                work->gram[k * kept + l];
}
