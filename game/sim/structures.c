// A structure keeps its one plain body until it is first damaged. From then on it is a body and a
// mesh for each section, and only those that a hit changes are made again.
#include "sim/structures.h"

#include "sim/inner.h"

#define MOST_READY_CHUNKS 40000u // divided when a level starts; past that, at the first hit
#define MOST_HIT_PIECES 40u
#define RUBBLE_MASS 60.0f    // kg
#define BEATEN_SHARE 0.5f    // of its volume, below which it counts as broken
#define UPWARD 0.5f          // the least Y of a normal that bears weight
#define LEAST_COLLAPSE 0.01f // m^3; less than this falls as part of the break

void structures_note(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    const level_object *spec = object->spec;
    if (s->level->format >= 2 && spec->breakable && spec->solid && !spec->enemy && !spec->loose &&
        !spec->pieces_model && !form_is_small(object->form)) {
        object->structure = memory_take(1, sizeof *object->structure);
        object->structure->object = index;
        *LIST_APPEND(s->inner->structures) = index;
    }
}

static bool forward_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                        heft_hit *hit) {
    const sim *s = user;
    return s->world.ray(s->world.user, from, motion, query, hit);
}

static bool forward_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                          const heft_query *query, heft_hit *hit) {
    const sim *s = user;
    return s->world.sweep(s->world.user, capsule, motion, query, hit);
}

// An object that can move holds a structure only from below: a pillar does not hang from the slab
// that rests on it.
static uint32_t steady_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                                heft_hit *contacts, uint32_t capacity) {
    const sim *s = user;
    const uint32_t count = s->world.contacts(s->world.user, capsule, query, contacts, capacity);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t object = sim_hit_object(&contacts[i]);
        if (contacts[i].normal.y >= UPWARD || object >= s->level->objects.count ||
            !world_can_move(s->objects[object].spec)) {
            contacts[kept++] = contacts[i];
        }
    }
    return kept;
}

// One that moves is held at its lowest points, whatever it touches on its way.
static heft_anchors anchors_of(sim *s, const sim_object *object, heft_world *ground) {
    *ground = (heft_world){s, forward_ray, forward_sweep, steady_contacts, NULL};
    return (heft_anchors){.pose = object->pose,
                          .world = world_can_move(object->spec) ? NULL : ground,
                          .self = object->body};
}

// As the tuning is now.
static heft_structure_def def_of(const sim *s, const level_object *spec) {
    heft_structure_def def = s->tuning.heft.structure;
    heft_substance_apply(form_substance(spec), NULL, &def);
    if (spec->pieces) {
        def.hit_pieces = spec->pieces < MOST_HIT_PIECES ? spec->pieces : MOST_HIT_PIECES;
    }
    return def;
}

static bool divide(sim *s, sim_object *object) {
    sim_structure *structure = object->structure;
    if (structure->library) {
        return true;
    }
    const heft_fracture_def fracture = form_fracture_def(&s->inner->forms, object->spec);
    const heft_structure_def def = def_of(s, object->spec);
    form_prepare_box(object->form, &fracture);
    heft_world ground;
    const heft_anchors anchors = anchors_of(s, object, &ground);
    const heft_status status =
        object->form->solids.count == 0
            ? HEFT_ERROR_EMPTY_MESH
            : heft_structure_create(object->form->solids.items[0], &def, &fracture, &anchors, NULL,
                                    &structure->library);
    if (status != HEFT_OK) {
        failure_warn("object '%s' cannot take damage: %s", object->spec->name,
                     heft_status_text(status));
        return false;
    }
    const heft_structure_info info = heft_structure_get_info(structure->library);
    structure->whole = structure->standing = info.volume;
    structure->section_count = info.section_count;
    structure->bodies = memory_take(info.section_count, sizeof *structure->bodies);
    for (uint32_t i = 0; i < info.section_count; i++) {
        structure->bodies[i] = object->body;
    }
    return true;
}

void structures_prepare(sim *s) {
    uint32_t chunks = 0;
    for (uint32_t i = 0; i < s->inner->structures.count && chunks < MOST_READY_CHUNKS; i++) {
        sim_object *object = &s->objects[s->inner->structures.items[i]];
        if (divide(s, object)) {
            chunks += heft_structure_get_info(object->structure->library).chunk_count;
        }
    }
}

void structures_reset(sim *s, sim_object *object) {
    sim_structure *structure = object->structure;
    if (!structure || (!structure->used && object->body)) {
        return;
    }
    for (uint32_t i = 0; i < object->section_count; i++) {
        physics_remove(s->physics, structure->bodies[i]);
        mesh_free(&object->sections[i].mesh);
        object->body = 0;
    }
    heft_structure_release(structure->library);
    free(object->sections);
    free(structure->bodies);
    free(structure->fallen.items);
    *structure = (sim_structure){.object = structure->object};
    object->sections = NULL;
    object->section_count = 0;
}

void structures_free(sim *s) {
    for (uint32_t i = 0; i < s->inner->structures.count; i++) {
        sim_object *object = &s->objects[s->inner->structures.items[i]];
        object->structure->used = true;
        structures_reset(s, object);
        free(object->structure);
    }
    free(s->inner->structures.items);
}

void structures_shake(sim *s, mesh_bounds place) {
    for (uint32_t i = 0; i < s->inner->structures.count; i++) {
        sim_object *object = &s->objects[s->inner->structures.items[i]];
        object->structure->shaken |=
            form_bounds_touch(form_place_bounds(object->bounds, object->pose), place);
    }
}

// Where the pieces and crumbs were, in the mesh's frame.
static mesh_bounds rubble_bounds(const heft_structure_changes *changes) {
    mesh_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < changes->piece_count; i++) {
        mesh_bounds_widen(&bounds, changes->pieces[i].low);
        mesh_bounds_widen(&bounds, changes->pieces[i].high);
    }
    for (uint32_t i = 0; i < changes->crumb_count; i++) {
        mesh_bounds_widen(&bounds, changes->crumbs[i].position);
    }
    return bounds;
}

// With no `cause`, it has given way by itself.
static void tell_of_changes(sim *s, const sim_structure *structure,
                            const heft_structure_changes *changes, const sim_event *cause,
                            mesh_bounds place) {
    const uint32_t pieces = changes->piece_count + changes->crumb_count;
    const sim_event fall = {.base = {.point = heft_lerp(place.low, place.high, 0.5f),
                                     .material = s->objects[structure->object].spec->material},
                            .actor = structure->object,
                            .object = structure->object};
    const float total = changes->freed_volume + changes->collapsed_volume;
    float fell = cause ? changes->collapsed_volume : total;
    if (cause && fell < LEAST_COLLAPSE) {
        fell = 0.0f;
    }
    if (cause) {
        fallen_tell(s, cause, SIM_EVENT_BREAK, total - fell, pieces);
    }
    if (fell > 0.0f) {
        fallen_tell(s, &fall, SIM_EVENT_COLLAPSE, fell, pieces);
    }
}

// Brings the world into line with changes to what stands.
static void apply(sim *s, sim_object *object, const heft_structure_changes *changes,
                  const sim_event *cause) {
    sim_structure *structure = object->structure;
    if (changes->section_count == 0) {
        return;
    }
    LIST(heft_body_id) old_bodies = {0};
    *LIST_APPEND(old_bodies) = object->body;
    for (uint32_t i = 0; object->sections && i < changes->section_count; i++) {
        *LIST_APPEND(old_bodies) = structure->bodies[changes->sections[i].index];
        sections_replace(s, object, &changes->sections[i]);
    }
    const heft_vec3 moved = heft_subtract(object->pose.position, object->previous.position);
    const heft_breakage breakage = {.pose = object->pose,
                                    .velocity = heft_scale(moved, (float)s->hz),
                                    .lift = s->tuning.debris.lift};
    fallen_add(s, structure, changes, breakage, old_bodies.items, old_bodies.count);
    free(old_bodies.items);
    if (changes->piece_count + changes->crumb_count > 0) {
        const mesh_bounds place = form_place_bounds(rubble_bounds(changes), object->pose);
        tell_of_changes(s, structure, changes, cause, place);
        loose_release(s, place);
        structures_shake(s, place);
    }
    structure->standing -= changes->freed_volume + changes->collapsed_volume;
    structure->used = structure->unsettled = true;
    if (!object->sections) {
        sections_split(s, object);
    }
    sections_check_grip(s, object);
    loads_update(s, object);
    if (!object->beaten && structure->standing < BEATEN_SHARE * structure->whole) {
        object->beaten = true;
        world_score_break(s);
    }
}

// A wide hole gets more pieces, so that they are light enough to clear out of it.
static uint32_t pieces_for(const sim *s, const sim_object *object, float radius, uint32_t least) {
    const heft_vec3 size = heft_subtract(object->bounds.high, object->bounds.low);
    const float depth = heft_min(heft_min(size.x, size.y), heft_min(size.z, radius));
    const float density = form_fracture_def(&s->inner->forms, object->spec).density;
    const float wanted = density * HEFT_PI * radius * radius * depth / RUBBLE_MASS;
    return (uint32_t)heft_min(heft_max(heft_min(wanted, MOST_HIT_PIECES), (float)least),
                              (float)budget_cells(s));
}

// A blast has no direction.
static heft_structure_hit_input blow_of(const sim *s, const sim_event *cause, heft_transform pose,
                                        float radius) {
    const heft_structure_def def = def_of(s, s->objects[cause->object].spec);
    heft_structure_hit_input blow =
        heft_structure_blow(&def, &(heft_breakage){.pose = pose}, &cause->base);
    if (radius > 0.0f) {
        blow.radius = radius;
    }
    blow.pieces = pieces_for(s, &s->objects[cause->object], blow.radius, def.hit_pieces);
    blow.seed = s->level->seed + cause->object; // the same at any tick rate
    return blow;
}

void structures_strike(sim *s, const sim_event *cause, float radius) {
    sim_object *object = &s->objects[cause->object];
    const heft_structure_hit_input blow = blow_of(s, cause, object->pose, radius);
    const heft_structure_changes *changes;
    if (divide(s, object) &&
        heft_structure_hit(object->structure->library, &blow, &changes) == HEFT_OK) {
        apply(s, object, changes, cause);
    }
}

bool structures_strike_piece(sim *s, const sim_piece *piece, const sim_event *cause, float radius) {
    sim_structure *structure = s->objects[piece->object].structure;
    for (uint32_t i = 0; structure && i < structure->fallen.count; i++) {
        if (structure->fallen.items[i].body == piece->body) {
            fallen_break(s, structure, i, cause, blow_of(s, cause, piece->pose, radius));
            return true;
        }
    }
    return false;
}

static void reanchor(sim *s, sim_object *object) {
    sim_structure *structure = object->structure;
    heft_world ground;
    const heft_anchors anchors = anchors_of(s, object, &ground);
    const heft_structure_changes *changes;
    structure->shaken = false;
    if (object->sections) {
        loads_update(s, object);
    }
    if (heft_structure_reanchor(structure->library, &anchors, &changes) == HEFT_OK) {
        structure->unsettled = !heft_structure_get_info(structure->library).settled;
        structure->used |= structure->unsettled;
        apply(s, object, changes, NULL);
    }
}

static void bear_weight(sim *s, sim_object *object) {
    sim_structure *structure = object->structure;
    const heft_structure_changes *changes;
    if (heft_structure_step(structure->library, sim_dt(s), &changes) == HEFT_OK) {
        structure->unsettled = !heft_structure_get_info(structure->library).settled;
        apply(s, object, changes, NULL);
    }
}

// The structures take turns at one budget a tick: one's stress, and the break of one landing.
void structures_step(sim *s) {
    const uint32_t count = s->inner->structures.count;
    bool solved = false, landed = false;
    for (uint32_t i = 0; i < count; i++) {
        sim_object *object = &s->objects[s->inner->structures.items[(i + s->tick) % count]];
        sim_structure *structure = object->structure;
        if (structure->shaken && object->present) {
            reanchor(s, object);
        }
        if (structure->unsettled && object->present && !solved) {
            solved = true;
            bear_weight(s, object);
        }
        fallen_watch(s, structure);
        landed = landed || fallen_break_landed(s, structure);
    }
}
