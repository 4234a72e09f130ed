#include "view/scene/bursts.h"

#include "shapes/palette.h"

#define DUST 0xe3cfae
#define UP ((heft_vec3){0.0f, 1.0f, 0.0f})
#define SPARKS_A_METRE 5.0f

// clang-format off
// form, sprite, count, speed, scatter, life, size, end size, gravity, drag, colour, brightness, alpha
static const burst
dust         = {PARTICLE_SPRITE, SPRITE_PUFF, 6,  2.4f, 0.9f, 0.9f,  0.10f,  0.42f, -0.3f, 4.0f, DUST, 1.2f,  0.55f},
cloud        = {PARTICLE_SPRITE, SPRITE_PUFF, 12, 7.5f, 3.0f, 1.3f,  0.10f,  0.60f, -0.4f, 4.5f, DUST, 1.2f,  0.32f},
scuff        = {PARTICLE_SPRITE, SPRITE_PUFF, 2,  1.9f, 0.3f, 0.65f, 0.08f,  0.30f, -0.5f, 4.5f, DUST, 1.15f, 0.42f},
stone_chips  = {PARTICLE_CHIP,   0,           9,  5.0f, 0.9f, 0.7f,  0.032f, 0.03f, 12.0f, 0.6f, 0xd8c4a0, 1.0f, 1.0f},
wood_chips   = {PARTICLE_CHIP,   0,           11, 5.0f, 0.9f, 0.7f,  0.034f, 0.03f, 11.0f, 1.0f, 0xe8bb78, 1.0f, 1.0f},
straw        = {PARTICLE_CHIP,   0,           12, 4.0f, 1.2f, 0.9f,  0.028f, 0.02f, 7.0f,  2.5f, PALETTE_STRAW, 1.2f, 1.0f},
glints       = {PARTICLE_SPRITE, SPRITE_STAR, 14, 3.5f, 2.0f, 0.8f,  0.09f,  0.03f, 7.0f,  1.2f, 0xd0f4ff, 4.0f, 1.0f},
sparks       = {PARTICLE_SPARK,  0,           20, 9.0f, 0.9f, 0.5f,  0.014f, 0.006f, 9.0f, 1.8f, 0xffa640, 9.0f, 1.0f},
few_sparks   = {PARTICLE_SPARK,  0,           6,  8.0f, 0.9f, 0.25f, 0.012f, 0.005f, 9.0f, 2.0f, 0xffa640, 8.0f, 1.0f},
flash        = {PARTICLE_SPRITE, SPRITE_STAR, 1,  0.0f, 0.0f, 0.13f, 0.35f,  0.60f, 0.0f,  1.0f, 0xffd9a0, 5.0f, 1.0f},
wound        = {PARTICLE_SPARK,  0,           14, 7.0f, 1.3f, 0.3f,  0.026f, 0.008f, 6.0f, 4.0f, 0xff5a28, 4.0f, 1.0f},
critical     = {PARTICLE_SPRITE, SPRITE_RING, 1,  0.0f, 0.0f, 0.3f,  0.2f,   1.0f,  0.0f,  1.0f, 0xffc040, 4.0f, 0.9f},
daze         = {PARTICLE_SPRITE, SPRITE_STAR, 7,  2.2f, 1.2f, 0.9f,  0.16f,  0.07f, 0.5f,  3.0f, 0xffd040, 4.0f, 1.0f},
warning      = {PARTICLE_SPRITE, SPRITE_STAR, 1,  0.0f, 0.0f, 0.4f,  0.3f,   0.9f,  0.0f,  1.0f, 0xff4020, 6.0f, 1.0f},
frost_ring   = {PARTICLE_SPRITE, SPRITE_RING, 1,  0.0f, 0.0f, 0.3f,  0.08f,  0.6f,  0.0f,  1.0f, PALETTE_ICE, 3.5f, 0.9f},
frost_sparks = {PARTICLE_SPARK,  0,           24, 5.5f, 2.0f, 0.45f, 0.012f, 0.005f, 1.5f, 5.0f, PALETTE_ICE, 7.0f, 1.0f},
frost_motes  = {PARTICLE_SPRITE, SPRITE_STAR, 10, 2.2f, 2.0f, 0.8f,  0.08f,  0.02f, 0.4f,  4.0f, PALETTE_ICE, 6.0f, 1.0f},
frost_wake   = {PARTICLE_SPRITE, SPRITE_STAR, 1,  1.3f, 1.0f, 0.6f,  0.075f, 0.01f, 1.2f,  2.0f, PALETTE_ICE, 6.0f, 1.0f},
gun_smoke    = {PARTICLE_SPRITE, SPRITE_PUFF, 1,  3.0f, 0.2f, 0.5f,  0.05f,  0.22f, -1.0f, 4.0f, 0xd8d8d8, 0.9f, 0.22f},
blessing     = {PARTICLE_SPRITE, SPRITE_STAR, 36, 5.0f, 0.5f, 1.4f,  0.11f,  0.03f, 0.0f,  2.0f, 0xffc850, 5.0f, 1.0f},
fireworks    = {PARTICLE_SPARK,  0,           70, 12.0f, 0.6f, 2.2f, 0.03f,  0.015f, 5.0f, 1.2f, 0xffc850, 6.0f, 1.0f};
// clang-format on

// The first of each is the material itself, in bits.
static const burst *const impacts[LEVEL_MATERIAL_COUNT][3] = {
    [LEVEL_STONE] = {&stone_chips, &dust, &few_sparks},
    [LEVEL_WOOD] = {&wood_chips, &scuff},
    [LEVEL_METAL] = {&sparks, &flash},
    [LEVEL_GLASS] = {&glints},
    [LEVEL_FLESH] = {&wound, &flash},
};

static void emit_impact(particles *p, uint32_t material, outlet from) {
    for (int i = 0; material < LEVEL_MATERIAL_COUNT && i < 3 && impacts[material][i]; i++) {
        particles_emit(p, impacts[material][i], from);
    }
}

static void emit_hit(particles *p, const sim *s, const sim_event *hit, outlet from) {
    from.at = heft_add_scaled(from.at, hit->base.normal, 0.05f);
    from.scale = hit->base.detail == HEFT_WEAPON_AXE ? 1.15f : 0.8f;
    emit_impact(p, hit->base.material, from);
    if (hit->object < s->level->objects.count &&
        s->objects[hit->object].spec->enemy == LEVEL_DUMMY) {
        particles_emit(p, &straw, from);
    }
    if (hit->base.detail == HEFT_WEAPON_AXE) {
        particles_emit(p, &frost_motes, from);
    }
    if (hit->critical) {
        particles_emit(p, &critical, from);
    }
}

static void emit_break(particles *p, const sim *s, const sim_event *event, outlet from) {
    const sim_object *object = &s->objects[event->object];
    const bool whole = (event->base.flags & HEFT_BODY_DEBRIS) == 0;
    const float across = heft_distance(object->bounds.low, object->bounds.high);
    from.scale = whole ? heft_clamp(0.55f * across, 0.6f, 1.6f) : 0.5f;
    if (object->structure) {
        from.scale = heft_clamp(1.3f * cbrtf(event->volume), 0.25f, 2.5f);
    }
    from.radius = 0.3f * from.scale;
    from.direction = heft_scale(UP, 0.5f);
    for (int i = 0; i < (whole && !object->structure ? 3 : 1); i++) {
        particles_emit(p, impacts[object->spec->material][0], from);
    }
    particles_emit(p, object->spec->material == LEVEL_GLASS ? &glints : &cloud, from);
}

static void emit_crumb(particles *p, const sim_event *crumb, outlet from) {
    const burst *kind = impacts[crumb->base.material][0];
    from.direction = crumb->base.direction;
    particles_throw(p, kind, from, crumb->base.speed,
                    kind->form == PARTICLE_CHIP ? cbrtf(crumb->volume) : kind->size);
}

// Dust that rolls outward along the ground.
static void emit_dust_ring(particles *p, outlet from, int puffs) {
    const heft_vec3 middle = heft_add_scaled(from.at, UP, 0.08f);
    for (int i = 0; i < puffs; i++) {
        from.direction = heft_direction(2.0f * HEFT_PI * (float)i / (float)puffs, 0.1f);
        from.at = heft_add_scaled(middle, from.direction, 0.2f * from.scale);
        particles_emit(p, &scuff, from);
    }
}

// Along the foot of a gate that starts to sink, or of an object that has fallen.
static void emit_foot_dust(particles *p, const sim_object *object, outlet from) {
    from.direction = UP;
    from.scale = 1.5f;
    for (int i = -2; i <= 2; i++) {
        const heft_vec3 foot =
            heft_v3(0.45f * (float)i * object->bounds.high.x, object->bounds.low.y, 0);
        from.at = heft_transform_point(object->pose, foot);
        particles_emit(p, &dust, from);
    }
}

static void react_to_motion(particles *p, const heft_event *event, outlet from) {
    from.scale = 0.6f + 0.8f * event->strength;
    switch (event->type) {
    case HEFT_EVENT_LAND:
        emit_dust_ring(p, from, 7);
        break;
    case HEFT_EVENT_JUMP:
    case HEFT_EVENT_ROLL:
        emit_dust_ring(p, from, 3);
        break;
    case HEFT_EVENT_FOOTSTEP:
    case HEFT_EVENT_GRAB:
    case HEFT_EVENT_HAND_PLANT:
        from.scale = 0.25f + 0.4f * event->strength;
        particles_emit(p, &scuff, from);
        break;
    default:
        break;
    }
}

static void react_to_weapon(particles *p, const sim *s, const sim_event *event, outlet from) {
    switch (event->base.type) {
    case HEFT_EVENT_HIT:
        emit_hit(p, s, event, from);
        break;
    case HEFT_EVENT_GLANCE:
        particles_emit(p, event->base.material == LEVEL_METAL ? &few_sparks : &scuff, from);
        break;
    case HEFT_EVENT_TEAR_FREE:
        particles_emit(p, &dust, from);
        particles_emit(p, &frost_ring, from);
        break;
    case HEFT_EVENT_CATCH:
        from.direction = heft_v3(0.0f, 0.0f, 0.0f);
        particles_emit(p, &frost_ring, from);
        particles_emit(p, &frost_sparks, from);
        particles_emit(p, &frost_motes, from);
        break;
    case HEFT_EVENT_SHOT:
        from.direction = event->base.direction;
        particles_emit(p, &gun_smoke, from);
        break;
    default:
        react_to_motion(p, &event->base, from);
    }
}

void bursts_react(particles *p, const sim *s, const sim_event *event, double time) {
    const bool of_object = event->object < s->level->objects.count;
    const outlet from = {time, event->base.point, event->base.normal, 0.0f, 1.0f};
    const outlet upward = {time, from.at, UP, 0.4f, 1.0f};
    const outlet overhead = {time, heft_add_scaled(from.at, UP, 0.95f), UP, 0.0f, 1.0f};
    const uint32_t type = event->base.type;
    if ((type == SIM_EVENT_BREAK || type == SIM_EVENT_COLLAPSE) && of_object) {
        emit_break(p, s, event, from);
    } else if (type == SIM_EVENT_CRUMB) {
        emit_crumb(p, event, from);
    } else if (type == SIM_EVENT_KNOCK && (event->base.flags & HEFT_BODY_DEBRIS)) {
        particles_emit(p, &scuff,
                       (outlet){time, from.at, UP, 0.0f, 0.3f + 0.7f * event->base.strength});
    } else if ((type == SIM_EVENT_KNOCK || type == SIM_EVENT_OPEN) && of_object) {
        emit_foot_dust(p, &s->objects[event->object], from);
    } else if (type == SIM_EVENT_TELEGRAPH || (type == HEFT_EVENT_STAGGER && of_object)) {
        particles_emit(p, type == SIM_EVENT_TELEGRAPH ? &warning : &daze, overhead);
    } else if (type == HEFT_EVENT_HURT || type == HEFT_EVENT_DEATH) {
        particles_emit(p, type == HEFT_EVENT_HURT ? &wound : &cloud, upward);
    } else if (type == SIM_EVENT_CHECKPOINT || type == SIM_EVENT_RESPAWN) {
        particles_emit(p, &blessing, upward);
    } else if (type == SIM_EVENT_VICTORY) {
        particles_emit(p, &fireworks, overhead);
    } else {
        react_to_weapon(p, s, event, from);
    }
}

void bursts_shed(particles *p, const sim *s, heft_vec3 from, heft_vec3 to) {
    const float share = heft_min(SPARKS_A_METRE * heft_distance(from, to), 12.0f);
    const int count = (int)(share + heft_random_range(&p->random, 0.0f, 1.0f));
    for (int i = 0; i < count; i++) {
        const float along = ((float)i + 0.5f) / (float)count;
        const double time = sim_time(s) - (1.0 - along) / s->hz;
        particles_emit(p, &frost_wake, (outlet){time, heft_lerp(from, to, along), .radius = 0.18f});
    }
}
