// Seeded properties over random and degenerate sites. This is also built as fracture.ties, where
// the sites have no weights, so that every exact tie is met and broken.
#include "smash.h"
#include "support/draw.h"

#define MOST_SITES 64u
#define MOST_CORNERS 128u

typedef enum site_kind {
    SCATTERED,
    ON_A_GRID,
    IN_A_PLANE,
    ON_A_LINE,
    ON_A_CIRCLE,
    ON_A_SPHERE,
    HUDDLED,
    FAR_OUT,
    KIND_COUNT
} site_kind;

static float grid_line(heft_random *random) {
    return 0.25f * (float)(heft_random_next(random) % 7) - 0.75f;
}

static heft_vec3 make_site(site_kind kind, heft_random *random) {
    const heft_vec3 any = draw_vector(random, 1);
    heft_vec3 grid;
    grid.x = grid_line(random);
    grid.y = grid_line(random);
    grid.z = grid_line(random);
    const heft_vec3 sites[KIND_COUNT] = {
        [SCATTERED] = any,
        [ON_A_GRID] = grid,
        [IN_A_PLANE] = {grid.x, grid.x, grid.z},
        [ON_A_LINE] = {any.x, any.x, any.x},
        [ON_A_CIRCLE] = heft_scale(heft_direction(HEFT_PI * any.x, 0), 0.3f),
        [ON_A_SPHERE] = heft_scale(heft_normalize(grid), 0.4f),
        [HUDDLED] = heft_add_scaled(heft_v3(0.5f, 0, 0), any, 1e-6f),
        [FAR_OUT] = heft_scale(heft_normalize(any), 30.0f)};
    return sites[kind];
}

static uint32_t make_sites(site_kind kind, uint64_t seed, heft_vec3 sites[MOST_SITES]) {
    heft_random random = heft_random_seed(seed);
    const uint32_t count = 1 + heft_random_next(&random) % MOST_SITES;
    for (uint32_t i = 0; i < count; i++) {
        sites[i] = make_site(kind, &random);
    }
    return count;
}

// The points with a dot product of at most `offset`.
typedef struct half_space {
    double normal[3], offset;
} half_space;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static uint32_t clip(double corners[MOST_CORNERS][2], uint32_t count, double u, double v,
                     double offset) {
    double kept[MOST_CORNERS][2];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double *a = corners[i];
        const double *b = corners[(i + 1) % count];
        const double a_out = u * a[0] + v * a[1] - offset;
        const double b_out = u * b[0] + v * b[1] - offset;
        for (int pass = a_out <= 0.0 ? 0 : 1; pass < ((a_out <= 0.0) != (b_out <= 0.0) ? 2 : 1);
             pass++) {
            const double t = pass ? a_out / (a_out - b_out) : 0.0;
            kept[kept_count][0] = a[0] + t * (b[0] - a[0]);
            kept[kept_count++][1] = a[1] + t * (b[1] - a[1]);
        }
    }
    for (uint32_t i = 0; i < 2 * kept_count; i++) {
        corners[i / 2][i % 2] = kept[i / 2][i % 2];
    }
    return kept_count;
}

// The area of one face of a convex cell, by clipping a large square by all the others.
static double face_area(const half_space *spaces, uint32_t count, uint32_t face) {
    const double *n = spaces[face].normal;
    const double sign = n[2] < 0.0 ? -1.0 : 1.0;
    const double k = -1.0 / (sign + n[2]);
    const double u[3] = {1.0 + sign * n[0] * n[0] * k, sign * n[0] * n[1] * k, -sign * n[0]};
    const double v[3] = {n[0] * n[1] * k, sign + n[1] * n[1] * k, -n[1]};
    double corners[MOST_CORNERS][2] = {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}};
    uint32_t left = 4;
    for (uint32_t i = 0; i < count; i++) {
        const half_space *s = &spaces[i];
        if (i != face) {
            left = clip(corners, left, dot(s->normal, u), dot(s->normal, v),
                        s->offset - spaces[face].offset * dot(s->normal, n));
        }
    }
    double area = 0.0;
    for (uint32_t i = 0; i < left; i++) {
        area +=
            corners[i][0] * corners[(i + 1) % left][1] - corners[i][1] * corners[(i + 1) % left][0];
    }
    return 0.5 * area;
}

// One cell of the unit cube, worked out by itself.
static inspection cube_cell(const heft_vec3 *sites, uint32_t site_count, uint32_t cell) {
    half_space spaces[MOST_SITES + 6] = {{{0}, 0}};
    uint32_t count = 0;
    for (; count < 6; count++) {
        spaces[count].normal[count / 2] = count % 2 ? 1.0 : -1.0;
        spaces[count].offset = 0.5;
    }
    const double own[3] = {sites[cell].x, sites[cell].y, sites[cell].z};
    for (uint32_t i = 0; i < site_count; i++) {
        const double other[3] = {sites[i].x, sites[i].y, sites[i].z};
        const double way[3] = {other[0] - own[0], other[1] - own[1], other[2] - own[2]};
        const double length = sqrt(dot(way, way));
        if (i != cell) {
            spaces[count++] = (half_space){{way[0] / length, way[1] / length, way[2] / length},
                                           0.5 * (dot(other, other) - dot(own, own)) / length};
        }
    }
    inspection sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        const double area = face_area(spaces, count, i);
        sum.area += area;
        sum.volume += area * spaces[i].offset / 3.0;
    }
    return sum;
}

static void each_cell_of_a_cube_has_the_right_volume_and_area(void **state) {
    (void)state;
    static const site_kind kinds[] = {SCATTERED, ON_A_LINE, FAR_OUT};
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    for (uint64_t seed = 0; seed < 60; seed++) {
        heft_vec3 sites[MOST_SITES];
        const uint32_t count = make_sites(kinds[seed % COUNT_OF(kinds)], seed, sites);
        heft_debris *debris = smash_at(solid, sites, count);
        for (uint32_t cell = 0; cell < count; cell++) {
            const inspection expected = cube_cell(sites, count, cell);
            const inspection found = inspect_cell(debris, cell);
            assert_near(found.volume, expected.volume, 1e-5);
            assert_near(found.area, expected.area, 1e-4);
        }
        heft_debris_release(debris);
    }
    heft_solid_release(solid);
}

static void check_any_sites(heft_solid *solid, uint64_t seeds) {
    const inspection whole = smash_whole(solid);
    for (uint64_t seed = 0; seed < seeds * KIND_COUNT; seed++) {
        heft_vec3 sites[MOST_SITES];
        const site_kind kind = (site_kind)(seed % KIND_COUNT);
        const inspection total = smash_total(smash_at(solid, sites, make_sites(kind, seed, sites)));
        assert_near(total.volume, whole.volume, 1e-5 * whole.volume);
#ifndef GRID_WEIGHT_BITS
        assert_at_most(total.folded_area, 1e-5 * whole.area);
#endif
    }
    heft_solid_release(solid);
}

static void any_sites_close_a_cube(void **state) {
    (void)state;
    check_any_sites(smash_box(heft_v3(1, 1, 1)), 60);
}

static void any_sites_close_curved_meshes(void **state) {
    (void)state;
    figure_shape *const shapes[] = {figure_torus, figure_rock, figure_vase, figure_banner};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        mesh m = {0};
        figure_surface(&m, shapes[i], 16, 12);
        check_any_sites(smash_prepare(&m, NULL), 12);
    }
}

// Their corners, edges and faces lie on the planes between sites of the grid.
static void any_sites_close_boxes_on_the_grid(void **state) {
    (void)state;
    heft_random random = heft_random_seed(5);
    for (int i = 0; i < 12; i++) {
        mesh m = {0};
        for (uint32_t k = 0; k < 9; k++) {
            // No two have a face of one size: with the same faces, either could own them.
            const uint32_t sides[3] = {1 + k % 3, 1 + k / 3, 1 + (k + k / 3) % 3};
            const heft_vec3 centre = heft_scale(make_site(ON_A_GRID, &random), 0.5f);
            figure_box(
                &m, centre,
                heft_scale(heft_v3((float)sides[0], (float)sides[1], (float)sides[2]), 0.25f), 0);
        }
        check_any_sites(smash_prepare(&m, NULL), 4);
    }
}

static void sites_on_a_grid_give_small_cubes(void **state) {
    (void)state;
    heft_vec3 sites[MOST_SITES];
    for (uint32_t i = 0; i < MOST_SITES; i++) {
        const uint32_t places[3] = {i % 4, i / 4 % 4, i / 16};
        sites[i] =
            heft_v3((float)places[0] - 1.5f, (float)places[1] - 1.5f, (float)places[2] - 1.5f);
    }
    heft_solid *solid = smash_box(heft_v3(4, 4, 4));
    heft_debris *debris = smash_at(solid, sites, MOST_SITES);
    assert_int_equal(debris->piece_count, MOST_SITES);
    for (uint32_t i = 0; i < MOST_SITES; i++) {
        assert_near(debris->pieces[i].volume, 1, 1e-6);
        assert_near(inspect_piece(&debris->pieces[i]).area, 6, 1e-5);
        assert_near_point(debris->pieces[i].centre, sites[i], 1e-6);
    }
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void the_first_of_equal_sites_has_the_cell(void **state) {
    (void)state;
    static const heft_vec3 sites[] = {{1, 0, 0}, {1, 0, 0},  {-1, 0, 0},
                                      {1, 0, 0}, {-1, 0, 0}, {9000, 0, 0}};
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    heft_debris *debris = smash_at(solid, sites, COUNT_OF(sites));
    assert_int_equal(debris->piece_count, 2);
    assert_int_equal(debris->pieces[0].cell, 0);
    assert_int_equal(debris->pieces[1].cell, 2);
    assert_near(debris->pieces[0].volume, 0.5, 1e-7);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static heft_vec3 crumpled_ball(float u, float v) {
    const heft_vec3 p = figure_sphere(u, v);
    return heft_add(p, heft_v3(heft_sin(7.0f * p.y), heft_sin(5.0f * p.z), heft_sin(6.0f * p.x)));
}

// No area or volume is right for these, but their pieces are closed and positive all the same.
static void meshes_that_cross_themselves_still_close(void **state) {
    (void)state;
    heft_random random = heft_random_seed(9);
    for (uint64_t seed = 0; seed < 200; seed++) {
        mesh m = {0};
        figure_surface(&m, seed % 4 ? figure_sphere : crumpled_ball, 3 + (uint32_t)seed % 9, 6);
        for (uint32_t i = 0; seed % 4 >= 2 && i < m.vertex_count; i++) {
            m.vertices[i].position = make_site(seed % 4 == 2 ? ON_A_GRID : SCATTERED, &random);
        }
        for (uint32_t i = 0; seed % 4 == 1 && i < 10; i++) {
            m.indices[heft_random_next(&random) % (3 * m.triangle_count)] = i;
        }
        heft_solid *solid = smash_prepare(&m, NULL);
        heft_vec3 sites[MOST_SITES];
        heft_debris_release(
            smash_at(solid, sites, make_sites((site_kind)(seed / 4 % KIND_COUNT), seed, sites)));
        heft_solid_release(solid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cell_of_a_cube_has_the_right_volume_and_area),
        cmocka_unit_test(any_sites_close_a_cube),
        cmocka_unit_test(any_sites_close_curved_meshes),
        cmocka_unit_test(any_sites_close_boxes_on_the_grid),
        cmocka_unit_test(sites_on_a_grid_give_small_cubes),
        cmocka_unit_test(the_first_of_equal_sites_has_the_cell),
        cmocka_unit_test(meshes_that_cross_themselves_still_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
