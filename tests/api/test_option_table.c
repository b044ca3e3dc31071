/* The table of options, and the descriptors that name its rows. */
#include "kinds/coded/bases/basis.h"
#include "kinds/coded/maps/map.h"
#include "kinds/registry.h"
#include "model/stored_options.h"
#include "tests/api/samples.h"
#include <string.h>

static void expect_options_exist(const char *names)
{
    while (names && *names)
        if (!option_next(&names))
            fail_with("no option is named as the word before '%s'", names);
}

TEST(descriptors_name_only_options_that_exist)
{
    const option_row *map_option = option_next(&(const char *){"map"});
    int maps = 0;
    for (int map = 1; option_word(map_option, map); map++, maps++)
        for (int basis = OPL_BASIS_FOURIER; basis <= OPL_BASIS_SINE; basis++) {
            const model_kind *kind;
            if (kind_for(OPTIONS(.map = (opl_map)map, .basis = {basis, {basis}}), &kind) != OPL_OK)
                continue;
            expect_options_exist(kind->options);
            for (const map_info *const *info = kind->maps; *info; info++)
                expect_options_exist((*info)->options);
            assert_ptr_equal(kind_named(kind->name), kind);
            assert_true(kind->fit && kind->bind && kind->release && kind->plan && kind->predict &&
                        kind->plan_free && kind->check);
        }
    assert_true(maps >= OPL_MAP_MULTI_INDEX);
}

TEST(maps_bases_and_options_fill_in_what_is_required)
{
    for (const map_info *const *info = coded_maps; *info; info++) {
        const coded_map *map = coded_map_of((*info)->constant);
        assert_ptr_equal(coded_map_named((*info)->name), map);
        assert_true((*info)->nature && map->shortcoming);
        assert_true(map->default_pca || map->keeps_modes);
        assert_true(map->fit && map->bind && map->release && map->scratch_bytes && map->apply &&
                    map->apply_ref);
    }
    for (int b = 0; basis_kind_of(b); b++) {
        const basis_kind *basis = basis_kind_of(b);
        assert_true(basis->name && basis->step);
        assert_true(!basis->first == !basis->most_modes && !basis->first == !basis->usual_modes);
    }
    for (const option_row *row = option_table; row->name; row++) {
        assert_true(!row->group || row->help);
        assert_true(!row->takes_zero || row->type == OPTION_REAL);
    }
}

TEST(an_option_that_cannot_be_stored_is_an_error)
{
    opl_model model = {.settings = json_object()};
    const char *const lists[] = {"ridge rigde bound", "threads", "modes"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        opl_options options = {0};
        assert_fails(options_record(&model, lists[i], &options, NULL), OPL_ERROR_UNSUPPORTED, "cannot store");
        assert_false(options_restore(&model, lists[i], &options, NULL));
    }
    json_decref(model.settings);
}

/* Python shows each text alone, without the row before it. */
TEST(each_help_text_stands_alone)
{
    for (const option_row *row = option_table; row->name; row++) {
        if (!row->help)
            continue;
        assert_true(strncmp(row->help, "of ", 3) != 0 && strncmp(row->help, "default", 7) != 0);
        for (const option_row *other = option_table; other < row; other++)
            if (other->help)
                assert_string_not_equal(row->help, other->help);
    }
}

static void assert_advice(const opl_options *options, const char *advice)
{
    const model_kind *kind;
    assert_fails(kind_for(options, &kind), OPL_ERROR_ARGUMENT, "; leave");
    assert_string_equal(strstr(opl_last_error(), "; leave") + 2, advice);
}

TEST(a_refusal_suggests_just_the_maps_that_take_all_the_options)
{
    assert_advice(OPTIONS(.map = OPL_MAP_FNO, .ridge = 1),
                  "leave it out, or use --map diagonal, linear or kernel");
    assert_advice(OPTIONS(.map = OPL_MAP_FNO, .basis = ALL_AXES(OPL_BASIS_SINE), .epochs = 2),
                  "leave it out, or use --map mlp or multi-index");
    assert_advice(OPTIONS(.map = OPL_MAP_MLP, .bound = 1), "leave it out, or use --map diagonal or linear");
    assert_advice(OPTIONS(.map = OPL_MAP_MLP, .bound = 1, .basis = ALL_AXES(OPL_BASIS_PCA)),
                  "leave it out, or use --map linear");
    assert_advice(OPTIONS(.map = OPL_MAP_KERNEL, .bound = 1, .inducing = 5), "leave it out");
    opl_network_options network = {sizeof network, .unroll = 2};
    assert_advice(OPTIONS(.network = &network), "leave them out, or use --map fno");
    assert_advice(OPTIONS(.map = OPL_MAP_FNO, .ridge = 1, .network = &network), "leave it out");
}

static void set(const option_row *row, double value, opl_options *options, opl_network_options *network)
{
    if (row->type == OPTION_REAL)
        *(double *)option_field(row, options, network) = value;
    else
        *(int *)option_field(row, options, network) = (int)value;
}

TEST(every_stored_option_comes_back)
{
    opl_model model = {.settings = json_object()};
    for (const option_row *row = option_table; row->name; row++) {
        const double values[] = {0, row->type == OPTION_REAL ? 0.1 : 1, row->zero_as};
        for (size_t i = row->zero_as != 0 && !row->stored_as_null; row->stored && i < COUNT_OF(values); i++) {
            opl_options options[2] = {{0}};
            opl_network_options network[2] = {{0}};
            set(row, values[i], &options[0], &network[0]);
            set(row, 7, &options[1], &network[1]);
            assert_ok(options_record(&model, row->name, &options[0], &network[0]));
            assert_true(options_restore(&model, row->name, &options[1], &network[1]));
            assert_memory_equal(option_field(row, &options[0], &network[0]),
                                option_field(row, &options[1], &network[1]),
                                row->type == OPTION_REAL ? sizeof(double) : sizeof(int));
        }
    }
    opl_options options = {.ridge = 1};
    json_object_set_new(model.settings, "ridge", json_real(-1));
    assert_false(options_restore(&model, "ridge", &options, NULL));
    assert_near(options.ridge, 0, 0);
    json_decref(model.settings);
}

TEST(every_model_stores_a_threshold_of_zero_as_zero)
{
    opl_view x = noise(1, EXTENTS(9, 4));
    for (int map = OPL_MAP_DEFAULT; map <= OPL_MAP_LINEAR; map++)
        for (int basis = OPL_BASIS_FOURIER; basis <= OPL_BASIS_SINE; basis++) {
            const opl_model *model =
                fitted(&x, &x, OPTIONS(.map = (opl_map)map, .basis = ALL_AXES(basis), .rcond = 0x1p-1022));
            const json_t *stored = json_object_get(model->settings, "rcond");
            assert_true(json_is_real(stored) && json_real_value(stored) == 0);
        }
}

TEST(maps_and_bases_of_a_later_version_are_refused)
{
    opl_view x = noise(1, EXTENTS(9, 4));
    opl_model *model;
    assert_fails(opl_fit(&x, &x, OPTIONS(.map = (opl_map)99), &model), OPL_ERROR_ARGUMENT, "--map is 99");
    assert_fails(opl_fit(&x, &x, OPTIONS(.basis = ALL_AXES(99)), &model), OPL_ERROR_ARGUMENT,
                 "--basis is 99");
    assert_fails(opl_fit(&x, &x, OPTIONS(.output_basis = ALL_AXES(-1)), &model), OPL_ERROR_ARGUMENT,
                 "--output-basis");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(descriptors_name_only_options_that_exist),
        API_TEST(maps_bases_and_options_fill_in_what_is_required),
        API_TEST(an_option_that_cannot_be_stored_is_an_error),
        API_TEST(each_help_text_stands_alone),
        API_TEST(a_refusal_suggests_just_the_maps_that_take_all_the_options),
        API_TEST(every_stored_option_comes_back),
        API_TEST(every_model_stores_a_threshold_of_zero_as_zero),
        API_TEST(maps_and_bases_of_a_later_version_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
