/* fourier/fold_scores.h, for a vector of modes at a time.
 *
 * The *sums* of some samples are the gram's lower triangle, the cross [q][p], the outputs' weighted power, and then
 * the means [p + q] if they are centred. A *fit* is the multiplier [q][p], and then the bias [q] if they are. */

/* The sums in the scratch: of each fold on both grids, of each fold and those after it, and a few more. */
enum {
    TRAIN = 0,
    TEST = FAST_MOST_FOLDS,
    LATER = 2 * FAST_MOST_FOLDS,
    EARLIER = 3 * FAST_MOST_FOLDS,
    JOINED,
    WHOLE,
    ABOUT_ZERO,
    BEST_FIT, /* the rest take no more room than sums */
    OTHER_FIT,
    FACTOR,
    SHARES,
    PLACES
};

typedef struct {
    const number *numbers;
    double samples;
} lane_sums;

typedef struct {
    const fast_fold_job *job;
    number *scratch;
    size_t train[LANES], test[LANES], given[LANES];
    truths is_mean, failed;
} fold_lanes;

INLINE size_t power_place(sums_form form)
{
    return triangle(form.p) + form.q * form.p;
}

INLINE size_t sums_length(sums_form form)
{
    return power_place(form) + 1 + (form.centered ? form.p + form.q : 0);
}

INLINE number *place(const fold_lanes *lanes, sums_form form, int index)
{
    return lanes->scratch + (size_t)index * sums_length(form);
}

INLINE double weight_of(const fast_fold_job *job, size_t o)
{
    return job->weights ? job->weights[o] : 1;
}

/* Adds `count` samples that all have the coefficients `values` to the products. `to` may be `from`. */
INLINE void add_equal_samples(const fast_fold_job *job, sums_form form, const number *values, double count,
                              const number *from, number *to)
{
    size_t at = 0;
    reals power = from[power_place(form)].re;
    for (size_t i = 0; i < form.p + form.q; i++) {
        number weighted = scaled(values[i], ZEROS + count);
        for (size_t j = 0; j <= i && j < form.p; j++, at++)
            to[at] = add_product(from[at], weighted, conjugate(values[j]));
        if (i >= form.p)
            power += weight_of(job, i - form.p) * inner(weighted, values[i]);
    }
    to[at] = (number){power, ZEROS};
}

/* The folds are more streams than a processor follows by itself. The next modes usually lie just past these. */
INLINE void prefetch_next(const void *array, size_t last_entry, size_t entry_bytes)
{
    for (size_t i = 0; i < LANES * entry_bytes; i += CACHE_LINE)
        __builtin_prefetch((const char *)array + (last_entry + 1 + LANES) * entry_bytes + i, 0, 2);
}

INLINE lane_sums load_fold(const fold_lanes *lanes, sums_form form, const fast_moments *fold,
                           const size_t *entries, int into)
{
    size_t p = form.p, q = form.q;
    number *sums = place(lanes, form, into);
    prefetch_next(fold->gram, entries[LANES - 1], p * p * sizeof *fold->gram);
    prefetch_next(fold->cross, entries[LANES - 1], q * p * sizeof *fold->cross);
    prefetch_next(fold->power, entries[LANES - 1], q * sizeof *fold->power);
    if (fold->centered)
        prefetch_next(fold->mean, entries[LANES - 1], (p + q) * sizeof *fold->mean);
    for (size_t i = 0; i < p; i++) {
        for (size_t j = 0; j < i; j++)
            sums[triangle(i) + j] = gather(fold->gram + i * p + j, entries, p * p);
        sums[triangle(i) + i] =
            (number){gather_reals((const double *)(fold->gram + i * p + i), entries, 2 * p * p), ZEROS};
    }
    for (size_t e = 0; e < q * p; e++)
        sums[triangle(p) + e] = gather(fold->cross + e, entries, q * p);
    reals power = ZEROS;
    for (size_t o = 0; o < q; o++)
        power += weight_of(lanes->job, o) * gather_reals(fold->power + o, entries, q);
    sums[power_place(form)] = (number){power, ZEROS};
    number *means = form.centered ? sums + power_place(form) + 1 : place(lanes, form, BEST_FIT);
    for (size_t i = 0; fold->centered && i < p + q; i++)
        means[i] = gather(fold->mean + i, entries, p + q);
    if (fold->centered && !form.centered)
        add_equal_samples(lanes->job, form, means, (double)fold->samples, sums, sums);
    return (lane_sums){sums, (double)fold->samples};
}

/* As fast_moments_merge. The result may take the place of either. */
INLINE lane_sums join(const fold_lanes *lanes, sums_form form, lane_sums a, lane_sums b, int into)
{
    number *sums = place(lanes, form, into), *gaps = place(lanes, form, ABOUT_ZERO);
    size_t products = power_place(form) + 1;
    for (size_t i = 0; i < products; i++)
        sums[i] = plus(a.numbers[i], b.numbers[i]);
    if (form.centered) {
        double share = b.samples / (a.samples + b.samples);
        for (size_t i = 0; i < form.p + form.q; i++) {
            gaps[i] = minus(b.numbers[products + i], a.numbers[products + i]);
            sums[products + i] = plus(a.numbers[products + i], scaled(gaps[i], ZEROS + share));
        }
        add_equal_samples(lanes->job, form, gaps, a.samples * share, sums, sums);
    }
    return (lane_sums){sums, a.samples + b.samples};
}

INLINE lane_sums join_members(const fold_lanes *lanes, sums_form form, const lane_sums *folds,
                              unsigned members, int into)
{
    lane_sums sums = folds[__builtin_ctz(members)];
    while (members &= members - 1)
        sums = join(lanes, form, sums, folds[__builtin_ctz(members)], into);
    return sums;
}

INLINE void load_fit(const fold_lanes *lanes, sums_form form, const fast_solution *given, number *fit)
{
    size_t size = form.q * form.p;
    for (size_t e = 0; e < size; e++)
        fit[e] = gather(given->multiplier + e, lanes->given, size);
    for (size_t o = 0; form.centered && o < form.q; o++)
        fit[size + o] = given->bias ? gather(given->bias + o, lanes->given, form.q) : (number){0};
}

/* As fast_solve. */
INLINE void make_fit(fold_lanes *lanes, sums_form form, lane_sums sums, int index, number *fit)
{
    const fast_solve_settings *settings = &lanes->job->settings;
    size_t p = form.p, q = form.q;
    if (lanes->job->given) {
        load_fit(lanes, form, &lanes->job->given[index], fit);
        return;
    }
    const number *gram = sums.numbers, *means = sums.numbers + power_place(form) + 1;
    if (form.centered && !settings->bias) {
        add_equal_samples(lanes->job, form, means, sums.samples, gram, place(lanes, form, ABOUT_ZERO));
        gram = place(lanes, form, ABOUT_ZERO);
    }
    reals *shares = &place(lanes, form, SHARES)->re;
    const double *thresholds = settings->thresholds + 2 * (size_t)index * p;
    for (size_t j = 0; j < p; j++) {
        reals power = gram[triangle(j) + j].re;
        reals threshold = either(lanes->is_mean, ZEROS + thresholds[j], ZEROS + thresholds[p + j]);
        shares[j] = either(power > threshold, ZEROS, ZEROS + 1);
        if (p > 1)
            shares[j] = either(power > threshold, threshold / power, shares[j]);
    }
    lane_problem problem = {gram, gram + triangle(p), shares, sums.samples * settings->ridge,
                            settings->bound};
    lanes->failed |= solve_lanes(&problem, p, q, place(lanes, form, FACTOR), fit);
    for (size_t o = 0; form.centered && o < q; o++) {
        number bias = means[p + o];
        for (size_t j = 0; j < p; j++)
            bias = less_product(bias, fit[o * p + j], means[j]);
        fit[q * p + o] = settings->bias ? bias : (number){0};
    }
}

INLINE reals error_of(const fast_fold_job *job, sums_form form, lane_sums sums, const number *fit)
{
    size_t p = form.p, q = form.q;
    const number *gram = sums.numbers, *cross = gram + triangle(p), *means = gram + power_place(form) + 1;
    reals total = gram[power_place(form)].re;
    for (size_t o = 0; o < q; o++) {
        const number *row = fit + o * p;
        reals error = ZEROS;
        UNROLLED
        for (size_t j = 0; j < p; j++) {
            number half = minus(scaled(row[j], 0.5 * gram[triangle(j) + j].re), cross[o * p + j]);
            UNROLLED
            for (size_t i = j + 1; i < p; i++)
                half = add_product(half, row[i], gram[triangle(i) + j]);
            error += inner(half, row[j]);
        }
        total += 2 * weight_of(job, o) * error;
    }
    for (size_t o = 0; form.centered && o < q; o++) {
        number miss = minus(fit[q * p + o], means[p + o]);
        for (size_t j = 0; j < p; j++)
            miss = add_product(miss, fit[o * p + j], means[j]);
        total += sums.samples * weight_of(job, o) * inner(miss, miss);
    }
    return total;
}

INLINE reals power_of(const fast_fold_job *job, sums_form form, lane_sums sums)
{
    const number *power = sums.numbers + power_place(form), *means = power + 1 + form.p;
    reals total = power->re;
    for (size_t o = 0; form.centered && o < form.q; o++)
        total += sums.samples * weight_of(job, o) * inner(means[o], means[o]);
    return total;
}

/* Sums are only ever added. Taking a fold from the total would leave rounding where a mode is unexcited. */
INLINE void score_lanes(fold_lanes *lanes, sums_form form, bool parts, fast_fold_scores *scores, size_t first)
{
#define SCORE(row) (*(reals *)((row) + first))
    const fast_fold_job *job = lanes->job;
    int last = job->folds - 1;
    bool same = job->test == job->train;
    lane_sums train[FAST_MOST_FOLDS], test[FAST_MOST_FOLDS], later[FAST_MOST_FOLDS] = {0};
    for (int f = last; f >= 0; f--) {
        train[f] = load_fold(lanes, form, &job->train[f], lanes->train, TRAIN + f);
        test[f] = same ? train[f] : load_fold(lanes, form, &job->test[f], lanes->test, TEST + f);
        later[f] = f == last ? train[f] : join(lanes, form, train[f], later[f + 1], LATER + f);
    }
    lane_sums whole = same ? later[0] : join_members(lanes, form, test, job->members[FIT_TO_ALL], WHOLE),
              earlier = {0};
    number *best = place(lanes, form, BEST_FIT), *other = place(lanes, form, OTHER_FIT);
    make_fit(lanes, form, later[0], FIT_TO_ALL, best);
    SCORE(scores->whole[FIT_TO_ALL]) = error_of(job, form, whole, best);
    for (int f = 0; f <= last; f++) {
        if (f > 0)
            earlier = f == 1 ? train[0] : join(lanes, form, earlier, train[f - 1], EARLIER);
        lane_sums rest = f == 0      ? later[1]
                         : f == last ? earlier
                                     : join(lanes, form, earlier, later[f + 1], JOINED);
        make_fit(lanes, form, rest, FIT_WITHOUT + f, other);
        SCORE(scores->whole[FIT_WITHOUT + f]) = error_of(job, form, whole, other);
        SCORE(scores->held[f]) = error_of(job, form, test[f], other);
        SCORE(scores->power[f]) = power_of(job, form, test[f]);
        if (!job->opposites)
            continue;
        for (size_t e = 0; e < form.q * (form.p + form.centered); e++)
            other[e] = minus(plus(best[e], best[e]), other[e]);
        SCORE(scores->opposite[f]) = error_of(job, form, whole, other);
    }
    for (int fit = FIT_TO_PART; parts && fit < FITS && job->members[fit]; fit++) {
        make_fit(lanes, form, join_members(lanes, form, train, job->members[fit], JOINED), fit, other);
        SCORE(scores->whole[fit]) = error_of(job, form, whole, other);
    }
#undef SCORE
}

INLINE bool score_form(const fast_fold_job *job, sums_form form, const fast_fold_modes *modes, void *scratch,
                       fast_fold_scores *scores)
{
    fold_lanes lanes = {job, scratch};
    for (size_t first = 0; first < modes->count; first += LANES) {
        /* Spare lanes repeat the last mode. */
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t mode = first + lane < modes->count ? first + lane : modes->count - 1;
            lanes.train[lane] = modes->train[mode];
            lanes.test[lane] = modes->test[mode];
            lanes.given[lane] = modes->given[mode];
            lanes.is_mean[lane] = modes->train[mode] == 0 ? -1 : 0;
        }
        score_lanes(&lanes, form, modes->parts, scores, first);
        if (any(lanes.failed))
            return false;
    }
    return true;
}

static bool score_folds(const fast_fold_job *job, const fast_fold_modes *modes, void *scratch,
                        fast_fold_scores *scores)
{
    size_t p = (size_t)job->train->p, q = (size_t)job->train->q;
    if (p == 1 && q == 1)
        return job->centered ? score_form(job, (sums_form){1, 1, true}, modes, scratch, scores)
                             : score_form(job, (sums_form){1, 1, false}, modes, scratch, scores);
    if (p == 2)
        return score_form(job, (sums_form){2, q, job->centered}, modes, scratch, scores);
    if (p == 3)
        return score_form(job, (sums_form){3, q, job->centered}, modes, scratch, scores);
    return score_form(job, (sums_form){p, q, job->centered}, modes, scratch, scores);
}

static size_t fold_bytes(const fast_fold_job *job)
{
    return PLACES * sums_length((sums_form){(size_t)job->train->p, (size_t)job->train->q, job->centered}) *
           sizeof(number);
}
