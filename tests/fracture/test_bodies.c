// Pieces as rigid bodies: their colliders, their launch, and their way into the world.
#include "smash.h"
#include "support/corpus.h"

typedef struct plane {
    heft_vec3 normal;
    float offset;
} plane;

typedef LIST(plane) plane_list;

// By brute force, so that nothing is shared with the library's hulls.
static plane_list planes_of(const heft_convex *hull) {
    plane_list planes = {0};
    const heft_vec3 *p = hull->points;
    for (uint32_t a = 0; a < hull->point_count; a++) {
        for (uint32_t b = a + 1; b < hull->point_count; b++) {
            for (uint32_t c = a + 1; c < hull->point_count; c++) {
                const heft_vec3 normal = heft_normalize(
                    heft_cross(heft_subtract(p[b], p[a]), heft_subtract(p[c], p[a])));
                uint32_t under = 0;
                while (under < hull->point_count &&
                       heft_dot(normal, heft_subtract(p[under], p[a])) < 1e-5f) {
                    under++;
                }
                if (b != c && under == hull->point_count) {
                    *LIST_APPEND(planes) = (plane){normal, heft_dot(normal, p[a])};
                }
            }
        }
    }
    return planes;
}

// Of the hull's own points, by the lengths of a grid of lines along Z.
static float volume_of(const heft_convex *hull) {
    const int steps = 24;
    const plane_list planes = planes_of(hull);
    mesh_bounds box = {hull->points[0], hull->points[0]};
    for (uint32_t i = 0; i < hull->point_count; i++) {
        mesh_bounds_widen(&box, hull->points[i]);
    }
    float sum = 0;
    for (int i = 0; i < steps * steps; i++) {
        const int row = i / steps;
        const float x = heft_mix(box.low.x, box.high.x, ((float)(i % steps) + 0.5f) / (float)steps);
        const float y = heft_mix(box.low.y, box.high.y, ((float)row + 0.5f) / (float)steps);
        float low = box.low.z, high = box.high.z;
        for (const plane *p = planes.items; p < planes.items + planes.count; p++) {
            const float room = p->offset - p->normal.x * x - p->normal.y * y;
            high = p->normal.z > 0 ? heft_min(high, room / p->normal.z) : high;
            low = p->normal.z < 0 ? heft_max(low, room / p->normal.z) : low;
            high = p->normal.z == 0 && room < 0 ? -INFINITY : high;
        }
        sum += heft_max(high - low, 0);
    }
    free(planes.items);
    return sum * (box.high.x - box.low.x) * (box.high.y - box.low.y) / (float)(steps * steps);
}

typedef LIST(float) ratio_list;

// Notes how much more than itself each concave piece's colliders hold.
static void fit_hulls(mesh *m, float wall, ratio_list *ratios) {
    heft_fracture_def def = heft_fracture_default_def();
    def.pattern = HEFT_PATTERN_UNIFORM;
    def.pieces = 6;
    def.hulls = HEFT_MAX_HULLS;
    def.wall_thickness = wall;
    heft_solid *solid;
    heft_debris *debris;
    assert_ok(pieces_prepare(m, &def, &solid, NULL));
    assert_ok(heft_fracture(solid, &def, &(heft_fracture_input){0}, NULL, &debris));
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        assert_between(p->collider_count, 1, HEFT_MAX_HULLS);
        float held = 0;
        for (uint32_t i = 0; i < p->collider_count; i++) {
            held += volume_of(&p->colliders[i]);
        }
        if (volume_of(&(heft_convex){p->hull, p->hull_count}) > 1.15f * p->volume) {
            *LIST_APPEND(*ratios) = held / p->volume;
            assert_at_least(held / p->volume, 0.8);
        }
    }
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void check_median(ratio_list ratios) {
    assert_at_least(ratios.count, 10);
    if (ratios.items) {
        qsort(ratios.items, ratios.count, sizeof *ratios.items, compare_floats);
        print_message("%u concave pieces: median %.3f, worst %.3f\n", ratios.count,
                      (double)ratios.items[ratios.count / 2],
                      (double)ratios.items[ratios.count - 1]);
        assert_at_most(ratios.items[ratios.count / 2], 1.15);
    }
    free(ratios.items);
}

static void several_hulls_fit_a_concave_piece(void **state) {
    (void)state;
    figure_shape *const shapes[] = {figure_torus, figure_knot, figure_rock};
    ratio_list ratios = {0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        mesh m = {0};
        figure_surface(&m, shapes[i], 48, 12);
        fit_hulls(&m, 0, &ratios);
        mesh_free(&m);
    }
    mesh box = {0};
    figure_box(&box, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    fit_hulls(&box, 0.08f, &ratios);
    mesh_free(&box);
    check_median(ratios);
}

static void several_hulls_fit_the_pieces_of_real_meshes(void **state) {
    (void)state;
    static const char *const names[] = {"bottle.obj",  "box.obj",   "spot.obj", "torus.obj",
                                        "wingnut.obj", "skull.obj", "koala.obj"};
    ratio_list ratios = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        model m;
        failure error;
        assert_true(model_load(&m, corpus_file("meshes", names[i]), &error));
        fit_hulls(&m.mesh, 0, &ratios);
        model_free(&m);
    }
    check_median(ratios);
}

static void a_heavy_piece_is_launched_slower(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(2, 2, 2));
    heft_fracture_def def = heft_fracture_default_def();
    const heft_fracture_input blow = {.point = {0, 0, 1}, .strength = 1};
    heft_debris *alike, *by_mass;
    assert_ok(heft_fracture(solid, &def, &blow, NULL, &alike));
    def.launch_mass = 25;
    assert_ok(heft_fracture(solid, &def, &blow, NULL, &by_mass));
    for (uint32_t i = 0; i < alike->piece_count; i++) {
        const heft_piece *p = &alike->pieces[i];
        assert_near_point(by_mass->pieces[i].velocity, heft_scale(p->velocity, 25 / (25 + p->mass)),
                          1e-5);
    }
    heft_debris_release(alike);
    heft_debris_release(by_mass);
    heft_solid_release(solid);
}

static void a_piece_goes_on_as_its_body_moved(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(2, 1, 0.5f));
    const heft_breakage broken = {
        1, {{5, 2, -3}, heft_quat_from_vector(heft_v3(0.3f, 1, 0))}, {1, 0, 0}, {0, 2, 0}};
    const heft_event hit = {.point = heft_transform_point(broken.pose, heft_v3(1, 0, 0)), .id = 9};
    heft_fracture_input blow = heft_breakage_blow(&broken, &hit);
    assert_near_point(blow.point, heft_v3(1, 0, 0), 1e-5);
    blow.strength = 0;
    heft_debris *debris = smash(solid, HEFT_PATTERN_IMPACT, 12, blow);
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        heft_piece_body body;
        assert_ok(heft_breakage_body(&broken, p, &body));
        const heft_vec3 arm = heft_subtract(body.pose.position, broken.pose.position);
        assert_near_point(heft_transform_point(body.pose, body.points[0]),
                          heft_transform_point(broken.pose, p->hull[0]), 1e-5);
        assert_near_point(body.velocity, heft_add(broken.velocity, heft_cross(broken.spin, arm)),
                          1e-5);
        const heft_vec3 x = heft_rotate(body.principal_axes, heft_v3(1, 0, 0));
        const heft_inertia *t = &p->inertia;
        const heft_vec3 turned = {heft_dot(x, heft_v3(t->xx, t->xy, t->xz)),
                                  heft_dot(x, heft_v3(t->xy, t->yy, t->yz)),
                                  heft_dot(x, heft_v3(t->xz, t->yz, t->zz))};
        assert_near_point(turned, heft_scale(x, body.moments.x), 1e-4 * (t->xx + t->yy + t->zz));
    }
    assert_int_equal(heft_debris_flags(1, 0.4f, 0), HEFT_BODY_DEBRIS | HEFT_BODY_SHOOT_THROUGH);
    assert_int_equal(heft_debris_flags(1, 0.5f, 0), HEFT_BODY_DEBRIS | HEFT_BODY_BREAKABLE);
    assert_int_equal(heft_debris_flags(0.02f, 9, 0), HEFT_BODY_DEBRIS | HEFT_BODY_SHOOT_THROUGH);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void a_heavy_attack_slices_along_its_blade_and_arm(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(4, 1, 1));
    const heft_fracture_def def = heft_fracture_default_def();
    // It stands on end, from y = 0 to 4.
    const heft_breakage post = {
        .pose = {{5, 2, 0}, heft_quat_from_vector(heft_v3(0, 0, HEFT_PI / 2))}};
    heft_event hit = {.point = {5, 1, 0.5f}, .direction = {1, 0, 0}, .attack = HEFT_ATTACK_HEAVY};
    const heft_vec3 shoulder = {5, 1, 2};
    heft_debris *halves;
    assert_ok(heft_breakage_slice(solid, &def, &post, &hit, shoulder, NULL, &halves));
    assert_int_equal(halves->piece_count, 2);
    assert_near(heft_min(halves->pieces[0].volume, halves->pieces[1].volume), 1, 1e-4);
    heft_debris_release(halves);

    hit.point.y = 4.1f; // the blade passes over it
    assert_ok(heft_breakage_slice(solid, &def, &post, &hit, heft_v3(5, 4.1f, 2), NULL, &halves));
    assert_null(halves);
    hit.point.y = 1;
    hit.attack = HEFT_ATTACK_SWING;
    assert_ok(heft_breakage_slice(solid, &def, &post, &hit, shoulder, NULL, &halves));
    assert_null(halves);
    assert_int_equal(
        heft_breakage_slice(solid, &def, &post, &hit, heft_v3(NAN, 0, 0), NULL, &halves),
        HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_breakage_slice(solid, NULL, &post, &hit, shoulder, NULL, &halves),
                     HEFT_ERROR_NULL);
    heft_solid_release(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_hulls_fit_a_concave_piece),
        cmocka_unit_test(several_hulls_fit_the_pieces_of_real_meshes),
        cmocka_unit_test(a_heavy_piece_is_launched_slower),
        cmocka_unit_test(a_piece_goes_on_as_its_body_moved),
        cmocka_unit_test(a_heavy_attack_slices_along_its_blade_and_arm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
