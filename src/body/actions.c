// The upper body: the axe, the bow and the gun, and where the head looks.
#include "body/posing.h"

#include "core/check.h"

#include <heft/ik.h>

#define ACTION_STANCES 16u                    // so that a stance and an action make one number
#define ACTION_MOST_AIM (80.0f * HEFT_DEGREE) // that the spine turns or bends
#define ACTION_BOW_CANT (17.0f * HEFT_DEGREE)
#define ACTION_BOW_REST \
    (8.0f * HEFT_DEGREE)           // more cant when undrawn, short of covering the reticle
#define ACTION_AIM_FREQUENCY 32.0f // rad/s
#define ACTION_LOOK_FREQUENCY 9.0f // rad/s

static const heft_vec3 action_foregrip = {0.0f, 0.03f, -0.27f}; // in the gun's frame

uint32_t heft_action_state(const heft_posing *p) {
    const heft_motion *motion = p->motion;
    if (motion->move != HEFT_MOVE_GROUND && motion->move != HEFT_MOVE_AIR) {
        return 0;
    }
    return motion->stance == HEFT_WEAPON_GUN ? HEFT_WEAPON_GUN * ACTION_STANCES
                                             : motion->stance * ACTION_STANCES + motion->action;
}

// The action's progress, stretched so that its strike falls on the keys' own.
static float action_key_progress(const heft_motion *motion) {
    const float strike =
        motion->action_strike > 0.0f ? heft_min(motion->action_strike, 0.99f) : HEFT_KEY_STRIKE;
    const float progress = motion->action_progress;
    return progress < strike
               ? HEFT_KEY_STRIKE * progress / strike
               : heft_mix(HEFT_KEY_STRIKE, 1.0f, (progress - strike) / (1.0f - strike));
}

// How far the body is in its drawn pose. The string comes back fast and then creeps.
static float action_bow_drawn(const heft_motion *motion) {
    if (motion->action == HEFT_ACTION_LOOSE) {
        return 1.0f - heft_ramp(motion->action_progress, 0.45f, 1.1f);
    }
    return motion->action == HEFT_ACTION_DRAW ? motion->draw : 0.0f;
}

// The hand goes out toward the axe while it is far, and is still for the catch.
static void action_reach(const heft_posing *p, heft_pose *upper) {
    heft_key key = heft_key_reach;
    const heft_vec3 to_axe =
        heft_subtract(heft_posing_point(p, p->motion->axe),
                      heft_body_joint(p->rig, upper, HEFT_JOINT_CHEST).position);
    const heft_vec3 pull =
        heft_scale(heft_normalize(to_axe), 0.3f * heft_ramp(heft_length(to_axe), 0.8f, 8.0f));
    heft_key_vector *hand = &key.arms[HEFT_RIGHT].hand;
    const heft_vec3 moved =
        heft_shorten(heft_v3(hand->out + pull.x, hand->up + pull.y, hand->ahead - pull.z), 0.96f);
    *hand = (heft_key_vector){moved.x, moved.y, moved.z};
    heft_key_pose(upper, p->rig, &key);
}

static void action_pose_axe(const heft_posing *p, heft_pose *upper) {
    const float progress = action_key_progress(p->motion);
    switch (p->motion->action) {
    case HEFT_ACTION_THROW:
        heft_sequence_pose(upper, p->rig, &heft_keys_throw, progress);
        break;
    case HEFT_ACTION_SWING:
        heft_sequence_pose(upper, p->rig, &heft_keys_swing, progress);
        break;
    case HEFT_ACTION_SLAM:
        heft_sequence_pose(upper, p->rig, &heft_keys_slam, progress);
        break;
    case HEFT_ACTION_REACH:
        action_reach(p, upper);
        break;
    case HEFT_ACTION_CATCH:
        heft_sequence_pose(upper, p->rig, &heft_keys_catch, p->motion->action_progress);
        break;
    default:
        heft_key_pose(upper, p->rig, &heft_key_aim);
    }
}

void heft_action_pose(const heft_posing *p, heft_pose *upper) {
    *upper = heft_pose_rest(p->rig);
    if (p->clips->arms) {
        *upper = *p->clips->arms;
    } else if (p->motion->stance == HEFT_WEAPON_BOW) {
        heft_sequence_pose(upper, p->rig, &heft_keys_draw, action_bow_drawn(p->motion));
    } else if (p->motion->stance == HEFT_WEAPON_GUN) {
        heft_key_pose(upper, p->rig, &heft_key_gun);
    } else {
        action_pose_axe(p, upper);
    }
}

// In the root's frame. It goes by the aim's angles while the point is too near to give a steady
// line.
static heft_angles action_wanted_aim(const heft_posing *p) {
    const heft_motion *motion = p->motion;
    heft_vec3 aim = heft_posing_direction(p, heft_direction(motion->aim_yaw, motion->aim_pitch));
    if (heft_length(motion->aim_point) > 0.0f) {
        const heft_vec3 line =
            heft_subtract(heft_posing_point(p, motion->aim_point),
                          heft_body_joint(p->rig, &p->pose, HEFT_JOINT_HEAD).position);
        aim = heft_lerp(aim, heft_normalize(line), heft_ramp(heft_dot(line, aim), 0.5f, 3.0f));
    }
    const heft_angles angles = heft_direction_angles(aim);
    // An aim behind the back is let go of, since the spine would flip from side to side.
    const float held = 1.0f - heft_ramp(fabsf(angles.yaw), 0.6f * HEFT_PI, HEFT_PI);
    return (heft_angles){held * heft_clamp(angles.yaw, -ACTION_MOST_AIM, ACTION_MOST_AIM),
                         heft_clamp(angles.pitch, -ACTION_MOST_AIM, ACTION_MOST_AIM), 0.0f};
}

// The crosshair jumps as it passes from a near thing to a far one, and the arms must not.
void heft_action_follow_aim(heft_posing *p) {
    const heft_angles wanted = action_wanted_aim(p);
    heft_spring_follow(&p->animator->aim[0], wanted.yaw, ACTION_AIM_FREQUENCY, p->dt);
    heft_spring_follow(&p->animator->aim[1], wanted.pitch, ACTION_AIM_FREQUENCY, p->dt);
}

static heft_angles action_aim_angles(const heft_posing *p) {
    return (heft_angles){p->animator->aim[0].value, p->animator->aim[1].value, 0.0f};
}

// Turns what faces straight ahead toward `angles`, spread from the spine to the head.
static void action_turn_spine(heft_posing *p, heft_angles angles, const float shares[4]) {
    heft_transform chain[4];
    for (uint32_t i = 0; i < 4; i++) {
        chain[i] = heft_body_joint(p->rig, &p->pose, HEFT_JOINT_SPINE + i);
    }
    const heft_ik_look_goal goal = {
        .direction = heft_direction(angles.yaw, angles.pitch),
        .forward = heft_rotate(heft_quat_invert(chain[3].rotation), heft_v3(0, 0, -1))};
    heft_ik_look(chain, shares, 4, &goal);
    for (uint32_t i = 0; i < 4; i++) {
        heft_body_set_rotation(&p->pose, HEFT_JOINT_SPINE + i, chain[i].rotation);
    }
}

static void action_grip(heft_posing *p, uint32_t side, heft_transform grip) {
    heft_body_reach(&p->pose, p->rig, heft_arm(side), heft_body_wrist_for(p->rig, side, grip),
                    1.0f);
}

// How far along a line from `from` a hand still reaches.
static float action_reach_along(const heft_posing *p, uint32_t side, heft_vec3 from,
                                heft_vec3 line) {
    const heft_vec3 shoulder =
        heft_subtract(heft_body_joint(p->rig, &p->pose, heft_arm(side)).position, from);
    const heft_vec3 aside = heft_reject(shoulder, line);
    const float reach = 0.97f * p->arm;
    return heft_dot(shoulder, line) - p->rig->palms[side].y +
           sqrtf(heft_max(reach * reach - heft_dot(aside, aside), 0.0f));
}

// Beside the jaw; or, under a head too large to reach round, as near to it as the arms allow.
static heft_vec3 action_cheek(const heft_posing *p) {
    const float size = heft_min(p->rig->head_radius, 0.4f * p->arm);
    const float low = heft_min(p->rig->head_radius - size, 0.1f * p->arm);
    return heft_transform_point(heft_body_joint(p->rig, &p->pose, HEFT_JOINT_HEAD),
                                heft_v3(0.95f * size, 0.1f * size - low, -0.45f * size));
}

// Both hands lie on the arrow's line, which runs from the cheek along the aim.
static void action_hold_bow(heft_posing *p, heft_angles aim) {
    const bool loosed = p->motion->action == HEFT_ACTION_LOOSE;
    const float drawn = action_bow_drawn(p->motion);
    const float raised = heft_ramp(drawn, -0.1f, 0.45f);
    const heft_vec3 line = heft_direction(aim.yaw, aim.pitch);
    const heft_vec3 lowered = heft_rotate(heft_quat_from_angles(aim), heft_v3(-0.08f, -0.46f, 0));
    const heft_vec3 anchor = heft_add_scaled(action_cheek(p), lowered, p->arm * (1.0f - raised));
    const float string_reach = action_reach_along(p, HEFT_RIGHT, anchor, line);
    const float nocked =
        heft_min(string_reach + 0.7f * p->motion->brace, 0.85f * p->motion->draw_length);
    const float length = heft_min(action_reach_along(p, HEFT_LEFT, anchor, line),
                                  heft_mix(nocked, p->motion->draw_length, raised));
    aim.roll = -ACTION_BOW_CANT - ACTION_BOW_REST * (1.0f - raised);
    const heft_quat rotation = heft_quat_from_angles(aim);
    action_grip(p, HEFT_LEFT, (heft_transform){heft_add_scaled(anchor, line, length), rotation});

    // The loosing hand springs open and flies back past the ear.
    const float flown = loosed ? heft_ramp(p->motion->action_progress, -0.2f, 0.25f) * drawn : 0.0f;
    const heft_vec3 string =
        heft_add_scaled(anchor, line, heft_max(length - p->motion->brace, 0.0f) * (1.0f - drawn));
    const heft_vec3 recoil =
        heft_rotate(rotation, heft_scale(heft_v3(0.12f, 0.02f, 0.22f), flown * p->arm));
    action_grip(p, HEFT_RIGHT, (heft_transform){heft_add(string, recoil), rotation});
    p->pose.fists[HEFT_RIGHT] *= 1.0f - flown;
}

static void action_hold_gun(heft_posing *p, heft_angles aim) {
    const heft_vec3 shoulder =
        heft_body_joint(p->rig, &p->pose, HEFT_JOINT_RIGHT_UPPER_ARM).position;
    heft_transform gun = {shoulder, heft_quat_from_angles(aim)};
    gun.position = heft_transform_point(gun, heft_scale(heft_v3(-0.14f, -0.1f, -0.55f), p->arm));
    if (heft_transform_is_given(p->motion->gun)) {
        gun = heft_transform_relative(p->pose.root, heft_transform_normalize(p->motion->gun));
    }
    action_grip(p, HEFT_RIGHT, gun);
    // The left hand cups the barrel from below, as far forward as it reaches.
    const heft_vec3 line = heft_rotate(gun.rotation, heft_v3(0, 0, -1));
    heft_vec3 place = action_foregrip;
    place.z =
        heft_clamp(0.05f - action_reach_along(p, HEFT_LEFT, gun.position, line), place.z, -0.08f);
    const heft_quat cupped =
        heft_quat_look(heft_v3(0.8f, 0.35f, -0.5f), heft_v3(-0.45f, 0.15f, -1));
    action_grip(p, HEFT_LEFT, heft_transform_multiply(gun, (heft_transform){place, cupped}));
}

void heft_action_aim(heft_posing *p) {
    static const float weapon_shares[] = {0.35f, 0.45f, 0.1f, 0.1f};
    static const float axe_shares[] = {0.25f, 0.35f, 0.15f, 0.15f};
    const heft_motion *motion = p->motion;
    const heft_angles aim = action_aim_angles(p);
    if (motion->stance == HEFT_WEAPON_AXE) {
        if (motion->action == HEFT_ACTION_AIM || motion->action == HEFT_ACTION_THROW) {
            action_turn_spine(p, aim, axe_shares);
        }
        return;
    }
    action_turn_spine(p, aim, weapon_shares);
    if (motion->stance == HEFT_WEAPON_BOW) {
        action_hold_bow(p, aim);
    } else {
        action_hold_gun(p, aim);
    }
}

// While no weapon follows the aim, the head does; or it watches the axe come home.
void heft_action_glance(heft_posing *p) {
    static const float shares[] = {0.08f, 0.17f, 0.3f, 0.45f};
    const heft_motion *motion = p->motion;
    const bool free = motion->move == HEFT_MOVE_GROUND && motion->stance == HEFT_WEAPON_AXE;
    heft_angles look = action_aim_angles(p);
    float weight = free && motion->action == HEFT_ACTION_NONE ? motion->attention : 0.0f;
    if (free && motion->action == HEFT_ACTION_REACH) {
        const heft_vec3 line =
            heft_subtract(heft_posing_point(p, motion->axe),
                          heft_body_joint(p->rig, &p->pose, HEFT_JOINT_HEAD).position);
        look = heft_direction_angles(line);
        weight = 1.0f - heft_ramp(fabsf(look.yaw), 0.6f * HEFT_PI, HEFT_PI);
    }
    const float limit = p->def->look_limit;
    heft_spring *springs = p->animator->look;
    heft_spring_follow(&springs[0], weight * heft_clamp(look.yaw, -limit, limit),
                       ACTION_LOOK_FREQUENCY, p->dt);
    heft_spring_follow(&springs[1], weight * heft_clamp(look.pitch, -0.5f * limit, 0.5f * limit),
                       ACTION_LOOK_FREQUENCY, p->dt);
    if (fabsf(springs[0].value) + fabsf(springs[1].value) > 1e-4f) {
        action_turn_spine(p, (heft_angles){springs[0].value, springs[1].value, 0.0f}, shares);
    }
}
