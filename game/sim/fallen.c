// What leaves a structure: its rubble, and the large pieces that can be hit again and that break
// when they land.
#include "sim/inner.h"
#include "sim/structures.h"

#define FOLLOW_THROUGH 0.5f // the share of the motion lost in a landing that the pieces keep

static void add_crumb(sim *s, uint32_t object, const heft_breakage *breakage,
                      const heft_crumb *crumb) {
    const heft_vec3 velocity =
        heft_add(breakage->velocity, heft_rotate(breakage->pose.rotation, crumb->velocity));
    sim_event *event = world_add_event(s, SIM_EVENT_CRUMB, object,
                                       heft_transform_point(breakage->pose, crumb->position));
    event->base.direction = heft_normalize(velocity);
    event->base.speed = heft_length(velocity);
    event->volume = crumb->volume;
}

void fallen_add(sim *s, sim_structure *structure, const heft_structure_changes *changes,
                heft_breakage breakage, const heft_body_id *old_bodies, uint32_t old_count) {
    const debris_origin from = {breakage, structure->object, s->objects[structure->object].model,
                                (uint32_t)s->inner->last_serial + 1};
    heft_body_id *bodies = memory_take(changes->piece_count + 1, sizeof *bodies);
    for (uint32_t i = 0; i < changes->piece_count; i++) {
        bodies[i] = debris_add(s, &from, &changes->pieces[i]);
        if (changes->fallen[i]) {
            *LIST_APPEND(structure->fallen) =
                (structure_fallen){.body = bodies[i], .id = changes->fallen[i]};
        }
    }
    for (uint32_t i = 0; i < changes->crumb_count; i++) {
        add_crumb(s, structure->object, &breakage, &changes->crumbs[i]);
    }
    const heft_context context = world_context(s, s->player_body);
    const world_weapons weapons = world_list_weapons(s);
    for (uint32_t i = 0; i < old_count; i++) {
        breakage.body = old_bodies[i];
        for (size_t k = 0; k < COUNT_OF(weapons.sets); k++) {
            heft_structure_pass(structure->library, &breakage, structure->bodies, bodies,
                                &weapons.sets[k], &context);
        }
    }
    free(bodies);
}

void fallen_tell(sim *s, const sim_event *cause, uint32_t type, float volume, uint32_t pieces) {
    sim_event event = {cause->base, cause->actor, cause->object, .pieces = pieces,
                       .volume = volume};
    event.base.type = type;
    event.base.strength = heft_min(cbrtf(volume), 1.0f);
    *LIST_APPEND(s->events) = event;
    world_shake(s, event.base.point, BREAK_SHAKE * event.base.strength);
}

void fallen_break(sim *s, sim_structure *structure, uint32_t index, const sim_event *cause,
                  heft_structure_hit_input blow) {
    const structure_fallen fallen = structure->fallen.items[index];
    sim_piece *piece = debris_find(s, fallen.body);
    const heft_structure_changes *changes;
    blow.fallen = fallen.id;
    if (!piece || heft_structure_hit(structure->library, &blow, &changes) != HEFT_OK) {
        return;
    }
    const float kept = fallen.shock > 0.0f ? FOLLOW_THROUGH : 0.0f;
    const heft_vec3 spin = heft_lerp(physics_spin(s->physics, fallen.body), fallen.spin, kept);
    const heft_vec3 turning = heft_cross(spin, heft_rotate(piece->pose.rotation, piece->centre));
    const heft_breakage breakage = {
        fallen.body, piece->pose,
        heft_subtract(heft_lerp(piece->velocity, fallen.velocity, kept), turning), spin,
        s->tuning.debris.lift};
    const sim_piece old = *piece;
    debris_remove(s, piece);
    structure->fallen.items[index] = structure->fallen.items[--structure->fallen.count];
    const uint32_t first = s->pieces.count;
    fallen_add(s, structure, changes, breakage, &fallen.body, 1);
    // The largest is the same piece still, so shots do not pass through it as through fresh debris.
    for (uint32_t i = first; i < s->pieces.count; i++) {
        if (blow.split == 0 && s->pieces.items[i].volume > 0.5f * old.volume) {
            debris_set_age(s, &s->pieces.items[i], old.age);
        }
    }
    sim_event event = *cause;
    event.base.flags |= HEFT_BODY_DEBRIS;
    fallen_tell(s, &event, SIM_EVENT_BREAK, blow.split ? old.volume : changes->freed_volume,
                changes->piece_count + changes->crumb_count);
}

static heft_structure_hit_input landing_of(const sim_piece *piece, float shock) {
    return heft_structure_landing(piece->centre, piece->volume, shock, piece->age);
}

void fallen_watch(sim *s, sim_structure *structure) {
    for (uint32_t i = structure->fallen.count; i-- > 0;) {
        structure_fallen *fallen = &structure->fallen.items[i];
        const sim_piece *piece = debris_find(s, fallen->body);
        if (!piece) {
            heft_structure_forget(structure->library, fallen->id);
            *fallen = structure->fallen.items[--structure->fallen.count];
        } else if (fallen->shock == 0.0f) {
            const float lost = heft_distance(fallen->velocity, piece->velocity);
            if (landing_of(piece, lost).split > 0) {
                fallen->shock = lost;
            } else {
                fallen->velocity = piece->velocity;
                fallen->spin = physics_spin(s->physics, fallen->body);
            }
        }
    }
}

// Metal only rings.
bool fallen_break_landed(sim *s, sim_structure *structure) {
    const level_material material = s->objects[structure->object].spec->material;
    for (uint32_t i = 0; material != LEVEL_METAL && i < structure->fallen.count; i++) {
        const structure_fallen *fallen = &structure->fallen.items[i];
        const sim_piece *piece = fallen->shock > 0.0f ? debris_find(s, fallen->body) : NULL;
        if (piece) {
            heft_structure_hit_input landing = landing_of(piece, fallen->shock);
            landing.seed = s->level->seed + fallen->id;
            const sim_event cause = {
                .base = {.point = heft_transform_point(piece->pose, piece->centre),
                         .material = material},
                .actor = structure->object,
                .object = structure->object};
            fallen_break(s, structure, i, &cause, landing);
            return true;
        }
    }
    return false;
}
