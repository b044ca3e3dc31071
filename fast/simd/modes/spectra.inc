/* The statistics of spectra whose numbers are interleaved.
 *
 * The sums of each vector of modes lie together: for each channel i, the two parts of c_i conj(c_j) for each input j < i
 * and then |c_i|^2; and last the two parts of each channel's mean, if they are centred. */

#ifdef __clang__
#define SHUFFLE(a, b, f) __builtin_shufflevector(a, b, EACH_LANE(f))
#else
#define SHUFFLE(a, b, f) __builtin_shuffle(a, b, (truths){EACH_LANE(f)})
#endif
/* The numbers of two vectors take alternate lanes, which is the cheapest way to part them. */
#define REAL_PARTS(i) ((i) / 2 * 2 + (i) % 2 * LANES)
#define IMAGINARY_PARTS(i) (REAL_PARTS(i) + 1)
#define REVERSED(i) ((i) ^ (LANES - 2))
#define CONJUGATING(i) (1 - (i) % 2 * 2)

static void widen(const fft_output *from, bool single, size_t count, double *restrict to)
{
    const float *floats = (const float *)from->numbers;
    const double *doubles = (const double *)from->numbers, scale = from->scale;
    for (size_t i = 0; single && i < 2 * count; i++)
        to[i] = scale * floats[i];
    for (size_t i = 0; !single && i < 2 * count; i++)
        to[i] = scale * doubles[i];
}

typedef double one_number __attribute__((vector_size(16), aligned(8), may_alias));

INLINE void add_runs(fft_output from, alias_runs list, size_t copies, double *to)
{
    const reals conjugating = from.scale * (reals){EACH_LANE(CONJUGATING)};
    for (const alias_run *run = list.runs; run < list.runs + list.count; run++) {
        const double *source = (const double *)from.numbers + 2 * run->from;
        double *target = to + 2 * run->to;
        size_t i = 0, length = 2 * run->count;
        bool mirrored = run->mirrored;
        for (; i + LANES <= length; i += LANES) {
            reals sum = *(const reals *)(source + i);
            for (size_t copy = 1; copy < copies; copy++)
                sum += *(const reals *)(source + i + 2 * copy * list.stride);
            if (mirrored)
                *(reals *)(target - i + 2 - LANES) += conjugating * SHUFFLE(sum, sum, REVERSED);
            else
                *(reals *)(target + i) += from.scale * sum;
        }
        for (; i < length; i += 2) {
            one_number sum = *(const one_number *)(source + i);
            for (size_t copy = 1; copy < copies; copy++)
                sum += *(const one_number *)(source + i + 2 * copy * list.stride);
            if (mirrored)
                *(one_number *)(target - i) += (one_number){from.scale, -from.scale} * sum;
            else
                *(one_number *)(target + i) += from.scale * sum;
        }
    }
}

static void add_aliases(const fft_output *from, const alias_runs *runs, double *to)
{
    if (runs->copies == 1)
        add_runs(*from, *runs, 1, to);
    else if (runs->copies == 2)
        add_runs(*from, *runs, 2, to);
    else if (runs->copies == 4)
        add_runs(*from, *runs, 4, to);
    else
        add_runs(*from, *runs, runs->copies, to);
}

/* Adds samples that all have these values, which this overwrites. For centred sums that is Welford's update if there is
 * one, and Chan's if there are several: `share` is theirs of all samples, and `weight` the root of that times the rest. */
INLINE void add_values(sums_form form, number *values, double share, double weight, reals *sums)
{
    number *means = (number *)(sums + spectrum_sums_width((sums_form){form.p, form.q}));
    size_t centered = form.centered ? form.p + form.q : 0;
    UNROLLED
    for (size_t i = 0; i < centered; i++) {
        number gap = minus(values[i], means[i]);
        means[i] = plus(means[i], scaled(gap, ZEROS + share));
        values[i] = scaled(gap, ZEROS + weight);
    }
    UNROLLED
    for (size_t i = 0; i < form.p; i++) {
        UNROLLED
        for (size_t j = 0; j < i; j++, sums += 2)
            *(number *)sums = add_product(*(number *)sums, values[i], conjugate(values[j]));
        *sums++ += inner(values[i], values[i]);
    }
    for (size_t i = form.p; i < form.p + form.q; i++) {
        number value = values[i];
        UNROLLED
        for (size_t j = 0; j < form.p; j++, sums += 2)
            *(number *)sums = add_product(*(number *)sums, value, conjugate(values[j]));
        *sums++ += inner(value, value);
    }
}

INLINE void add_form(sums_form form, const fft_output *channels, size_t count, size_t samples, double *sums,
                     number *values)
{
    double share = form.centered ? 1 / (double)(samples + 1) : 0, weight = sqrt((double)samples * share);
    for (size_t first = 0; first < count; first += LANES) {
        UNROLLED
        for (size_t c = 0; c < form.p + form.q; c++) {
            const reals *parts = (const reals *)(channels[c].numbers + first * sizeof(double complex));
            values[c] = (number){channels[c].scale * SHUFFLE(parts[0], parts[1], REAL_PARTS),
                                 channels[c].scale * SHUFFLE(parts[0], parts[1], IMAGINARY_PARTS)};
        }
        add_values(form, values, share, weight, (reals *)(sums + first * spectrum_sums_width(form)));
    }
}

static void add_spectra(sums_form form, const fft_output *channels, size_t count, size_t samples,
                        double *sums, void *scratch)
{
    fft_output pair[2] = {channels[0], channels[1]};
    number values[2];
    if (form.p + form.q == 2 && form.centered)
        add_form((sums_form){1, 1, true}, pair, count, samples, sums, values);
    else if (form.p + form.q == 2)
        add_form((sums_form){1, 1, false}, pair, count, samples, sums, values);
    else if (form.p == 2)
        add_form((sums_form){2, form.q, form.centered}, channels, count, samples, sums, scratch);
    else if (form.p == 3)
        add_form((sums_form){3, form.q, form.centered}, channels, count, samples, sums, scratch);
    else
        add_form(form, channels, count, samples, sums, scratch);
}

static void merge_spectra(sums_form form, size_t count, size_t added, double *from, size_t samples,
                          double *sums, void *scratch)
{
    size_t width = spectrum_sums_width(form), products = spectrum_sums_width((sums_form){form.p, form.q});
    double share = (double)added / (double)(samples + added), weight = sqrt((double)samples * share);
    for (size_t first = 0; first < count; first += LANES) {
        reals *terms = (reals *)(from + first * width), *into = (reals *)(sums + first * width),
              *means = scratch;
        for (size_t i = 0; i < width; i++) {
            if (i < products)
                into[i] += terms[i];
            else
                means[i - products] = terms[i];
            terms[i] = ZEROS;
        }
        if (form.centered)
            add_values(form, scratch, share, weight, into);
    }
}

INLINE void export_form(sums_form form, const double *sums, const mode_place *places, fast_moments moments)
{
    size_t p = form.p, q = form.q;
    for (size_t h = 0; h < moments.modes; h++) {
        size_t lane = places[h].number % LANES;
        const double *sum = sums + (places[h].number - lane) * spectrum_sums_width(form) + 2 * lane % LANES +
                            2 * lane / LANES;
        double weight = places[h].weight, square = weight * weight, turned = square * places[h].sign;
        double complex *gram = moments.gram + h * p * p;
        UNROLLED
        for (size_t i = 0; i < p; i++, sum += LANES) {
            UNROLLED
            for (size_t j = 0; j < i; j++, sum += 2 * (size_t)LANES) {
                gram[i * p + j] = __builtin_complex(square * sum[0], turned * sum[LANES]);
                gram[j * p + i] = conj(gram[i * p + j]);
            }
            gram[i * p + i] = square * sum[0];
        }
        for (size_t o = 0; o < q; o++, sum += LANES) {
            UNROLLED
            for (size_t j = 0; j < p; j++, sum += 2 * (size_t)LANES)
                moments.cross[(h * q + o) * p + j] = __builtin_complex(square * sum[0], turned * sum[LANES]);
            moments.power[h * q + o] = square * sum[0];
        }
        for (size_t i = 0; form.centered && i < p + q; i++, sum += 2 * (size_t)LANES)
            moments.mean[h * (p + q) + i] =
                __builtin_complex(weight * sum[0], weight * places[h].sign * sum[LANES]);
    }
}

static void export_spectra(const double *sums, const mode_place *places, fast_moments *moments)
{
    sums_form form = {(size_t)moments->p, (size_t)moments->q, moments->centered};
    if (form.p + form.q == 2)
        export_form((sums_form){1, 1, form.centered}, sums, places, *moments);
    else
        export_form(form, sums, places, *moments);
}
