// Anchors, what falls without them, and what is stuck in either.
#include "site.h"

static heft_anchor_box ground_box(heft_vec3 centre, heft_vec3 size) {
    return (heft_anchor_box){.pose = {.position = centre}, .size = size};
}

static site make_rigid(heft_vec3 size, const heft_anchors *anchors) {
    const heft_structure_def def = site_rigid_def();
    return site_make(site_block(size), &def, anchors);
}

static uint32_t heaviest(const heft_structure_changes *changes) {
    uint32_t found = 0;
    for (uint32_t i = 1; i < changes->piece_count; i++) {
        found = changes->pieces[i].mass > changes->pieces[found].mass ? i : found;
    }
    return found;
}

// A column 6 m tall, cut through at 1 m.
static site fell_column(void) {
    site column = make_rigid((heft_vec3){1, 6, 1}, NULL);
    site_shoot(&column, (heft_vec3){0, 1, 0}, 0.72f, 1);
    return column;
}

static void what_loses_its_support_falls_as_one_body(void **state) {
    (void)state;
    site column = fell_column();
    const uint32_t index = heaviest(column.changes);
    const heft_piece *top = &column.changes->pieces[index];
    assert_between(top->volume, 4.0, 4.5);
    assert_near(column.collapsed, top->volume, 0.01);
    assert_near(top->mass, SITE_STONE * top->volume, 0.01);
    assert_near(top->centre.y, 6.0f - top->volume / 2, 0.02);
    assert_near(top->inertia.xx, top->mass * (top->volume * top->volume + 1) / 12,
                0.02 * top->inertia.xx);
    assert_near(heft_length(top->velocity) + heft_length(top->spin), 0, 0);
    assert_int_not_equal(column.changes->fallen[index], 0);
    assert_int_equal(site_floating_parts(&column, 0.0f), 0);
    assert_true(site_holds(&column, (heft_vec3){0.45f, 0.05f, 0.45f}));
    site_free(&column);
}

static void a_fallen_piece_can_be_hit_split_and_forgotten(void **state) {
    (void)state;
    site column = fell_column();
    const float standing = heft_structure_get_info(column.structure).volume;
    const float volume = column.changes->pieces[heaviest(column.changes)].volume;
    const uint32_t first = column.changes->fallen[heaviest(column.changes)];
    heft_structure_hit_input hit = {.point = {0, 4, 0.5f}, .radius = 0.08f, .fallen = first};
    site_hit(&column, hit);
    assert_near(site_rubble(column.changes), volume, 1e-5);
    assert_between(column.changes->freed_volume, 0.001, 0.003);
    assert_near(column.changes->collapsed_volume, 0, 0);
    const heft_structure_changes *changes;
    assert_int_equal(heft_structure_hit(column.structure, &hit, &changes), HEFT_ERROR_INDEX);

    const uint32_t second = column.changes->fallen[heaviest(column.changes)];
    site_hit(&column, (heft_structure_hit_input){.fallen = second, .split = 6});
    assert_between(column.changes->piece_count, 4, 10);
    assert_near(site_rubble(column.changes), volume, 0.004);
    const uint32_t third = column.changes->fallen[heaviest(column.changes)];
    assert_ok(heft_structure_forget(column.structure, third));
    assert_int_equal(heft_structure_forget(column.structure, third), HEFT_ERROR_INDEX);
    assert_int_equal(heft_structure_forget(column.structure, 0), HEFT_ERROR_INDEX);
    assert_near(heft_structure_get_info(column.structure).volume, standing, 0);
    site_free(&column);
}

static void a_thing_hangs_from_what_it_touches(void **state) {
    (void)state;
    const heft_anchor_box ceiling = ground_box((heft_vec3){0, 6.5f, 0}, (heft_vec3){9, 1, 9});
    site column =
        make_rigid((heft_vec3){1, 6, 1}, &(heft_anchors){.boxes = &ceiling, .box_count = 1});
    site_shoot(&column, (heft_vec3){0, 3, 0}, 0.72f, 1);
    assert_true(site_holds(&column, (heft_vec3){0, 5, 0}));
    assert_false(site_holds(&column, (heft_vec3){0, 1, 0}));
    site_free(&column);
}

static void the_floor_does_not_hold_a_wall_by_its_sides(void **state) {
    (void)state;
    const heft_anchor_box floor = ground_box((heft_vec3){0, -0.5f, 0}, (heft_vec3){9, 1, 9});
    site wall =
        make_rigid((heft_vec3){2, 2, 0.1f}, &(heft_anchors){.boxes = &floor, .box_count = 1});
    for (uint32_t i = 0; i <= 20; i++) {
        site_shoot(&wall, (heft_vec3){0.1f * (float)i - 1.0f, 0, 0}, 0.1f, i);
    }
    assert_near(site_volume(&wall), 0, 1e-9);
    assert_at_least(wall.collapsed, 0.3);
    site_free(&wall);
}

static void a_turned_structure_stands_on_what_is_lowest_in_the_world(void **state) {
    (void)state;
    const heft_anchors upside_down = {.pose = {{5, 9, 1}, {1, 0, 0, 0}}};
    site column = make_rigid((heft_vec3){1, 6, 1}, &upside_down);
    site_shoot(&column, (heft_vec3){0, 3, 0}, 0.72f, 1);
    assert_true(site_holds(&column, (heft_vec3){0, 5, 0}));
    assert_false(site_holds(&column, (heft_vec3){0, 1, 0}));
    site_free(&column);
}

static void a_lintel_falls_when_its_last_post_has_gone(void **state) {
    (void)state;
    const heft_anchor_box posts[] = {ground_box((heft_vec3){-1.8f, -1, 0}, (heft_vec3){0.3f, 2, 1}),
                                     ground_box((heft_vec3){1.8f, -1, 0}, (heft_vec3){0.3f, 2, 1})};
    heft_anchors anchors = {.boxes = posts, .box_count = 2};
    site lintel = make_rigid((heft_vec3){4, 0.5f, 0.5f}, &anchors);
    for (int left = 2; left >= 0; left--) {
        anchors.box_count = (uint32_t)left;
        assert_ok(heft_structure_reanchor(lintel.structure, &anchors, &lintel.changes));
        site_apply(&lintel);
        assert_int_equal(lintel.changes->piece_count, left == 0);
        assert_near(site_volume(&lintel), left > 0, 1e-5);
    }
    site_free(&lintel);
}

static void what_never_touched_anything_stays_held(void **state) {
    (void)state;
    site block = make_rigid((heft_vec3){2, 2, 2}, NULL);
    assert_ok(heft_structure_reanchor(block.structure, &(heft_anchors){0}, &block.changes));
    assert_int_equal(block.changes->section_count, 0);
    site_free(&block);
}

static heft_holder find(const site *s, heft_vec3 point) {
    heft_holder holder;
    assert_ok(heft_structure_find(s->structure, point, 0.05f, &holder));
    return holder;
}

static void a_point_stays_on_what_stands_and_goes_with_what_falls(void **state) {
    (void)state;
    site column = fell_column();
    const heft_holder low = find(&column, (heft_vec3){0.52f, 0.05f, 0.45f});
    assert_int_equal(low.kind, HEFT_HOLDER_SECTION);
    assert_true(column.sections[low.index].triangle_count > 0);
    static const heft_vec3 high[] = {{0.52f, 5, 0}, {0, 4, 0}};
    for (size_t i = 0; i < COUNT_OF(high); i++) {
        assert_int_equal(find(&column, high[i]).kind, HEFT_HOLDER_PIECE);
        assert_int_equal(find(&column, high[i]).index, heaviest(column.changes));
    }
    assert_int_equal(find(&column, (heft_vec3){0.6f, 5, 0}).kind, HEFT_HOLDER_NONE);
    site_free(&column);
}

#define WALL_BODY 7u
#define FIRST_PIECE_BODY 100u

static bool pose_of(void *user, heft_body_id body, heft_transform *pose) {
    (void)user;
    *pose = heft_transform_at((heft_vec3){0, 0, 0});
    return body < 2 * FIRST_PIECE_BODY;
}

static bool no_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                   heft_hit *hit) {
    (void)user, (void)from, (void)motion, (void)query, (void)hit;
    return false;
}

static bool no_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                     const heft_query *query, heft_hit *hit) {
    return no_ray(user, capsule->a, motion, query, hit);
}

static uint32_t no_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                            heft_hit *contacts, uint32_t capacity) {
    (void)capacity;
    return no_ray(user, capsule->a, capsule->b, query, contacts);
}

static void arrows_stay_go_or_drop(void **state) {
    (void)state;
    site column = fell_column();
    heft_body_id sections[16], pieces[FIRST_PIECE_BODY];
    assert_true(column.section_count <= COUNT_OF(sections));
    for (uint32_t i = 0; i < COUNT_OF(pieces); i++) {
        sections[i % COUNT_OF(sections)] = WALL_BODY;
        pieces[i] = FIRST_PIECE_BODY + i;
    }
    static const heft_vec3 tips[] = {{0.45f, 0.05f, 0.45f}, {0.45f, 5, 0}, {3, 3, 3}, {0, 5, 0}};
    heft_arrow arrows[COUNT_OF(tips)];
    for (size_t i = 0; i < COUNT_OF(tips); i++) {
        arrows[i] = (heft_arrow){.state = HEFT_ARROW_STUCK,
                                 .body = i < 3 ? WALL_BODY : WALL_BODY + 1,
                                 .pose = heft_transform_at(tips[i])};
    }
    const heft_world world = {NULL, no_ray, no_sweep, no_contacts, pose_of};
    const heft_stuck_weapons weapons = {.arrows = arrows, .arrow_count = COUNT_OF(arrows)};
    assert_ok(heft_structure_pass(column.structure, &(heft_breakage){.body = WALL_BODY}, sections,
                                  pieces, &weapons, &(heft_context){.world = &world}));
    assert_int_equal(arrows[0].body, WALL_BODY);
    assert_int_equal(arrows[1].body, FIRST_PIECE_BODY + heaviest(column.changes));
    assert_false(pose_of(NULL, arrows[2].body, &arrows[2].pose));
    assert_int_equal(arrows[3].body, WALL_BODY + 1);
    site_free(&column);
}

static void the_radius_follows_the_weapon_and_the_substance(void **state) {
    (void)state;
    heft_structure_def def = heft_structure_default_def();
    const heft_breakage breakage = {.pose = {.position = {1, 0, 0}}};
    heft_event hit = {.point = {3, 0, 0}, .detail = HEFT_WEAPON_GUN, .blow = {.scale = 1}};
    assert_near(heft_structure_blow(&def, &breakage, &hit).radius, 0.08, 1e-6);
    assert_near(heft_structure_blow(&def, &breakage, &hit).point.x, 2, 1e-6);
    hit.detail = HEFT_WEAPON_AXE;
    assert_near(heft_structure_blow(&def, &breakage, &hit).radius, 0.4, 1e-6);
    heft_fracture_def fracture = heft_fracture_default_def();
    assert_ok(heft_substance_apply(HEFT_SUBSTANCE_WOOD, &fracture, &def));
    assert_int_equal(fracture.pattern, HEFT_PATTERN_SPLINTER);
    assert_near(heft_structure_blow(&def, &breakage, &hit).radius, 0.5, 1e-6);
    hit.detail = HEFT_WEAPON_BOW;
    hit.flags = HEFT_BODY_SOFT;
    assert_near(heft_structure_blow(&def, &breakage, &hit).radius, 0, 0);
    assert_int_equal(heft_substance_apply(HEFT_SUBSTANCE_COUNT, NULL, &def), HEFT_ERROR_RANGE);
}

static void a_harder_landing_cracks_a_larger_piece_into_more(void **state) {
    (void)state;
    const heft_vec3 centre = {1, 2, 3};
    const heft_structure_hit_input landing = heft_structure_landing(centre, 8, 4, 1);
    assert_int_equal(landing.split, 8);
    assert_near(landing.strength, 0.4, 1e-6);
    assert_near(heft_distance(landing.point, centre), 0, 0);
    assert_int_equal(heft_structure_landing(centre, 1, 4, 1).split, 5);
    assert_int_equal(heft_structure_landing(centre, 8, INFINITY, 1).split, 12);
    assert_int_equal(heft_structure_landing(centre, 8, 2, 1).split, 0);
    assert_int_equal(heft_structure_landing(centre, 8, 4, 0.1f).split, 0);
    assert_int_equal(heft_structure_landing(centre, NAN, 4, 1).split, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_loses_its_support_falls_as_one_body),
        cmocka_unit_test(a_fallen_piece_can_be_hit_split_and_forgotten),
        cmocka_unit_test(a_thing_hangs_from_what_it_touches),
        cmocka_unit_test(the_floor_does_not_hold_a_wall_by_its_sides),
        cmocka_unit_test(a_turned_structure_stands_on_what_is_lowest_in_the_world),
        cmocka_unit_test(a_lintel_falls_when_its_last_post_has_gone),
        cmocka_unit_test(what_never_touched_anything_stays_held),
        cmocka_unit_test(a_point_stays_on_what_stands_and_goes_with_what_falls),
        cmocka_unit_test(arrows_stay_go_or_drop),
        cmocka_unit_test(the_radius_follows_the_weapon_and_the_substance),
        cmocka_unit_test(a_harder_landing_cracks_a_larger_piece_into_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
