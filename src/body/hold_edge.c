// Where the ledge is, and keeping hands and feet out of it.
#include "body/holds.h"

#define HOLD_VAULT_CLEARANCE 0.42f // m from a vaulted wall's far side to where the feet land
#define HOLD_DROP_STAGE 0.74f      // of the climb, which a drop plays backward from
#define HOLD_DROP_INSET 0.2f       // m from the edge to the feet meanwhile
#define HOLD_LATEST_JOIN 0.3f      // of the climb, that a mantle skips
#define HOLD_HANGING_ROOM 0.13f    // m from the chest to the wall
#define HOLD_PULLING_ROOM 0.07f
#define HOLD_PULLED_OUT 0.42f // arm lengths from the wrists to the shoulders
#define HOLD_PULLED_UP 0.12f  // arm lengths from the edge to the shoulders, as are the next four
#define HOLD_PRESSED_UP 0.94f
#define HOLD_PRESSED_IN 0.3f
#define HOLD_CROUCHED_UP 0.98f
#define HOLD_CROUCHED_IN 0.5f
#define HOLD_PUSH_ROUNDS 12

// Of the climb's stage, unless said.
static const heft_window hold_pulls = {0.0f, 0.29f};
static const heft_window hold_presses = {0.16f, 0.42f};
static const heft_window hold_leans_in = {0.26f, 0.48f};
static const heft_window hold_crouches = {0.42f, 0.68f};
static const heft_window hold_drop_lowers = {0.2f, 1.1f};   // of the drop's progress
static const heft_window hold_join_heights = {-1.4f, 0.6f}; // arm lengths over the edge
// Of a hand's grip, which then takes over from keeping the hand out of the stone.
static const heft_window hold_hand_arrives = {0.9f, 1.0f};

heft_vec3 heft_hold_normal(const heft_posing *p, uint32_t side) {
    const heft_vec3 normal =
        heft_normalize(heft_flatten(heft_posing_direction(p, p->motion->holds[side].normal)));
    return heft_length(normal) > 0.0f ? normal : heft_v3(0, 0, 1);
}

heft_vec3 heft_hold_in_edge(const heft_hold_ledge *ledge, heft_vec3 point) {
    return heft_transform_relative(ledge->edge, heft_transform_at(point)).position;
}

// The height of the shoulders over the edge as they rise, in arm lengths, and how far out they are.
heft_vec3 heft_hold_shoulder_path(const heft_posing *p, float stage) {
    const heft_rig *rig = p->rig;
    const float arm = p->arm - 0.5f * rig->palms[HEFT_LEFT].y;
    const float clear = heft_max(rig->body_depth + HOLD_HANGING_ROOM,
                                 heft_min(0.85f * rig->head_radius, 0.6f * arm));
    const heft_vec3 hanging = {0, -sqrtf(heft_max(0.86f * arm * arm - 0.6f * clear * clear, 0.0f)),
                               clear};
    // They pass the hands wide, or the elbows would have to flip.
    const float wide = heft_max(rig->body_depth + HOLD_PULLING_ROOM,
                                HOLD_PULLED_OUT * arm - rig->palms[HEFT_LEFT].y);
    const heft_vec3 pulled = {0, HOLD_PULLED_UP * arm, wide};
    const heft_vec3 pressed = {0, HOLD_PRESSED_UP * arm, rig->body_depth - HOLD_PRESSED_IN * arm};
    const heft_vec3 crouched = {0, HOLD_CROUCHED_UP * arm, -HOLD_CROUCHED_IN * arm};
    // Wide, overlapping ramps keep the body moving through each stage.
    heft_vec3 path =
        heft_add_scaled(hanging, heft_subtract(pulled, hanging), heft_through(stage, hold_pulls));
    path.y += (pressed.y - pulled.y) * heft_through(stage, hold_presses);
    path.z += (pressed.z - pulled.z) * heft_through(stage, hold_leans_in);
    return heft_add_scaled(path, heft_subtract(crouched, pressed),
                           heft_through(stage, hold_crouches));
}

// A mantle joins the climb where the shoulders are as high as they already stand.
static float hold_first_stage(const heft_posing *p) {
    if (p->motion->move != HEFT_MOVE_MANTLE) {
        return 0.0f;
    }
    const heft_pose rest = heft_pose_rest(p->rig);
    const float shoulders = p->animator->origin.y +
                            heft_body_joint(p->rig, &rest, HEFT_JOINT_LEFT_UPPER_ARM).position.y;
    return HOLD_LATEST_JOIN * heft_through(shoulders / p->arm, hold_join_heights);
}

heft_hold_ledge heft_hold_find_ledge(const heft_posing *p) {
    const heft_vec3 left = heft_posing_point(p, p->motion->holds[HEFT_LEFT].point);
    const heft_vec3 right = heft_posing_point(p, p->motion->holds[HEFT_RIGHT].point);
    const heft_vec3 out = heft_add(heft_hold_normal(p, HEFT_LEFT), heft_hold_normal(p, HEFT_RIGHT));
    heft_hold_ledge ledge = {.edge = {heft_lerp(left, right, 0.5f),
                                      heft_quat_look(heft_scale(out, -1.0f), heft_v3(0, 1, 0))}};
    const heft_vec3 along = heft_hold_in_edge(&ledge, right);
    ledge.slope = heft_clamp(along.y / heft_max(along.x, 0.05f), -1.0f, 1.0f);
    if (p->motion->move == HEFT_MOVE_DROP) {
        ledge.stand = heft_v3(0, p->animator->origin.y, -HOLD_DROP_INSET);
        ledge.stage =
            HOLD_DROP_STAGE * (1.0f - heft_through(p->motion->move_progress, hold_drop_lowers));
    } else if (heft_move_crosses_edge(p->motion->move)) {
        ledge.stand = heft_hold_in_edge(&ledge, heft_posing_point(p, p->motion->stand));
        ledge.stage = heft_mix(hold_first_stage(p), 1.0f, p->motion->move_progress);
    }
    return ledge;
}

heft_vec3 heft_hold_shoulders(const heft_posing *p) {
    return heft_lerp(heft_body_joint(p->rig, &p->pose, HEFT_JOINT_LEFT_UPPER_ARM).position,
                     heft_body_joint(p->rig, &p->pose, HEFT_JOINT_RIGHT_UPPER_ARM).position, 0.5f);
}

// The height of the top, in the edge's frame. It is taken to slope evenly up to where the climb
// ends.
float heft_hold_top(const heft_posing *p, const heft_hold_ledge *ledge, heft_vec3 point) {
    if (p->motion->move == HEFT_MOVE_SURFACE) {
        return HEFT_FARTHEST;
    }
    const bool level = p->motion->move == HEFT_MOVE_VAULT || ledge->stand.z > -0.1f;
    return point.x * ledge->slope +
           (level ? 0.0f : ledge->stand.y * heft_max(point.z / ledge->stand.z, 0.0f));
}

// A way out of the ledge for a point in the root's frame, or zero. Near the edge it slants, since
// the shortest way would flip from one face to the other.
static heft_vec3 hold_way_out(const heft_posing *p, const heft_hold_ledge *ledge, heft_vec3 point) {
    const heft_vec3 at = heft_hold_in_edge(ledge, point);
    const float up = heft_hold_top(p, ledge, at) + HOLD_SKIN - at.y;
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
static heft_vec3 hold_way_up(const heft_posing *p, const heft_hold_ledge *ledge, heft_vec3 point) {
    const heft_vec3 at = heft_hold_in_edge(ledge, point);
    const bool beyond = p->motion->move == HEFT_MOVE_VAULT && at.z < 0.0f;
    const float ground = beyond ? ledge->stand.y : p->animator->origin.y;
    const bool grounded = p->motion->move == HEFT_MOVE_MANTLE || p->motion->move == HEFT_MOVE_VAULT;
    return heft_v3(0, grounded ? heft_max(ground - at.y, 0.0f) : 0.0f, 0);
}

// Pushes a hand or foot out of the ledge. `points` are in the frame of its wrist or ankle.
static void hold_keep_out(heft_posing *p, const heft_hold_ledge *ledge, uint32_t limb,
                          const heft_vec3 points[3], float weight) {
    for (int round = 0; round < HOLD_PUSH_ROUNDS; round++) {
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
        heft_body_reach(&p->pose, p->rig, limb, end, weight * firmness);
        if (weight * firmness < 1.0f) {
            return;
        }
    }
}

void heft_hold_keep_limbs_out(heft_posing *p, const heft_hold_ledge *ledge,
                              const float weights[2]) {
    const heft_rig *rig = p->rig;
    for (uint32_t side = 0; side < 2; side++) {
        const heft_vec3 ball = heft_scale(
            heft_body_ankle_for(rig, side, heft_transform_at(heft_v3(0, 0, 0)), 0.0f).position,
            -1.0f);
        const heft_vec3 foot[] = {
            {0, ball.y, ball.z - rig->toe}, {0, ball.y, 0.5f * ball.z}, {0, ball.y, rig->heel}};
        heft_hold_ledge wall = *ledge;
        const float depth =
            heft_move_crosses_edge(p->motion->move) ? 0.0f : p->animator->hang.walls[side];
        wall.edge.position = heft_transform_point(ledge->edge, heft_v3(0, 0, -depth));
        hold_keep_out(p, &wall, heft_leg(side), foot, 1.0f);
        if (weights[side] < 1.0f) {
            const heft_vec3 hand[] = {rig->palms[side],
                                      {0, 2.0f * (1.0f - weights[side]) * rig->palms[side].y, 0},
                                      {0, 0, 0}};
            hold_keep_out(p, ledge, heft_arm(side), hand,
                          1.0f - heft_through(weights[side], hold_hand_arrives));
        }
    }
}
