#include "bot/pile.h"

#include "bot/pilot.h"

#include <stdio.h>

#define PILE_OBJECTS 45
#define TOWER_HOLDS 9
#define PILE_SPREAD 9.0f // m from the middle

static level_object *add_object(level *l, heft_vec3 box, heft_vec3 at) {
    char name[32];
    snprintf(name, sizeof name, "box%u", l->objects.count);
    level_object *object = LIST_APPEND(l->objects);
    *object = level_default_object();
    object->name = memory_copy_text(name);
    object->box = box;
    object->at = at;
    return object;
}

// Blocks, and also the thin slabs, walls and poles that trouble controllers.
static heft_vec3 choose_size(heft_random *random) {
    heft_vec3 size = pilot_random_point(random, heft_v3(0.4f, 0.3f, 0.4f), heft_v3(5, 3.4f, 5));
    const float thin = heft_random_range(random, 0.02f, 0.3f);
    const uint32_t kind = heft_random_next(random) % 8;
    if (kind == 0 || kind == 1) {
        size.x = thin;
    }
    if (kind == 2) {
        size.y = thin;
    }
    if (kind == 1) {
        size.z = thin;
    }
    return size;
}

static heft_angles choose_turn(heft_random *random) {
    static const float tilts[] = {0, 0, 0, 0.15f, 0.6f, HEFT_PI};
    const float tilt = tilts[heft_random_next(random) % COUNT_OF(tilts)];
    const heft_vec3 most = heft_v3(pilot_chance(random, 0.2f) ? 0 : HEFT_PI, tilt, tilt);
    const heft_vec3 turn = pilot_random_point(random, heft_scale(most, -1), most);
    return (heft_angles){turn.x, turn.y, turn.z};
}

static void choose_role(heft_random *random, level_object *object) {
    static const char *const meshes[] = {"rock", "crag", "arch", "ruin", "roof", "fence", "pillar"};
    if (pilot_chance(random, 0.25f)) {
        object->shape = memory_copy_text(meshes[heft_random_next(random) % COUNT_OF(meshes)]);
    }
    const float role = heft_random_range(random, 0, 1);
    if (role < 0.2f) {
        object->velocity = pilot_random_point(random, heft_v3(-2, -1, -2), heft_v3(2, 1, 2));
        object->spin = pilot_chance(random, 0.5f) ? heft_random_range(random, -1, 1) : 0;
        object->reverse_every = heft_random_range(random, 1, 4);
    } else if (role < 0.24f && !object->shape) {
        object->breakable = true;
        object->pieces = 6;
    }
    object->surface = pilot_chance(random, 0.12f);
}

// Shelves on one face of a tall block, near enough to hop between.
static void add_tower(level *l, heft_random *random) {
    const heft_vec3 size = heft_v3(5, 8, 2);
    const heft_vec3 at = pilot_random_point(random, heft_v3(-PILE_SPREAD, 4, -PILE_SPREAD),
                                            heft_v3(PILE_SPREAD, 4, PILE_SPREAD));
    const heft_angles turn = {heft_random_range(random, -HEFT_PI, HEFT_PI), 0, 0};
    const heft_transform pose = {at, heft_quat_from_angles(turn)};
    add_object(l, size, at)->turn = turn;
    for (int i = 0; i < TOWER_HOLDS; i++) {
        const heft_vec3 box =
            pilot_random_point(random, heft_v3(0.3f, 0.05f, 0.1f), heft_v3(2, 0.3f, 0.7f));
        const heft_vec3 place = pilot_random_point(random, heft_v3(-2, -2, 1), heft_v3(2, 3.5f, 1));
        add_object(l, box, heft_transform_point(pose, place))->turn = turn;
    }
}

level pile_make(uint64_t seed) {
    heft_random random = heft_random_seed(seed);
    level l = {.path = memory_copy_text("pile.json"),
               .seed = seed % UINT32_MAX,
               .player_at = heft_v3(0, 0, 2 * PILE_SPREAD),
               .seconds = 5};
    add_object(&l, heft_v3(6 * PILE_SPREAD, 1, 6 * PILE_SPREAD), heft_v3(0, -0.5f, 0));
    for (int i = 0; i < PILE_OBJECTS; i++) {
        const heft_vec3 size = choose_size(&random);
        heft_vec3 at = pilot_random_point(&random, heft_v3(-PILE_SPREAD, 0, -PILE_SPREAD),
                                          heft_v3(PILE_SPREAD, 4, PILE_SPREAD));
        if (pilot_chance(&random, 0.6f)) {
            at.y = size.y / 2;
        }
        level_object *object = add_object(&l, size, at);
        object->turn = choose_turn(&random);
        choose_role(&random, object);
    }
    add_tower(&l, &random);
    add_tower(&l, &random);
    return l;
}
