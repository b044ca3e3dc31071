#include "tests/api/samples.h"
#include "data/view.h"
#include "model/model.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_KEPT = 4096 };
static void *arrays[MOST_KEPT];
static opl_model *models[MOST_KEPT];
static int array_count, model_count;

int release_samples(void **state)
{
    (void)state;
    while (array_count > 0)
        free(arrays[--array_count]);
    while (model_count > 0)
        opl_model_free(models[--model_count]);
    return 0;
}

static opl_view array_of(opl_type type, int rank, const size_t *extents)
{
    opl_view array = opl_view_dense(NULL, type, rank, extents);
    assert_true(array_count < MOST_KEPT);
    array.data = arrays[array_count++] = test_allocate(view_elements(&array), opl_type_size(type));
    return array;
}

opl_view zeros(int rank, const size_t *extents)
{
    return array_of(OPL_FLOAT64, rank, extents);
}

opl_view noise(int seed, int rank, const size_t *extents)
{
    opl_view array = zeros(rank, extents);
    random_stream random = test_case("noise", seed);
    for (size_t i = 0; i < view_elements(&array); i++)
        values_of(&array)[i] = random_normal(&random);
    return array;
}

opl_view wave(const int *mode, double phase, int rank, const size_t *extents)
{
    opl_view array = zeros(rank, extents);
    size_t index[OPL_MAX_RANK] = {0};
    do {
        double turns = 0;
        for (int a = 1; a < rank; a++)
            turns += (double)(mode[a - 1] * (long)index[a] % (long)extents[a]) / (double)extents[a];
        *(double *)view_address(&array, index) = cos(2 * M_PI * turns + phase);
    } while (index_advance(rank, extents, index));
    return array;
}

static opl_view converted(const opl_view *x, opl_type type)
{
    opl_view copy = array_of(type, x->rank, x->extents);
    view_copy(x, &copy);
    return copy;
}

opl_view affine(const opl_view *x, double a, double b, opl_type type)
{
    opl_view y = converted(x, OPL_FLOAT64);
    for (size_t i = 0; i < view_elements(&y); i++)
        values_of(&y)[i] = a * values_of(&y)[i] + b;
    return converted(&y, type);
}

opl_view some_samples(opl_view array, size_t first, size_t count)
{
    array.data = (char *)array.data + (ptrdiff_t)first * array.strides[0];
    array.extents[0] = count;
    return array;
}

const opl_model *kept(opl_model *model)
{
    assert_true(model_count < MOST_KEPT);
    return models[model_count++] = model;
}

const opl_model *fitted(const opl_view *x, const opl_view *y, const opl_options *options)
{
    opl_model *model = NULL;
    assert_ok(opl_fit(x, y, options, &model));
    return kept(model);
}

opl_view predicted(const opl_model *model, const opl_view *x, const opl_options *options)
{
    opl_view shape;
    assert_ok(opl_predict_shape(model, x, options, &shape));
    opl_view y = zeros(shape.rank, shape.extents);
    assert_ok(opl_predict(model, x, options, &y));
    return y;
}

const double complex *multiplier_of(const opl_model *model)
{
    opl_view array;
    assert_ok(opl_model_array(model, "multiplier", &array));
    return array.data;
}

double training_figure(const opl_model *model, const char *key)
{
    const json_t *figure = json_object_get(model_training_settings(model), key);
    assert_true(json_is_number(figure));
    return json_number_value(figure);
}

opl_check_result checked(const opl_model *model, const opl_view *x, const opl_view *y,
                         const opl_options *options)
{
    opl_check_result result = {.size = sizeof result};
    assert_ok(opl_check(model, x, y, options, &result));
    return result;
}

double largest_difference(const opl_view *a, const opl_view *b)
{
    assert_int_equal(a->rank, b->rank);
    assert_memory_equal(a->extents, b->extents, (size_t)a->rank * sizeof(size_t));
    opl_view first = converted(a, OPL_FLOAT64), second = converted(b, OPL_FLOAT64);
    double largest = 0;
    for (size_t i = 0; i < view_elements(a); i++) {
        double difference = fabs(values_of(&first)[i] - values_of(&second)[i]);
        largest = isnan(difference) ? INFINITY : fmax(largest, difference);
    }
    return largest;
}

static opl_view as_reals(const opl_model *model, const char *name)
{
    opl_view array;
    assert_ok(opl_model_array(model, name, &array));
    return opl_view_dense(array.data, OPL_FLOAT64, EXTENTS(view_elements(&array), 2));
}

double array_difference(const opl_model *a, const opl_model *b, const char *name)
{
    opl_view first = as_reals(a, name), second = as_reals(b, name);
    return largest_difference(&first, &second);
}
