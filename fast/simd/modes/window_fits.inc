/* The usual case of fourier/window_fit.c, for a vector of modes: every channel excites the mode, and what the elimination
 * leaves has full rank and is within the bound.
 *
 * The matrix has a row for each unknown, with the constants last, and then for each output. The first rows hold a lower
 * triangle, and the outputs' are whole. */

INLINE size_t row_start(size_t i, size_t unknowns)
{
    return i < unknowns ? triangle(i) : triangle(unknowns) + (i - unknowns) * unknowns;
}

INLINE void gather_matrix(const fast_window_form *form, size_t p, size_t terms, const double *windows,
                          const size_t *rows, number *entry)
{
    size_t length = fast_list_length(p, form->q);
    for (size_t s = 1; s <= terms; s++)
        for (size_t i = 0; i < p; i++)
            for (size_t t = 1; t <= s; t++) {
                const double *list = windows + form->product[s % terms][t % terms] * length;
                UNROLLED
                for (size_t j = 0; j < p; j++) {
                    size_t low = i < j ? i : j, high = i < j ? j : i;
                    if (t == s && j > i)
                        break;
                    reals im = i == j ? ZEROS : gather_reals(list + low * p + high, rows, 1);
                    *entry++ = (number){gather_reals(list + high * p + low, rows, 1), i < j ? -im : im};
                }
            }
    for (size_t o = 0; o < form->q; o++)
        for (size_t t = 1; t <= terms; t++) {
            const double *cross = windows + form->product[0][t % terms] * length + p * p + 2 * o * p;
            UNROLLED
            for (size_t j = 0; j < p; j++)
                *entry++ =
                    (number){gather_reals(cross + 2 * j, rows, 1), gather_reals(cross + 2 * j + 1, rows, 1)};
        }
}

/* Eliminates all but the last p unknowns. `column` is scratch, with a number for each unknown. */
INLINE void eliminate(size_t p, size_t q, size_t unknowns, number *matrix, number *column)
{
    for (size_t k = 0; k < unknowns - p; k++)
        matrix[triangle(k) + k].re *= 1 + FAST_SMOOTH_DAMPING;
    for (size_t k = 0; k < unknowns - p; k++) {
        reals pivot = matrix[triangle(k) + k].re, inverse = either(pivot > 0, 1 / pivot, ZEROS);
        for (size_t i = k + 1; i < unknowns; i++) {
            number *row = matrix + triangle(i), head = row[k];
            column[i] = conjugate(scaled(head, inverse));
            for (size_t j = k + 1; j <= i; j++)
                row[j] = less_product(row[j], head, column[j]);
        }
        for (size_t o = 0; o < q; o++) {
            number *row = matrix + row_start(unknowns + o, unknowns), head = row[k];
            for (size_t j = k + 1; j < unknowns; j++)
                row[j] = less_product(row[j], head, column[j]);
        }
    }
}

static size_t window_bytes(const fast_window_form *form)
{
    size_t unknowns = form->p * form->terms;
    size_t corner = triangle(form->p) + 2 * form->q * form->p;
    return (corner + unknowns + row_start(unknowns + form->q, unknowns)) * sizeof(number);
}

INLINE truths fit_window_lanes(const fast_window_form *form, size_t p, size_t terms, const double *windows,
                               const size_t *rows, number *scratch)
{
    size_t q = form->q, unknowns = p * terms, others = unknowns - p;
    number *solution = scratch, *corner = solution + q * p, *cross = corner + triangle(p),
           *column = cross + q * p, *matrix = column + unknowns;
    gather_matrix(form, p, terms, windows, rows, matrix);
    eliminate(p, q, unknowns, matrix, column);
    reals *shares = &column->re;
    truths failed = {0};
    for (size_t i = 0; i < p; i++) {
        for (size_t j = 0; j <= i; j++)
            corner[triangle(i) + j] = matrix[triangle(others + i) + others + j];
        for (size_t o = 0; o < q; o++)
            cross[o * p + i] = matrix[row_start(unknowns + o, unknowns) + others + i];
        reals share = gather_reals(windows + fast_list_thresholds(p, q) + i, rows, 1) /
                      gather_reals(windows + i * p + i, rows, 1);
        failed |= ~(share < 1);
        shares[i] = either(share > FAST_SMOOTH_CUTOFF, share, ZEROS + FAST_SMOOTH_CUTOFF);
    }
    failed |= solve_lanes(&(lane_problem){corner, cross, shares, 0, form->bound}, p, q, matrix, solution);
    /* The inverse of a subnormal pivot overflows. */
    for (size_t e = 0; e < q * p; e++)
        failed |= ~(solution[e].re * 0 + solution[e].im * 0 == 0);
    return failed;
}

static void fit_windows(const fast_window_form *form, const double *windows, size_t stride, size_t count,
                        void *scratch, double complex *multipliers, bool *fitted)
{
    const number *solution = scratch;
    size_t size = form->q * form->p;
    for (size_t first = 0; first < count; first += LANES) {
        size_t rows[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            rows[lane] = size_min(first + lane, count - 1) * stride;
        truths failed = form->terms != 3
                            ? fit_window_lanes(form, form->p, form->terms, windows, rows, scratch)
                        : form->p == 1 ? fit_window_lanes(form, 1, 3, windows, rows, scratch)
                        : form->p == 2 ? fit_window_lanes(form, 2, 3, windows, rows, scratch)
                        : form->p == 3 ? fit_window_lanes(form, 3, 3, windows, rows, scratch)
                                       : fit_window_lanes(form, form->p, 3, windows, rows, scratch);
        for (size_t lane = 0; lane < LANES && first + lane < count; lane++) {
            fitted[first + lane] = !failed[lane];
            for (size_t e = 0; e < size; e++)
                multipliers[(first + lane) * size + e] =
                    __builtin_complex(solution[e].re[lane], solution[e].im[lane]);
        }
    }
}
