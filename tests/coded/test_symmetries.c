/* What --augment does to a field's points. */
#include "kinds/coded/codes/symmetry.h"
#include "tests/coded/cases.h"

enum { ALL = OPL_AUGMENT_SHIFT | OPL_AUGMENT_FLIP | OPL_AUGMENT_TRANSPOSE };

static symmetry_group group_of(const field_shape *in, const field_shape *out, unsigned augment)
{
    symmetry_group group;
    assert_ok(symmetry_group_of((coded_side[]){side_of_values(in), side_of_values(out)},
                                OPTIONS(.augment = augment), false, &group));
    return group;
}

TEST(a_flip_takes_x_to_one_less_x)
{
    const double field[] = {0, 1, 2, 3}, expected[3][4] = {{0, 3, 2, 1}, {3, 2, 1, 0}, {3, 2, 1, 0}};
    for (opl_points points = OPL_POINTS_PERIODIC; points <= OPL_POINTS_CENTERED; points++) {
        field_shape grid = uniform_line(4, points);
        symmetry_group group = group_of(&grid, &grid, OPL_AUGMENT_FLIP);
        double image[4];
        assert_int_equal(group.copies, 2);
        symmetry_apply(&group, symmetry_element(&group, 7, 1), &grid, field, image);
        assert_memory_equal(image, expected[points], sizeof image);
    }
}

static field_shape square(int intervals, opl_points points)
{
    field_shape grid = uniform_line(intervals + (points == OPL_POINTS_CLOSED), points);
    grid.axes = grid.channels = 2;
    grid.extents[1] = grid.extents[0];
    shape_set_points(&grid, 1, points);
    return grid;
}

/* One trigonometric polynomial on two grids: every element must move it alike on both, and no two alike. */
TEST(both_sides_move_alike)
{
    for (int i = 0; i < 9; i++) {
        field_shape grids[2] = {square(6, (opl_points)(i % 3)), square(9, (opl_points)(i / 3))};
        symmetry_group group = group_of(&grids[0], &grids[1], ALL);
        assert_int_equal(group.size, 3 * 3 * 4 * 2);
        coded_side coded = side_on(&grids[0], OPL_BASIS_FOURIER, 2);
        random_stream stream = test_case("symmetries", i);
        const double *code = random_values(&stream, coded.code.size), *moved[2][72], *fields[2];
        for (int s = 0; s < 2; s++)
            fields[s] = decoded(&coded, &grids[s], OPL_BACKEND_FAST, code);
        for (size_t e = 0; e < group.size; e++) {
            for (int s = 0; s < 2; s++) {
                double image[2 * 10 * 10];
                symmetry_apply(&group, e, &grids[s], fields[s], image);
                moved[s][e] = encoded(&coded, &grids[s], OPL_BACKEND_FAST, image);
            }
            assert_at_most(squared_distance(moved[0][e], moved[1][e], coded.code.size), 1e-24);
            assert_true((squared_distance(moved[0][e], code, coded.code.size) < 1e-24) == (e == 0));
            for (size_t earlier = 0; earlier < e; earlier++)
                assert_true(squared_distance(moved[0][e], moved[0][earlier], coded.code.size) > 1);
        }
        release_samples(NULL);
    }
}

TEST(only_periodic_axes_shift_and_large_groups_are_drawn_from)
{
    field_shape channel = square(100, OPL_POINTS_PERIODIC);
    shape_set_points(&channel, 1, OPL_POINTS_CLOSED);
    symmetry_group group = group_of(&channel, &channel, OPL_AUGMENT_SHIFT);
    assert_int_equal(group.size, 100);
    assert_int_equal(group.copies, MOST_COPIES);
    bool seen[100] = {false};
    for (size_t row = 0; row < 30UL * MOST_COPIES; row++) {
        size_t element = symmetry_element(&group, row / MOST_COPIES, row % MOST_COPIES);
        assert_true(element < 100 && (element == 0) == (row % MOST_COPIES == 0));
        seen[element] = true;
    }
    for (int e = 0; e < 100; e++)
        assert_true(seen[e]);
    opl_view x = noise(1, EXTENTS(3, 70)), y = noise(2, EXTENTS(3, 70));
    const opl_options *options = OPTIONS(.basis = ALL_AXES(OPL_BASIS_PCA), .modes = ALL_AXES(9),
                                         .augment = OPL_AUGMENT_SHIFT, .seed = UINT64_MAX);
    assert_true(checked(fitted(&x, &y, options), &x, &y, NULL).passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_flip_takes_x_to_one_less_x),
        API_TEST(both_sides_move_alike),
        API_TEST(only_periodic_axes_shift_and_large_groups_are_drawn_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
