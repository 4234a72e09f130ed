// The whole body on the ground, in the air, rolling, staggered and dead.
#include "body/posing.h"

#define MOVE_BACKPEDAL (100.0f * HEFT_DEGREE) // from the stance to the travel
#define MOVE_BACKPEDAL_SLACK (12.0f * HEFT_DEGREE)
#define MOVE_MOST_STRAFE (58.0f * HEFT_DEGREE) // that the hips turn toward the travel
#define MOVE_MOST_WAIST (70.0f * HEFT_DEGREE)  // between the hips and the chest
#define MOVE_STANCE_FREQUENCY 16.0f            // rad/s
#define MOVE_LEAN_FREQUENCY 11.0f              // rad/s
#define MOVE_TRAVEL_UNTURNS 0.3f               // of an action's turn of the hips
#define MOVE_TRAVEL_UNSHIFTS 0.7f              // and of its shift
#define MOVE_FULL_LEAN 2.5f                    // m/s of recent gain in speed
#define MOVE_BREATH_RATE (0.5f * HEFT_PI)      // rad/s; divides the clock's period
#define MOVE_JUMP_SPEED 5.0f                   // m/s up or down at the ends of the air's keys
#define MOVE_DEATH_TIME 1.3f                   // s
#define MOVE_DIVE 0.3f                         // leg lengths
#define MOVE_FLAIL_RATE (4.0f * HEFT_PI)       // rad/s; divides the clock's period
#define MOVE_WHEEL (32.0f * HEFT_DEGREE)       // of the arms in a long fall
#define MOVE_PEDAL (30.0f * HEFT_DEGREE)
#define MOVE_CROUCH_SWING 0.25f // of the stride's own swing, that a crouch or a guard keeps
#define MOVE_REEL (26.0f * HEFT_DEGREE)

// One end of the stride, for the speed. `left_ahead` says which.
static heft_key move_stride_key(const heft_posing *p, bool left_ahead) {
    const heft_gait_keys *gaits[] = {&heft_keys_stand, &heft_keys_walk, &heft_keys_run,
                                     &heft_keys_sprint};
    const float smoothed_speed = p->animator->gait.smoothed_speed;
    const float weights[] = {1.0f, heft_ramp(smoothed_speed, 0.0f, 1.3f),
                             heft_ramp(smoothed_speed, 1.0f, 3.6f),
                             heft_ramp(smoothed_speed, 4.0f, 6.8f)};
    heft_key key = {0};
    for (int i = 0; i < 4; i++) {
        heft_key next = left_ahead ? gaits[i]->key : heft_key_mirror(&gaits[i]->key);
        if (p->motion->armed) {
            next.arms[HEFT_RIGHT] = left_ahead ? gaits[i]->axe_ahead : gaits[i]->axe_behind;
        }
        key = heft_key_mix(&key, &next, weights[i]);
    }
    const heft_key guarded =
        heft_key_mix(&heft_key_guard, &key, MOVE_CROUCH_SWING * p->pace.moving);
    key = heft_key_mix(&key, &guarded, p->animator->gait.guard * (1.0f - p->pace.sprinting));
    const float low = p->animator->gait.low;
    heft_key crouched = heft_key_mix(&heft_key_crouch, &key, MOVE_CROUCH_SWING * p->pace.moving);
    crouched.shift = heft_key_crouch.shift;
    crouched.hips.bow = heft_key_crouch.hips.bow;
    crouched.chest.bow = heft_key_crouch.chest.bow;
    return heft_key_mix(&key, &crouched, low);
}

static void move_blend_key(heft_posing *p, const heft_key *key, float weight) {
    if (weight > 1e-3f) {
        heft_pose pair[2] = {p->pose, p->pose};
        heft_key_pose(&pair[1], p->rig, key);
        heft_body_mix(&p->pose, pair, (const float[]){1.0f - weight, weight}, 2);
    }
}

// It sits back against a stop while it faces the way it was going, and drives off once it has
// turned.
static void move_brake(heft_posing *p) {
    const heft_vec3 brake = heft_posing_direction(p, heft_gait_brake(p));
    const float hard = heft_min(heft_length(brake), 1.0f);
    if (hard > 1e-3f) {
        const float turned = heft_ramp(brake.z / hard, -0.8f, 0.8f);
        const heft_key key = heft_key_mix(&heft_key_brake, &heft_key_push_off, turned);
        move_blend_key(p, &key, hard);
    }
}

// How far it is down in a heavy landing, which it comes out of sooner on the run.
static float move_landed(const heft_posing *p) {
    const float time = p->animator->move_time;
    return p->animator->impact * (1.0f - 0.45f * p->pace.moving) * heft_ramp(time, 0.0f, 0.1f) *
           (1.0f - heft_ramp(time, 0.3f, 0.8f));
}

static void move_breathe(const heft_posing *p, heft_key *key) {
    const float calm = 1.0f - p->pace.moving;
    const float breath = calm * heft_sin(MOVE_BREATH_RATE * p->animator->clock);
    const float sway = calm * heft_sin(0.5f * MOVE_BREATH_RATE * p->animator->clock);
    key->chest.bow -= 1.6f * breath;
    key->shift.up += 0.004f * breath;
    key->shift.out += 0.018f * sway;
    key->hips.tilt += 1.6f * sway;
    key->chest.tilt -= 0.8f * sway;
    key->arms[0].hand.out += 0.012f * breath;
    key->arms[1].hand.out += 0.012f * breath;
}

// The hips sink onto each running foot, and sway over each walking one.
static void move_bob(const heft_posing *p, heft_key *key) {
    const float turn = 2.0f * HEFT_PI * (p->animator->gait.phase - 0.5f * p->pace.duty);
    const float on_left = heft_cos(turn) * p->pace.moving;
    const float sunk = heft_cos(2.0f * turn) * p->pace.moving;
    key->shift.up -= sunk * heft_mix(-0.012f, p->def->bounce, p->pace.running);
    key->shift.out -= on_left * heft_mix(0.025f, 0.01f, p->pace.running);
    key->hips.tilt -= 3.5f * on_left;
    key->chest.tilt += 1.5f * on_left;
    key->chest.bow += 2.0f * sunk * p->pace.running;
}

static void move_stride(heft_posing *p) {
    const heft_gait_inner *gait = &p->animator->gait;
    // The arms are furthest out a little before a foot lands.
    const float early = 0.12f * p->pace.running;
    const heft_vec3 ahead = heft_direction(p->animator->yaw + p->animator->hips_yaw.value, 0.0f);
    const float forward =
        heft_clamp(0.8f * heft_dot(p->animator->slow_velocity, ahead), -0.7f, 1.0f);
    const float swing =
        heft_cos(2.0f * HEFT_PI * (gait->phase + early)) * forward * p->def->arm_swing;
    heft_pose ends[2] = {p->pose, p->pose};
    for (int i = 0; i < 2; i++) {
        heft_key key = move_stride_key(p, i == 0);
        const float bowed = heft_max(0.5f + 0.5f * forward, heft_max(gait->low, gait->guard));
        key.hips.bow *= bowed;
        key.chest.bow *= bowed;
        move_breathe(p, &key);
        move_bob(p, &key);
        heft_key_pose(&ends[i], p->rig, &key);
    }
    heft_body_mix(&p->pose, ends, (const float[]){0.5f + 0.5f * swing, 0.5f - 0.5f * swing}, 2);
}

// The turn of the hips toward the travel, or away from it to backpedal, from the overlay's own.
static float move_strafe_yaw(heft_posing *p, const heft_pose *overlay) {
    heft_gait_inner *gait = &p->animator->gait;
    const float travel = heft_direction_angles(p->animator->velocity).yaw - p->animator->yaw;
    const float off = heft_wrap_angle(travel - gait->square);
    const float slack = gait->backward ? -MOVE_BACKPEDAL_SLACK : MOVE_BACKPEDAL_SLACK;
    gait->backward = p->pace.moving > 0.0f && fabsf(off) > MOVE_BACKPEDAL + slack;
    const float wanted = gait->backward ? heft_wrap_angle(off + HEFT_PI) : off;
    const float strafing = p->motion->move == HEFT_MOVE_GROUND ? p->pace.moving : 0.0f;
    const float yaw = heft_clamp(wanted, -MOVE_MOST_STRAFE, MOVE_MOST_STRAFE);
    const float chest = overlay ? heft_facing(heft_body_rotation(overlay, HEFT_JOINT_CHEST)) : 0.0f;
    const float waist = chest - gait->square;
    return strafing * heft_clamp(yaw, waist - MOVE_MOST_WAIST, waist + MOVE_MOST_WAIST);
}

static void move_strafe(heft_posing *p, const heft_pose *overlay) {
    heft_animator_inner *animator = p->animator;
    heft_spring_follow(&animator->hips_yaw, move_strafe_yaw(p, overlay), MOVE_STANCE_FREQUENCY,
                       p->dt);
    const heft_quat chest = heft_body_rotation(&p->pose, HEFT_JOINT_CHEST);
    const heft_quat head = heft_body_rotation(&p->pose, HEFT_JOINT_HEAD);
    const float yaw = animator->hips_yaw.value;
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_from_yaw(yaw));
    heft_body_turn(&p->pose, HEFT_JOINT_SPINE, heft_quat_from_yaw(-0.35f * yaw));
    heft_body_set_rotation(&p->pose, HEFT_JOINT_CHEST,
                           heft_quat_multiply(heft_quat_from_yaw(0.3f * yaw), chest));
    heft_body_set_rotation(&p->pose, HEFT_JOINT_HEAD, head);
}

// Adds the overlay's turn and shift of the hips to the move's, less so the faster it travels, and
// gives the turn. A leg that the keys have lifted takes the hips with it at any speed.
static float move_take_hips(heft_posing *p, const heft_pose *overlay) {
    const bool lifts[] = {heft_overlay_lifts(p, HEFT_LEFT), heft_overlay_lifts(p, HEFT_RIGHT)};
    const float travelling = heft_move_walks(p->motion->move) ? p->pace.moving : 1.0f;
    const float yielded = p->overlay.is_ability ? 0.0f : travelling;
    const heft_quat turn = heft_quat_slerp(overlay->rotations[HEFT_JOINT_HIPS],
                                           heft_quat_identity(), MOVE_TRAVEL_UNTURNS * yielded);
    const heft_vec3 shift = heft_subtract(overlay->hips, p->rig->offsets[HEFT_JOINT_HIPS]);
    p->pose.hips =
        heft_add_scaled(p->pose.hips, shift,
                        1.0f - MOVE_TRAVEL_UNSHIFTS * heft_max(yielded, p->animator->gait.low));
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, turn);
    heft_pose pair[] = {p->pose, p->pose};
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t joint = heft_leg(side); joint <= heft_leg(side) + 3; joint++) {
            pair[1].rotations[joint] = overlay->rotations[joint];
            pair[0].rotations[joint] = (lifts[side] ? overlay : &p->pose)->rotations[joint];
        }
    }
    heft_body_mix(&p->pose, pair, (const float[]){travelling, 1.0f - travelling}, 2);
    return heft_facing(turn);
}

// Tips the trunk toward `toward`, whose length is the angle, and leaves the head more upright.
static void move_tip(heft_posing *p, heft_vec3 toward) {
    const heft_vec3 turn = heft_cross(heft_v3(0, 1, 0), toward);
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, heft_quat_from_vector(heft_scale(turn, 0.55f)));
    heft_body_turn(&p->pose, HEFT_JOINT_SPINE, heft_quat_from_vector(heft_scale(turn, 0.45f)));
    heft_body_turn(&p->pose, HEFT_JOINT_HEAD, heft_quat_from_vector(heft_scale(turn, -0.45f)));
}

static void move_lean(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    const heft_vec3 gain = heft_subtract(animator->velocity, animator->slow_velocity);
    const heft_vec3 wanted =
        heft_scale(heft_shorten(gain, MOVE_FULL_LEAN), p->def->lean / MOVE_FULL_LEAN);
    animator->lean[0] =
        heft_spring_advance(animator->lean[0], wanted.x, MOVE_LEAN_FREQUENCY, 0.7f, p->dt);
    animator->lean[1] =
        heft_spring_advance(animator->lean[1], wanted.z, MOVE_LEAN_FREQUENCY, 0.7f, p->dt);
    const heft_vec3 lean =
        heft_posing_direction(p, heft_v3(animator->lean[0].value, 0, animator->lean[1].value));
    const float squash = heft_clamp(-animator->squash.value, -0.02f, 0.42f);
    move_tip(p, heft_add(lean, heft_v3(0, 0, -1.5f * squash)));
    p->pose.hips = heft_add_scaled(p->pose.hips, lean, 0.3f * p->leg);
    p->pose.hips = heft_add_scaled(p->pose.hips, heft_v3(0, -1, 0.3f), squash * p->leg);
    p->pose.hips.y += animator->rise;
}

// Where a blow sends the body, in the root's frame: backward unless the motion says.
static heft_vec3 move_blow(const heft_posing *p) {
    const heft_vec3 blow =
        heft_normalize(heft_flatten(heft_posing_direction(p, p->motion->move_direction)));
    return heft_length(blow) > 0.0f ? blow : heft_v3(0, 0, 1);
}

// Thrown back at once, then doubled over a little as it finds its feet.
static void move_reel(heft_posing *p) {
    const float progress = p->motion->move_progress;
    const float thrown = 1.0f - heft_ramp(progress, 0.25f, 0.8f);
    const float winded =
        heft_ramp(progress, 0.35f, 0.7f) * (1.0f - heft_ramp(progress, 0.7f, 1.15f));
    move_blend_key(p, &heft_key_reel,
                   heft_max(thrown, 0.4f * winded) * (1.0f - p->animator->gait.low));
    move_tip(p, heft_add(heft_scale(move_blow(p), MOVE_REEL * thrown),
                         heft_v3(0, 0, -0.7f * MOVE_REEL * winded)));
}

static void move_mirror(heft_pose *pose) {
    const heft_pose other = *pose;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        // After the trunk, each limb of four joints is followed by its twin.
        const uint32_t first = HEFT_JOINT_LEFT_SHOULDER;
        const heft_quat q = other.rotations[joint < first ? joint : first + ((joint - first) ^ 4u)];
        pose->rotations[joint] = (heft_quat){q.x, -q.y, -q.z, q.w};
    }
}

static void move_fly(heft_posing *p) {
    const float falling = 0.5f - 0.5f * p->motion->velocity.y / MOVE_JUMP_SPEED;
    const float bounding = heft_ramp(p->pace.speed, 0.8f, 3.2f);
    heft_pose pair[2] = {p->pose, p->pose};
    heft_sequence_pose(&pair[0], p->rig, &heft_keys_jump, falling);
    heft_sequence_pose(&pair[1], p->rig, &heft_keys_bound, falling);
    heft_body_mix(&p->pose, pair, (const float[]){1.0f - bounding, bounding}, 2);
    if (p->animator->lead == HEFT_RIGHT) {
        move_mirror(&p->pose);
    }
    // A long fall pedals the legs and wheels the arms.
    const float flail = heft_ramp(falling, 1.1f, 1.7f);
    move_blend_key(p, &heft_key_plummet, flail);
    for (uint32_t side = 0; side < 2 && flail > 0.0f; side++) {
        const float turn = MOVE_FLAIL_RATE * p->animator->clock + HEFT_PI * (float)side;
        const float across = flail * heft_sin(turn);
        const float along = flail * heft_cos(turn);
        const float wheel = MOVE_WHEEL * heft_side_sign(side);
        heft_quat *knee = &p->pose.rotations[heft_leg(side) + 1];
        heft_body_turn(&p->pose, heft_leg(side), heft_quat_from_pitch(MOVE_PEDAL * across));
        *knee = heft_quat_multiply(heft_quat_from_pitch(-MOVE_PEDAL * along), *knee);
        heft_body_turn(&p->pose, heft_arm(side),
                       heft_quat_from_angles((heft_angles){-wheel * across, 0, wheel * along}));
    }
}

// Lowers or raises the body until its lowest part touches the ground.
static void move_rest_on_ground(heft_posing *p) {
    const heft_rig *rig = p->rig;
    const heft_transform head = heft_body_joint(rig, &p->pose, HEFT_JOINT_HEAD);
    float lowest =
        heft_transform_point(head, heft_v3(0, 0.8f * rig->head_radius, 0)).y - rig->head_radius;
    for (uint32_t joint = HEFT_JOINT_HIPS; joint <= HEFT_JOINT_CHEST; joint++) {
        lowest =
            heft_min(lowest, heft_body_joint(rig, &p->pose, joint).position.y - rig->body_depth);
    }
    for (uint32_t side = 0; side < 2; side++) {
        lowest = heft_min(lowest, heft_body_sole(rig, &p->pose, side).position.y);
        for (uint32_t joint = heft_leg(side) + 1; joint <= heft_leg(side) + 2; joint++) {
            lowest = heft_min(lowest, heft_body_joint(rig, &p->pose, joint).position.y - rig->heel);
        }
    }
    p->pose.hips.y -= lowest;
    for (uint32_t side = 0; side < 2; side++) {
        heft_transform wrist = heft_body_joint(rig, &p->pose, heft_arm(side) + 2);
        const float least = 0.6f * heft_length(rig->palms[side]);
        const float weight = wrist.position.y < least ? 1.0f : 0.0f;
        wrist.position.y = least;
        heft_body_reach(&p->pose, rig, heft_arm(side), wrist, weight);
    }
}

static void move_roll(heft_posing *p) {
    const float progress = p->motion->move_progress;
    heft_sequence_pose(&p->pose, p->rig, &heft_keys_roll, progress);
    // It turns about the middle of the tucked body, at a nearly even rate.
    const heft_vec3 middle = heft_scale(
        heft_add(p->pose.hips, heft_body_joint(p->rig, &p->pose, HEFT_JOINT_NECK).position), 0.5f);
    const float part = heft_min(progress / 0.92f, 1.0f);
    const heft_quat spin =
        heft_quat_from_pitch(-2.0f * HEFT_PI * heft_mix(part, heft_ease(part), 0.65f));
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS, spin);
    p->pose.hips = heft_rotate(spin, heft_subtract(p->pose.hips, middle));
    move_rest_on_ground(p);
    // It opens with a low dive.
    p->pose.hips.y += MOVE_DIVE * p->leg * heft_ramp(progress, 0.0f, 0.16f) *
                      (1.0f - heft_ramp(progress, 0.16f, 0.42f));
}

static void move_die(heft_posing *p) {
    const float progress = p->animator->move_time / MOVE_DEATH_TIME;
    const bool forward = p->animator->falls_forward != 0;
    heft_sequence_pose(&p->pose, p->rig, forward ? &heft_keys_fall_forward : &heft_keys_fall_back,
                       progress);
    // It twists round as it falls, to lie along the blow.
    const float away = heft_direction_angles(heft_scale(move_blow(p), forward ? 1.0f : -1.0f)).yaw;
    heft_body_turn(&p->pose, HEFT_JOINT_HIPS,
                   heft_quat_from_yaw(away * heft_ramp(progress, 0.0f, 0.6f)));
    const heft_vec3 foot = heft_body_joint(p->rig, &p->pose, HEFT_JOINT_RIGHT_FOOT).position;
    const heft_vec3 slid = heft_subtract(foot, p->rig->offsets[HEFT_JOINT_RIGHT_THIGH]);
    p->pose.hips = heft_subtract(p->pose.hips, heft_flatten(slid));
    move_rest_on_ground(p);
}

static void move_pose_by_keys(heft_posing *p) {
    switch (p->motion->move) {
    case HEFT_MOVE_AIR:
        move_fly(p);
        break;
    case HEFT_MOVE_ROLL:
        move_roll(p);
        break;
    case HEFT_MOVE_DEAD:
        move_die(p);
        break;
    default:
        move_stride(p);
        move_brake(p);
        if (p->motion->move == HEFT_MOVE_STAGGER) {
            move_reel(p);
        } else {
            move_blend_key(p, &heft_key_land, move_landed(p));
        }
    }
    if (p->motion->armed) {
        p->pose.fists[HEFT_RIGHT] = 1.0f;
    }
}

void heft_move_pose(heft_posing *p) {
    if (!p->clips->body) {
        move_pose_by_keys(p);
    }
}

void heft_move_layer(heft_posing *p, const heft_pose *overlay) {
    heft_gait_inner *gait = &p->animator->gait;
    const bool keyed = heft_overlay_has_legs(p) && (p->overlay.is_ability || !p->clips->arms);
    const float square = overlay && keyed ? move_take_hips(p, overlay) : 0.0f;
    gait->square = heft_decay(gait->square, square, MOVE_STANCE_FREQUENCY, p->dt);
    if (heft_move_walks(p->motion->move)) {
        move_strafe(p, overlay);
    }
    if (overlay) {
        heft_pose_layer(&p->pose, overlay, 1.0f);
    }
    if (heft_move_walks(p->motion->move)) {
        move_lean(p);
    }
}
