/* The usual case of fourier/solve_matrix.c: full rank, and within the bound. */

typedef struct {
    const number *gram, *cross; /* the lower triangle, and [q][p] */
    /* [p]: the share of each input's power that is noise. An input with 1 or more is absent, and gets zeros. */
    const reals *noise_shares;
    double penalty, bound;
} lane_problem;

/* L D L^H of gram with its diagonal multiplied by `factor` and raised by `shift`. The inverse of D takes the place of
 * L's diagonal. `row` is scratch. Returns the lanes where that matrix is not positive definite. */
INLINE truths factorise(const lane_problem *problem, size_t p, reals factor, double shift, number *row,
                        number *lower)
{
    truths failed = {0};
    UNROLLED
    for (size_t i = 0; i < p; i++) {
        reals pivot = problem->gram[triangle(i) + i].re * factor + shift;
        UNROLLED
        for (size_t j = 0; j < i; j++) {
            number sum = problem->gram[triangle(i) + j];
            UNROLLED
            for (size_t k = 0; k < j; k++)
                sum = less_product(sum, row[k], conjugate(lower[triangle(j) + k]));
            row[j] = sum;
            lower[triangle(i) + j] = scaled(sum, lower[triangle(j) + j].re);
            pivot -= inner(sum, lower[triangle(i) + j]);
        }
        truths present = problem->noise_shares[i] < 1;
        failed |= present & ~(pivot >= DBL_MIN);
        lower[triangle(i) + i].re = either(present, 1 / pivot, ZEROS);
    }
    return failed;
}

/* Solves row * L D L^H = right. */
INLINE void substitute(const number *lower, size_t p, const number *right, number *row)
{
    UNROLLED
    for (size_t j = 0; j < p; j++) {
        number sum = right[j];
        UNROLLED
        for (size_t k = 0; k < j; k++)
            sum = less_product(sum, row[k], conjugate(lower[triangle(j) + k]));
        row[j] = sum;
    }
    UNROLLED
    for (size_t done = 0; done < p; done++) {
        size_t j = p - 1 - done;
        number sum = scaled(row[j], lower[triangle(j) + j].re);
        UNROLLED
        for (size_t k = j + 1; k < p; k++)
            sum = less_product(sum, row[k], lower[triangle(k) + j]);
        row[j] = sum;
    }
}

/* Fills solution[q][p], and returns the lanes that are not of the usual kind. The scratch holds a triangle. */
INLINE truths solve_lanes(const lane_problem *problem, size_t p, size_t q, number *scratch, number *solution)
{
    truths failed = {0};
    if (p > 1) {
        reals most = ZEROS + FAST_LEAST_CUTOFF;
        for (size_t j = 0; j < p; j++) {
            reals share = problem->noise_shares[j];
            most = either((share > most) & (share < 1), share, most);
        }
        failed = factorise(problem, p, 1 - most, 0, solution, scratch);
    }
    failed |= factorise(problem, p, ZEROS + 1, problem->penalty, solution, scratch);
    for (size_t o = 0; o < q; o++)
        substitute(scratch, p, problem->cross + o * p, solution + o * p);
    if (isinf(problem->bound))
        return failed;
    reals squares = ZEROS;
    for (size_t e = 0; e < q * p; e++)
        squares += inner(solution[e], solution[e]);
    return failed | ~(squares < problem->bound * problem->bound);
}
