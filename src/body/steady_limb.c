// Keeps an arm or a leg from popping. Its joints are held back one by one, and the bones are then
// fitted to them. Three things would defeat that, and each is headed off: a limb that is whirled
// round, a hinge that slams against its stop, and a shoulder or hip that pulls the limb along.
#include "body/steady.h"

#define STEADY_WHIRL 420.0f        // m/s^2 toward its root, at the fastest that a limb may swing
#define STEADY_HINGE_BRAKING 80.0f // m/s^2, of an elbow or knee
#define STEADY_LAST_RESORT 0.009f  // m more that a joint may stray, to head off a worse jump
#define STEADY_SHARE 0.6f // of a hand's or foot's miss, that the joint above makes up in a round
#define STEADY_ROUNDS 6
#define STEADY_STRAIGHT 0.8f   // the cosine of a bend that might be a straight limb overshooting
#define STEADY_FOLDED (-0.92f) // the cosine of the most that a hinge bends
#define STEADY_OWN_BEND 0.02f  // of a limb's length; keeps a straight limb from rolling over

static steady_step steady_widen(const steady_step *step) {
    steady_step wide = *step;
    wide.most += heft_min(STEADY_LAST_RESORT, step->most);
    return wide;
}

static heft_vec3 steady_joint(const heft_posing *p, uint32_t limb, uint32_t point) {
    return heft_body_joint(p->rig, &p->pose, limb + 1 + point).position;
}

// A joint that is whirled round its limb's root cannot coast, since the bones hold it in. So it may
// go only so fast against that root, which is `length` m along the bones from it.
static heft_vec3 steady_slow(const heft_posing *p, const steady_step *step,
                             const heft_track_inner *tracks, uint32_t point, float length,
                             heft_vec3 place) {
    const heft_vec3 carried = steady_coast(p, step, &tracks[point], tracks[STEADY_ROOT].velocity);
    const heft_vec3 own = heft_subtract(place, carried);
    const float most = p->dt * sqrtf(STEADY_WHIRL * length);
    if (step->most >= HEFT_FARTHEST || heft_length(own) <= most) {
        return place;
    }
    return heft_add(carried, heft_shorten(own, most));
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
static void steady_aim_limb(heft_posing *p, uint32_t limb, const heft_vec3 places[2], float give) {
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
    // The elbow or knee gives by `give` m at most. Past that the limb rolls over instead.
    const float most = 3.0f * give / upper_length;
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

// Brings a limb that has been posed afresh back within bounds.
static void steady_refit(heft_posing *p, const steady_step *step, uint32_t limb,
                         const heft_track_inner *tracks, float give) {
    heft_vec3 places[2];
    for (uint32_t i = STEADY_MIDDLE; i <= STEADY_END; i++) {
        places[i] = steady_limit(p, step, &tracks[i], steady_joint(p, limb, i));
    }
    steady_fit_bones(p, step, limb, tracks, places);
    steady_aim_limb(p, limb, places, give);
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

// True if the limb was held back.
static bool steady_bones(heft_posing *p, const steady_step *step, uint32_t limb,
                         const heft_vec3 wanted[2], const heft_track_inner *tracks, float bend) {
    heft_vec3 places[] = {wanted[0], wanted[1]};
    const steady_step wide = steady_widen(step);
    const steady_step *allowed = step;
    bool held = false;
    float length = 0.0f;
    for (uint32_t i = STEADY_MIDDLE; i <= STEADY_END; i++) {
        length -= p->rig->offsets[limb + 1 + i].y;
        const heft_vec3 lagging = steady_lagging(p, step, &tracks[i], wanted[i]);
        const heft_vec3 goal = steady_slow(p, step, tracks, i, length, lagging);
        if (heft_distance(goal, lagging) > 0.0f) {
            allowed = &wide;
        }
        held = steady_hold_back(p, allowed, &tracks[i], goal, &places[i]) || held;
    }
    if (held) {
        steady_fit_bones(p, allowed, limb, tracks, places);
        steady_aim_limb(p, limb, places, step->most);
    }
    heft_transform braked = heft_body_joint(p->rig, &p->pose, limb + 2);
    if (!steady_brake_hinge(p, limb, bend, &braked.position)) {
        return held;
    }
    heft_body_reach(&p->pose, p->rig, limb, braked, 1.0f);
    steady_refit(p, &wide, limb, tracks, step->most);
    return true;
}

// Turns the foot about its ankle. True if it had to.
static bool steady_toe(heft_posing *p, const steady_step *step, uint32_t leg,
                       const heft_track_inner *track, heft_vec3 wanted) {
    heft_vec3 place = wanted;
    if (!steady_hold_back(p, step, track, steady_lagging(p, step, track, wanted), &place)) {
        return false;
    }
    const heft_vec3 ankle = steady_joint(p, leg, STEADY_END);
    heft_body_turn(&p->pose, leg + 2,
                   heft_quat_between(heft_subtract(wanted, ankle), heft_subtract(place, ankle)));
    return true;
}

// Moves one joint by about `shift`, with an equal share from each joint above it in the limb.
static void steady_nudge(heft_posing *p, uint32_t limb, uint32_t point, heft_vec3 shift) {
    const heft_vec3 place = steady_joint(p, limb, point);
    for (uint32_t joint = limb; joint <= limb + point; joint++) {
        const heft_vec3 lever =
            heft_subtract(place, heft_body_joint(p->rig, &p->pose, joint).position);
        const float give = (float)(point + 1) * heft_dot(lever, lever);
        heft_vec3 turn = heft_scale(heft_cross(lever, shift), 1.0f / heft_max(give, STEADY_NO_LAG));
        if (joint == limb + 1) {
            const heft_vec3 hinge =
                heft_rotate(heft_body_rotation(&p->pose, limb), heft_v3(1, 0, 0));
            turn = heft_scale(hinge, heft_dot(turn, hinge));
        }
        heft_body_turn(&p->pose, joint, heft_quat_from_vector(turn));
    }
    heft_body_guard_hinges(&p->pose);
}

// Where the bones have left one joint straying much too far, the others take some of that over.
static void steady_share_out(heft_posing *p, const steady_step *step, uint32_t limb,
                             const heft_track_inner *tracks, uint32_t count) {
    const steady_step wide = steady_widen(step);
    bool fits = false;
    for (int round = 0; round < 2 * STEADY_ROUNDS && !fits; round++) {
        fits = true;
        for (uint32_t i = 0; i < count; i++) {
            const heft_vec3 place = steady_joint(p, limb, i);
            const heft_vec3 shift = heft_subtract(steady_limit(p, &wide, &tracks[i], place), place);
            if (heft_length(shift) > STEADY_NO_LAG) {
                steady_nudge(p, limb, i, shift);
                fits = false;
            }
        }
        if (!fits && round == STEADY_ROUNDS) { // its hinge is in the way
            steady_refit(p, &wide, limb, tracks, 0.0f);
        }
    }
}

void heft_steady_limb(heft_posing *p, const steady_step *step, uint32_t limb, heft_vec3 end,
                      heft_track_inner *tracks, float *bend) {
    const heft_vec3 root = heft_body_joint(p->rig, &p->pose, limb).position;
    steady_record(p, step, &tracks[STEADY_ROOT], root, root);

    heft_vec3 wanted[STEADY_TOE + 1] = {steady_joint(p, limb, STEADY_MIDDLE), end};
    uint32_t count = STEADY_END + 1;
    bool held = steady_bones(p, step, limb, wanted, tracks, *bend);
    if (limb >= HEFT_JOINT_LEFT_THIGH) {
        wanted[count++] = steady_joint(p, limb, STEADY_TOE);
        held = steady_toe(p, step, limb, &tracks[STEADY_TOE], wanted[STEADY_TOE]) || held;
    }
    if (held) {
        steady_share_out(p, step, limb, tracks, count);
    }
    *bend = heft_acos(-heft_rotate(p->pose.rotations[limb + 1], heft_v3(0, -1, 0)).y);
    for (uint32_t i = 0; i < count; i++) {
        steady_record(p, step, &tracks[i], wanted[i], held ? steady_joint(p, limb, i) : wanted[i]);
    }
}
