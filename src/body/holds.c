// The body on a ledge or a climbing surface: which pose it takes, and fastening its hands.
#include "body/holds.h"

#define HOLD_PALM_GAP 0.006f // m off the edge, up and out
#define HOLD_LONGEST 0.985f  // of the arm
#define HOLD_HANGING_WRIST (52.0f * HEFT_DEGREE)
#define HOLD_LIFT 0.04f // m more, for a hand on its way
#define HOLD_ROUNDS 8
#define HOLD_VAULT_REACH 0.97f // of the arm

// Of the move's progress, unless said.
static const heft_window hold_wrist_flattens = {0.1f, 0.36f}; // of the climb's stage
static const heft_window hold_climb_lets_go = {0.58f, 0.8f};  // likewise
static const heft_window hold_leap_grabs = {0.45f, 1.0f};
static const heft_window hold_hop_lets_go = {0.0f, 0.9f}; // of the hand's lift
static const heft_window hold_drop_grabs = {0.2f, 0.5f};
static const heft_window hold_mantle_grabs = {0.0f, 0.3f};
static const heft_window hold_vault_plants = {0.0f, 0.25f};
static const heft_window hold_vault_lets_go = {0.5f, 0.75f};
static const heft_window hold_vault_lands = {0.6f, 0.9f};

void heft_holds_enter(heft_posing *p) {
    const heft_hold_ledge ledge = heft_hold_find_ledge(p);
    p->animator->origin = heft_hold_in_edge(&ledge, heft_posing_point(p, p->animator->feet));
    heft_hang_enter(p, &ledge);
}

static heft_transform hold_grip(const heft_posing *p, const heft_hold_ledge *ledge, uint32_t side) {
    const heft_handhold *hold = &p->motion->holds[side];
    const heft_vec3 out = heft_hold_normal(p, side);
    const float hanging = p->motion->move == HEFT_MOVE_VAULT
                              ? 0.0f
                              : 1.0f - heft_through(ledge->stage, hold_wrist_flattens);
    // Knuckles up and over the edge, and the thumb along it toward the other hand.
    const float wrist = HOLD_HANGING_WRIST * hanging;
    const heft_vec3 knuckles =
        heft_add_scaled(heft_v3(0, heft_sin(wrist), 0), out, -heft_cos(wrist));
    const heft_vec3 thumb = heft_scale(heft_cross(out, heft_v3(0, 1, 0)), heft_side_sign(side));
    const float gap = HOLD_PALM_GAP + HOLD_LIFT * hold->lift;
    return (heft_transform){
        heft_add_scaled(heft_posing_point(p, hold->point), heft_add(out, heft_v3(0, 1, 0)), gap),
        heft_quat_look(knuckles, thumb)};
}

static float hold_weight_in_move(const heft_posing *p, const heft_hold_ledge *ledge,
                                 uint32_t side) {
    const float progress = p->motion->move_progress;
    const float leaving = 1.0f - heft_through(ledge->stage, hold_climb_lets_go);
    switch (p->motion->move) {
    case HEFT_MOVE_LEAP:
        return heft_through(progress, hold_leap_grabs);
    case HEFT_MOVE_HANG:
    case HEFT_MOVE_SURFACE:
        return heft_move_holds_ledge(p->animator->last_move)
                   ? 1.0f
                   : heft_ramp(p->animator->move_time, 0.0f, HOLD_GRAB_TIME);
    case HEFT_MOVE_HOP:
        return 1.0f - heft_through(p->motion->holds[side].lift, hold_hop_lets_go);
    case HEFT_MOVE_DROP:
        return heft_through(progress, hold_drop_grabs);
    case HEFT_MOVE_CLIMB_UP:
        return leaving;
    case HEFT_MOVE_MANTLE:
        return leaving * heft_through(progress, hold_mantle_grabs) * heft_hold_effort(p);
    default:
        return side == HEFT_LEFT ? heft_through(progress, hold_vault_plants) *
                                       (1.0f - heft_through(progress, hold_vault_lets_go))
                                 : 0.0f;
    }
}

// How firmly a hand is on its hold, 0 to 1.
static float hold_weight(const heft_posing *p, const heft_hold_ledge *ledge, uint32_t side) {
    return hold_weight_in_move(p, ledge, side) *
           (1.0f - heft_ease(p->animator->hang.hands_off[side]));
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
    for (int round = 0; round < HOLD_ROUNDS; round++) {
        for (uint32_t side = 0; side < 2; side++) {
            // A hand that is arriving or leaving may be further off.
            const heft_vec3 reach = heft_subtract(reaches[side], moved);
            const float slack = (1.0f - weights[side]) / heft_max(weights[side], 1e-3f);
            const float length = heft_length(reach);
            const float spanned = heft_min(length, longest * (1.0f + slack));
            moved = heft_add_scaled(moved, heft_normalize(reach), length - spanned);
        }
    }
    p->pose.hips = heft_add(p->pose.hips, moved);
}

void heft_holds_pose(heft_posing *p) {
    const heft_hold_ledge ledge = heft_hold_find_ledge(p);
    const uint32_t move = p->motion->move;
    heft_hang_follow(p, &ledge);
    if (heft_move_hangs(move)) {
        heft_hang_pose(p, &ledge);
    } else if (move == HEFT_MOVE_LEAP) {
        heft_hang_leap(p, &ledge);
    } else if (move == HEFT_MOVE_HOP) {
        heft_hang_hop(p, &ledge);
    } else if (p->clips->body) {
        return;
    } else if (move == HEFT_MOVE_VAULT) {
        heft_hold_vault(p);
    } else if (move == HEFT_MOVE_DROP) {
        heft_hold_drop(p);
    } else {
        heft_hold_climb(p, &ledge);
    }
}

void heft_holds_fasten(heft_posing *p) {
    const heft_hold_ledge ledge = heft_hold_find_ledge(p);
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
                                            HOLD_VAULT_REACH * p->arm));
    }
    for (uint32_t side = 0; side < 2; side++) {
        heft_body_reach(&p->pose, p->rig, heft_arm(side), wrists[side], weights[side]);
        heft_body_reach(&p->pose, p->rig, heft_leg(side), ankles[side],
                        ledge.stage > 0.0f ? 1.0f : 0.0f);
    }
    if (p->motion->move == HEFT_MOVE_VAULT) {
        heft_gait_keep_feet_up(p, heft_through(p->motion->move_progress, hold_vault_lands));
    }
    const bool on_wall = heft_move_hangs(p->motion->move) || p->motion->move == HEFT_MOVE_HOP;
    if (!on_wall || p->motion->braced) {
        heft_hold_keep_limbs_out(p, &ledge, weights);
    }
}
