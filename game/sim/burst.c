// What a hit does to a thing: it wears it down, pushes it, or bursts or slices it whole.
#include "sim/inner.h"

#include "files/pieces.h"
#include "sim/structures.h"

#define ROOMY_CELL 0.1f      // m^3 of bounds to a cell, below which a piece makes do with one hull
#define BURST_HEFT 0.05f     // of a solid object's mass: its least launch mass
#define HEAVIEST_LAUNCH 1e5f // kg that a def may have

// What is being broken, whether an object or a piece of one.
typedef struct burst {
    debris_origin from;
    heft_fracture_def def;
    heft_fracture_input blow;
    heft_solid *const *solids;
    uint32_t solid_count;
} burst;

// `centre` is where the body's own origin lies in the mesh, and `velocity` is of that point.
static burst begin_burst(sim *s, const sim_event *hit, heft_transform pose, heft_vec3 centre,
                         heft_vec3 velocity) {
    const heft_vec3 spin = physics_spin(s->physics, hit->base.body);
    const heft_vec3 turning = heft_cross(spin, heft_rotate(pose.rotation, centre));
    burst b = {.from = {{hit->base.body, pose, heft_subtract(velocity, turning), spin,
                         s->tuning.debris.lift},
                        hit->object,
                        .burst = (uint32_t)s->tick},
               .def = form_fracture_def(&s->inner->forms, s->objects[hit->object].spec)};
    b.blow = heft_breakage_blow(&b.from.breakage, &hit->base);
    b.blow.seed = s->level->seed + s->inner->last_serial + hit->object; // the same at any tick rate
    return b;
}

static void choose_cells(const sim *s, burst *b, mesh_bounds bounds, uint32_t wanted) {
    const uint32_t budget = budget_cells(s);
    const heft_vec3 size = heft_subtract(bounds.high, bounds.low);
    b->def.pieces = wanted < budget ? wanted : budget;
    if (size.x * size.y * size.z < ROOMY_CELL * (float)b->def.pieces || !budget_fits_hulls(s)) {
        b->def.hulls = 1;
    }
}

// Only the player slices, and only wood. Null when the hit does not.
static heft_debris *slice(const sim *s, burst *b, const sim_event *hit) {
    if (hit->actor != SIM_PLAYER || s->objects[hit->object].spec->material != LEVEL_WOOD ||
        b->blow.site_count > 0) {
        return NULL;
    }
    heft_fracture_def def = b->def;
    def.hulls = budget_fits_hulls(s) ? s->tuning.heft.fracture.hulls : 1;
    heft_event seeded = hit->base;
    seeded.id = b->blow.seed;
    const heft_vec3 shoulder =
        heft_add(s->player.motor.feet, heft_v3(0, s->tuning.heft.melee.height, 0));
    heft_debris *halves;
    heft_breakage_slice(b->solids[0], &def, &b->from.breakage, &seeded, shoulder, NULL, &halves);
    if (halves) {
        b->from.burst = 0;
    }
    return halves;
}

static heft_debris *cut(const sim *s, burst *b, const sim_event *hit, uint32_t solid) {
    heft_debris *debris = slice(s, b, hit);
    const heft_status status =
        debris ? HEFT_OK : heft_fracture(b->solids[solid], &b->def, &b->blow, NULL, &debris);
    if (status != HEFT_OK) {
        failure_warn("object '%s' leaves no pieces: %s", s->objects[b->from.object].spec->name,
                     heft_status_text(status));
    }
    return debris;
}

// Replaces the body with its pieces.
static void shatter(sim *s, burst *b, const sim_event *hit) {
    heft_debris **results = memory_take(b->solid_count, sizeof(heft_debris *));
    LIST(heft_piece) pieces = {0};
    LIST(heft_body_id) bodies = {0};
    sim_event event = {hit->base, hit->actor, hit->object, .volume = 0.0f};
    physics_remove(s->physics, hit->base.body);
    for (uint32_t i = 0; i < b->solid_count; i++) {
        results[i] = cut(s, b, hit, i);
        for (uint32_t k = 0; results[i] && k < results[i]->piece_count; k++) {
            *LIST_APPEND(pieces) = results[i]->pieces[k];
            *LIST_APPEND(bodies) = debris_add(s, &b->from, &results[i]->pieces[k]);
            event.volume += results[i]->pieces[k].volume;
        }
    }
    debris_pass_weapons(s, &b->from.breakage, pieces.items, bodies.items, pieces.count);
    event.base.type = SIM_EVENT_BREAK;
    event.pieces = pieces.count;
    *LIST_APPEND(s->events) = event;
    for (uint32_t i = 0; i < b->solid_count; i++) {
        heft_debris_release(results[i]);
    }
    free(results);
    free(pieces.items);
    free(bodies.items);
}

// A block of stone would only crack and stand, so its blow is as heavy as it takes to part it.
static float launch_mass_for(const heft_fracture_def *def, float volume) {
    if (def->launch_mass == 0.0f || def->wall_thickness > 0.0f) {
        return def->launch_mass;
    }
    const float enough = BURST_HEFT * def->density * volume;
    return heft_clamp(enough, def->launch_mass, HEAVIEST_LAUNCH);
}

void burst_object(sim *s, const sim_event *cause) {
    sim_object *object = &s->objects[cause->object];
    sim_form *form = object->form;
    sim_event hit = *cause;
    hit.base.body = object->body; // an earlier hit in this tick may have loosened it
    const heft_vec3 moved = heft_subtract(object->pose.position, object->previous.position);
    burst b = begin_burst(s, &hit, object->pose, heft_v3(0, 0, 0), heft_scale(moved, (float)s->hz));
    form_prepare_box(form, &b.def);
    b.def.launch_mass = launch_mass_for(&b.def, sim_object_volume(s, cause->object));
    choose_cells(s, &b, object->bounds, b.def.pieces);
    b.solids = form->solids.items;
    b.solid_count = form->solids.count;
    b.from.source = object->model;
    if (object->spec->pieces_model) {
        // One site cuts nothing, yet gives each ready-made piece its hull, mass and launch.
        b.from.source = object->spec->pieces_model;
        b.blow.sites = &b.blow.point;
        b.blow.site_count = 1;
    }
    shatter(s, &b, &hit);
    world_shake(s, hit.base.point, BREAK_SHAKE);
    object->body = 0;
    object->present = false;
    object->beaten = true;
    loose_release_above(s, object);
    structures_shake(s, form_place_bounds(object->bounds, object->pose));
}

void burst_piece(sim *s, sim_piece *piece, const sim_event *cause) {
    sim_event hit = *cause;
    hit.base.flags |= HEFT_BODY_DEBRIS;
    burst b = begin_burst(s, &hit, piece->pose, piece->centre, piece->velocity);
    b.def.wall_thickness = 0.0f; // it is a part of a wall already
    heft_solid *solid = NULL;
    if (pieces_prepare(&piece->mesh, &b.def, &solid, NULL) != HEFT_OK) {
        loose_strike(s, &hit.base);
        return;
    }
    choose_cells(s, &b, mesh_measure(&piece->mesh), HEFT_DEBRIS_PIECES);
    b.solids = &solid;
    b.solid_count = 1;
    b.from.source = piece->source;
    piece->body = 0;
    piece->size = 0.0f;
    shatter(s, &b, &hit);
    heft_solid_release(solid);
}

// Takes a hit's damage off an object's health. Returns whether none is left.
static bool wear_down(sim *s, sim_object *object, sim_event *hit) {
    if (object->health > 0.0f) {
        heft_damage damage = {0};
        heft_damage_roll(&s->tuning.heft.stats, &(heft_stats){0}, hit->base.blow, &s->inner->random,
                         &damage);
        hit->damage = damage.health;
        hit->critical = damage.critical != 0;
        object->health -= damage.health;
        physics_set_flags(s->physics, object->body, world_object_flags(object));
    }
    return object->health <= 0.0f;
}

void burst_apply_hit(sim *s, uint32_t event_index) {
    const sim_event hit = s->events.items[event_index];
    sim_object *object = &s->objects[hit.object];
    sim_piece *piece = debris_find(s, hit.base.body);
    if (piece && (hit.base.flags & HEFT_BODY_BREAKABLE) && budget_can_break(&hit.base)) {
        if (!structures_strike_piece(s, piece, &hit, 0.0f)) {
            burst_piece(s, piece, &hit);
        }
        return;
    }
    // A piece that an earlier hit of this tick broke is not found, and is not its object either.
    const bool of_piece =
        (hit.base.flags & (HEFT_BODY_DEBRIS | HEFT_BODY_PUSHABLE)) && hit.base.body != object->body;
    object->struck |= !of_piece;
    if (of_piece || !object->present || !object->spec->breakable || !budget_can_break(&hit.base) ||
        !wear_down(s, object, &s->events.items[event_index])) {
        loose_strike(s, &hit.base);
    } else if (object->structure) {
        structures_strike(s, &hit, 0.0f);
    } else {
        burst_object(s, &hit);
        world_score_break(s);
    }
}
