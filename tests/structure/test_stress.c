// Stress against beam theory, and what gives way under it.
#include "site.h"

#define WEIGHT (SITE_STONE * 9.81 / 1e6) // MPa for each metre of stone

static site make_block(heft_vec3 size, float chunk_size, const heft_anchors *anchors) {
    heft_structure_def def = heft_structure_default_def();
    def.chunk_size = chunk_size;
    return site_make(site_block(size), &def, anchors);
}

static const float chunk_sizes[] = {1.0f, 0.6f, 0.4f, 0.25f};

static void a_column_bears_its_weight_over_its_area(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        site column = make_block((heft_vec3){1, 10, 1}, chunk_sizes[i], NULL);
        const heft_structure_info info = heft_structure_get_info(column.structure);
        print_message("column of %u: %.3f of theory\n", info.chunk_count,
                      info.compression / (10 * WEIGHT));
        assert_near(info.compression / (10 * WEIGHT), 1.0, 0.1);
        assert_at_most(info.tension, 0.05 * info.compression);
        site_free(&column);
    }
}

static void a_cantilever_bends_as_a_beam(void **state) {
    (void)state;
    static const heft_vec3 sizes[] = {{6, 1, 1}, {4, 0.5f, 0.3f}, {3, 0.05f, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(chunk_sizes); i++) {
        const heft_vec3 size = sizes[i / COUNT_OF(chunk_sizes)];
        const heft_anchor_box wall = {{.position = {-size.x / 2 - 1, 0, 0}}, {2, 9, 9}};
        site beam = make_block(size, chunk_sizes[i % COUNT_OF(chunk_sizes)],
                               &(heft_anchors){.boxes = &wall, .box_count = 1});
        const heft_structure_info info = heft_structure_get_info(beam.structure);
        const double theory = 3 * WEIGHT * size.x * size.x / size.y;
        print_message("cantilever of %u: %.3f and %.3f of theory\n", info.chunk_count,
                      info.tension / theory, info.compression / theory);
        if (size.y <= chunk_sizes[i % COUNT_OF(chunk_sizes)] && size.z < 2) {
            assert_near(info.tension / theory, 1.0, 0.1);
        }
        site_free(&beam);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_bears_its_weight_over_its_area),
        cmocka_unit_test(a_cantilever_bends_as_a_beam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
