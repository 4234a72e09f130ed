// The body on a ledge. It is placed from the edge by its own proportions, not from the capsule, so
// that short arms reach as well as long ones.
#include "body/posing.h"

#include <heft/ik.h>

#define HOLD_PALM_GAP 0.006f // m off the edge, up and out
#define HOLD_SKIN 0.004f     // m that hands and feet keep from the stone
#define HOLD_LONGEST 0.985f  // of the arm
#define HOLD_SHORTEST 0.3f
#define HOLD_GRAB_TIME 0.06f // s for the hands, in a hang that no leap led to
#define HOLD_HANGING_WRIST (52.0f * HEFT_DEGREE)
#define HOLD_BRACED_HEEL (-18.0f * HEFT_DEGREE)
#define HOLD_VAULT_CLEARANCE 0.42f // m from a vaulted wall's far side to where the feet land

// Where the ledge is, in the root's frame, and how far the move over it has got.
typedef struct hold_ledge {
    heft_transform edge; // between the hands; +Z is out of the wall
    heft_vec3 stand;     // in the edge's frame
    float slope;         // of the edge, along X
    float stage;         // through heft_keys_climb
} hold_ledge;

static heft_vec3 hold_normal(const heft_posing *p, uint32_t side) {
    const heft_vec3 normal =
        heft_normalize(heft_flatten(heft_posing_direction(p, p->motion->holds[side].normal)));
    return heft_length(normal) > 0.0f ? normal : heft_v3(0, 0, 1);
}

static heft_vec3 hold_in_edge(const hold_ledge *ledge, heft_vec3 point) {
    return heft_transform_relative(ledge->edge, heft_transform_at(point)).position;
}

// The height of the shoulders over the edge as they rise, in arm lengths, and how far out they are.
static heft_vec3 hold_shoulder_path(const heft_posing *p, float stage) {
    const heft_rig *rig = p->rig;
    const float arm = p->arm - 0.5f * rig->palms[HEFT_LEFT].y;
    const float clear =
        heft_max(rig->body_depth + 0.13f, heft_min(0.85f * rig->head_radius, 0.6f * arm));
    const heft_vec3 hanging = {0, -sqrtf(heft_max(0.86f * arm * arm - 0.6f * clear * clear, 0.0f)),
                               clear};
    const heft_vec3 pulled = {0, 0.12f * arm, rig->body_depth + 0.07f};
    const heft_vec3 pressed = {0, 0.8f * arm, rig->body_depth - 0.36f * arm};
    const heft_vec3 crouched = {0, 0.9f * arm, -0.55f * arm};
    // Wide, overlapping ramps keep the body moving through each stage.
    heft_vec3 path =
        heft_add_scaled(hanging, heft_subtract(pulled, hanging), heft_ramp(stage, 0.0f, 0.33f));
    path = heft_add_scaled(path, heft_subtract(pressed, pulled), heft_ramp(stage, 0.16f, 0.52f));
    return heft_add_scaled(path, heft_subtract(crouched, pressed), heft_ramp(stage, 0.38f, 0.74f));
}

// A mantle joins the climb where the shoulders are as high as they already stand.
static float hold_first_stage(const heft_posing *p) {
    if (p->motion->move != HEFT_MOVE_MANTLE) {
        return 0.0f;
    }
    const heft_pose rest = heft_pose_rest(p->rig);
    const float shoulders = p->animator->origin.y +
                            heft_body_joint(p->rig, &rest, HEFT_JOINT_LEFT_UPPER_ARM).position.y;
    return 0.3f * heft_ramp(shoulders / p->arm, -1.4f, 0.6f);
}

static hold_ledge hold_find_ledge(const heft_posing *p) {
    const heft_vec3 left = heft_posing_point(p, p->motion->holds[HEFT_LEFT].point);
    const heft_vec3 right = heft_posing_point(p, p->motion->holds[HEFT_RIGHT].point);
    const heft_vec3 out = heft_add(hold_normal(p, HEFT_LEFT), hold_normal(p, HEFT_RIGHT));
    hold_ledge ledge = {.edge = {heft_lerp(left, right, 0.5f),
                                 heft_quat_look(heft_scale(out, -1.0f), heft_v3(0, 1, 0))}};
    const heft_vec3 along = hold_in_edge(&ledge, right);
    ledge.slope = heft_clamp(along.y / heft_max(along.x, 0.05f), -1.0f, 1.0f);
    if (p->motion->move >= HEFT_MOVE_CLIMB_UP) {
        ledge.stand = hold_in_edge(&ledge, heft_posing_point(p, p->motion->stand));
        ledge.stage = heft_mix(hold_first_stage(p), 1.0f, p->motion->move_progress);
    }
    return ledge;
}

void heft_holds_enter(heft_posing *p) {
    const hold_ledge ledge = hold_find_ledge(p);
    p->animator->origin = hold_in_edge(&ledge, heft_posing_point(p, p->animator->feet));
}

static heft_transform hold_grip(const heft_posing *p, const hold_ledge *ledge, uint32_t side) {
    const heft_handhold *hold = &p->motion->holds[side];
    const heft_vec3 out = hold_normal(p, side);
    const float hanging =
        p->motion->move == HEFT_MOVE_VAULT ? 0.0f : 1.0f - heft_ramp(ledge->stage, 0.1f, 0.36f);
    // Knuckles up and over the edge, and the thumb along it toward the other hand.
    const float wrist = HOLD_HANGING_WRIST * hanging;
    const heft_vec3 knuckles =
        heft_add_scaled(heft_v3(0, heft_sin(wrist), 0), out, -heft_cos(wrist));
    const heft_vec3 thumb = heft_scale(heft_cross(out, heft_v3(0, 1, 0)), heft_side_sign(side));
    const float gap = HOLD_PALM_GAP + 0.04f * hold->lift;
    return (heft_transform){
        heft_add_scaled(heft_posing_point(p, hold->point), heft_add(out, heft_v3(0, 1, 0)), gap),
        heft_quat_look(knuckles, thumb)};
}

// 0 for a mantle onto a ledge under the knees, which needs no hands, to 1 for any higher climb.
static float hold_effort(const heft_posing *p) {
    const float height = -p->animator->origin.y / p->rig->offsets[HEFT_JOINT_HIPS].y;
    return p->motion->move == HEFT_MOVE_MANTLE ? heft_ramp(height, 0.68f, 0.78f) : 1.0f;
}

// How firmly a hand is on its hold, 0 to 1.
static float hold_weight(const heft_posing *p, const hold_ledge *ledge, uint32_t side) {
    const float progress = p->motion->move_progress;
    const float leaving = 1.0f - heft_ramp(ledge->stage, 0.58f, 0.8f);
    switch (p->motion->move) {
    case HEFT_MOVE_LEAP:
        return heft_ramp(progress, 0.45f, 1.0f);
    case HEFT_MOVE_HANG:
        return heft_ramp(p->animator->move_time, 0.0f, HOLD_GRAB_TIME);
    case HEFT_MOVE_CLIMB_UP:
        return leaving;
    case HEFT_MOVE_MANTLE:
        return leaving * heft_ramp(progress, 0.0f, 0.3f) * hold_effort(p);
    default:
        return side == HEFT_LEFT
                   ? heft_ramp(progress, 0.0f, 0.25f) * (1.0f - heft_ramp(progress, 0.5f, 0.75f))
                   : 0.0f;
    }
}

static heft_vec3 hold_shoulders(const heft_posing *p) {
    return heft_lerp(heft_body_joint(p->rig, &p->pose, HEFT_JOINT_LEFT_UPPER_ARM).position,
                     heft_body_joint(p->rig, &p->pose, HEFT_JOINT_RIGHT_UPPER_ARM).position, 0.5f);
}

// Under the edge, but in step with the capsule along it, since the hands go by turns.
static heft_vec3 hold_hanging_shoulders(const heft_posing *p, const hold_ledge *ledge) {
    const heft_vec3 root = hold_in_edge(ledge, heft_v3(0, 0, 0));
    heft_vec3 place = hold_shoulder_path(p, 0.0f);
    place.x = p->motion->move == HEFT_MOVE_HANG ? 0.7f * root.x : 0.0f;
    place.z = heft_max(place.z, heft_min(root.z - 0.14f, 0.7f * p->arm));
    return heft_transform_point(ledge->edge, place);
}

// Toes on the wall. Each foot keeps under its hand, so that it moves when the hand does.
static void hold_brace_foot(heft_posing *p, uint32_t side, float weight) {
    const heft_handhold *hold = &p->motion->holds[side];
    const heft_vec3 out = hold_normal(p, side);
    const heft_vec3 hip = heft_body_joint(p->rig, &p->pose, heft_leg(side)).position;
    heft_vec3 ball = heft_add_scaled(heft_posing_point(p, hold->point), out,
                                     p->rig->toe + 2.0f * HOLD_SKIN + 0.08f * p->leg * hold->lift);
    ball = heft_add_scaled(ball, heft_cross(out, heft_v3(0, 1, 0)), 0.04f * heft_side_sign(side));
    ball.y = hip.y - p->leg * ((side == HEFT_LEFT ? 0.84f : 0.94f) - 0.08f * hold->lift);
    const heft_transform sole = {ball, heft_quat_look(heft_scale(out, -1.0f), heft_v3(0, 1, 0))};
    heft_body_reach(&p->pose, p->rig, heft_leg(side),
                    heft_body_ankle_for(p->rig, side, sole, HOLD_BRACED_HEEL), weight);
}

// The legs trail a shimmy, the body rocks toward the hand that holds, and the head looks ahead.
static void hold_sway(heft_posing *p) {
    const heft_handhold *holds = p->motion->holds;
    const heft_vec3 travel =
        heft_shorten(heft_posing_direction(p, p->animator->slow_velocity), 2.0f);
    const float idle = 0.02f * heft_sin(0.5f * HEFT_PI * p->animator->clock);
    const float trail = -travel.x * heft_mix(0.1f, 0.03f, p->animator->bracing) + idle;
    const float rock = 0.07f * (holds[HEFT_RIGHT].lift - holds[HEFT_LEFT].lift);
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_about(heft_v3(0, 0, 1), trail + rock));
    heft_body_turn(&p->pose, HEFT_JOINT_HEAD, heft_quat_from_yaw(-0.35f * travel.x));
}

static void hold_hang(heft_posing *p, const hold_ledge *ledge) {
    const float bracing = heft_ease(p->animator->bracing);
    const heft_key key = heft_key_mix(&heft_key_dangle, &heft_key_hang, bracing);
    if (!p->clips->body) {
        heft_key_pose(&p->pose, p->rig, &key);
        hold_sway(p);
    }
    p->pose.hips =
        heft_add(p->pose.hips, heft_subtract(hold_hanging_shoulders(p, ledge), hold_shoulders(p)));
    for (uint32_t side = 0; side < 2 && !p->clips->body; side++) {
        hold_brace_foot(p, side, bracing);
    }
}

// The spring's own path is bent, so that the body arrives where its hands reach the edge.
static void hold_leap(heft_posing *p, const hold_ledge *ledge) {
    const float progress = p->motion->move_progress;
    heft_transform body = heft_transform_at(heft_v3(0, 0, 0));
    heft_match match = {
        .start = 0.15f, .end = 1.0f, .root = body, .target = hold_hanging_shoulders(p, ledge)};
    if (!p->clips->body) {
        // Caught in the air, there is nothing to spring from.
        const float first = p->animator->fall_speed != 0.0f ? 0.55f : 0.0f;
        heft_sequence_pose(&p->pose, p->rig, &heft_keys_leap, heft_mix(first, 1.0f, progress));
    }
    match.limb = hold_shoulders(p);
    heft_match_root(&match, progress, &body);
    p->pose.hips = heft_add(p->pose.hips, body.position);
    for (uint32_t side = 0; side < 2 && !p->clips->body; side++) {
        hold_brace_foot(p, side,
                        heft_ease(p->animator->bracing) * heft_ramp(progress, 0.55f, 1.0f));
    }
}

// The height of the top, in the edge's frame. It is taken to slope evenly up to where the climb
// ends.
static float hold_top(const heft_posing *p, const hold_ledge *ledge, heft_vec3 point) {
    const bool level = p->motion->move == HEFT_MOVE_VAULT || ledge->stand.z > -0.1f;
    return point.x * ledge->slope +
           (level ? 0.0f : ledge->stand.y * heft_max(point.z / ledge->stand.z, 0.0f));
}

static heft_vec3 hold_climbing_hips(const heft_posing *p, const hold_ledge *ledge) {
    const float height = p->rig->offsets[HEFT_JOINT_HIPS].y;
    const heft_vec3 trunk =
        heft_subtract(hold_in_edge(ledge, hold_shoulders(p)), hold_in_edge(ledge, p->pose.hips));
    heft_vec3 hips = heft_subtract(hold_shoulder_path(p, ledge->stage), trunk);
    if (p->motion->move == HEFT_MOVE_MANTLE) {
        const heft_vec3 start =
            heft_add(p->animator->origin, heft_v3(0, height - 0.06f * p->leg, 0));
        hips.y = heft_max(hips.y, start.y - 0.12f * p->leg);
        hips = heft_lerp(start, hips, heft_ramp(p->motion->move_progress, 0.0f, 0.4f));
    }
    const heft_vec3 standing = heft_add(ledge->stand, heft_v3(0, height - 0.07f * p->leg, 0));
    const float y = heft_mix(hips.y, standing.y, heft_ramp(ledge->stage, 0.62f, 1.0f));
    hips = heft_lerp(hips, standing, heft_ramp(ledge->stage, 0.58f, 1.0f));
    return heft_v3(hips.x, y, hips.z);
}

// Up the wall, over the edge and onto the top: first the right foot, then the left.
static void hold_step_up(heft_posing *p, const hold_ledge *ledge, uint32_t side) {
    const heft_rig *rig = p->rig;
    const bool leads = side == HEFT_RIGHT;
    const float from = leads ? 0.36f : 0.6f;
    const float part = heft_clamp((ledge->stage - from) / (leads ? 0.36f : 0.39f), 0.0f, 1.0f);
    const heft_vec3 hips = hold_in_edge(ledge, p->pose.hips);
    const heft_vec3 ball = rig->offsets[heft_leg(side) + 3];
    const float aside = rig->offsets[heft_leg(side)].x + heft_side_sign(side) * 0.06f * p->leg;

    heft_vec3 low = {aside,
                     hips.y - rig->offsets[HEFT_JOINT_HIPS].y + p->leg * (leads ? 0.24f : 0.12f),
                     rig->toe + 2.0f * HOLD_SKIN};
    if (p->motion->move == HEFT_MOVE_MANTLE) {
        const heft_vec3 start = heft_add(p->animator->origin, heft_v3(aside, 0, ball.z));
        low.y = heft_max(low.y, start.y);
        low = heft_lerp(
            start, low,
            heft_ramp(p->motion->move_progress, leads ? 0.0f : 0.15f, leads ? 0.3f : 0.5f));
    }
    heft_vec3 high =
        heft_add(ledge->stand, heft_v3(aside, 0, ball.z + (leads ? 0.3f * p->leg : 0.0f)));
    high.z = heft_min(high.z, ball.z);
    high.y = hold_top(p, ledge, high) + HOLD_SKIN;

    const float arch = 4.0f * part * (1.0f - part);
    const heft_vec3 place = {
        heft_mix(low.x, high.x, heft_ease(part)) + (leads ? 0.22f * p->leg * arch : 0.0f),
        heft_mix(heft_min(low.y, high.y), high.y, heft_ramp(part, 0.0f, 0.6f)) +
            0.09f * p->leg * arch,
        heft_mix(low.z, high.z, heft_ramp(part, 0.45f, 1.0f))};
    const heft_transform sole = heft_transform_multiply(ledge->edge, heft_transform_at(place));
    const float heel = 0.6f * heft_ramp(ledge->stage, 0.1f, 0.5f) *
                       (1.0f - heft_ramp(part, 0.4f, 0.9f)) *
                       heft_ramp(p->motion->move_progress, 0.0f, 0.3f);
    heft_body_reach(&p->pose, rig, heft_leg(side), heft_body_ankle_for(rig, side, sole, heel),
                    1.0f);
}

static void hold_climb(heft_posing *p, const hold_ledge *ledge) {
    heft_sequence_pose(&p->pose, p->rig, &heft_keys_climb, ledge->stage);
    p->pose.hips = heft_transform_point(ledge->edge, hold_climbing_hips(p, ledge));
    heft_pose pair[] = {p->pose, p->pose};
    heft_key_pose(&pair[1], p->rig, &heft_key_step_up);
    pair[1].hips = p->pose.hips;
    const float easy =
        0.85f * (1.0f - hold_effort(p)) * (1.0f - heft_ramp(ledge->stage, 0.7f, 1.0f));
    heft_body_mix(&p->pose, pair, (const float[]){1.0f - easy, easy}, 2);
    hold_step_up(p, ledge, HEFT_LEFT);
    hold_step_up(p, ledge, HEFT_RIGHT);
}

// The capsule's path is clear, so the feet stay above its bottom.
static void hold_vault(heft_posing *p) {
    heft_sequence_pose(&p->pose, p->rig, &heft_keys_vault, p->motion->move_progress);
    const float lowest = heft_min(heft_body_sole(p->rig, &p->pose, HEFT_LEFT).position.y,
                                  heft_body_sole(p->rig, &p->pose, HEFT_RIGHT).position.y);
    p->pose.hips.y +=
        heft_max(p->rig->toe * heft_sin(HEFT_PI * p->motion->move_progress) - lowest, 0.0f);
}

// Moves the whole body until each arm can span to its hold. No bone ever stretches.
static void hold_draw_in(heft_posing *p, const heft_transform wrists[2], const float weights[2]) {
    const float longest = HOLD_LONGEST * heft_min(heft_limb_length(p->rig, heft_arm(0)),
                                                  heft_limb_length(p->rig, heft_arm(1)));
    heft_vec3 reaches[2];
    for (uint32_t side = 0; side < 2; side++) {
        reaches[side] = heft_subtract(wrists[side].position,
                                      heft_body_joint(p->rig, &p->pose, heft_arm(side)).position);
    }
    heft_vec3 moved = {0, 0, 0};
    for (int round = 0; round < 8; round++) {
        for (uint32_t side = 0; side < 2; side++) {
            // A hand that is arriving or leaving may be further off.
            const heft_vec3 reach = heft_subtract(reaches[side], moved);
            const float slack = (1.0f - weights[side]) / heft_max(weights[side], 1e-3f);
            const float length = heft_length(reach);
            const float spanned = heft_clamp(length, HOLD_SHORTEST * longest * weights[side],
                                             longest * (1.0f + slack));
            moved = heft_add_scaled(moved, heft_normalize(reach), length - spanned);
        }
    }
    p->pose.hips = heft_add(p->pose.hips, moved);
}

// A way out of the ledge for a point in the root's frame, or zero. Near the edge it slants, since
// the shortest way would flip from one face to the other.
static heft_vec3 hold_way_out(const heft_posing *p, const hold_ledge *ledge, heft_vec3 point) {
    const heft_vec3 at = hold_in_edge(ledge, point);
    const float up = hold_top(p, ledge, at) + HOLD_SKIN - at.y;
    float across = HOLD_SKIN - at.z;
    float side = 1.0f;
    if (p->motion->move == HEFT_MOVE_VAULT) {
        const float far = heft_min(ledge->stand.z + HOLD_VAULT_CLEARANCE, -0.05f);
        across = heft_min(across, at.z - far);
        side = heft_clamp(2.0f - 4.0f * at.z / far, -1.0f, 1.0f);
    }
    if (up <= 0.0f || across <= 0.0f) {
        return heft_v3(0, 0, 0);
    }
    const float ratio = heft_min(up, across) / heft_max(up, across);
    const heft_vec3 way =
        up < across ? heft_v3(0, up, up * ratio * side) : heft_v3(0, across * ratio, across * side);
    return heft_rotate(ledge->edge.rotation, way);
}

// The same for the ground that a mantle or vault leaves, and that a vault lands on.
static heft_vec3 hold_way_up(const heft_posing *p, const hold_ledge *ledge, heft_vec3 point) {
    const heft_vec3 at = hold_in_edge(ledge, point);
    const bool beyond = p->motion->move == HEFT_MOVE_VAULT && at.z < 0.0f;
    const float ground = beyond ? ledge->stand.y : p->animator->origin.y;
    return heft_v3(0, p->motion->move >= HEFT_MOVE_MANTLE ? heft_max(ground - at.y, 0.0f) : 0.0f,
                   0);
}

// Pushes a hand or foot out of the ledge. `points` are in the frame of its wrist or ankle.
static void hold_keep_out(heft_posing *p, const hold_ledge *ledge, uint32_t limb,
                          const heft_vec3 points[3]) {
    for (int round = 0; round < 12; round++) {
        heft_transform end = heft_body_joint(p->rig, &p->pose, limb + 2);
        const heft_vec3 before = end.position;
        for (int i = 0; i < 3; i++) {
            end.position = heft_add(end.position,
                                    hold_way_out(p, ledge, heft_transform_point(end, points[i])));
            end.position =
                heft_add(end.position, hold_way_up(p, ledge, heft_transform_point(end, points[i])));
        }
        if (heft_distance(before, end.position) < 0.25f * HOLD_SKIN) {
            return;
        }
        // A foot that ran into the wall before the move began is eased out.
        const float firmness = heft_move_holds_ledge(p->animator->last_move)
                                   ? 1.0f
                                   : heft_ramp(p->animator->move_time, 0.0f, HOLD_GRAB_TIME);
        heft_body_reach(&p->pose, p->rig, limb, end, firmness);
        if (firmness < 1.0f) {
            return;
        }
    }
}

static void hold_keep_limbs_out(heft_posing *p, const hold_ledge *ledge, const float weights[2]) {
    const heft_rig *rig = p->rig;
    for (uint32_t side = 0; side < 2; side++) {
        const heft_vec3 ball = heft_scale(
            heft_body_ankle_for(rig, side, heft_transform_at(heft_v3(0, 0, 0)), 0.0f).position,
            -1.0f);
        const heft_vec3 foot[] = {
            {0, ball.y, ball.z - rig->toe}, {0, ball.y, 0.5f * ball.z}, {0, ball.y, rig->heel}};
        hold_keep_out(p, ledge, heft_leg(side), foot);
        if (weights[side] < 1.0f) {
            const heft_vec3 hand[] = {rig->palms[side],
                                      {0, 2.0f * (1.0f - weights[side]) * rig->palms[side].y, 0},
                                      {0, 0, 0}};
            hold_keep_out(p, ledge, heft_arm(side), hand);
        }
    }
}

void heft_holds_pose(heft_posing *p) {
    const hold_ledge ledge = hold_find_ledge(p);
    heft_weight_step(&p->animator->bracing, p->motion->braced != 0, p->def->blend_time, p->dt);
    if (p->motion->move == HEFT_MOVE_HANG) {
        hold_hang(p, &ledge);
    } else if (p->motion->move == HEFT_MOVE_LEAP) {
        hold_leap(p, &ledge);
    } else if (!p->clips->body && p->motion->move == HEFT_MOVE_VAULT) {
        hold_vault(p);
    } else if (!p->clips->body) {
        hold_climb(p, &ledge);
    }
}

void heft_holds_fasten(heft_posing *p) {
    const hold_ledge ledge = hold_find_ledge(p);
    heft_transform wrists[2];
    heft_transform ankles[2];
    float weights[2];
    for (uint32_t side = 0; side < 2; side++) {
        wrists[side] = heft_body_wrist_for(p->rig, side, hold_grip(p, &ledge, side));
        ankles[side] = heft_body_joint(p->rig, &p->pose, heft_leg(side) + 2);
        weights[side] = hold_weight(p, &ledge, side);
    }
    if (p->motion->move != HEFT_MOVE_VAULT) {
        hold_draw_in(p, wrists, weights);
    } else { // the body flies on, and the arm stops short of locking
        const heft_vec3 shoulder =
            heft_body_joint(p->rig, &p->pose, HEFT_JOINT_LEFT_UPPER_ARM).position;
        wrists[HEFT_LEFT].position =
            heft_add(shoulder, heft_shorten(heft_subtract(wrists[HEFT_LEFT].position, shoulder),
                                            0.97f * p->arm));
    }
    for (uint32_t side = 0; side < 2; side++) {
        heft_body_reach(&p->pose, p->rig, heft_arm(side), wrists[side], weights[side]);
        heft_body_reach(&p->pose, p->rig, heft_leg(side), ankles[side],
                        ledge.stage > 0.0f ? 1.0f : 0.0f);
    }
    if (p->motion->move == HEFT_MOVE_VAULT) {
        heft_gait_keep_feet_up(p, heft_ramp(p->motion->move_progress, 0.6f, 0.9f));
    }
    if (p->motion->move != HEFT_MOVE_HANG || p->motion->braced) {
        hold_keep_limbs_out(p, &ledge, weights);
    }
}
