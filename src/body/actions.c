// The upper body: the axe, the bow and the gun, and where the head looks.
#include "body/posing.h"

#include "core/check.h"

#include <heft/ik.h>

#define ACTION_STANCES 16u                    // so that a stance and an action make one number
#define ACTION_PISTOL 4u                      // a stance of its own
#define ACTION_MOST_AIM (80.0f * HEFT_DEGREE) // that the spine turns or bends
#define ACTION_BOW_CANT (17.0f * HEFT_DEGREE)
#define ACTION_BOW_REST \
    (8.0f * HEFT_DEGREE) // more cant when undrawn, short of covering the reticle
#define ACTION_BOW_TIP (20.0f * HEFT_DEGREE)
#define ACTION_AIM_FREQUENCY 32.0f // rad/s
#define ACTION_LOOK_FREQUENCY 9.0f // rad/s

static const heft_vec3 action_foregrip = {0.0f, 0.03f, -0.27f}; // in the gun's frame
// From the right shoulder along the aim, in arm lengths, for a motion that gives no gun.
static const heft_vec3 action_shouldered_grip = {-0.14f, -0.1f, -0.55f};
static const heft_vec3 action_pistol_grip = {-0.05f, 0.08f, -1.05f};

// What each action plays with an axe, or with nothing, in the hand.
static const struct {
    const heft_sequence *keys;
    bool strikes; // its keys are stretched about `action_strike`
    bool lunges;
    bool hangs; // it can be done while the left hand holds a ledge
} action_rows[ACTION_STANCES] = {
    [HEFT_ACTION_AIM] = {&heft_keys_aim, .hangs = true},
    [HEFT_ACTION_THROW] = {&heft_keys_throw, .strikes = true, .hangs = true},
    [HEFT_ACTION_SWING] = {&heft_keys_swing, .strikes = true, .lunges = true},
    [HEFT_ACTION_REACH] = {&heft_keys_reach, .hangs = true},
    [HEFT_ACTION_CATCH] = {&heft_keys_catch, .hangs = true},
    [HEFT_ACTION_SLAM] = {&heft_keys_slam, .strikes = true, .lunges = true},
    [HEFT_ACTION_BACKHAND] = {&heft_keys_backhand, .strikes = true, .lunges = true},
    [HEFT_ACTION_THRUST] = {&heft_keys_thrust, .strikes = true, .lunges = true},
    [HEFT_ACTION_PUNCH] = {&heft_keys_punch, .strikes = true, .lunges = true},
    [HEFT_ACTION_CHARGE] = {.keys = &heft_keys_charge},
    [HEFT_ACTION_HEAVY] = {&heft_keys_heavy, .strikes = true, .lunges = true},
};

static bool action_arms_are_free(const heft_motion *motion) {
    return motion->move == HEFT_MOVE_GROUND || motion->move == HEFT_MOVE_AIR;
}

static bool action_points_weapon(const heft_motion *motion) {
    return motion->stance == HEFT_WEAPON_BOW || motion->stance == HEFT_WEAPON_GUN;
}

const heft_animation *heft_action_ability(const heft_posing *p) {
    const uint32_t index = p->motion->ability - 1;
    const bool plays = action_arms_are_free(p->motion) && index < p->clips->ability_count &&
                       p->clips->abilities[index].count > 0;
    return plays ? &p->clips->abilities[index] : NULL;
}

uint32_t heft_action_state(const heft_posing *p) {
    const heft_motion *motion = p->motion;
    const heft_animation *ability = heft_action_ability(p);
    if (heft_move_hangs(motion->move)) {
        const bool one_handed =
            motion->stance == HEFT_WEAPON_AXE && action_rows[motion->action].hangs;
        return one_handed && p->animator->hang.hands_off[HEFT_LEFT] == 0.0f ? motion->action : 0;
    }
    if (!action_arms_are_free(motion) || (ability && ability->layer != HEFT_LAYER_ARMS)) {
        return 0;
    }
    if (motion->stance == HEFT_WEAPON_GUN) {
        const uint32_t held = motion->pistol ? ACTION_PISTOL : HEFT_WEAPON_GUN;
        return held * ACTION_STANCES + (motion->action == HEFT_ACTION_RELOAD ? motion->action : 0);
    }
    if (motion->stance == HEFT_WEAPON_BOW) {
        return HEFT_WEAPON_BOW * ACTION_STANCES + motion->action;
    }
    return action_rows[motion->action].keys ? motion->action : 0;
}

// The action's progress, stretched so that its strike falls on the keys' own.
static float action_key_progress(const heft_motion *motion, float progress) {
    const float strike =
        motion->action_strike > 0.0f ? heft_min(motion->action_strike, 0.99f) : HEFT_KEY_STRIKE;
    return progress < strike
               ? HEFT_KEY_STRIKE * progress / strike
               : heft_mix(HEFT_KEY_STRIKE, 1.0f, (progress - strike) / (1.0f - strike));
}

// How far the body is in its drawn pose. The string comes back fast and then creeps.
static float action_bow_drawn(const heft_motion *motion) {
    if (motion->action == HEFT_ACTION_LOOSE) {
        return 1.0f - heft_ramp(motion->action_progress, 0.25f, 0.95f);
    }
    return motion->action == HEFT_ACTION_DRAW ? motion->draw : 0.0f;
}

heft_overlay heft_action_overlay(const heft_posing *p) {
    const heft_motion *motion = p->motion;
    const heft_animation *ability = heft_action_ability(p);
    heft_overlay overlay = {.progress = motion->action_progress};
    float before = p->animator->action_progress;
    if (ability && ability->layer != HEFT_LAYER_ARMS) {
        overlay = (heft_overlay){.keys = heft_sequence_of(ability),
                                 .progress = motion->ability_progress,
                                 .layer = ability->layer,
                                 .is_ability = true};
        before = p->animator->ability_progress;
    } else if (heft_action_state(p) == 0) {
        return overlay;
    } else if (motion->stance == HEFT_WEAPON_BOW) {
        if (motion->action != HEFT_ACTION_LOOSE) {
            return (heft_overlay){.keys = heft_keys_draw, .progress = action_bow_drawn(motion)};
        }
        overlay.keys = heft_keys_loose;
    } else if (motion->stance == HEFT_WEAPON_GUN) {
        const bool reloads = motion->action == HEFT_ACTION_RELOAD;
        overlay.keys = (reloads ? heft_keys_reload : heft_keys_gun)[motion->pistol != 0];
    } else {
        overlay.keys = *action_rows[motion->action].keys;
        if (action_rows[motion->action].strikes) {
            overlay.progress = action_key_progress(motion, overlay.progress);
            before = action_key_progress(motion, before);
        }
        overlay.lunges = action_rows[motion->action].lunges && overlay.progress < HEFT_KEY_STRIKE;
    }
    overlay.rate = heft_max(overlay.progress - before, 0.0f) / p->dt;
    return overlay;
}

// The hand goes out toward the axe while it is far, and is still for the catch.
static void action_reach(const heft_posing *p, heft_pose *overlay) {
    heft_key key = *heft_keys_reach.cues[0].key;
    const heft_vec3 to_axe =
        heft_subtract(heft_posing_point(p, p->motion->axe),
                      heft_body_joint(p->rig, overlay, HEFT_JOINT_CHEST).position);
    const heft_vec3 pull =
        heft_scale(heft_normalize(to_axe), 0.3f * heft_ramp(heft_length(to_axe), 0.8f, 8.0f));
    heft_key_vector *hand = &key.arms[HEFT_RIGHT].hand;
    const heft_vec3 moved =
        heft_shorten(heft_v3(hand->out + pull.x, hand->up + pull.y, hand->ahead - pull.z), 0.96f);
    *hand = (heft_key_vector){moved.x, moved.y, moved.z};
    heft_key_pose(overlay, p->rig, &key);
}

void heft_action_pose(const heft_posing *p, heft_pose *overlay) {
    *overlay = p->pose;
    if (p->clips->arms && !p->overlay.is_ability) {
        *overlay = *p->clips->arms;
    } else if (heft_action_state(p) == HEFT_ACTION_REACH) {
        action_reach(p, overlay);
    } else {
        heft_sequence_pose(overlay, p->rig, &p->overlay.keys, p->overlay.progress);
    }
}

void heft_action_place_arms(heft_posing *p) {
    const heft_animation *ability = heft_action_ability(p);
    if (ability && ability->layer == HEFT_LAYER_ARMS) {
        const heft_sequence keys = heft_sequence_of(ability);
        heft_sequence_pose_arms(&p->pose, p->rig, &keys, p->motion->ability_progress);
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

// 1 at both ends of an action, and 0 in its middle, where its keys have a hand off the weapon.
static float action_hand_on_weapon(const heft_posing *p, float leaves, float returns) {
    const float progress = p->motion->action_progress;
    return 1.0f - heft_ramp(progress, 0.0f, leaves) + heft_ramp(progress, returns, 1.0f);
}

static void action_grip(heft_posing *p, uint32_t side, heft_transform grip, float weight) {
    heft_body_reach(&p->pose, p->rig, heft_arm(side), heft_body_wrist_for(p->rig, side, grip),
                    weight);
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
    // With the string gone, the bow tips forward in the hand.
    const float tipped = loosed ? 1.0f - action_hand_on_weapon(p, 0.2f, 0.3f) : 0.0f;
    const heft_quat bow =
        heft_quat_multiply(rotation, heft_quat_from_pitch(-ACTION_BOW_TIP * tipped));
    action_grip(p, HEFT_LEFT, (heft_transform){heft_add_scaled(anchor, line, length), bow}, 1.0f);

    const heft_vec3 string =
        heft_add_scaled(anchor, line, heft_max(length - p->motion->brace, 0.0f) * (1.0f - drawn));
    action_grip(p, HEFT_RIGHT, (heft_transform){string, rotation},
                loosed ? action_hand_on_weapon(p, 0.16f, 0.72f) : 1.0f);
}

static void action_hold_gun(heft_posing *p, heft_angles aim) {
    const heft_vec3 shoulder =
        heft_body_joint(p->rig, &p->pose, HEFT_JOINT_RIGHT_UPPER_ARM).position;
    heft_transform gun = {shoulder, heft_quat_from_angles(aim)};
    const heft_vec3 held = p->motion->pistol ? action_pistol_grip : action_shouldered_grip;
    gun.position = heft_transform_point(gun, heft_scale(held, p->arm));
    const bool given = heft_transform_is_given(p->motion->gun);
    if (given) {
        gun = heft_transform_relative(p->pose.root, heft_transform_normalize(p->motion->gun));
    }
    const float holding =
        p->motion->action == HEFT_ACTION_RELOAD ? action_hand_on_weapon(p, 0.16f, 0.78f) : 1.0f;
    action_grip(p, HEFT_RIGHT, gun, given ? 1.0f : holding);
    if (p->motion->pistol) {
        return;
    }
    // The left hand cups the barrel from below, as far forward as it reaches.
    const heft_vec3 line = heft_rotate(gun.rotation, heft_v3(0, 0, -1));
    heft_vec3 place = action_foregrip;
    place.z =
        heft_clamp(0.05f - action_reach_along(p, HEFT_LEFT, gun.position, line), place.z, -0.08f);
    const heft_quat cupped =
        heft_quat_look(heft_v3(0.8f, 0.35f, -0.5f), heft_v3(-0.45f, 0.15f, -1));
    action_grip(p, HEFT_LEFT, heft_transform_multiply(gun, (heft_transform){place, cupped}),
                holding);
}

void heft_action_aim(heft_posing *p) {
    static const float weapon_shares[] = {0.35f, 0.45f, 0.1f, 0.1f};
    static const float axe_shares[] = {0.25f, 0.35f, 0.15f, 0.15f};
    const heft_motion *motion = p->motion;
    const heft_angles aim = action_aim_angles(p);
    if (p->overlay.is_ability) {
        return;
    }
    if (!action_points_weapon(motion)) {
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
    const bool free = motion->move == HEFT_MOVE_GROUND && !action_points_weapon(motion);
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
