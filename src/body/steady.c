// The last stage of a step, which lets no joint pop. A knee near full stretch moves several times
// as far as its foot, and a foot that meets a stair or a wall changes course at once, so no care in
// the stages before can rule a pop out. Here each joint may stray only so far from coasting. What
// is held back becomes a lag, which fades in a few hundredths of a second. A pose that asks for no
// more than a body can do passes through untouched.
#include "body/steady.h"

#define STEADY_ACCELERATION 780.0f // m/s^2; the hand in a hard swing comes near it
#define STEADY_FASTEST_SPIN 26.0f  // rad/s, of the trunk, which whirls the shoulders round
#define STEADY_FADE 70.0f          // per second
#define STEADY_HIPS_SHARE 0.6f // of the usual stray, since the trunk's adds to it at the shoulders
#define STEADY_LEVER 0.9f      // m, at which a turn of the trunk is measured

// Bounds the rotation of a bone of the trunk. True if it was held back.
static bool steady_trunk(heft_posing *p, const steady_step *step, uint32_t joint, heft_quat wanted,
                         heft_spin_inner *track) {
    const heft_quat coasted =
        heft_quat_multiply(heft_quat_from_vector(heft_scale(track->spin, p->dt)), track->rotation);
    const heft_quat lagging =
        heft_quat_multiply(heft_quat_from_vector(heft_scale(track->lag, step->fade)), wanted);
    const heft_vec3 turn = heft_shorten(
        heft_quat_to_vector(heft_quat_multiply(lagging, heft_quat_invert(track->rotation))),
        STEADY_FASTEST_SPIN * p->dt);
    const heft_quat goal = heft_quat_multiply(heft_quat_from_vector(turn), track->rotation);
    const heft_vec3 stray =
        heft_quat_to_vector(heft_quat_multiply(goal, heft_quat_invert(coasted)));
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
    steady_step heavy = step;
    heavy.most *= STEADY_HIPS_SHARE;
    bool held = steady_hold_back(p, &heavy, &steady->hips,
                                 steady_lagging(p, &step, &steady->hips, hips), &p->pose.hips);
    steady_record(p, &step, &steady->hips, hips, p->pose.hips);
    const heft_pose wanted = p->pose;
    for (uint32_t joint = HEFT_JOINT_HIPS; joint <= HEFT_JOINT_NECK; joint++) {
        const heft_quat rotation =
            heft_quat_multiply(wanted.root.rotation, heft_body_rotation(&wanted, joint));
        held = steady_trunk(p, &step, joint, rotation, &steady->trunk[joint]) || held;
    }
    for (int i = 0; i < 4; i++) {
        heft_body_reach(&p->pose, p->rig, limbs[i], ends[i], held ? 1.0f : 0.0f);
        heft_steady_limb(p, &step, limbs[i], ends[i].position, steady->limbs[i], &steady->bends[i]);
    }
}
