// Generated architecture and outside props, judged by the oracle. HEFT_SWEEP runs every case, and
// HEFT_SEED=N only one. An argument picks a test by its name.
#include "masonry.h"
#include "walker.h"

#include "bot/oracle.h"
#include "files/model.h"
#include "support/corpus.h"
#include "support/draw.h"

#include <glob.h>
#include <string.h>

#define VARIANTS 6 // three back ends, as boxes and as meshes

typedef enum trim {
    COPING,
    PLINTH,
    KERB,
    BEVEL,
    ROUND,
    COURSE,
    LEAN,
    ROUGH,
    JOINT,
    LINTEL,
    TRIM_COUNT
} trim;

static const char *const trim_names[] = {"coping", "plinth", "kerb",  "bevel", "round",
                                         "course", "lean",   "rough", "joint", "lintel"};

typedef struct tally {
    uint32_t asked[3], climbed[3]; // by oracle_verdict
} tally;

static bool is_wanted(uint32_t seed) {
    const char *only = getenv("HEFT_SEED");
    return !only || strtoul(only, NULL, 10) == seed;
}

static void tally_print(const tally *t, const char *what) {
    print_message("%s: %u of %u allowed, %u of %u forbidden, %u of %u borderline\n", what,
                  t->climbed[ORACLE_ALLOWS], t->asked[ORACLE_ALLOWS], t->climbed[ORACLE_FORBIDS],
                  t->asked[ORACLE_FORBIDS], t->climbed[ORACLE_BORDERLINE],
                  t->asked[ORACLE_BORDERLINE]);
}

// Returns whether the climb and the verdict agree.
static bool tally_add(tally *t, oracle_verdict verdict, bool climbed) {
    t->asked[verdict]++;
    t->climbed[verdict] += climbed;
    return verdict == ORACLE_BORDERLINE || climbed == (verdict == ORACLE_ALLOWS);
}

static void add_trim(masonry *m, const stone *wall, trim which) {
    const float height = wall->top, bevel = masonry_chance(m, 0.3f) ? 0.03f : 0;
    stone part = {-3, 3, .depth = 1, .bevel = bevel};
    if (which == COPING) {
        part.bottom = height - 0.001f - heft_min(wall->bevel, 0.1f);
        part.top = height + masonry_pick(m, 0.05f, 0.2f);
        part.face = wall->face + masonry_pick(m, 0.02f, 0.25f);
        part.depth = wall->depth + 2 * (part.face - wall->face);
    } else if (which == KERB) {
        part.bottom = height - 0.05f;
        part.top = height + masonry_pick(m, 0.1f, 0.3f);
        part.face = wall->face - wall->bevel - masonry_pick(m, 0.1f, 0.4f);
        part.depth = masonry_pick(m, 0.15f, 1.5f);
    } else if (which == LINTEL) {
        part.bottom = height + masonry_pick(m, 0.8f, 2.2f);
        part.top = part.bottom + 3;
        part.face = wall->face - masonry_pick(m, 0, 0.2f);
        part.depth = wall->depth;
    } else {
        part.top =
            height * (which == PLINTH ? masonry_pick(m, 0.1f, 0.5f) : masonry_pick(m, 0.4f, 0.9f));
        part.bottom = which == PLINTH ? -0.1f : part.top - masonry_pick(m, 0.06f, 0.2f);
        part.face = wall->face + wall->lean * (height - part.top) + masonry_pick(m, 0.03f, 0.2f);
        part.depth = 0.3f;
    }
    masonry_add(m, part);
}

// Returns the height of the wall, whose top edge is near z = 0. `trims` has a bit for each.
static float build_wall(masonry *m, uint32_t trims) {
    stone wall = {-3, 3, .bottom = -0.5f, .top = masonry_pick(m, 0.6f, 3.3f)};
    wall.depth = masonry_chance(m, 0.2f) && !(trims & 1u << KERB) ? masonry_pick(m, 0.3f, 1) : 2.5f;
    wall.bevel = trims & (1u << BEVEL | 1u << ROUND) ? masonry_pick(m, 0.01f, 0.4f) : 0;
    wall.round = trims & 1u << ROUND;
    wall.lean = trims & 1u << LEAN ? masonry_pick(m, -0.15f, 0.25f) : 0;
    wall.rough = trims & 1u << ROUGH ? masonry_pick(m, 0.01f, 0.05f) : 0;
    if (trims & 1u << JOINT) {
        stone other = wall;
        wall.right = masonry_pick(m, -0.25f, 0.25f);
        other.left = wall.right + (masonry_chance(m, 0.5f) ? masonry_pick(m, 0, 0.04f) : 0);
        other.face += masonry_chance(m, 0.5f) ? masonry_pick(m, -0.1f, 0.1f) : 0;
        other.top += masonry_chance(m, 0.5f) ? masonry_pick(m, 0, 0.1f) : 0;
        wall.bevel = other.bevel = wall.bevel > 0 ? wall.bevel : masonry_pick(m, 0.01f, 0.1f);
        masonry_add(m, other);
    }
    masonry_add(m, wall);
    static const trim added[] = {COPING, PLINTH, KERB, COURSE, LINTEL};
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        if (trims & 1u << added[i]) {
            add_trim(m, &wall, added[i]);
        }
    }
    return wall.top;
}

// Half of the walls have one kind of trim, and the rest several.
static uint32_t pick_trims(masonry *m) {
    uint32_t trims = 1u << heft_random_next(&m->random) % TRIM_COUNT;
    const bool several = masonry_chance(m, 0.5f);
    for (uint32_t i = 0; i < TRIM_COUNT && several; i++) {
        trims |= masonry_chance(m, i == LINTEL ? 0.05f : 0.25f) ? 1u << i : 0;
    }
    return trims;
}

// Comes from `far` along `way`, and stops `gap` short of what it meets. Returns the normal there,
// which is zero if it meets nothing.
static heft_vec3 approach(scene *s, heft_vec3 far, heft_vec3 way, float gap, heft_vec3 *feet) {
    const heft_world *world = physics_queries(s->physics);
    const heft_motor_def def = heft_motor_default_def();
    const heft_capsule capsule = heft_motor_capsule(&def, heft_add(far, heft_v3(0, 0.01f, 0)));
    const float length = 2 * heft_length(far);
    heft_hit hit = {0};
    world->sweep(world->user, &capsule, heft_scale(way, length), &(heft_query){0}, &hit);
    const heft_vec3 out = heft_normalize(heft_flatten(hit.normal));
    *feet = heft_add_scaled(heft_add_scaled(far, way, hit.fraction * length), out, gap);
    return out;
}

static void run_while_it_moves(walker *w) {
    do {
        walker_tick_until(w, scene_time(w->scene) + 1);
    } while (w->climb.phase != HEFT_CLIMB_NONE && w->climb.phase != HEFT_CLIMB_HANG);
}

// One press, and another with the stick forward if it then hangs. Returns whether it climbed.
static bool climb_once(walker *w) {
    const uint32_t before = scene_count(w->scene, HEFT_EVENT_CLIMBED);
    w->input = (heft_climb_input){.motor.jump = 1};
    run_while_it_moves(w);
    if (w->climb.phase == HEFT_CLIMB_HANG) {
        w->input = (heft_climb_input){.motor.jump = 1, .stick.y = 1};
        run_while_it_moves(w);
    }
    return scene_count(w->scene, HEFT_EVENT_CLIMBED) > before && w->motor.grounded;
}

static oracle_verdict ask_oracle(const walker *w, float rise) {
    return oracle_judge(&(oracle_question){physics_queries(w->scene->physics), 0, &w->motor_def,
                                           &w->climb_def, w->motor.feet, w->motor.yaw, rise});
}

static void print_miss(const walker *w, oracle_verdict verdict) {
    const uint32_t refusals = scene_count(w->scene, HEFT_EVENT_LEDGE_REFUSED);
    const uint32_t reason =
        refusals ? scene_event(w->scene, HEFT_EVENT_LEDGE_REFUSED, refusals - 1)->detail : 0;
    print_message(" (%s): %s; refusal %s, phase %u, %.2f m up\n", w->scene->name,
                  verdict == ORACLE_ALLOWS ? "missed" : "FORBIDDEN", heft_refusal_name(reason),
                  w->climb.phase, (double)w->motor.feet.y);
}

static void try_wall(masonry *m, uint32_t seed, tally *t) {
    masonry_restart(m, seed);
    const uint32_t trims = pick_trims(m);
    const float top = build_wall(m, trims);
    heft_vec3 feet;
    approach(m->scene, heft_v3(0, 0, 3), AHEAD, masonry_pick(m, 0.002f, 0.6f), &feet);
    walker w = walker_make(m->scene, feet, masonry_pick(m, -45, 45) * HEFT_DEGREE);
    walker_use_preset(&w, (heft_preset)(heft_random_next(&m->random) % HEFT_PRESET_COUNT));
    // The oracle knows of one ledge at a time.
    w.climb_def.hop_height = w.climb_def.hop_distance = 0;
    const oracle_verdict verdict = ask_oracle(&w, top - 0.1f);
    bool climbed = climb_once(&w);
    // A broad plinth is a ledge of its own, with the top a second climb away.
    while (verdict == ORACLE_ALLOWS && climbed && w.motor.feet.y < top - 0.2f &&
           !scene_count(m->scene, HEFT_EVENT_VAULT)) {
        climbed = climb_once(&w);
    }
    if (!tally_add(t, verdict, climbed)) {
        print_message("wall %u, %.2f m:", seed, (double)top);
        for (uint32_t i = 0; i < TRIM_COUNT; i++) {
            print_message("%s%s", trims & 1u << i ? " " : "", trims & 1u << i ? trim_names[i] : "");
        }
        print_miss(&w, verdict);
    }
}

static void it_gets_up_the_walls_that_the_oracle_allows(void **state) {
    (void)state;
    const uint32_t count = sweep_size(10000, 480);
    tally t = {0};
    uint32_t variant = 0;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        masonry m = {.scene = s};
        scene_floor(s);
        for (uint32_t seed = variant++; seed < count; seed += VARIANTS) {
            if (is_wanted(seed)) {
                try_wall(&m, seed, &t);
            }
        }
    }
    tally_print(&t, "walls");
    assert_at_least(t.asked[ORACLE_ALLOWS], count / 3.0);
    assert_at_least(t.asked[ORACLE_FORBIDS], count / 50.0);
    assert_at_least(t.climbed[ORACLE_ALLOWS], floor(0.995 * t.asked[ORACLE_ALLOWS]));
    assert_int_equal(t.climbed[ORACLE_FORBIDS], 0);
}

// A row of blocks from x = -1 to `end`. The verdict follows from its plan alone: steps of up to 15
// cm and gaps within the tuning are crossed, and half a metre more than either is not.
static oracle_verdict build_row(masonry *m, const heft_climb_def *def, float *end) {
    const int flaw = masonry_chance(m, 0.15f) ? (int)masonry_pick(m, 1, 6) : 0;
    stone block = {-1, 1, .bottom = -0.5f, .top = 2.6f, .depth = 1.5f};
    masonry_add(m, block);
    for (int i = 1; i <= 6; i++) {
        const stone last = block;
        block.bevel = masonry_chance(m, 0.6f) ? masonry_pick(m, 0.01f, 0.1f) : 0;
        block.round = masonry_chance(m, 0.3f);
        block.rough = masonry_chance(m, 0.15f) ? masonry_pick(m, 0.005f, 0.02f) : 0;
        const float widest = heft_max(def->gap_reach - block.bevel - last.bevel, 0.05f);
        block.left = last.right + (masonry_chance(m, 0.3f) ? masonry_pick(m, 0, widest) : 0);
        block.top += masonry_chance(m, 0.4f) ? masonry_pick(m, -0.15f, 0.15f) : 0;
        block.face += masonry_chance(m, 0.5f) ? masonry_pick(m, -0.12f, 0.12f) : 0;
        block.top = heft_max(block.top, 2.2f);
        if (i == flaw && masonry_chance(m, 0.5f)) {
            block.left = last.right + def->gap_reach + masonry_pick(m, 0.15f, 0.28f);
        } else if (i == flaw) {
            block.top = last.top + masonry_pick(m, 0.5f, 1);
        }
        block.right = block.left + masonry_pick(m, 0.5f, 1.3f);
        masonry_add(m, block);
    }
    *end = block.left + 0.1f;
    return flaw ? ORACLE_FORBIDS : ORACLE_ALLOWS;
}

static void try_row(masonry *m, uint32_t seed, tally *t) {
    masonry_restart(m, seed);
    walker w = walker_make(m->scene, heft_v3(0, 0, 0.6f), 0);
    walker_use_preset(&w, (heft_preset)(heft_random_next(&m->random) % HEFT_PRESET_COUNT));
    float end;
    const oracle_verdict verdict = build_row(m, &w.climb_def, &end);
    walker_jump(&w, NOWHERE, 0.4f);
    w.input.stick.x = 1;
    int still = 0;
    while (w.motor.feet.x < end && w.climb.phase == HEFT_CLIMB_HANG && still < 2 &&
           walker_tick_until(&w, 10)) {
        still += heft_length(w.moved) == 0;
    }
    if (!tally_add(t, verdict, w.motor.feet.x >= end && w.motor.feet.z > -1)) {
        print_message("row %u, at x = %.2f", seed, (double)w.motor.feet.x);
        print_miss(&w, verdict);
    }
}

static void it_shimmies_along_mixed_blocks(void **state) {
    (void)state;
    const uint32_t count = sweep_size(1000, 60);
    tally t = {0};
    uint32_t variant = 0;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        masonry m = {.scene = s};
        scene_floor(s);
        for (uint32_t seed = variant++; seed < count; seed += VARIANTS) {
            if (is_wanted(seed)) {
                try_row(&m, seed, &t);
            }
        }
    }
    tally_print(&t, "rows");
    assert_at_least(t.climbed[ORACLE_ALLOWS], floor(0.995 * t.asked[ORACLE_ALLOWS]));
    assert_int_equal(t.climbed[ORACLE_FORBIDS], 0);
}

static physics_mesh *load_prop(scene *s, const char *path, float scale, mesh_bounds *bounds) {
    model prop;
    failure error;
    assert_true(model_load(&prop, path, &error));
    heft_vec3 *points = memory_take(prop.mesh.vertex_count, sizeof *points);
    for (uint32_t i = 0; i < prop.mesh.vertex_count; i++) {
        points[i] = heft_scale(prop.mesh.vertices[i].position, scale);
        mesh_bounds_widen(bounds, points[i]);
    }
    physics_mesh *shape = physics_mesh_create(s->physics, points, prop.mesh.vertex_count,
                                              prop.mesh.indices, prop.mesh.triangle_count);
    free(points);
    model_free(&prop);
    return shape;
}

// Three tries in four come at one of its sides, and the fourth from anywhere, often at a corner.
// Each then faces what it has met, within 30 degrees.
static void try_prop(masonry *m, const char *path, float scale, uint32_t first, tally *t) {
    mesh_bounds bounds = {0};
    physics_mesh *shape = load_prop(m->scene, path, scale, &bounds);
    for (uint32_t seed = first; seed < first + sweep_size(16, 2); seed++) {
        masonry_restart(m, seed);
        masonry_add_mesh(m, shape, heft_transform_at(NOWHERE));
        const float quarters = masonry_pick(m, 0, 4);
        const heft_vec3 way =
            heft_direction(HEFT_PI / 2 * (seed % 4 == 3 ? quarters : floorf(quarters)), 0);
        const float x = heft_mix(bounds.low.x, bounds.high.x, masonry_pick(m, 0.2f, 0.8f));
        const float z = heft_mix(bounds.low.z, bounds.high.z, masonry_pick(m, 0.2f, 0.8f));
        const heft_vec3 far = heft_add_scaled(heft_v3(x, 0, z), way, -6);
        heft_vec3 feet;
        const heft_vec3 out = approach(m->scene, far, way, masonry_pick(m, 0.002f, 0.6f), &feet);
        // Backing off in an inner corner can end in the other wall.
        const heft_motor_def def = heft_motor_default_def();
        const heft_capsule start = heft_motor_capsule(&def, heft_add(feet, heft_v3(0, 0.01f, 0)));
        if (!is_wanted(seed) || heft_length(out) == 0 || scene_depth(m->scene, start) > 0) {
            continue;
        }
        const float turn = masonry_pick(m, -30, 30) * HEFT_DEGREE;
        walker w = walker_make(m->scene, feet, heft_atan2(out.x, out.z) + turn);
        walker_use_preset(&w, seed % 2 ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT);
        w.climb_def.hop_height = w.climb_def.hop_distance = 0;
        const oracle_verdict verdict = ask_oracle(&w, 0);
        if (!tally_add(t, verdict, climb_once(&w))) {
            print_message("prop %u, %s times %.2f", seed, strrchr(path, '/') + 1, (double)scale);
            print_miss(&w, verdict);
        }
    }
    physics_mesh_release(m->scene->physics, shape);
}

// The pack's walls are 4 m tall, so each prop is also tried at two smaller sizes.
static void it_agrees_with_the_oracle_on_props(void **state) {
    (void)state;
    static const char *const kinds[] = {"wall*.obj",   "pillar*.obj", "column*.obj",
                                        "crates*.obj", "box*.obj",    "barrel*.obj"};
    static const float scales[] = {1, 0.7f, 0.45f};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        glob(corpus_file("props", kinds[i]), i ? GLOB_APPEND : 0, NULL, &found);
    }
    tally t = {0};
    FOR_EACH_SCENE(s, SCENE_ONE) {
        masonry m = {.scene = s};
        scene_floor(s);
        for (uint32_t i = 0; i < found.gl_pathc * COUNT_OF(scales); i++) {
            try_prop(&m, found.gl_pathv[i / COUNT_OF(scales)], scales[i % COUNT_OF(scales)],
                     100 * i, &t);
        }
    }
    globfree(&found);
    tally_print(&t, "props");
    const uint32_t decided = t.asked[ORACLE_ALLOWS] + t.asked[ORACLE_FORBIDS];
    const uint32_t wrong =
        t.asked[ORACLE_ALLOWS] - t.climbed[ORACLE_ALLOWS] + t.climbed[ORACLE_FORBIDS];
    assert_at_least(t.asked[ORACLE_ALLOWS], decided / 4.0);
    assert_at_most(wrong, ceil(0.02 * decided));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gets_up_the_walls_that_the_oracle_allows),
        cmocka_unit_test(it_shimmies_along_mixed_blocks),
        cmocka_unit_test(it_agrees_with_the_oracle_on_props),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
