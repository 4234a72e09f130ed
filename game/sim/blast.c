// Frees all the breakable material within a sphere, whatever its health.
#include "sim/inner.h"
#include "sim/structures.h"

#define MOST_REBREAKS 6u // of pieces, in one blast

static bool reaches(heft_vec3 centre, float radius, mesh_bounds bounds, heft_transform pose) {
    const heft_vec3 local = heft_transform_relative(pose, heft_transform_at(centre)).position;
    const heft_vec3 nearest = heft_v3(heft_clamp(local.x, bounds.low.x, bounds.high.x),
                                      heft_clamp(local.y, bounds.low.y, bounds.high.y),
                                      heft_clamp(local.z, bounds.low.z, bounds.high.z));
    return heft_distance(local, nearest) <= radius;
}

static sim_event cause_for(const sim *s, uint32_t object, heft_body_id body, heft_vec3 centre) {
    return (sim_event){.base = {.body = body,
                                .point = centre,
                                .strength = 1.0f,
                                .material = s->objects[object].spec->material},
                       .actor = SIM_NOTHING,
                       .object = object};
}

void blast_object(sim *s, uint32_t index, heft_vec3 centre, float radius) {
    sim_object *object = &s->objects[index];
    const sim_event cause = cause_for(s, index, object->body, centre);
    object->struck = true;
    if (object->structure) {
        structures_strike(s, &cause, radius);
    } else {
        burst_object(s, &cause);
        world_score_break(s);
    }
}

void blast_piece(sim *s, sim_piece *piece, heft_vec3 centre, float radius) {
    const sim_event cause = cause_for(s, piece->object, piece->body, centre);
    if (!structures_strike_piece(s, piece, &cause, radius)) {
        burst_piece(s, piece, &cause);
    }
}

static bool is_in_blast(const sim_object *object, heft_vec3 centre, float radius) {
    return object->present && object->spec->breakable && !object->spec->enemy &&
           reaches(centre, radius, object->bounds, object->pose);
}

// Of what lies about, only a few heavy pieces are worth breaking.
static void blast_all(sim *s, heft_vec3 centre, float radius) {
    const uint32_t old_pieces = s->pieces.count;
    for (uint32_t i = 0, broken = 0; i < old_pieces && broken < MOST_REBREAKS; i++) {
        sim_piece *piece = &s->pieces.items[i];
        if (piece->body && piece->heavy &&
            reaches(centre, radius, mesh_measure(&piece->mesh), piece->pose)) {
            blast_piece(s, piece, centre, radius);
            broken++;
        }
    }
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        if (is_in_blast(&s->objects[i], centre, radius)) {
            blast_object(s, i, centre, radius);
        }
    }
}

void blast_step(sim *s) {
    sim_inner *inner = s->inner;
    for (uint32_t i = 0; i < inner->blasts.count; i++) {
        const level_entry *entry = &inner->blasts.items[i];
        for (uint32_t k = 0; k < s->level->objects.count; k++) {
            inner->blasted += is_in_blast(&s->objects[k], entry->blast, entry->blast_radius);
        }
    }
    for (uint32_t i = 0; i < inner->blasts.count; i++) {
        blast_all(s, inner->blasts.items[i].blast, inner->blasts.items[i].blast_radius);
    }
    inner->blasts.count = inner->blasted = 0;
}
