/* Figures through the library. tests/python/test_figures.py holds what they show against the numbers. */
#include "samples.h"
#include <jansson.h>
#include <string.h>

/* It frees the figure. */
static json_t *description_of(opl_figure *figure)
{
    char *text;
    assert_ok(opl_figure_describe(figure, &text));
    json_t *description = json_loads(text, 0, NULL);
    opl_text_free(text);
    opl_figure_free(figure);
    return description;
}

TEST(a_figure_outlives_its_model_and_takes_any_subject)
{
    opl_view x = noise(1, EXTENTS(9, 8)), y = affine(&x, 3, 0, OPL_FLOAT64);
    opl_model *model = NULL;
    opl_figure *figure = NULL;
    assert_ok(opl_fit(&x, &y, NULL, &model));
    assert_ok(opl_model_figure(model, &figure));
    opl_model_free(model);
    assert_ok(opl_figure_add_subject(figure, "a\377\n"));
    assert_fails(opl_figure_write(figure, test_path("gain.pdf")), OPL_ERROR_ARGUMENT, ".svg or .png");
    json_auto_t *description = description_of(figure);
    const char *title;
    double gain;
    assert_int_equal(json_unpack(description, "{ss s[{s[{s[{s[F]}]}]}]}", "title", &title, "rows", "panels",
                                 "series", "y", &gain),
                     0);
    assert_non_null(strstr(title, "a??: diagonal map from 9 samples"));
    assert_near(gain, 3, 1e-12);
}

TEST(an_experiments_curves_are_picked_by_figure_and_may_lack_keys)
{
    const char *json = "{\"curves\": [{\"figure\": \"a\", \"x\": [1]}, {\"figure\": \"b\", \"x\": [1, 2], "
                       "\"y\": [0, 5]}, 7]}";
    opl_figure *figure = NULL;
    assert_fails(opl_experiment_figure(json, "c", &figure), OPL_ERROR_ARGUMENT, "no curve");
    assert_fails(opl_experiment_write_csv("{", "a", test_path("a.csv")), OPL_ERROR_ARGUMENT, "no curve");
    assert_null(figure);
    assert_ok(opl_experiment_figure(json, "b", &figure));
    json_auto_t *description = description_of(figure);
    double last;
    assert_int_equal(
        json_unpack(description, "{s[{s[{s[{s[nF!]}!]}!]}]}", "rows", "panels", "series", "y", &last), 0);
    assert_near(last, 5, 0);
}

TEST(positions_must_be_those_of_the_evaluated_mesh)
{
    opl_view x = noise(1, EXTENTS(6, 9)), other = noise(2, EXTENTS(6, 7)), at = noise(3, EXTENTS(9, 2));
    const opl_model *meshed = fitted(&x, &x, OPTIONS(.layout = "np")),
                    *smaller = fitted(&other, &other, OPTIONS(.layout = "np"));
    opl_source *positions = NULL, *data = NULL;
    assert_ok(opl_source_from_view(&at, "at", &positions));
    assert_ok(opl_source_from_view(&other, "data", &data));
    opl_mesh *mesh = NULL;
    assert_fails(opl_mesh_create(meshed, 0, &positions, &mesh), OPL_ERROR_ARGUMENT, "one array");
    assert_fails(opl_mesh_create(meshed, 1, &(opl_source *){NULL}, &mesh), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_mesh_create(smaller, 1, &positions, &mesh), OPL_ERROR_DATA, "positions of 7 nodes");
    assert_ok(opl_mesh_create(meshed, 1, &positions, &mesh));
    opl_evaluation *evaluation = NULL;
    opl_evaluation_request request = {sizeof request, .examples = 1};
    assert_ok(opl_evaluation_create(smaller, data, data, &request, NULL, &evaluation));
    opl_figure *figure = NULL;
    assert_fails(opl_evaluation_figure(evaluation, mesh, &figure), OPL_ERROR_DATA, "no such mesh");
    opl_evaluation_free(evaluation);
    opl_mesh_free(mesh);
    opl_source_free(positions);
    opl_source_free(data);
}

TEST(null_arguments_are_refused)
{
    opl_figure *figure = NULL;
    char *text;
    assert_fails(opl_model_figure(NULL, &figure), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_diagnosis_figure(NULL, &figure), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_evaluation_figure(NULL, NULL, &figure), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_experiment_figure(NULL, "a", &figure), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_figure_describe(NULL, &text), OPL_ERROR_ARGUMENT, "NULL");
    assert_fails(opl_figure_write(NULL, "a.svg"), OPL_ERROR_ARGUMENT, "NULL");
    opl_figure_free(NULL);
    opl_mesh_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_figure_outlives_its_model_and_takes_any_subject),
        API_TEST(an_experiments_curves_are_picked_by_figure_and_may_lack_keys),
        API_TEST(positions_must_be_those_of_the_evaluated_mesh),
        API_TEST(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
