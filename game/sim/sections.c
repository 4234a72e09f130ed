// The bodies and meshes of a damaged structure. The object's own body lives on as one section's,
// and owns the others, so that a blow hits it once and a grip on it lasts.
#include "files/pieces.h"
#include "sim/inner.h"
#include "sim/structures.h"

#define GRIP_REACH 0.08f // m from a hand to what still holds it

void sections_replace(sim *s, sim_object *object, const heft_section_mesh *changed) {
    sim_structure *structure = object->structure;
    sim_section *section = &object->sections[changed->index];
    heft_body_id *body = &structure->bodies[changed->index];
    mesh_free(&section->mesh);
    section->mesh = pieces_copy_section(changed, HEFT_CUT_MATERIAL);
    section->bounds = mesh_measure(&section->mesh);
    section->serial = ++s->inner->last_serial;
    physics_mesh *collider = form_make_collider(&section->mesh, s->physics);
    if (*body) {
        physics_replace_mesh(s->physics, *body, collider);
        if (!collider) {
            *body = 0;
        }
    } else {
        const physics_body def = {
            object->pose, world_tag(structure->object, object->spec->material),
            world_object_flags(object), world_can_move(object->spec), .owner = object->body};
        *body = physics_add_mesh(s->physics, &def, collider);
    }
    physics_mesh_release(s->physics, collider);
}

static heft_holder find_hold(const sim *s, const sim_object *object, int side) {
    const heft_transform hand = heft_transform_at(s->player.climb.holds[side].point);
    heft_holder holder = {0};
    heft_structure_find(object->structure->library,
                        heft_transform_relative(object->pose, hand).position, GRIP_REACH, &holder);
    return holder;
}

void sections_split(sim *s, sim_object *object) {
    sim_structure *structure = object->structure;
    const heft_structure_changes *all;
    if (heft_structure_show(structure->library, &all) != HEFT_OK) {
        return;
    }
    // The heir is the section in the player's hand, or else the first that has anything in it.
    uint32_t heir = find_hold(s, object, HEFT_LEFT).index;
    while (heir + 1 < all->section_count && all->sections[heir].mesh.triangle_count == 0) {
        heir++;
    }
    object->health = 0.0f;
    physics_set_flags(s->physics, object->body, world_object_flags(object));
    object->section_count = all->section_count;
    object->sections = memory_take(all->section_count, sizeof *object->sections);
    for (uint32_t i = 0; i < all->section_count; i++) {
        structure->bodies[i] = i == heir ? object->body : 0;
        sections_replace(s, object, &all->sections[i]);
    }
}

void sections_move(sim *s, const sim_object *object) {
    for (uint32_t i = 0; i < object->section_count; i++) {
        if (object->present) {
            physics_move(s->physics, object->structure->bodies[i], object->pose);
        } else {
            physics_remove(s->physics, object->structure->bodies[i]);
        }
    }
}

void sections_check_grip(sim *s, const sim_object *object) {
    heft_climb *climb = &s->player.climb;
    bool gripped = false;
    for (uint32_t i = 0; climb->body && i < object->section_count; i++) {
        gripped |= object->structure->bodies[i] == climb->body;
    }
    if (gripped && find_hold(s, object, HEFT_LEFT).kind != HEFT_HOLDER_SECTION &&
        find_hold(s, object, HEFT_RIGHT).kind != HEFT_HOLDER_SECTION) {
        const heft_context context = world_context(s, s->player_body);
        heft_climb_let_go(climb, &s->inner->tuning.climb, &s->player.motor, &s->inner->tuning.motor,
                          &context);
        world_collect_events(s, SIM_PLAYER);
    }
}

// Whether a damaged structure, which once reached a place, no longer does.
static bool has_left(const sim_object *object, mesh_bounds place) {
    for (uint32_t i = 0; i < object->section_count; i++) {
        const sim_section *section = &object->sections[i];
        if (section->mesh.triangle_count &&
            form_bounds_touch(form_place_bounds(section->bounds, object->pose), place)) {
            return false;
        }
    }
    return object->sections &&
           form_bounds_touch(form_place_bounds(object->bounds, object->pose), place);
}

bool sections_hold_up(const sim *s, const sim_object *support, const sim_object *object) {
    if (support->beaten || s->level->format < 2) {
        return !support->beaten;
    }
    const mesh_bounds home =
        form_place_bounds(object->bounds, world_scripted_pose(s, object->spec));
    return !support->loose && support->drop == 0.0f && !has_left(support, home);
}
