// Finds where a foot can stand.
#include "body/posing.h"

#include <heft/query.h>

#define GROUND_STEEPEST 0.6f // the least upward part of a normal that takes a foot
#define GROUND_RISER 0.04f   // m out of the sole's plane that counts as another step
#define GROUND_PROBE 0.3f    // m, the radius that finds an edge which the capsule stands on

static heft_query ground_query(const heft_posing *p) {
    return heft_query_make(p->context, HEFT_PURPOSE_MOVE, HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS);
}

// Looks no further up or down than the leg could follow.
static bool ground_cast(const heft_posing *p, heft_vec3 point, heft_hit *hit) {
    const heft_query query = ground_query(p);
    const float reach = p->def->foot_reach;
    const heft_vec3 from = heft_v3(point.x, p->motion->feet.y + reach, point.z);
    const float down = reach + heft_min(reach, heft_max(0.6f * p->leg, 0.25f));
    return heft_raycast(p->context, from, heft_v3(0, -down, 0), &query, hit) &&
           hit->normal.y >= GROUND_STEEPEST;
}

float heft_ground_height(const heft_posing *p, heft_vec3 point, float otherwise) {
    heft_hit hit;
    return ground_cast(p, point, &hit) ? hit.point.y : otherwise;
}

// Over a drop the foot comes in toward the body, and at last to whatever holds the capsule up.
static bool ground_search(const heft_posing *p, heft_vec3 ball, heft_hit *hit) {
    const heft_vec3 feet = p->motion->feet;
    for (int third = 0; third <= 3; third++) {
        if (ground_cast(p, heft_lerp(ball, feet, (float)third / 3.0f), hit)) {
            return true;
        }
    }
    const heft_query query = ground_query(p);
    const heft_capsule probe =
        heft_sphere(heft_add(feet, heft_v3(0, 1.5f * GROUND_PROBE, 0)), GROUND_PROBE);
    heft_hit edge;
    if (!heft_sweep(p->context, probe, heft_v3(0, -GROUND_PROBE, 0), &query, &edge)) {
        return false;
    }
    const heft_vec3 inward = heft_normalize(heft_flatten(heft_subtract(edge.point, feet)));
    return ground_cast(p, heft_add_scaled(edge.point, inward, GROUND_RISER), hit);
}

static bool ground_rises_at(const heft_posing *p, const heft_hit *under, heft_vec3 offset) {
    heft_hit hit;
    return ground_cast(p, heft_add(under->point, offset), &hit) &&
           heft_dot(heft_subtract(hit.point, under->point), under->normal) > GROUND_RISER &&
           hit.point.y > under->point.y + GROUND_RISER;
}

// Slides a foot whose toe or heel would be inside the next stair, until it is clear.
static void ground_clear_riser(const heft_posing *p, heft_vec3 ahead, heft_hit *hit) {
    const float back = p->rig->heel - p->rig->offsets[HEFT_JOINT_LEFT_TOE].z;
    float slide = 0.0f;
    if (ground_rises_at(p, hit, heft_scale(ahead, p->rig->toe))) {
        slide = -p->rig->toe;
    } else if (ground_rises_at(p, hit, heft_scale(ahead, -back))) {
        slide = ground_rises_at(p, hit, heft_scale(ahead, -0.5f * back)) ? back : 0.5f * back;
    }
    heft_hit moved;
    if (slide != 0.0f && ground_cast(p, heft_add_scaled(hit->point, ahead, slide), &moved)) {
        *hit = moved;
    }
}

// Keeps a stride, toes and all, on this side of a wall.
static heft_vec3 ground_short_of_wall(const heft_posing *p, heft_vec3 ball) {
    const heft_query query = ground_query(p);
    const heft_vec3 from = heft_add(p->motion->feet, heft_v3(0, 0.95f * p->def->foot_reach, 0));
    const heft_vec3 stride = heft_flatten(heft_subtract(ball, from));
    const float length = heft_length(stride) + p->rig->toe + GROUND_RISER;
    heft_hit hit;
    if (!heft_raycast(p->context, from, heft_scale(heft_normalize(stride), length), &query, &hit) ||
        hit.normal.y >= GROUND_STEEPEST) {
        return ball;
    }
    return heft_add_scaled(ball, heft_normalize(stride), -(1.0f - hit.fraction) * length);
}

heft_footing heft_ground_find(const heft_posing *p, heft_vec3 ball, float yaw) {
    heft_hit hit;
    ball = ground_short_of_wall(p, ball);
    if (ground_search(p, ball, &hit)) {
        ground_clear_riser(p, heft_direction(yaw, 0.0f), &hit);
    } else {
        hit = (heft_hit){.body = p->motion->ground,
                         .point = {ball.x, p->motion->feet.y, ball.z},
                         .normal = {0, 1, 0}};
    }
    const heft_quat slope = heft_quat_between(heft_v3(0, 1, 0), hit.normal);
    return (heft_footing){hit, {hit.point, heft_quat_multiply(slope, heft_quat_from_yaw(yaw))}};
}

float heft_ground_wall_depth(const heft_posing *p, heft_vec3 point, float most) {
    const heft_query query = ground_query(p);
    const heft_vec3 from = heft_transform_point(p->pose.root, heft_add(point, heft_v3(0, 0, most)));
    const heft_vec3 through = heft_rotate(p->pose.root.rotation, heft_v3(0, 0, -2.0f * most));
    heft_hit hit;
    return heft_raycast(p->context, from, through, &query, &hit) && hit.fraction > 0.0f
               ? most * (2.0f * hit.fraction - 1.0f)
               : 0.0f;
}
