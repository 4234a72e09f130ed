// Breaking objects, and the life of their pieces as rigid bodies.
#include "sim/inner.h"

#include "files/pieces.h"

#define FRESH_SECONDS 0.5f  // for which weapons pass through a new piece, so one blow breaks once
#define RETIRE_SECONDS 0.5f // to shrink away
#define REBREAK_PIECES 6
#define KNOCK_LEAST 2.0f    // m/s lost in a tick that is heard
#define KNOCK_LOUDEST 60.0f // N s
#define BREAK_SHAKE (1.2f * HEFT_DEGREE)
#define STRIKE_SPEED 3.0f // m/s that a hit gives a piece which does not break

// What is being broken, whether an object or a piece of one.
typedef struct breakage {
    uint32_t object;
    const model *source;
    heft_body_id body;
    heft_transform pose;
    heft_vec3 velocity;
    heft_fracture_def def;
    heft_fracture_input blow;
    heft_solid *const *solids;
    uint32_t solid_count;
} breakage;

static heft_fracture_def def_for(const sim *s, const level_object *spec) {
    static const struct {
        heft_pattern pattern;
        float density; // kg/m^3
    } materials[LEVEL_MATERIAL_COUNT] = {[LEVEL_WOOD] = {HEFT_PATTERN_SPLINTER, 600},
                                         [LEVEL_METAL] = {HEFT_PATTERN_IMPACT, 7800},
                                         [LEVEL_GLASS] = {HEFT_PATTERN_RADIAL, 2500}};
    heft_fracture_def def = s->tuning.heft.fracture;
    if (spec->pattern != LEVEL_PATTERN_OF_MATERIAL) {
        def.pattern = (uint32_t)spec->pattern - LEVEL_PATTERN_IMPACT;
    } else if (def.pattern == HEFT_PATTERN_IMPACT) {
        def.pattern = materials[spec->material].pattern;
    }
    def.pieces = spec->pieces ? spec->pieces : def.pieces;
    def.density = spec->material == LEVEL_STONE ? def.density : materials[spec->material].density;
    return def;
}

static breakage begin_breakage(sim *s, const sim_event *hit, heft_transform pose) {
    const heft_transform local = heft_transform_relative(pose, heft_transform_at(hit->base.point));
    return (breakage){.object = hit->object,
                      .body = hit->base.body,
                      .pose = pose,
                      .def = def_for(s, s->objects[hit->object].spec),
                      .blow = {.point = local.position,
                               .direction = heft_rotate(local.rotation, hit->base.direction),
                               .strength = 1.0f,
                               .seed = s->level->seed + s->inner->last_serial + hit->object}};
}

static void add_piece(sim *s, const breakage *b, const heft_piece *piece) {
    heft_vec3 points[HEFT_MAX_HULL_POINTS];
    for (uint32_t i = 0; i < piece->hull_count; i++) {
        points[i] = heft_subtract(piece->hull[i], piece->centre);
    }
    const physics_body body = {
        .pose = heft_transform_multiply(b->pose, heft_transform_at(piece->centre)),
        .material = world_tag(b->object, s->objects[b->object].spec->material),
        .flags = HEFT_BODY_DEBRIS | HEFT_BODY_SHOOT_THROUGH};
    heft_vec3 launch = heft_rotate(b->pose.rotation, piece->velocity);
    launch.y += s->tuning.debris.lift * heft_length(launch);
    const physics_hull hull = {points, piece->hull_count, piece->mass,
                               heft_add(b->velocity, launch),
                               heft_rotate(b->pose.rotation, piece->spin)};
    const heft_body_id id = physics_add_hull(s->physics, &body, &hull);
    *LIST_APPEND(s->pieces) = (sim_piece){.serial = ++s->inner->last_serial,
                                          .object = b->object,
                                          .source = b->source,
                                          .mesh = pieces_copy_mesh(piece, HEFT_CUT_MATERIAL),
                                          .centre = piece->centre,
                                          .pose = b->pose,
                                          .previous = b->pose,
                                          .size = 1.0f,
                                          .body = id,
                                          .velocity = hull.velocity,
                                          .mass = piece->mass,
                                          .volume = piece->volume};
}

// The body of the piece that holds a point. `results` has the debris of each of the breakage's
// solids, or null, and their pieces are the last of the sim's.
static heft_body_id holder_of(const sim *s, const breakage *b, heft_debris *const *results,
                              heft_vec3 point) {
    const heft_vec3 local = heft_transform_relative(b->pose, heft_transform_at(point)).position;
    heft_body_id holder = b->body;
    float least = INFINITY;
    uint32_t first = s->pieces.count;
    for (uint32_t i = b->solid_count; i-- > 0;) {
        uint32_t found = 0;
        first -= results[i] ? results[i]->piece_count : 0;
        if (heft_debris_find(results[i], local, &found) == HEFT_OK) {
            // Ready-made pieces are separate solids, and the nearest corner decides between them.
            const sim_piece *piece = &s->pieces.items[first + found];
            for (uint32_t k = 0; k < piece->mesh.vertex_count; k++) {
                const float distance = heft_distance(piece->mesh.vertices[k].position, local);
                holder = distance < least ? piece->body : holder;
                least = heft_min(least, distance);
            }
        }
    }
    return holder;
}

// What cannot be handed on falls, because its body is gone.
static void hand_on_weapons(sim *s, const breakage *b, heft_debris *const *results) {
    const heft_context context = world_context(s, s->player_body);
    heft_axe *axe = &s->player.axe;
    if (axe->body == b->body) {
        heft_axe_attach(axe, holder_of(s, b, results, axe->edge), &context);
    }
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        heft_arrow *arrow = &s->player.bow.arrows[i];
        if (arrow->body == b->body) {
            heft_arrow_attach(arrow, holder_of(s, b, results, arrow->pose.position), &context);
        }
    }
}

// Replaces the body with its pieces.
static void shatter(sim *s, const breakage *b, const sim_event *hit) {
    heft_debris **results = memory_take(b->solid_count, sizeof(heft_debris *));
    const uint32_t before = s->pieces.count;
    physics_remove(s->physics, b->body);
    for (uint32_t i = 0; i < b->solid_count; i++) {
        const heft_status status =
            heft_fracture(b->solids[i], &b->def, &b->blow, NULL, &results[i]);
        if (status != HEFT_OK) {
            failure_warn("object '%s' leaves no pieces: %s", sim_object_name(s, b->object),
                         heft_status_text(status));
        }
        for (uint32_t k = 0; results[i] && k < results[i]->piece_count; k++) {
            add_piece(s, b, &results[i]->pieces[k]);
        }
    }
    if (physics_has_dynamics(s->physics)) {
        hand_on_weapons(s, b, results);
    }
    sim_event *event = LIST_APPEND(s->events);
    *event = (sim_event){hit->base, hit->actor, hit->object, .pieces = s->pieces.count - before};
    event->base.type = SIM_EVENT_BREAK;
    for (uint32_t i = 0; i < b->solid_count; i++) {
        heft_debris_release(results[i]);
    }
    free(results);
}

void debris_break_object(sim *s, const sim_event *hit) {
    sim_object *object = &s->objects[hit->object];
    breakage b = begin_breakage(s, hit, object->pose);
    if (!object->form->solids.count) {
        form_prepare_box(object->form, &b.def);
    }
    b.solids = object->form->solids.items;
    b.solid_count = object->form->solids.count;
    b.source = object->model;
    b.velocity =
        heft_scale(heft_subtract(object->pose.position, object->previous.position), (float)s->hz);
    if (object->spec->pieces_model) {
        // One site cuts nothing, yet gives each ready-made piece its hull, mass and launch.
        b.source = object->spec->pieces_model;
        b.blow.sites = &b.blow.point;
        b.blow.site_count = 1;
    }
    shatter(s, &b, hit);
    progress_shake(s, hit->base.point, BREAK_SHAKE);
    object->body = 0;
    object->present = false;
    object->beaten = true;
}

static sim_piece *find_piece(sim *s, heft_body_id body) {
    for (uint32_t i = 0; body && i < s->pieces.count; i++) {
        if (s->pieces.items[i].body == body) {
            return &s->pieces.items[i];
        }
    }
    return NULL;
}

// Brings a piece up to `speed` along the event's direction, if it is slower.
static void push_piece(sim *s, const sim_piece *piece, const heft_event *push, float speed) {
    const float lack = speed - heft_dot(piece->velocity, push->direction);
    if (lack > 0.0f) {
        physics_push(s->physics, piece->body, heft_scale(push->direction, lack * piece->mass),
                     heft_transform_point(piece->pose, piece->centre));
    }
}

void debris_shove(sim *s, const heft_event *shove) {
    const sim_piece *piece = find_piece(s, shove->body);
    if (piece) {
        push_piece(s, piece, shove, shove->speed);
    }
}

void debris_strike_piece(sim *s, const sim_event *hit, bool breaks) {
    sim_piece *piece = find_piece(s, hit->base.body);
    if (!piece) {
        return;
    }
    breakage b = begin_breakage(s, hit, piece->pose);
    heft_solid *solid = NULL;
    if (!breaks || pieces_prepare(&piece->mesh, &b.def, &solid, NULL) != HEFT_OK) {
        push_piece(s, piece, &hit->base, STRIKE_SPEED);
        return;
    }
    b.def.pieces = REBREAK_PIECES;
    b.solids = &solid;
    b.solid_count = 1;
    b.source = piece->source;
    b.velocity = piece->velocity;
    piece->body = 0;
    piece->size = 0.0f;
    shatter(s, &b, hit);
    heft_solid_release(solid);
}

static void follow_body(sim *s, sim_piece *piece) {
    heft_transform centre = heft_transform_at(piece->centre);
    piece->previous = piece->pose;
    if (!physics_pose(s->physics, piece->body, &centre)) {
        piece->size = 0.0f;
        return;
    }
    piece->pose = heft_transform_multiply(centre, heft_transform_at(heft_scale(piece->centre, -1)));
    const heft_vec3 velocity = physics_velocity(s->physics, piece->body);
    const float lost = heft_length(piece->velocity) - heft_length(velocity);
    if (lost > KNOCK_LEAST && piece->age > 0.0f) {
        heft_event *knock =
            &world_add_event(s, SIM_EVENT_KNOCK, piece->object, centre.position)->base;
        knock->flags = HEFT_BODY_DEBRIS;
        knock->speed = lost;
        knock->strength = heft_min(sqrtf(lost * piece->mass / KNOCK_LOUDEST), 1.0f);
    }
    piece->velocity = velocity;
    piece->retiring |= centre.position.y < progress_bottom(s);
}

static void age_piece(sim *s, sim_piece *piece) {
    const debris_def *def = &s->tuning.debris;
    const bool was_fresh = piece->age < FRESH_SECONDS;
    const float large = def->rebreak_size * def->rebreak_size * def->rebreak_size;
    piece->age += sim_dt(s);
    if (was_fresh && piece->age >= FRESH_SECONDS && piece->volume >= large) {
        const bool soft = s->objects[piece->object].spec->material == LEVEL_WOOD;
        physics_set_flags(s->physics, piece->body,
                          HEFT_BODY_DEBRIS | HEFT_BODY_BREAKABLE | (soft ? HEFT_BODY_SOFT : 0u));
    }
    piece->retiring |= piece->age > def->lifetime;
    if (piece->retiring) {
        piece->size -= sim_dt(s) / RETIRE_SECONDS;
    }
}

static void drop_piece(sim *s, sim_piece *piece) {
    physics_remove(s->physics, piece->body);
    mesh_free(&piece->mesh);
}

void debris_step(sim *s) {
    physics_step(s->physics, sim_dt(s));
    const uint32_t count = s->pieces.count;
    s->pieces.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_piece piece = s->pieces.items[i];
        follow_body(s, &piece);
        piece.retiring |= count - i > s->tuning.debris.most && piece.age > FRESH_SECONDS;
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
