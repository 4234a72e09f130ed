// Local damage: what a hit frees, and what it leaves.
#include "site.h"

#include <heft/random.h>

#define WALL ((heft_vec3){6.0f, 3.0f, 0.3f})

static site make_wall(void) {
    const heft_structure_def def = site_rigid_def();
    return site_make(site_block(WALL), &def, NULL);
}

static heft_vec3 random_point(heft_random *random, heft_vec3 low, heft_vec3 high) {
    heft_vec3 point;
    point.x = heft_random_range(random, low.x, high.x);
    point.y = heft_random_range(random, low.y, high.y);
    point.z = heft_random_range(random, low.z, high.z);
    return point;
}

static void riddle(site *wall, uint32_t hits, float radius, uint64_t seed) {
    heft_random random = heft_random_seed(seed);
    for (uint32_t i = 0; i < hits; i++) {
        const heft_vec3 at =
            random_point(&random, (heft_vec3){-3, 0, 0.15f}, (heft_vec3){3, 3, 0.15f});
        site_shoot(wall, at, radius, seed * hits + i);
    }
}

static void assert_sound(const site *s) {
    assert_near(site_volume(s) + s->freed + s->collapsed, s->whole, 1e-5 * s->whole);
    assert_near(heft_structure_get_info(s->structure).volume, site_volume(s), 1e-5 * s->whole);
    assert_int_equal(site_floating_parts(s, 0.0f), 0);
    assert_at_most(site_hidden_area(s), 1e-4);
}

static void an_intact_wall_shows_only_its_outside(void **state) {
    (void)state;
    site wall = make_wall();
    assert_near(wall.whole, 5.4, 1e-5);
    for (uint32_t i = 0; i < wall.section_count; i++) {
        for (uint32_t k = 0; k < wall.sections[i].triangle_count; k++) {
            assert_int_equal(wall.sections[i].materials[k], 0);
        }
    }
    site_free(&wall);
}

static void a_hit_frees_its_sphere_and_little_more(void **state) {
    (void)state;
    static const float radii[] = {0.02f, 0.08f, 0.4f, 0.9f};
    heft_random random = heft_random_seed(1);
    for (uint32_t i = 0; i < 2 * COUNT_OF(radii); i++) {
        const heft_structure_def def = site_rigid_def();
        site block = site_make(site_block((heft_vec3){4, 4, 3}), &def, NULL);
        const float radius = radii[i / 2];
        const heft_vec3 centre = {0.1f * (float)i, 2.0f, 1.5f};
        site_shoot(&block, centre, radius, i);
        assert_between(block.freed / (2.0 / 3.0 * HEFT_PI * pow(radius, 3)), 1.0, 1.9);
        assert_at_most(block.collapsed, 0.01 * block.freed);
        for (uint32_t k = 0; k < 100; k++) {
            const heft_vec3 way = heft_normalize(
                random_point(&random, (heft_vec3){-1, -1, -1}, (heft_vec3){1, 1, -0.05f}));
            assert_false(site_holds(&block, heft_add_scaled(centre, way, 0.999f * radius)));
            assert_true(site_holds(&block, heft_add_scaled(centre, way, 1.5f * radius)));
        }
        assert_sound(&block);
        site_free(&block);
    }
}

static void a_bullet_leaves_a_pock_and_sprays_back(void **state) {
    (void)state;
    site wall = make_wall();
    site_shoot(&wall, (heft_vec3){0.3f, 1.5f, 0.15f}, 0.08f, 3);
    assert_between(wall.changes->section_count, 1, 4);
    assert_at_least(wall.changes->crumb_count, 4);
    for (uint32_t i = 0; i < wall.changes->crumb_count; i++) {
        assert_at_least(wall.changes->crumbs[i].velocity.z, 0.5);
    }
    assert_true(site_holds(&wall, (heft_vec3){0.3f, 1.5f, 0.0f}));

    site_shoot(&wall, (heft_vec3){0, 1.5f, 2.0f}, 0.4f, 4);
    assert_int_equal(wall.changes->section_count + wall.changes->piece_count, 0);
    site_free(&wall);
}

static void a_hole_gives_about_the_pieces_asked_for(void **state) {
    (void)state;
    site wall = make_wall();
    site_shoot(&wall, (heft_vec3){-2.0f, 1.5f, 0.15f}, 0.4f, 1);
    assert_between(wall.changes->piece_count, 12, 24);
    site_shoot(&wall, (heft_vec3){1.0f, 1.5f, 0.15f}, 1.7f, 1);
    assert_between(wall.changes->piece_count, 10, 32);
    site_free(&wall);
}

static void fifty_holes_leave_a_sound_wall(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        site wall = make_wall();
        riddle(&wall, 50, seed % 2 ? 0.4f : 0.2f, seed);
        assert_sound(&wall);
        assert_at_most(heft_structure_get_info(wall.structure).triangle_count, 8000);
        site_free(&wall);
    }
}

static void five_hundred_pocks_leave_a_sound_wall(void **state) {
    (void)state;
    site wall = make_wall();
    riddle(&wall, 500, 0.08f, 9);
    assert_sound(&wall);
    assert_at_least(site_volume(&wall), 0.75 * wall.whole);
    assert_at_most(heft_structure_get_info(wall.structure).triangle_count, 60000);
    site_free(&wall);
}

static void a_much_pitted_chunk_goes_whole(void **state) {
    (void)state;
    site wall = make_wall();
    heft_random random = heft_random_seed(2);
    uint32_t most = 0;
    for (uint32_t i = 0; i < 400; i++) {
        const heft_vec3 at =
            random_point(&random, (heft_vec3){0, 1, 0.15f}, (heft_vec3){0.6f, 1.6f, 0.15f});
        site_shoot(&wall, at, 0.005f, i);
        const uint32_t triangles = heft_structure_get_info(wall.structure).triangle_count;
        most = triangles > most ? triangles : most;
    }
    assert_at_most(most, 4000);
    assert_false(site_holds(&wall, (heft_vec3){0.3f, 1.3f, 0.0f}));
    assert_sound(&wall);
    site_free(&wall);
}

static void the_same_spot_can_be_hit_again_and_again(void **state) {
    (void)state;
    site wall = make_wall();
    for (uint32_t i = 0; i < 40; i++) {
        site_shoot(&wall, (heft_vec3){0, 1.5f, 0}, 0.3f, i / 4);
    }
    assert_sound(&wall);
    site_free(&wall);
}

static heft_solid *make_posts(uint32_t count) {
    mesh m = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / 64;
        figure_box(&m, (heft_vec3){(float)(i % 64), 0.5f, (float)row}, (heft_vec3){0.3f, 1, 0.3f},
                   0);
    }
    return smash_prepare(&m, NULL);
}

static void at_the_limit_of_chunks_a_hit_takes_them_whole(void **state) {
    (void)state;
    const heft_structure_def def = site_rigid_def();
    site posts = site_make(make_posts(HEFT_MAX_STRUCTURE_CHUNKS), &def, NULL);
    assert_int_equal(heft_structure_get_info(posts.structure).chunk_count,
                     HEFT_MAX_STRUCTURE_CHUNKS);
    site_shoot(&posts, (heft_vec3){5, 0.9f, 5.15f}, 0.05f, 1);
    assert_near(posts.freed, 0.09, 1e-5);
    site_shoot(&posts, (heft_vec3){6, 0.5f, 5.15f}, 0.05f, 1);
    assert_near(posts.freed, 0.0904, 2e-4);
    site_free(&posts);

    heft_solid *too_many = make_posts(HEFT_MAX_STRUCTURE_CHUNKS + 1);
    const heft_fracture_def fracture = heft_fracture_default_def();
    assert_int_equal(heft_structure_create(too_many, &def, &fracture, NULL, NULL, &posts.structure),
                     HEFT_ERROR_LIMIT);
    heft_solid_release(too_many);
}

// figure_box gives each vertex its x and y as its uv.
static void faces_keep_their_uvs_and_materials(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, (heft_vec3){0, 1.5f, 0}, WALL, 7);
    const heft_structure_def def = site_rigid_def();
    site wall = site_make(smash_prepare(&m, NULL), &def, NULL);
    riddle(&wall, 10, 0.3f, 1);
    uint32_t cut = 0;
    for (const mesh *section = wall.sections; section < wall.sections + wall.section_count;
         section++) {
        for (uint32_t i = 0; i < 3 * section->triangle_count; i++) {
            const mesh_vertex *v = &section->vertices[section->indices[i]];
            if (section->materials[i / 3] == HEFT_CUT_MATERIAL) {
                cut++;
                continue;
            }
            assert_int_equal(section->materials[i / 3], 7);
            assert_near(v->uv.x, v->position.x, 1e-5);
            assert_near(v->uv.y, v->position.y, 1e-5);
        }
    }
    assert_at_least(cut, 300);
    site_free(&wall);
}

static void curved_and_overlapping_shapes_keep_their_volume(void **state) {
    (void)state;
    figure_shape *const shapes[] = {figure_sphere, figure_torus, figure_vase, figure_rock,
                                    figure_knot};
    for (uint32_t seed = 0; seed < 20; seed++) {
        mesh m = {0};
        figure_surface(&m, shapes[seed % COUNT_OF(shapes)], 48, 16);
        if (seed >= 10) {
            figure_box(&m, (heft_vec3){0.3f, 0, 0}, (heft_vec3){2.5f, 0.4f, 0.5f}, 1);
        }
        heft_vec3 targets[20];
        heft_random random = heft_random_seed(seed);
        for (uint32_t i = 0; i < COUNT_OF(targets); i++) {
            targets[i] = m.vertices[heft_random_next(&random) % m.vertex_count].position;
        }
        heft_structure_def def = heft_structure_default_def();
        def.chunk_size = heft_random_range(&random, 0.2f, 1.0f);
        site s = site_make(smash_prepare(&m, NULL), &def, NULL);
        for (uint32_t i = 0; i < COUNT_OF(targets); i++) {
            site_shoot(&s, targets[i], heft_random_range(&random, 0.01f, 0.3f), i);
        }
        site_settle(&s);
        assert_near(site_volume(&s) + s.freed + s.collapsed, s.whole, 1e-5 * s.whole);
        site_free(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_intact_wall_shows_only_its_outside),
        cmocka_unit_test(a_hit_frees_its_sphere_and_little_more),
        cmocka_unit_test(a_bullet_leaves_a_pock_and_sprays_back),
        cmocka_unit_test(a_hole_gives_about_the_pieces_asked_for),
        cmocka_unit_test(fifty_holes_leave_a_sound_wall),
        cmocka_unit_test(five_hundred_pocks_leave_a_sound_wall),
        cmocka_unit_test(a_much_pitted_chunk_goes_whole),
        cmocka_unit_test(the_same_spot_can_be_hit_again_and_again),
        cmocka_unit_test(at_the_limit_of_chunks_a_hit_takes_them_whole),
        cmocka_unit_test(faces_keep_their_uvs_and_materials),
        cmocka_unit_test(curved_and_overlapping_shapes_keep_their_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
