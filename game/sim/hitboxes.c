// The enemies' hitboxes. They are kept out of the physics engine, in a simple world that only
// weapons ask: a crowd's movement then never wades through limbs, and every back end agrees.
#include "sim/inner.h"

#include <heft/simple.h>

#define FIRST_ID ((heft_body_id)1 << 48) // past any id of the physics engine
#define LIVING_FLAGS (HEFT_BODY_CHARACTER | HEFT_BODY_HITBOX | HEFT_BODY_SOFT)
#define SHIELD HEFT_HITBOX_COUNT // its place among a bearer's hitboxes
#define MOST_CONTACTS 64

// Places in heft_hitboxes.
enum {
    LIMB_CHEST = 2,
    LIMB_LEFT_FOREARM = 5
};

typedef struct hitbox_world {
    heft_simple *simple;
    const heft_world *level, *limbs;
    heft_body_id next_id;
} hitbox_world;

// In the frame of enemy_pose. The arms are one crossbar.
static const heft_hitbox dummy_boxes[] = {
    {{{0, 0.35f, 0}, {0, 0, 0, 1}}, 0.25f, 0.1f, 0, HEFT_PART_LEG},
    {{{0, 1.08f, 0}, {0, 0, 0, 1}}, 0.2f, 0.27f, 0, HEFT_PART_TRUNK},
    {{{0, 1.63f, 0}, {0, 0, 0, 1}}, 0.02f, 0.17f, 0, HEFT_PART_HEAD},
    {{{0, 1.33f, 0}, {0, 0, 0.70710678f, 0.70710678f}}, 0.54f, 0.08f, 0, HEFT_PART_ARM},
};

static bool keep_nearer(bool found, heft_hit *hit, bool other_found, const heft_hit *other) {
    if (other_found && (!found || other->fraction < hit->fraction)) {
        *hit = *other;
    }
    return found || other_found;
}

static bool ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                heft_hit *hit) {
    const hitbox_world *w = user;
    heft_hit limb = {0};
    const bool on_limb = query->purpose == HEFT_PURPOSE_PROJECTILE &&
                         w->limbs->ray(w->limbs->user, from, motion, query, &limb);
    return keep_nearer(w->level->ray(w->level->user, from, motion, query, hit), hit, on_limb,
                       &limb);
}

static bool sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit) {
    const hitbox_world *w = user;
    heft_hit limb = {0};
    const bool on_limb = query->purpose == HEFT_PURPOSE_PROJECTILE &&
                         w->limbs->sweep(w->limbs->user, capsule, motion, query, &limb);
    return keep_nearer(w->level->sweep(w->level->user, capsule, motion, query, hit), hit, on_limb,
                       &limb);
}

static heft_hit *shallowest(heft_hit *hits, uint32_t count) {
    heft_hit *least = hits;
    for (uint32_t i = 1; i < count; i++) {
        if (hits[i].depth < least->depth) {
            least = &hits[i];
        }
    }
    return least;
}

static uint32_t contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                         heft_hit *found, uint32_t capacity) {
    const hitbox_world *w = user;
    uint32_t count = w->level->contacts(w->level->user, capsule, query, found, capacity);
    if (query->purpose != HEFT_PURPOSE_PROJECTILE || capacity == 0) {
        return count;
    }
    heft_hit limbs[MOST_CONTACTS] = {0};
    const uint32_t limb_count =
        w->limbs->contacts(w->limbs->user, capsule, query, limbs, MOST_CONTACTS);
    for (uint32_t i = 0; i < limb_count; i++) {
        if (count < capacity) {
            found[count++] = limbs[i];
        } else if (limbs[i].depth > shallowest(found, count)->depth) {
            *shallowest(found, count) = limbs[i];
        }
    }
    return count;
}

static bool body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const hitbox_world *w = user;
    const heft_world *holder = body >= FIRST_ID ? w->limbs : w->level;
    return holder->body_pose(holder->user, body, pose);
}

// Made with the first hitbox, so that a level with none pays nothing.
static hitbox_world *world_of(sim *s) {
    if (!s->inner->hitboxes) {
        hitbox_world *w = s->inner->hitboxes = memory_take(1, sizeof *w);
        heft_simple_create(&memory_allocator, &w->simple);
        w->level = physics_queries(s->physics);
        w->limbs = heft_simple_world(w->simple);
        w->next_id = FIRST_ID;
        s->world = (heft_world){w, ray, sweep, contacts, body_pose};
    }
    return s->inner->hitboxes;
}

void hitboxes_free(sim *s) {
    if (s->inner->hitboxes) {
        heft_simple_destroy(s->inner->hitboxes->simple);
        free(s->inner->hitboxes);
    }
}

static const heft_hitbox *boxes_of(const sim_enemy *foe) {
    return foe->figure.kind ? character_kind_hitboxes(foe->figure.kind)->boxes : dummy_boxes;
}

// Writes each hitbox's frame in the world, and returns how many there are.
static uint32_t pose_boxes(const sim_enemy *foe, heft_transform *frames) {
    if (!foe->figure.kind) {
        for (uint32_t i = 0; i < COUNT_OF(dummy_boxes); i++) {
            frames[i] = heft_transform_multiply(enemy_pose(&foe->state), dummy_boxes[i].offset);
        }
        return COUNT_OF(dummy_boxes);
    }
    heft_hitboxes_pose(character_kind_hitboxes(foe->figure.kind), &foe->figure.animator.pose,
                       frames);
    if (foe->state.kind != ENEMY_SHIELD) {
        return HEFT_HITBOX_COUNT;
    }
    frames[SHIELD] =
        heft_transform_multiply(character_hand(&foe->figure, HEFT_LEFT, 1),
                                heft_transform_at(heft_v3(-CHARACTER_SHIELD_OUT, 0, 0)));
    return SHIELD + 1;
}

static void add_boxes(sim *s, sim_enemy *foe) {
    hitbox_world *w = world_of(s);
    const heft_body_id owner = s->objects[foe->object].body;
    heft_transform frames[SHIELD + 1] = {0};
    foe->first_hitbox = w->next_id;
    foe->hitbox_count = pose_boxes(foe, frames);
    for (uint32_t i = 0; i < foe->hitbox_count; i++) {
        heft_simple_body body = {frames[i],     world_tag(foe->object, LEVEL_FLESH),
                                 LIVING_FLAGS,  owner,
                                 HEFT_PART_ARM, .id = w->next_id++};
        if (i == SHIELD) {
            body.flags |= HEFT_BODY_GLANCING;
            heft_simple_add_box(w->simple, &body, CHARACTER_SHIELD_SIZE, NULL);
        } else {
            const heft_hitbox *box = &boxes_of(foe)[i];
            body.part = box->part;
            heft_simple_add_capsule(w->simple, &body, box->radius,
                                    2.0f * (box->half_height + box->radius), NULL);
        }
    }
    physics_set_flags(s->physics, owner, ENEMY_BODY_FLAGS | HEFT_BODY_SHOOT_THROUGH);
}

void hitboxes_remove(sim *s, sim_enemy *foe) {
    for (uint32_t i = 0; i < foe->hitbox_count; i++) {
        heft_simple_remove(world_of(s)->simple, foe->first_hitbox + i);
    }
    foe->hitbox_count = 0;
    physics_set_flags(s->physics, s->objects[foe->object].body, ENEMY_BODY_FLAGS);
}

void hitboxes_follow(sim *s, sim_enemy *foe) {
    const bool has_shape = foe->figure.kind || foe->state.kind == ENEMY_DUMMY;
    if (foe->hitbox_count == 0) {
        if (s->tuning.combat.hitboxes && has_shape && foe->state.mode != ENEMY_DEAD) {
            add_boxes(s, foe);
        }
    } else if (!s->tuning.combat.hitboxes) {
        hitboxes_remove(s, foe);
    } else {
        heft_transform frames[SHIELD + 1] = {0};
        const uint32_t count = pose_boxes(foe, frames);
        for (uint32_t i = 0; i < count; i++) {
            heft_simple_move(world_of(s)->simple, foe->first_hitbox + i, frames[i]);
        }
    }
}

void hitboxes_let_shots_pass(sim *s, const sim_enemy *foe) {
    for (uint32_t i = 0; i < foe->hitbox_count; i++) {
        heft_simple_set_flags(world_of(s)->simple, foe->first_hitbox + i,
                              HEFT_BODY_HITBOX | HEFT_BODY_SHOOT_THROUGH);
    }
}

uint32_t hitboxes_find_limb(const sim_enemy *foe, heft_body_id body) {
    const heft_body_id index = body - foe->first_hitbox;
    if (index >= foe->hitbox_count) {
        return LIMB_CHEST;
    }
    return index == SHIELD ? LIMB_LEFT_FOREARM : (uint32_t)index;
}
