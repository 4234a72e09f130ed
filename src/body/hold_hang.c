// The body on the wall: hanging, leaning toward the next hold, hopping to it, climbing a surface,
// and using the axe. The shoulders are put under the hands, and the rest hangs from the shoulders.
#include "body/holds.h"

#include <heft/ik.h>

#define HANG_BRACED_HEEL (-18.0f * HEFT_DEGREE)
#define HANG_DEEPEST_WALL 0.3f  // m behind or before a hold
#define HANG_LONGEST_STEP 0.28f // leg lengths that a foot goes in to find it
#define HANG_WALL_RATE 30.0f    // per second
#define HANG_CLING 0.42f        // arm lengths from the hands down to the shoulders, on a surface
#define HANG_MOST_OPEN (125.0f * HEFT_DEGREE) // that the chest turns from the wall
#define HANG_LEAST_OPEN (35.0f * HEFT_DEGREE)
#define HANG_MOST_NECK (70.0f * HEFT_DEGREE)
#define HANG_HALF_GRIP 0.2f // m from the middle to a hand on a surface

static heft_vec3 hang_lean(const heft_posing *p) {
    const heft_spring *lean = p->animator->hang.lean;
    return heft_v3(lean[0].value, lean[1].value, lean[2].value);
}

// Under the edge, but in step with the capsule along it, since the hands go by turns.
static heft_vec3 hang_shoulders_at_rest(const heft_posing *p, const heft_hold_ledge *ledge) {
    const heft_vec3 root = heft_hold_in_edge(ledge, heft_v3(0, 0, 0));
    heft_vec3 place = heft_hold_shoulder_path(p, 0.0f);
    if (p->motion->move == HEFT_MOVE_SURFACE) {
        const float clear = heft_min(1.1f * p->rig->head_radius, 0.85f * p->arm);
        return heft_v3(0.5f * root.x, -HANG_CLING * p->arm,
                       heft_max(place.z + 0.16f * p->arm, clear));
    }
    place.x = p->motion->move == HEFT_MOVE_HANG ? 0.7f * root.x : 0.0f;
    place.z = heft_max(place.z, heft_min(root.z - 0.14f, 0.7f * p->arm));
    return place;
}

// From the holds down to the ball of a foot on the wall, by which a foot keeps still while the
// hands do, whatever the body does between.
static float hang_foot_drop(const heft_posing *p, uint32_t side) {
    const heft_pose rest = heft_pose_rest(p->rig);
    const float trunk = heft_body_joint(p->rig, &rest, heft_arm(side)).position.y -
                        heft_body_joint(p->rig, &rest, heft_leg(side)).position.y;
    if (p->motion->move == HEFT_MOVE_SURFACE) {
        return HANG_CLING * p->arm + 0.96f * trunk + 0.8f * p->leg;
    }
    return 0.96f * trunk - heft_hold_shoulder_path(p, 0.0f).y +
           p->leg * (side == HEFT_LEFT ? 0.72f : 0.84f);
}

// Toes on the wall, which may lie behind the face of the hold. Under a ledge a foot moves with its
// own hand, and on a surface with the other.
static void hang_brace_foot(heft_posing *p, uint32_t side, float raised, float weight) {
    const bool climbs = p->motion->move == HEFT_MOVE_SURFACE;
    const heft_handhold *hold = &p->motion->holds[side ^ climbs];
    const float lift = heft_overlay_plays(p) ? 0.0f : hold->lift;
    const float half_hips = fabsf(p->rig->offsets[heft_leg(side)].x);
    const float aside = climbs ? HANG_HALF_GRIP + 2.0f * half_hips : 0.6f * half_hips;
    heft_vec3 ball = heft_posing_point(p, hold->point);
    ball.x += aside * heft_side_sign(side);
    ball.y += p->leg * (raised + 0.08f * lift) - hang_foot_drop(p, side);
    float *depth = &p->animator->hang.walls[side];
    const float found = heft_ground_wall_depth(p, ball, HANG_DEEPEST_WALL);
    *depth = heft_decay(*depth, heft_min(found, HANG_LONGEST_STEP * p->leg), HANG_WALL_RATE, p->dt);
    ball.z += p->rig->toe + 2.0f * HOLD_SKIN + 0.1f * p->leg * lift - *depth;
    heft_transform ankle =
        heft_body_ankle_for(p->rig, side, heft_transform_at(ball), HANG_BRACED_HEEL);
    const heft_vec3 hip = heft_body_joint(p->rig, &p->pose, heft_leg(side)).position;
    ankle.position =
        heft_add(hip, heft_shorten(heft_subtract(ankle.position, hip), 0.96f * p->leg));
    heft_body_reach(&p->pose, p->rig, heft_leg(side), ankle, weight);
}

static void hang_brace_feet(heft_posing *p, float raised, float weight) {
    for (uint32_t side = 0; side < 2 && !p->clips->body; side++) {
        hang_brace_foot(p, side, raised, weight * heft_ease(p->animator->bracing));
    }
}

// Swings the hips and legs by `aside` to the right and `inward` to the wall, under a steadier
// chest.
static void hang_swing(heft_posing *p, float aside, float inward) {
    const heft_vec3 turn = {inward, 0, aside};
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_from_vector(turn));
    heft_body_turn(&p->pose, HEFT_JOINT_CHEST, heft_quat_from_vector(heft_scale(turn, -0.55f)));
    for (uint32_t side = 0; side < 2; side++) {
        heft_body_turn(&p->pose, heft_leg(side), heft_quat_from_vector(heft_scale(turn, 0.6f)));
    }
}

// The body also rocks toward the hand that holds, and the head looks the way it goes.
static void hang_sway(heft_posing *p) {
    const heft_handhold *holds = p->motion->holds;
    const heft_spring *swing = p->animator->hang.swing;
    const float idle = 0.02f * heft_sin(0.5f * HEFT_PI * p->animator->clock);
    const float rock =
        heft_overlay_plays(p) ? 0.0f : holds[HEFT_RIGHT].lift - holds[HEFT_LEFT].lift;
    hang_swing(p, swing[0].value + idle + 0.07f * rock,
               swing[1].value * (1.0f - 0.7f * p->animator->bracing));
    const heft_vec3 travel =
        heft_shorten(heft_posing_direction(p, p->animator->slow_velocity), 2.0f);
    heft_body_turn(&p->pose, HEFT_JOINT_HEAD, heft_quat_from_yaw(-0.35f * travel.x));
    if (p->motion->move == HEFT_MOVE_SURFACE) {
        // The shoulder follows the higher hand, and the hips go the other way.
        const float higher = holds[HEFT_RIGHT].point.y - holds[HEFT_LEFT].point.y;
        const float tilt = 0.3f * heft_clamp(higher / p->arm, -0.7f, 0.7f);
        heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_about(heft_v3(0, 0, 1), -tilt));
        heft_body_turn(&p->pose, HEFT_JOINT_SPINE, heft_quat_about(heft_v3(0, 0, 1), 1.8f * tilt));
        heft_body_turn(
            &p->pose, HEFT_JOINT_HEAD,
            heft_quat_from_vector(heft_v3(p->animator->hang.gaze.value, 0, -0.8f * tilt)));
    }
}

// Turns the body from the wall by `yaw`, the chest most. The knees stay toward the wall.
static void hang_open(heft_posing *p, float yaw) {
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_from_yaw(0.5f * yaw));
    heft_body_turn(&p->pose, HEFT_JOINT_SPINE, heft_quat_from_yaw(0.25f * yaw));
    heft_body_turn(&p->pose, HEFT_JOINT_CHEST, heft_quat_from_yaw(0.25f * yaw));
}

// Gives how far the shoulders move toward the next hold, in the edge's frame.
static heft_vec3 hang_lean_trunk(heft_posing *p) {
    const heft_vec3 lean = hang_lean(p);
    const float back = heft_max(lean.z, 0.0f);
    const float side = p->animator->hang.hands_off[HEFT_LEFT] > 0.0f ? -1.0f : 1.0f;
    hang_open(p, -side * 0.55f * HANG_MOST_OPEN * back - 0.3f * lean.x);
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_about(heft_v3(0, 0, 1), -0.3f * lean.x));
    heft_body_turn(
        &p->pose, HEFT_JOINT_HEAD,
        heft_quat_from_angles((heft_angles){-0.8f * lean.x - side * HANG_MOST_NECK * back,
                                            lean.y * (lean.y > 0.0f ? 0.3f : 1.0f), 0}));
    const float pulled = 0.4f * heft_max(lean.y, -0.08f) + 0.26f * fabsf(lean.x) + 0.2f * back;
    return heft_scale(heft_v3(0.3f * lean.x, pulled, 0.24f * back), p->arm);
}

static void hang_reach_for_next(heft_posing *p, const heft_hold_ledge *ledge) {
    const heft_vec3 lean = hang_lean(p);
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t arm = heft_arm(side);
        const float weight =
            heft_ease(p->animator->hang.hands_off[side]) * heft_ramp(heft_length(lean), 0.0f, 0.5f);
        if (weight <= 0.0f) {
            continue;
        }
        const heft_vec3 own_side = {0.25f * heft_side_sign(side), 0.3f, -0.1f};
        const heft_vec3 way =
            heft_rotate(ledge->edge.rotation, heft_normalize(heft_add(lean, own_side)));
        heft_pose pair[] = {p->pose, p->pose};
        heft_body_bend(&pair[1], p->rig, arm, heft_scale(way, 0.94f * p->arm),
                       heft_v3(0.5f * heft_side_sign(side), -1, 0.5f));
        pair[1].rotations[arm + 2] = heft_quat_identity();
        pair[1].fists[side] = 0.0f;
        heft_body_mix(&p->pose, pair, (const float[]){1.0f - weight, weight}, 2);
    }
}

// It hangs by the left hand, with the chest turned as far toward the action's as that allows. The
// right arm is the action's own, turned to the aim.
static void hang_use_axe(heft_posing *p, const heft_hold_ledge *ledge) {
    heft_pose action;
    heft_action_pose(p, &action);
    const bool aims =
        p->motion->action == HEFT_ACTION_AIM || p->motion->action == HEFT_ACTION_THROW;
    const float aim = aims ? p->animator->hang.aim.value : -0.5f * HANG_MOST_OPEN;
    const float wound = heft_facing(heft_body_rotation(&action, HEFT_JOINT_CHEST));
    const float open =
        heft_clamp(aim + 0.4f * wound, -HANG_MOST_OPEN, -HANG_LEAST_OPEN) + 0.2f * wound;
    hang_open(p, open);
    heft_body_turn(&p->pose, HEFT_JOINT_SPINE, heft_quat_about(heft_v3(1, 0, 0), 0.2f));
    const float turned = heft_clamp(aim, open - HANG_MOST_NECK, open + HANG_MOST_NECK);
    const heft_quat look = heft_quat_from_angles(
        (heft_angles){turned, aims ? 0.6f * p->motion->aim_pitch : 0.0f, 0.0f});
    heft_body_set_rotation(&p->pose, HEFT_JOINT_HEAD, look);
    const uint32_t arm = heft_arm(HEFT_RIGHT);
    for (uint32_t joint = arm - 1; joint <= arm + 2; joint++) {
        p->pose.rotations[joint] = action.rotations[joint];
    }
    heft_body_set_rotation(&p->pose, arm,
                           heft_quat_multiply(look, heft_body_rotation(&action, arm)));
    p->pose.fists[HEFT_RIGHT] = action.fists[HEFT_RIGHT];

    const heft_vec3 hand =
        heft_hold_in_edge(ledge, heft_posing_point(p, p->motion->holds[HEFT_LEFT].point));
    const heft_vec3 rest = hang_shoulders_at_rest(p, ledge);
    const heft_vec3 place = {hand.x + 0.2f * p->arm, hand.y + rest.y + 0.1f * p->arm,
                             0.75f * rest.z};
    const heft_vec3 shoulder = heft_body_joint(p->rig, &p->pose, heft_arm(HEFT_LEFT)).position;
    p->pose.hips =
        heft_add(p->pose.hips, heft_subtract(heft_transform_point(ledge->edge, place), shoulder));
}

static void hang_place_shoulders(heft_posing *p, heft_vec3 place) {
    p->pose.hips = heft_add(p->pose.hips, heft_subtract(place, heft_hold_shoulders(p)));
}

static heft_key hang_key(const heft_posing *p) {
    const bool climbs = p->motion->move == HEFT_MOVE_SURFACE;
    return heft_key_mix(&heft_key_dangle, climbs ? &heft_key_cling : &heft_key_hang,
                        heft_ease(p->animator->bracing));
}

void heft_hang_pose(heft_posing *p, const heft_hold_ledge *ledge) {
    if (!p->clips->body) {
        const heft_key key = hang_key(p);
        heft_key_pose(&p->pose, p->rig, &key);
        hang_sway(p);
    }
    if (heft_overlay_plays(p)) {
        hang_use_axe(p, ledge);
    } else {
        const heft_vec3 place = heft_add(hang_shoulders_at_rest(p, ledge), hang_lean_trunk(p));
        hang_place_shoulders(p, heft_transform_point(ledge->edge, place));
        hang_reach_for_next(p, ledge);
    }
    hang_brace_feet(p, 0.0f, 1.0f);
}

// The spring's own path is bent, so that the body arrives where its hands reach the edge.
void heft_hang_leap(heft_posing *p, const heft_hold_ledge *ledge) {
    const float progress = p->motion->move_progress;
    heft_transform body = heft_transform_at(heft_v3(0, 0, 0));
    heft_match match = {.start = 0.15f,
                        .end = 1.0f,
                        .root = body,
                        .target =
                            heft_transform_point(ledge->edge, hang_shoulders_at_rest(p, ledge))};
    if (!p->clips->body) {
        // Caught in the air, there is nothing to spring from.
        const float first = p->animator->fall_speed != 0.0f ? 0.55f : 0.0f;
        heft_sequence_pose(&p->pose, p->rig, &heft_keys_leap, heft_mix(first, 1.0f, progress));
    }
    match.limb = heft_hold_shoulders(p);
    heft_match_root(&match, progress, &body);
    p->pose.hips = heft_add(p->pose.hips, body.position);
    hang_brace_feet(p, 0.0f, heft_ramp(progress, 0.55f, 1.0f));
}

// The keys for up, down, across and backward, mixed by the way of the hop.
static heft_key hang_hop_key(const heft_posing *p, const heft_hop_keys *keys) {
    const heft_vec3 way = p->animator->hang.way;
    const heft_key across = way.x < 0.0f ? heft_key_mirror(&keys->right) : keys->right;
    const heft_key along = heft_key_mix(&keys->down, &keys->up, heft_ramp(way.y, -0.5f, 0.1f));
    const heft_key on_wall = heft_key_mix(&along, &across, heft_ramp(fabsf(way.x), 0.1f, 0.95f));
    return heft_key_mix(&on_wall, &keys->back, heft_hang_back_share(p));
}

// It gathers away from where it is going, flies with the capsule, and arrives under its hands.
void heft_hang_hop(heft_posing *p, const heft_hold_ledge *ledge) {
    const heft_hang_inner *hang = &p->animator->hang;
    const float progress = p->motion->move_progress;
    if (!p->clips->body) {
        const heft_key rest = hang_key(p);
        const heft_key gather = hang_hop_key(p, &heft_keys_hop_gather);
        const heft_key fly = hang_hop_key(p, &heft_keys_hop_fly);
        const heft_sequence keys = {{{0.0f, &rest},
                                     {0.8f * HEFT_CLIMB_HOP_GATHER, &gather},
                                     {0.48f, &fly},
                                     {0.68f, &fly},
                                     {1.0f, &heft_key_hop_catch}}};
        heft_sequence_pose(&p->pose, p->rig, &keys, progress);
        hang_swing(p, hang->swing[0].value, hang->swing[1].value);
    }
    const float gathered = heft_ramp(progress, 0.0f, 0.8f * HEFT_CLIMB_HOP_GATHER) *
                           (1.0f - heft_ramp(progress, 0.8f * HEFT_CLIMB_HOP_GATHER, 0.42f));
    const heft_vec3 lean = hang_lean(p);
    const heft_vec3 shift = {0.3f * lean.x - 0.3f * hang->way.x * gathered,
                             0.4f * heft_max(lean.y, 0.0f) +
                                 0.22f * gathered * (1.0f - heft_max(hang->way.y, 0.0f)),
                             gathered * (0.22f - 0.34f * heft_hang_back_share(p))};
    const heft_vec3 held = heft_transform_point(ledge->edge, hang_shoulders_at_rest(p, ledge));
    hang_place_shoulders(p, heft_add_scaled(held, shift, p->arm));
    hang_reach_for_next(p, ledge);
    hang_brace_feet(p, 0.16f * gathered, 1.0f - heft_ramp(progress, HEFT_CLIMB_HOP_GATHER, 0.42f));
}
