// The life of broken pieces as rigid bodies.
#include "sim/inner.h"

#include "files/pieces.h"

#define RETIRE_SECONDS 0.5f // to shrink away
#define KNOCK_LEAST 2.0f    // m/s lost in a tick that is heard
#define KNOCK_LOUDEST 60.0f // N s
#define FLYING_SPEED 1.0f   // m/s of launch, from which a piece is part of its burst

static uint32_t flags_of(const sim *s, const sim_piece *piece) {
    uint32_t flags = heft_debris_flags(piece->volume, piece->age, s->tuning.debris.rebreak_size);
    if ((flags & HEFT_BODY_BREAKABLE) && s->objects[piece->object].spec->material == LEVEL_WOOD) {
        flags |= HEFT_BODY_SOFT;
    }
    return piece->heavy ? (flags & ~(uint32_t)HEFT_BODY_DEBRIS) | HEFT_BODY_PUSHABLE : flags;
}

heft_body_id debris_add(sim *s, const debris_origin *from, const heft_piece *piece) {
    heft_piece_body rigid;
    if (heft_breakage_body(&from->breakage, piece, &rigid) != HEFT_OK) {
        return 0;
    }
    const float heavy_mass = s->tuning.debris.heavy_mass;
    sim_piece *added = LIST_APPEND(s->pieces);
    *added = (sim_piece){.serial = ++s->inner->last_serial,
                         .object = from->object,
                         .source = from->source,
                         .mesh = pieces_copy_mesh(piece, HEFT_CUT_MATERIAL),
                         .centre = piece->centre,
                         .pose = from->breakage.pose,
                         .previous = from->breakage.pose,
                         .size = 1.0f,
                         .velocity = rigid.velocity,
                         .mass = piece->mass,
                         .volume = piece->volume,
                         .heavy = heavy_mass > 0.0f && piece->mass >= heavy_mass};
    const physics_body body = {.material =
                                   world_tag(from->object, s->objects[from->object].spec->material),
                               .flags = flags_of(s, added)};
    const bool flies = heft_length(piece->velocity) >= FLYING_SPEED;
    added->body = physics_add_piece(s->physics, &body, &rigid, flies ? from->burst : 0);
    added->retiring = added->body == 0;
    return added->body;
}

void debris_pass_weapons(sim *s, const heft_breakage *breakage, const heft_piece *pieces,
                         const heft_body_id *bodies, uint32_t count) {
    const heft_context context = world_context(s, s->player_body);
    const world_weapons weapons = world_list_weapons(s);
    for (size_t i = 0; i < COUNT_OF(weapons.sets) && physics_has_dynamics(s->physics); i++) {
        heft_breakage_pass(breakage, pieces, bodies, count, &weapons.sets[i], &context);
    }
}

sim_piece *debris_find(sim *s, heft_body_id body) {
    for (uint32_t i = 0; body && i < s->pieces.count; i++) {
        if (s->pieces.items[i].body == body) {
            return &s->pieces.items[i];
        }
    }
    return NULL;
}

void debris_remove(sim *s, sim_piece *piece) {
    physics_remove(s->physics, piece->body);
    piece->body = 0;
    piece->size = 0.0f;
}

void debris_knock(sim *s, uint32_t object, heft_vec3 point, float lost_speed, float mass) {
    if (lost_speed > KNOCK_LEAST) {
        heft_event *knock = &world_add_event(s, SIM_EVENT_KNOCK, object, point)->base;
        knock->flags = HEFT_BODY_DEBRIS;
        knock->speed = lost_speed;
        knock->strength = heft_min(sqrtf(lost_speed * mass / KNOCK_LOUDEST), 1.0f);
    }
}

// Light pieces go before heavy ones, and old before new. They lose their bodies at once, so that no
// step has more than the cap, and coast as they shrink.
void debris_enforce_cap(sim *s) {
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        bodies += s->pieces.items[i].body != 0;
    }
    for (uint32_t i = 0; bodies > s->tuning.debris.most; i++) {
        sim_piece *piece = &s->pieces.items[i % s->pieces.count];
        if (piece->body && (!piece->heavy || i >= s->pieces.count)) {
            physics_remove(s->physics, piece->body);
            piece->body = 0;
            piece->retiring = true;
            bodies--;
        }
    }
}

static void coast(const sim *s, sim_piece *piece) {
    if (heft_length(piece->velocity) >= FLYING_SPEED) {
        piece->velocity.y -= PHYSICS_GRAVITY * sim_dt(s);
        piece->pose.position = heft_add_scaled(piece->pose.position, piece->velocity, sim_dt(s));
    }
}

static void follow_body(sim *s, sim_piece *piece) {
    heft_transform centre;
    piece->previous = piece->pose;
    if (!physics_pose(s->physics, piece->body, &centre)) {
        coast(s, piece);
        return;
    }
    piece->pose = heft_transform_multiply(centre, heft_transform_at(heft_scale(piece->centre, -1)));
    const heft_vec3 velocity = physics_velocity(s->physics, piece->body);
    if (piece->age > 0.0f) {
        debris_knock(s, piece->object, centre.position,
                     heft_length(piece->velocity) - heft_length(velocity), piece->mass);
    }
    piece->velocity = velocity;
    piece->retiring |= centre.position.y < world_bottom(s);
}

void debris_set_age(sim *s, sim_piece *piece, float age) {
    const uint32_t flags = flags_of(s, piece);
    piece->age = age;
    if (flags_of(s, piece) != flags) {
        physics_set_flags(s->physics, piece->body, flags_of(s, piece));
    }
}

static void age_piece(sim *s, sim_piece *piece) {
    debris_set_age(s, piece, piece->age + sim_dt(s));
    piece->retiring |= piece->age > s->tuning.debris.lifetime && !piece->heavy;
    if (piece->retiring) {
        piece->size -= sim_dt(s) / RETIRE_SECONDS;
    }
}

static void drop_piece(sim *s, sim_piece *piece) {
    physics_remove(s->physics, piece->body);
    mesh_free(&piece->mesh);
}

void debris_step(sim *s) {
    const uint32_t count = s->pieces.count;
    s->pieces.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_piece piece = s->pieces.items[i];
        follow_body(s, &piece);
        age_piece(s, &piece);
        if (piece.size > 0.0f) {
            s->pieces.items[s->pieces.count++] = piece;
        } else {
            drop_piece(s, &piece);
        }
    }
}

void debris_clear(sim *s) {
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        drop_piece(s, &s->pieces.items[i]);
    }
    s->pieces.count = 0;
}
