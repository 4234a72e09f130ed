// Dead fighters, as ragdolls in the physics engine. The pose is read back from the bodies and the
// hitboxes follow that pose, so whatever is stuck in a limb stays where it is drawn.
#include "sim/inner.h"

#define MASS_FACTOR 230.0f // kg/m^3, times radius^2 * height: a brute weighs 127 kg
#define THROWN_BACK 0.8f   // m/s that the killing blow gives the whole body
#define AT_REST 0.3f       // m/s

static void freeze(sim *s, sim_enemy *foe) {
    if (foe->ragdoll) {
        physics_remove_ragdoll(s->physics, foe->ragdoll->bodies);
        free(foe->ragdoll);
        foe->ragdoll = NULL;
    }
}

void ragdolls_remove(sim *s, sim_enemy *foe) {
    freeze(s, foe);
    foe->limp = false;
}

static bool is_at_rest(const sim *s, const sim_ragdoll *ragdoll) {
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        if (heft_length(physics_velocity(s->physics, ragdoll->bodies[i])) > AT_REST) {
            return false;
        }
    }
    return true;
}

// At the cap, the oldest that has come to rest lies still from now on.
static bool make_room(sim *s) {
    uint32_t count = 0;
    sim_enemy *oldest = NULL;
    for (sim_enemy *foe = s->enemies.items; foe < s->enemies.items + s->enemies.count; foe++) {
        count += foe->ragdoll != NULL;
        if (foe->ragdoll && is_at_rest(s, foe->ragdoll) &&
            (!oldest || foe->ragdoll->bodies[0] < oldest->ragdoll->bodies[0])) {
            oldest = foe;
        }
    }
    if (count >= s->tuning.combat.ragdolls && oldest) {
        freeze(s, oldest);
        count--;
    }
    return count < s->tuning.combat.ragdolls;
}

void ragdolls_start(sim *s, sim_enemy *foe) {
    if (!foe->figure.kind || !physics_has_dynamics(s->physics) || !make_room(s)) {
        return;
    }
    const enemy *e = &foe->state;
    const heft_animator *animator = &foe->figure.animator;
    sim_ragdoll *ragdoll = memory_take(1, sizeof *ragdoll);
    const float mass = MASS_FACTOR * e->radius * e->radius * e->height;
    const physics_body body = {.material = world_tag(SIM_NOTHING, LEVEL_FLESH),
                               .flags = HEFT_BODY_DEBRIS | HEFT_BODY_SHOOT_THROUGH};
    const bool made = heft_ragdoll_init(&ragdoll->shape, &animator->rig, mass, &animator->pose,
                                        &foe->figure.previous, sim_dt(s)) == HEFT_OK;
    // The higher a body, the harder it is thrown, so that the whole topples over its feet.
    for (heft_ragdoll_body *b = ragdoll->shape.bodies;
         b < ragdoll->shape.bodies + HEFT_HITBOX_COUNT; b++) {
        const float height = 2.0f * (b->frame.position.y - e->feet.y) / e->height;
        b->velocity = heft_add_scaled(b->velocity, e->knock, THROWN_BACK * height);
    }
    if (!made || !physics_add_ragdoll(s->physics, &body, &ragdoll->shape, ragdoll->bodies)) {
        free(ragdoll);
        return;
    }
    foe->ragdoll = ragdoll;
    foe->limp = true;
}

static void follow(sim *s, sim_enemy *foe) {
    heft_transform frames[HEFT_HITBOX_COUNT] = {0};
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        physics_pose(s->physics, foe->ragdoll->bodies[i], &frames[i]);
    }
    heft_pose *pose = &foe->figure.animator.pose;
    heft_ragdoll_read(&foe->ragdoll->shape, frames, pose);
    s->objects[foe->object].pose.position = pose->root.position;
    hitboxes_follow(s, foe);
    if (pose->root.position.y < world_bottom(s)) {
        freeze(s, foe);
    }
}

void ragdolls_step(sim *s) {
    for (sim_enemy *foe = s->enemies.items; foe < s->enemies.items + s->enemies.count; foe++) {
        if (foe->limp) {
            foe->figure.previous = foe->figure.animator.pose;
            s->objects[foe->object].previous = s->objects[foe->object].pose;
        }
        if (foe->ragdoll) {
            follow(s, foe);
        }
    }
}
