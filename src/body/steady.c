// The last stage of a step, which lets no joint pop. A knee near full stretch moves several times
// as far as its foot, and a foot that meets a stair or a wall changes course at once, so no care in
// the stages before can rule a pop out. Here each joint may stray only so far from coasting. What
// is held back becomes a lag, which fades in a few hundredths of a second. A pose that asks for no
// more than a body can do passes through untouched.
#include "body/posing.h"

#define STEADY_ACCELERATION 780.0f  // m/s^2; the hand in a hard swing comes near it
#define STEADY_HINGE_BRAKING 120.0f // m/s^2, of an elbow or knee
#define STEADY_FADE 70.0f           // per second
#define STEADY_NO_LAG 1e-4f         // m
#define STEADY_LEVER 0.9f           // m, at which a turn of the trunk is measured
#define STEADY_SHARE 0.6f // of a hand's or foot's miss, that the joint above makes up in a round
#define STEADY_ROUNDS 6
#define STEADY_STRAIGHT 0.8f   // the cosine of a bend that might be a straight limb overshooting
#define STEADY_FOLDED (-0.92f) // the cosine of the most that a hinge bends
#define STEADY_OWN_BEND 0.02f  // of a limb's length; keeps a straight limb from rolling over

typedef enum steady_point {
    STEADY_MIDDLE,
    STEADY_END,
    STEADY_TOE
} steady_point;

// All in the root's frame.
typedef struct steady_step {
    heft_vec3 moved; // the root, in this step
    heft_vec3 jolt;  // how far it strayed from coasting, which a joint may share
    float most;      // m that a joint may stray
    float fade;
} steady_step;

// The place nearest to `place` that a joint can get to in this step.
static heft_vec3 steady_limit(const heft_posing *p, const steady_step *step,
                              const heft_track_inner *track, heft_vec3 place) {
    heft_vec3 coasted = heft_subtract(
        heft_posing_direction(p, heft_add_scaled(track->place, track->velocity, p->dt)),
        step->moved);
    const float shared = heft_dot(heft_subtract(place, coasted), step->jolt) /
                         heft_max(heft_dot(step->jolt, step->jolt), 1e-12f);
    coasted = heft_add_scaled(coasted, step->jolt, heft_clamp(shared, 0.0f, 1.0f));
    const heft_vec3 stray = heft_subtract(place, coasted);
    return heft_length(stray) > step->most ? heft_add(coasted, heft_shorten(stray, step->most))
                                           : place;
}

// Moves `wanted` to where the joint will be. False if it need not.
static bool steady_hold_back(const heft_posing *p, const steady_step *step,
                             const heft_track_inner *track, heft_vec3 *wanted) {
    const heft_vec3 lagging =
        heft_add_scaled(*wanted, heft_posing_direction(p, track->lag), step->fade);
    const heft_vec3 place = steady_limit(p, step, track, lagging);
    const bool held = heft_distance(place, *wanted) > STEADY_NO_LAG;
    if (held) {
        *wanted = place;
    }
    return held;
}

static void steady_record(const heft_posing *p, const steady_step *step, heft_track_inner *track,
                          heft_vec3 wanted, heft_vec3 place) {
    const heft_quat to_world = p->pose.root.rotation;
    const heft_vec3 now = heft_rotate(to_world, place);
    const heft_vec3 moved =
        heft_add(heft_subtract(now, track->place), heft_rotate(to_world, step->moved));
    *track = (heft_track_inner){now, heft_scale(moved, 1.0f / p->dt),
                                heft_rotate(to_world, heft_subtract(place, wanted))};
}

static heft_vec3 steady_bone(heft_vec3 from, heft_vec3 toward, float length) {
    return heft_scale(heft_normalize(heft_subtract(toward, from)), length);
}

// The bones' lengths may keep both joints from their places, and then they share the miss.
static void steady_fit_bones(const heft_posing *p, const steady_step *step, uint32_t limb,
                             const heft_track_inner *tracks, heft_vec3 places[2]) {
    const heft_vec3 root = heft_body_joint(p->rig, &p->pose, limb).position;
    for (int round = 0; round < STEADY_ROUNDS; round++) {
        const heft_vec3 middle =
            heft_add(root, steady_bone(root, places[STEADY_MIDDLE], -p->rig->offsets[limb + 1].y));
        const heft_vec3 end =
            heft_add(middle, steady_bone(middle, places[STEADY_END], -p->rig->offsets[limb + 2].y));
        places[STEADY_END] = steady_limit(p, step, &tracks[STEADY_END], end);
        places[STEADY_MIDDLE] =
            heft_add_scaled(steady_limit(p, step, &tracks[STEADY_MIDDLE], middle),
                            heft_subtract(places[STEADY_END], end), STEADY_SHARE);
    }
}

// Each bone points at where its far end may be, so none stretches.
static void steady_aim_limb(heft_posing *p, const steady_step *step, uint32_t limb,
                            const heft_vec3 places[2]) {
    const heft_vec3 root = heft_body_joint(p->rig, &p->pose, limb).position;
    const heft_transform end = heft_body_joint(p->rig, &p->pose, limb + 2);
    heft_vec3 upper = steady_bone(root, places[STEADY_MIDDLE], -p->rig->offsets[limb + 1].y);
    heft_vec3 lower = heft_normalize(heft_subtract(places[STEADY_END], heft_add(root, upper)));
    // The way that the elbow or knee points, once the upper bone has swung to its new line.
    const heft_quat own = heft_body_rotation(&p->pose, limb);
    const heft_quat swing = heft_quat_between(heft_rotate(own, heft_v3(0, -1, 0)), upper);
    const heft_vec3 own_bend = heft_rotate(
        heft_quat_multiply(swing, own), heft_v3(0, 0, limb < HEFT_JOINT_LEFT_THIGH ? 1.0f : -1.0f));
    // The hinge may straighten, but not fold the other way: both bones give a little to undo that.
    const float upper_length = heft_length(upper);
    const float cosine = heft_dot(lower, upper) / upper_length;
    // They give no faster than any joint moves. Past that the limb rolls over instead.
    const float most = 3.0f * step->most / upper_length;
    const float overshoot =
        cosine > STEADY_STRAIGHT ? heft_clamp(heft_dot(lower, own_bend), 0.0f, most) : 0.0f;
    upper = heft_add_scaled(upper, own_bend, upper_length * overshoot / 3.0f);
    upper = heft_scale(heft_normalize(upper), upper_length);
    lower = heft_normalize(heft_add_scaled(lower, own_bend, -overshoot * 2.0f / 3.0f));
    if (cosine < STEADY_FOLDED) { // nor close
        const heft_vec3 along = heft_normalize(upper);
        const heft_vec3 across =
            heft_add_scaled(heft_reject(lower, along), own_bend, -STEADY_OWN_BEND);
        lower = heft_add_scaled(heft_scale(along, STEADY_FOLDED), heft_normalize(across),
                                sqrtf(1.0f - STEADY_FOLDED * STEADY_FOLDED));
    }
    lower = heft_scale(lower, -p->rig->offsets[limb + 2].y);
    const heft_quat twist = p->pose.rotations[limb + 1];
    heft_body_bend(&p->pose, p->rig, limb, heft_add(upper, lower),
                   heft_add_scaled(upper, own_bend, STEADY_OWN_BEND * heft_length(upper)));
    p->pose.rotations[limb + 1] = heft_quat_multiply(
        p->pose.rotations[limb + 1], heft_quat_normalize((heft_quat){0, twist.y, 0, twist.w}));
    heft_body_set_rotation(&p->pose, limb + 2, end.rotation);
}

// A hinge that opens or closes fast starts to brake in time, since it must stop at straight and at
// folded. Moves `end` in or out if need be. `bend` is the hinge's angle in the last step.
static bool steady_brake_hinge(const heft_posing *p, uint32_t limb, float bend, heft_vec3 *end) {
    const float a = -p->rig->offsets[limb + 1].y;
    const float b = -p->rig->offsets[limb + 2].y;
    const heft_vec3 root = heft_body_joint(p->rig, &p->pose, limb).position;
    const float wanted = HEFT_PI - heft_triangle_angle(a, b, heft_distance(root, *end));
    const float room = wanted < bend ? bend : heft_max(heft_acos(STEADY_FOLDED) - bend, 0.0f);
    const float most = p->dt * sqrtf(4.0f * STEADY_HINGE_BRAKING * room / a);
    if (most >= room || fabsf(wanted - bend) <= most) {
        return false;
    }
    const float allowed = heft_clamp(wanted, bend - most, bend + most);
    const float span = sqrtf(a * a + b * b + 2.0f * a * b * heft_cos(allowed));
    *end = heft_add(root, steady_bone(root, *end, span));
    return true;
}

// `end` is where the hand or foot was put before the hips were held back.
static void steady_limb(heft_posing *p, const steady_step *step, uint32_t limb, heft_vec3 end,
                        heft_track_inner *tracks, float *bend) {
    const heft_vec3 wanted[] = {heft_body_joint(p->rig, &p->pose, limb + 1).position, end};
    heft_vec3 places[] = {wanted[0], wanted[1]};
    bool held = false;
    for (uint32_t i = STEADY_MIDDLE; i <= STEADY_END; i++) {
        held = steady_hold_back(p, step, &tracks[i], &places[i]) || held;
    }
    if (held) {
        steady_fit_bones(p, step, limb, tracks, places);
        steady_aim_limb(p, step, limb, places);
    }
    heft_transform braked = heft_body_joint(p->rig, &p->pose, limb + 2);
    if (steady_brake_hinge(p, limb, *bend, &braked.position)) {
        heft_body_reach(&p->pose, p->rig, limb, braked, 1.0f);
        for (uint32_t i = STEADY_MIDDLE; i <= STEADY_END; i++) {
            places[i] = steady_limit(p, step, &tracks[i],
                                     heft_body_joint(p->rig, &p->pose, limb + 1 + i).position);
        }
        steady_fit_bones(p, step, limb, tracks, places);
        steady_aim_limb(p, step, limb, places);
        held = true;
    }
    *bend = heft_acos(-heft_rotate(p->pose.rotations[limb + 1], heft_v3(0, -1, 0)).y);
    for (uint32_t i = STEADY_MIDDLE; i <= STEADY_END; i++) {
        steady_record(p, step, &tracks[i], wanted[i],
                      held ? heft_body_joint(p->rig, &p->pose, limb + 1 + i).position : wanted[i]);
    }
}

static void steady_toe(heft_posing *p, const steady_step *step, uint32_t leg,
                       heft_track_inner *track) {
    const heft_transform ankle = heft_body_joint(p->rig, &p->pose, leg + 2);
    const heft_vec3 foot = heft_rotate(ankle.rotation, p->rig->offsets[leg + 3]);
    const heft_vec3 wanted = heft_add(ankle.position, foot);
    heft_vec3 place = wanted;
    if (steady_hold_back(p, step, track, &place)) {
        const heft_vec3 turned = steady_bone(ankle.position, place, heft_length(foot));
        heft_body_turn(&p->pose, leg + 2, heft_quat_between(foot, turned));
        place = heft_add(ankle.position, turned);
    }
    steady_record(p, step, track, wanted, place);
}

// The same for a bone of the trunk, in its rotation. True if it was held back.
static bool steady_trunk(heft_posing *p, const steady_step *step, uint32_t joint, heft_quat wanted,
                         heft_spin_inner *track) {
    const heft_quat coasted =
        heft_quat_multiply(heft_quat_from_vector(heft_scale(track->spin, p->dt)), track->rotation);
    const heft_quat lagging =
        heft_quat_multiply(heft_quat_from_vector(heft_scale(track->lag, step->fade)), wanted);
    const heft_vec3 stray =
        heft_quat_to_vector(heft_quat_multiply(lagging, heft_quat_invert(coasted)));
    const heft_quat limited = heft_quat_multiply(
        heft_quat_from_vector(heft_shorten(stray, step->most / STEADY_LEVER)), coasted);
    const heft_vec3 lag =
        heft_quat_to_vector(heft_quat_multiply(limited, heft_quat_invert(wanted)));
    const bool held = step->most < HEFT_FARTHEST && heft_length(lag) > STEADY_NO_LAG;
    const heft_quat now = heft_quat_normalize(held ? limited : wanted);
    const heft_vec3 turned =
        heft_quat_to_vector(heft_quat_multiply(now, heft_quat_invert(track->rotation)));
    *track =
        (heft_spin_inner){now, heft_scale(turned, 1.0f / p->dt), held ? lag : heft_v3(0, 0, 0)};
    heft_body_set_rotation(&p->pose, joint,
                           heft_quat_multiply(heft_quat_invert(p->pose.root.rotation), now));
    return held;
}

float heft_steady_foot_lag(const heft_posing *p, uint32_t side) {
    const heft_track_inner *tracks = p->animator->steady.limbs[2 + side];
    return heft_length(tracks[STEADY_END].lag) + heft_length(tracks[STEADY_TOE].lag);
}

void heft_steady_pose(heft_posing *p) {
    heft_steady_inner *steady = &p->animator->steady;
    const heft_vec3 moved = heft_subtract(p->motion->feet, p->animator->feet);
    const heft_vec3 jolt = heft_add_scaled(moved, steady->root_velocity, -p->dt);
    const float most = 0.5f * STEADY_ACCELERATION * p->dt * (p->dt + steady->dt);
    const steady_step step = {heft_posing_direction(p, moved), heft_posing_direction(p, jolt),
                              steady->steps >= 2 ? most : HEFT_FARTHEST,
                              heft_exp(-STEADY_FADE * p->dt)};
    steady->root_velocity = heft_scale(moved, 1.0f / p->dt);
    steady->dt = p->dt;
    steady->steps += steady->steps < 2;

    const uint32_t limbs[] = {heft_arm(0), heft_arm(1), heft_leg(0), heft_leg(1)};
    heft_transform ends[4];
    for (int i = 0; i < 4; i++) {
        ends[i] = heft_body_joint(p->rig, &p->pose, limbs[i] + 2);
    }
    const heft_vec3 hips = p->pose.hips;
    bool held = steady_hold_back(p, &step, &steady->hips, &p->pose.hips);
    steady_record(p, &step, &steady->hips, hips, p->pose.hips);
    const heft_pose wanted = p->pose;
    for (uint32_t joint = HEFT_JOINT_HIPS; joint <= HEFT_JOINT_NECK; joint++) {
        const heft_quat rotation =
            heft_quat_multiply(wanted.root.rotation, heft_body_rotation(&wanted, joint));
        held = steady_trunk(p, &step, joint, rotation, &steady->trunk[joint]) || held;
    }
    for (int i = 0; i < 4; i++) {
        heft_body_reach(&p->pose, p->rig, limbs[i], ends[i], held ? 1.0f : 0.0f);
        steady_limb(p, &step, limbs[i], ends[i].position, steady->limbs[i], &steady->bends[i]);
    }
    for (uint32_t side = 0; side < 2; side++) {
        steady_toe(p, &step, heft_leg(side), &steady->limbs[2 + side][STEADY_TOE]);
    }
}
