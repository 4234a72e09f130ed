// Takes a fracture from the mesh's coordinates into the host's world.
#include "core/check.h"
#include "fracture/def.h"
#include "fracture/find.h"
#include "fracture/stuck.h"
#include "mesh/mass.h"

#include <heft/breaking.h>
#include <heft/slice.h>

// A host's age is a sum of ticks, which comes to a hair under or over the fresh time.
#define BREAKING_AGE_SLACK 1e-4f

#define BREAKING_SLICE_STRENGTH 0.4f // a blade parts what it cuts, and does not throw it
#define BREAKING_SLICE_MASS 20.0f    // times the launch mass, so that half a barrel still moves

static heft_status breaking_check(const heft_breakage *breakage) {
    const heft_vec3 v = breakage->velocity;
    const heft_vec3 w = breakage->spin;
    const float values[] = {v.x, v.y, v.z, w.x, w.y, w.z, breakage->lift};
    const heft_status status = heft_check_floats(values, HEFT_COUNT_OF(values));
    return status == HEFT_OK ? heft_check_transform(breakage->pose) : status;
}

heft_fracture_input heft_breakage_blow(const heft_breakage *breakage, const heft_event *hit) {
    if (!breakage || !hit) {
        return (heft_fracture_input){0};
    }
    const heft_transform pose = heft_transform_normalize(breakage->pose);
    return (heft_fracture_input){
        .point = heft_transform_relative(pose, heft_transform_at(hit->point)).position,
        .direction = heft_rotate(heft_quat_invert(pose.rotation), hit->direction),
        .strength = 1.0f,
        .seed = hit->id};
}

static heft_fracture_def breaking_slice_def(heft_fracture_def def) {
    const heft_field *launch_mass = heft_section_find(&heft_fracture_section, "launch_mass");
    def.launch_mass = heft_min(BREAKING_SLICE_MASS * def.launch_mass, (float)launch_mass->maximum);
    def.launch_push = def.launch_speed; // the upper half slides off the lower, after the blade
    def.launch_spin *= BREAKING_SLICE_STRENGTH;
    return def;
}

heft_status heft_breakage_slice(const heft_solid *solid, const heft_fracture_def *def,
                                const heft_breakage *breakage, const heft_event *hit,
                                heft_vec3 shoulder, const heft_allocator *allocator,
                                heft_debris **halves) {
    if (!halves) {
        return HEFT_ERROR_NULL;
    }
    *halves = NULL;
    if (!solid || !breakage || !hit) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_section_check(&heft_fracture_section, def, NULL);
    if (status == HEFT_OK) {
        status = breaking_check(breakage);
    }
    if (status == HEFT_OK) {
        status = heft_check_points((const heft_vec3[]){hit->point, hit->direction, shoulder}, 3);
    }
    if (status != HEFT_OK || hit->attack != HEFT_ATTACK_HEAVY || hit->detail != HEFT_WEAPON_AXE) {
        return status;
    }
    const heft_vec3 blade =
        heft_normalize(heft_cross(hit->direction, heft_subtract(hit->point, shoulder)));
    if (heft_length(blade) == 0.0f) {
        return HEFT_OK;
    }
    const heft_quat to_mesh = heft_quat_invert(heft_quat_normalize(breakage->pose.rotation));
    const heft_fracture_def gentle = breaking_slice_def(*def);
    heft_fracture_input blow = heft_breakage_blow(breakage, hit);
    blow.strength = BREAKING_SLICE_STRENGTH;
    status = heft_slice(solid, &gentle, &blow, heft_rotate(to_mesh, blade), allocator, halves);
    const heft_debris *made = *halves;
    if (made && made->pieces[0].cell == made->pieces[made->piece_count - 1].cell) {
        heft_debris_release(*halves);
        *halves = NULL;
    }
    return status;
}

static heft_status breaking_check_hulls(const heft_convex *hulls, uint32_t count) {
    if (count > HEFT_MAX_HULLS) {
        return HEFT_ERROR_RANGE;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!hulls[i].points) {
            return HEFT_ERROR_NULL;
        }
        if (hulls[i].point_count > HEFT_MAX_HULL_POINTS) {
            return HEFT_ERROR_RANGE;
        }
    }
    return HEFT_OK;
}

static void breaking_find_moments(heft_piece_body *body) {
    const heft_inertia *t = &body->inertia;
    const heft_covariance tensor = {t->xx, t->yy, t->zz, t->xy, t->xz, t->yz};
    dvec axes[3];
    heft_covariance_axes(&tensor, axes);
    body->moments = (heft_vec3){(float)dvec_dot(axes[0], covariance_apply(&tensor, axes[0])),
                                (float)dvec_dot(axes[1], covariance_apply(&tensor, axes[1])),
                                (float)dvec_dot(axes[2], covariance_apply(&tensor, axes[2]))};
    body->principal_axes =
        heft_quat_look(dvec_round(dvec_scale(axes[2], -1.0)), dvec_round(axes[1]));
}

heft_status heft_breakage_body(const heft_breakage *breakage, const heft_piece *piece,
                               heft_piece_body *body) {
    if (!breakage || !piece || !body) {
        return HEFT_ERROR_NULL;
    }
    const heft_convex whole = {piece->hull, piece->hull_count};
    const bool listed = piece->colliders && piece->collider_count > 0;
    const heft_convex *hulls = listed ? piece->colliders : &whole;
    const uint32_t hull_count = listed ? piece->collider_count : 1;
    heft_status status = breaking_check(breakage);
    status = status == HEFT_OK ? breaking_check_hulls(hulls, hull_count) : status;
    if (status != HEFT_OK) {
        return status;
    }
    const heft_transform pose = heft_transform_normalize(breakage->pose);
    const heft_vec3 arm = heft_rotate(pose.rotation, piece->centre);
    heft_vec3 launch = heft_rotate(pose.rotation, piece->velocity);
    launch.y += breakage->lift * heft_length(launch);
    *body = (heft_piece_body){
        .pose = {heft_add(pose.position, arm), pose.rotation},
        .velocity = heft_add(heft_add(breakage->velocity, heft_cross(breakage->spin, arm)), launch),
        .spin = heft_add(breakage->spin, heft_rotate(pose.rotation, piece->spin)),
        .mass = piece->mass,
        .inertia = piece->inertia,
        .flags = heft_debris_flags(piece->volume, 0.0f, 0.0f),
        .hull_count = hull_count};
    breaking_find_moments(body);
    uint32_t count = 0;
    for (uint32_t i = 0; i < hull_count; i++) {
        for (uint32_t k = 0; k < hulls[i].point_count; k++) {
            body->points[count++] = heft_subtract(hulls[i].points[k], piece->centre);
        }
        body->hull_starts[i + 1] = count;
    }
    return HEFT_OK;
}

static bool breaking_has_meshes(const heft_piece *pieces, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!pieces[i].vertices || !pieces[i].indices) {
            return false;
        }
    }
    return true;
}

typedef struct breaking_bodies {
    const heft_piece *pieces;
    const heft_body_id *bodies;
    uint32_t count;
} breaking_bodies;

static heft_body_id breaking_holder(const void *user, heft_vec3 point) {
    const breaking_bodies *all = user;
    return all->count > 0 ? all->bodies[heft_pieces_find(all->pieces, all->count, point)] : 0;
}

heft_status heft_breakage_pass(const heft_breakage *breakage, const heft_piece *pieces,
                               const heft_body_id *bodies, uint32_t piece_count,
                               const heft_stuck_weapons *weapons, const heft_context *context) {
    if (piece_count > 0 && (!pieces || !bodies || !breaking_has_meshes(pieces, piece_count))) {
        return HEFT_ERROR_NULL;
    }
    const breaking_bodies all = {pieces, bodies, piece_count};
    return heft_stuck_pass(breakage, weapons, breaking_holder, &all, context);
}

uint32_t heft_debris_flags(float volume, float age, float target_size) {
    const float side = target_size > 0.0f ? target_size : HEFT_DEBRIS_TARGET_SIZE;
    const bool target =
        age >= HEFT_DEBRIS_FRESH_TIME - BREAKING_AGE_SLACK && volume >= side * side * side;
    return HEFT_BODY_DEBRIS | (target ? HEFT_BODY_BREAKABLE : HEFT_BODY_SHOOT_THROUGH);
}
