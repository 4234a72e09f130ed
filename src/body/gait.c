// When the feet step. The stride's phase follows the distance covered, and a leg that is
// overstretched steps early.
#include "body/gait.h"

#include <heft/query.h>

#define GAIT_GRAVITY 9.81f
#define GAIT_STILL 0.05f     // m/s
#define GAIT_WALK_DUTY 0.62f // the part of a stride that a walking foot is down
#define GAIT_SMOOTHING 9.0f  // per second
#define GAIT_TOE_OUT (7.0f * HEFT_DEGREE)
#define GAIT_STEP_FREQUENCY 55.0f // rad/s at which a foot's place follows the keys
#define GAIT_SLOWEST_STEP 4.5f    // steps a second, between an action's keys
#define GAIT_FASTEST_STEP 8.0f
#define GAIT_LUNGE_SPEED 2.5f      // m/s past which a lunge keeps its feet off the ground
#define GAIT_LUNGE_HOVER 0.6f      // of a swing
#define GAIT_CROUCH_RATE 30.0f     // per second
#define GAIT_CROUCH_WIDTH 0.07f    // leg lengths that each foot moves out
#define GAIT_BRAKE_FREQUENCY 26.0f // rad/s
#define GAIT_BRAKE_RECOVERY 9.0f   // rad/s
#define GAIT_SOFT_STOP 0.7f        // m/s lost of late
#define GAIT_HARD_STOP 2.2f
#define GAIT_BRAKE_STRIDE 0.5f // leg lengths that the braking foot lands ahead
#define GAIT_BRAKE_TRAIL 0.55f // and the other behind
#define GAIT_BRAKE_TIME 0.11f  // s in which it lands
#define GAIT_LEG_JOINTS 0xfu   // thigh, shin, foot and toe
#define GAIT_MOST_TWIST (75.0f * HEFT_DEGREE)
#define GAIT_EASY_TWIST (28.0f * HEFT_DEGREE)

// The feet make for the places that the next key gives them.
static void gait_follow_steps(heft_posing *p) {
    for (uint32_t side = 0; side < 2; side++) {
        heft_key_step step =
            p->animator->gait.guard > 0.3f ? heft_key_guard.steps[side] : (heft_key_step){0};
        if (heft_overlay_has_legs(p)) {
            step = heft_sequence_span(&p->overlay.keys, p->overlay.progress).to->key->steps[side];
        }
        heft_spring *springs = p->animator->gait.steps[side];
        const float wanted[] = {[GAIT_OUT] = heft_clamp(step.out, -1.0f, 1.0f),
                                [GAIT_AHEAD] = heft_clamp(step.ahead, -1.0f, 1.0f),
                                [GAIT_TURN] = heft_clamp(step.turn, -90.0f, 90.0f) * HEFT_DEGREE,
                                [GAIT_HEEL] = heft_clamp(step.heel, 0.0f, 60.0f) * HEFT_DEGREE};
        for (int i = GAIT_OUT; i <= GAIT_HEEL; i++) {
            const float frequency = i <= GAIT_AHEAD ? GAIT_STEP_FREQUENCY : GAIT_STANCE_RATE;
            heft_spring_follow(&springs[i], wanted[i], frequency, p->dt);
        }
    }
}

// The speed that is covered in strides. A lunge is one bound, however fast it is.
static float gait_striding_speed(const heft_posing *p) {
    return heft_length(p->animator->velocity) * (1.0f - p->animator->gait.lunging);
}

heft_vec3 heft_gait_brake(const heft_posing *p) {
    return heft_v3(p->animator->gait.brake[0].value, 0, p->animator->gait.brake[1].value);
}

// Braking is speed lost along the way it was going, so a stop and a reversal begin alike.
static void gait_follow_brake(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    heft_gait_inner *gait = &animator->gait;
    const heft_vec3 way = heft_normalize(animator->slow_velocity);
    const float lost = heft_dot(heft_subtract(animator->slow_velocity, animator->velocity), way);
    float hard = 0.0f;
    if (p->motion->move == HEFT_MOVE_GROUND && animator->move_time > GAIT_BRAKE_TIME) {
        hard = heft_ramp(lost, GAIT_SOFT_STOP, GAIT_HARD_STOP) * (1.0f - gait->fighting) *
               (1.0f - gait->low) * heft_ramp(heft_length(animator->slow_velocity), 0.0f, 1.0f);
    }
    // At a standstill it stays down in the stride for a moment.
    const bool rests = hard < heft_length(heft_gait_brake(p)) &&
                       heft_length(p->motion->velocity) < GAIT_SOFT_STOP && gait->fighting < 0.1f;
    const float frequency = rests ? GAIT_BRAKE_RECOVERY : GAIT_BRAKE_FREQUENCY;
    heft_spring_follow(&gait->brake[0], way.x * hard, frequency, p->dt);
    heft_spring_follow(&gait->brake[1], way.z * hard, frequency, p->dt);
    const bool braking = hard > 0.0f || heft_length(heft_gait_brake(p)) > 0.02f;
    if (braking && !gait->braking) {
        // The foot that is swinging forward takes the stop, unless the other has only just landed.
        const uint32_t next = gait->phase > 0.15f && gait->phase < 0.65f ? HEFT_RIGHT : HEFT_LEFT;
        gait->braking_foot = next;
        heft_foot_inner *foot = &gait->feet[next];
        if (!foot->planted && !foot->keyed && foot->haste == 0.0f && !p->clips->body) {
            foot->haste = heft_clamp((1.0f - foot->swing) / GAIT_BRAKE_TIME, GAIT_SLOWEST_STEP,
                                     GAIT_FASTEST_STEP);
        }
    }
    gait->braking = braking;
}

void heft_gait_follow(heft_posing *p, float climb_speed) {
    heft_gait_inner *gait = &p->animator->gait;
    const bool walks = heft_move_walks(p->motion->move);
    gait_follow_steps(p);
    gait_follow_brake(p);
    gait->low = heft_decay(gait->low, p->motion->crouch, GAIT_CROUCH_RATE, p->dt);
    const bool wary = p->motion->armed || p->motion->stance == HEFT_WEAPON_MELEE;
    // An action has a stance of its own, and the blender eases it in.
    const float guard =
        heft_decay(gait->guard, wary ? p->motion->attention : 0.0f, GAIT_SMOOTHING, p->dt);
    gait->guard = heft_overlay_plays(p) ? 0.0f : guard;
    gait->fighting =
        heft_decay(gait->fighting, heft_overlay_plays(p) ? 1.0f : 0.0f, GAIT_STANCE_RATE, p->dt);
    const bool lunges = p->overlay.lunges && walks;
    gait->lunging = heft_decay(gait->lunging, lunges ? 1.0f : 0.0f,
                               lunges ? GAIT_STEP_FREQUENCY : GAIT_SMOOTHING, p->dt);
    gait->climb = heft_decay(gait->climb, walks ? heft_clamp(climb_speed, -8.0f, 8.0f) : 0.0f,
                             GAIT_SMOOTHING, p->dt);
    gait->smoothed_speed =
        heft_decay(gait->smoothed_speed, gait_striding_speed(p), GAIT_SMOOTHING, p->dt);
}

// Legs are pendulums, so their timing scales with the root of their length.
heft_pace heft_gait_pace(const heft_posing *p) {
    heft_pace pace = {.speed = gait_striding_speed(p)};
    const float swing_rate = sqrtf(GAIT_GRAVITY / p->leg);
    const float haste = pace.speed / (swing_rate * p->leg);
    pace.moving = heft_ramp(pace.speed, 0.0f, 1.0f);
    pace.running = heft_ramp(haste, 0.5f, 1.1f) * (1.0f - p->animator->gait.low);
    pace.sprinting = heft_ramp(pace.speed, 4.2f, 7.0f);
    // Stairs and slopes are taken in shorter steps.
    const float grade = heft_min(fabsf(p->animator->gait.climb) / heft_max(pace.speed, 1.0f), 0.7f);
    const float walking = (0.46f + 0.29f * haste) * (1.0f + 0.9f * grade);
    const float stumbling = p->motion->move == HEFT_MOVE_STAGGER ? 1.6f : 1.0f;
    const float shuffling = heft_mix(0.9f, 1.4f, p->animator->gait.fighting);
    const float steps = swing_rate * heft_mix(shuffling, walking, pace.moving) * stumbling;
    pace.strides = 0.5f * heft_min(steps * p->def->cadence, p->def->most_cadence);
    const float longest = p->leg * heft_mix(0.95f, 0.86f, pace.running);
    pace.duty = heft_clamp(longest * pace.strides / heft_max(pace.speed, GAIT_STILL), 0.02f,
                           GAIT_WALK_DUTY);
    pace.stance = pace.duty * pace.speed / pace.strides;
    return pace;
}

static float gait_fraction(float phase) {
    return phase - floorf(phase);
}

static float gait_foot_phase(const heft_gait_inner *gait, uint32_t side) {
    return gait_fraction(gait->phase + 0.5f * (float)side);
}

float heft_gait_step(const heft_posing *p, uint32_t side, heft_gait_step_part part) {
    return p->animator->gait.steps[side][part].value * (1.0f - p->pace.moving);
}

// Travelling feet face as the hips do. Standing ones hold their ground while the hips wind up.
static float gait_stance_yaw(const heft_posing *p) {
    return p->animator->yaw + p->animator->hips_yaw.value +
           p->animator->gait.square * p->pace.moving;
}

float heft_gait_foot_yaw(const heft_posing *p, uint32_t side) {
    const float toe_out =
        GAIT_TOE_OUT * (1.0f - 0.7f * p->pace.moving) + heft_gait_step(p, side, GAIT_TURN);
    return gait_stance_yaw(p) + 0.5f * p->animator->turn.value - heft_side_sign(side) * toe_out;
}

// From the feet to where a standing foot has its ball. Runners tread nearer to one line.
heft_vec3 heft_gait_home(const heft_posing *p, uint32_t side) {
    const heft_vec3 *leg = &p->rig->offsets[heft_leg(side)];
    const float apart = heft_side_sign(side) * p->leg;
    const heft_gait_inner *gait = &p->animator->gait;
    const float landed =
        p->animator->impact * (1.0f - heft_ramp(p->animator->move_time, 0.5f, 1.0f));
    const float wide = GAIT_CROUCH_WIDTH * heft_max(gait->low, landed);
    const float stride = side == gait->braking_foot ? GAIT_BRAKE_STRIDE : -GAIT_BRAKE_TRAIL;
    const float narrowing = -0.3f * leg[0].x * p->pace.running;
    const heft_vec3 home = {leg[0].x + heft_mix(0.07f * apart, narrowing, p->pace.moving) +
                                apart * (heft_gait_step(p, side, GAIT_OUT) + wide),
                            0,
                            leg[3].z + apart * 0.035f * (1.0f - p->pace.moving) -
                                p->leg * heft_gait_step(p, side, GAIT_AHEAD)};
    return heft_add_scaled(heft_rotate(heft_quat_from_yaw(gait_stance_yaw(p)), home),
                           heft_gait_brake(p), stride * p->leg);
}

// False when what it stood on is gone.
bool heft_gait_planted_sole(const heft_posing *p, const heft_foot_inner *foot,
                            heft_transform *sole) {
    heft_transform body;
    const bool there = heft_body_pose(p->context, foot->body, &body);
    *sole = heft_transform_multiply(body, foot->anchor);
    return there;
}

// Whether a planted foot is further from home than a part of the leg's length, or more twisted.
static bool gait_is_astray(const heft_posing *p, uint32_t side, float lengths, float twist) {
    heft_transform sole;
    if (!heft_gait_planted_sole(p, &p->animator->gait.feet[side], &sole)) {
        return true;
    }
    const heft_vec3 home = heft_add(p->motion->feet, heft_gait_home(p, side));
    const heft_vec3 away = heft_subtract(sole.position, home);
    return heft_length(heft_flatten(away)) > lengths * p->leg ||
           fabsf(away.y) > 1.2f * p->def->foot_reach ||
           fabsf(heft_wrap_angle(heft_facing(sole.rotation) - heft_gait_foot_yaw(p, side))) > twist;
}

// Home may have no ground, so a foot is judged against where it would be put instead.
static bool gait_is_misplaced(const heft_posing *p, uint32_t side) {
    if (!gait_is_astray(p, side, 0.1f, GAIT_EASY_TWIST)) {
        return false;
    }
    heft_transform sole;
    const heft_footing best = heft_ground_find(
        p, heft_add(p->motion->feet, heft_gait_home(p, side)), heft_gait_foot_yaw(p, side));
    return !heft_gait_planted_sole(p, &p->animator->gait.feet[side], &sole) ||
           heft_distance(sole.position, best.sole.position) > 0.1f * p->leg ||
           gait_is_astray(p, side, 0.6f, GAIT_EASY_TWIST);
}

// Starts a swing from where the foot was last drawn, which is kept against the root, so that it
// travels and turns with the body.
static void gait_lift(heft_posing *p, uint32_t side, float haste) {
    const heft_animator_inner *animator = p->animator;
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    const heft_transform ankle =
        heft_pose_joint(p->rig, &animator->blender.shown, heft_leg(side) + 2);
    const float heel = foot->planted ? foot->heel : 0.0f;
    // The sole is found again from the ankle, since the toes may be bent.
    const heft_transform flat = heft_transform_at(heft_v3(0, 0, 0));
    const heft_transform from = heft_transform_multiply(
        ankle, heft_transform_invert(heft_body_ankle_for(p->rig, side, flat, heel)));
    *foot = (heft_foot_inner){
        .anchor = {heft_subtract(from.position, animator->feet),
                   heft_transform_relative(animator->blender.shown.root, from).rotation},
        .haste = haste,
        .heel = heel,
        .heel_at_lift = heel,
        .torn = foot->torn};
}

void heft_gait_plant(heft_posing *p, uint32_t side, const heft_footing *footing) {
    heft_transform body;
    const bool there = heft_body_pose(p->context, footing->hit.body, &body);
    p->animator->gait.feet[side] =
        (heft_foot_inner){.body = there ? footing->hit.body : 0,
                          .anchor = heft_transform_relative(body, footing->sole),
                          .heel = p->animator->gait.feet[side].heel,
                          .planted = 1};
    heft_event step = heft_event_at_hit(HEFT_EVENT_FOOTSTEP, &footing->hit);
    step.detail = side;
    step.speed = p->pace.speed;
    step.direction = heft_direction(p->animator->yaw, 0.0f);
    step.strength = heft_min(0.15f + 0.1f * p->pace.speed, 1.0f);
    heft_emit(p->context, step);
}

void heft_gait_enter(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    const heft_vec3 apart =
        heft_subtract(heft_pose_sole(p->rig, &p->animator->blender.shown, HEFT_RIGHT).position,
                      heft_pose_sole(p->rig, &p->animator->blender.shown, HEFT_LEFT).position);
    const uint32_t lead = heft_dot(apart, p->animator->velocity) > 0.0f ? HEFT_RIGHT : HEFT_LEFT;
    for (uint32_t side = 0; side < 2; side++) {
        gait->feet[side].planted = 0;
        gait_lift(p, side, side == lead || p->pace.running < 0.5f ? GAIT_SET_DOWN : 0.0f);
    }
    gait->phase = gait_fraction(1.0f - p->pace.strides / GAIT_SET_DOWN + 0.5f * (float)lead);
    gait->stepping = 1;
}

// From a standstill the foot that is furthest behind, or most out of place, goes first.
static void gait_set_off(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    const bool misplaced[] = {gait_is_misplaced(p, HEFT_LEFT), gait_is_misplaced(p, HEFT_RIGHT)};
    if (p->pace.speed < GAIT_STILL && !misplaced[0] && !misplaced[1]) {
        // The arms swing on to a stop, and the phase must not jump while they do.
        gait->stepping = gait->stepping && gait->smoothed_speed > 4.0f * GAIT_STILL;
        return;
    }
    if (!gait->stepping) {
        heft_transform soles[2];
        heft_gait_planted_sole(p, &gait->feet[0], &soles[0]);
        heft_gait_planted_sole(p, &gait->feet[1], &soles[1]);
        const heft_vec3 apart = heft_subtract(soles[1].position, soles[0].position);
        const bool right_first = misplaced[0] != misplaced[1]
                                     ? misplaced[1]
                                     : heft_dot(apart, p->animator->velocity) < 0.0f;
        gait->phase = gait_fraction(GAIT_WALK_DUTY + (right_first ? 0.5f : 0.0f));
        gait->stepping = 1;
    }
}

// While it stands, an action's keys say when to step, and the stride does not.
static bool gait_does_footwork(const heft_posing *p) {
    return heft_overlay_has_legs(p) && (p->overlay.lunges || p->pace.moving < 0.5f) &&
           p->overlay.rate > 0.0f;
}

// Lifts a foot now. It lands with the stride if that leaves it time enough, and else by the clock.
static void gait_step_early(heft_posing *p, uint32_t side) {
    heft_gait_inner *gait = &p->animator->gait;
    if (gait_does_footwork(p)) {
        gait_lift(p, side, GAIT_FASTEST_STEP);
        return;
    }
    gait_lift(p, side, gait_foot_phase(gait, side) < 0.8f ? 0.0f : 2.0f * p->pace.strides);
    gait->stepping = 1;
}

// One foot at a time, the one with furthest to go first, steps so as to land on the next key.
static void gait_work_feet(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    const heft_span span = heft_sequence_span(&p->overlay.keys, p->overlay.progress);
    const float left = heft_max(span.to->at - p->overlay.progress, 1e-3f);
    const float haste = heft_clamp(p->overlay.rate / left, GAIT_SLOWEST_STEP, GAIT_FASTEST_STEP);
    float ways[2];
    for (uint32_t side = 0; side < 2; side++) {
        heft_transform sole;
        heft_gait_planted_sole(p, &gait->feet[side], &sole);
        ways[side] =
            heft_distance(sole.position, heft_add(p->motion->feet, heft_gait_home(p, side)));
    }
    const uint32_t first = ways[HEFT_RIGHT] > ways[HEFT_LEFT] ? HEFT_RIGHT : HEFT_LEFT;
    for (uint32_t turn = 0; turn < 2; turn++) {
        const uint32_t side = first ^ turn;
        const heft_foot_inner *other = &gait->feet[side ^ 1u];
        const bool supported = other->planted || other->swing > 0.75f;
        if (gait->feet[side].planted && supported && gait_is_misplaced(p, side)) {
            gait_lift(p, side, haste);
        }
    }
}

uint32_t heft_gait_share_legs(heft_posing *p) {
    uint32_t changed = 0;
    for (uint32_t side = 0; side < 2; side++) {
        heft_foot_inner *foot = &p->animator->gait.feet[side];
        const bool keyed = heft_overlay_lifts(p, side);
        if (keyed == (foot->keyed != 0)) {
            continue;
        }
        changed |= GAIT_LEG_JOINTS << heft_leg(side);
        *foot = (heft_foot_inner){.keyed = keyed};
        if (!keyed && heft_move_walks(p->motion->move) && !p->clips->body) {
            gait_lift(p, side, GAIT_SET_DOWN);
        }
    }
    return changed;
}

static void gait_advance_foot(heft_posing *p, uint32_t side, float advance) {
    heft_gait_inner *gait = &p->animator->gait;
    heft_foot_inner *foot = &gait->feet[side];
    const float phase = gait_foot_phase(gait, side);
    if (foot->keyed) {
        return;
    }
    if (foot->planted) {
        const bool due = gait->stepping && !gait_does_footwork(p) &&
                         phase + advance > p->pace.duty && phase < 0.8f &&
                         (p->pace.speed >= GAIT_STILL || gait_is_misplaced(p, side));
        if (!due && !gait_is_astray(p, side, 0.68f, GAIT_MOST_TWIST)) {
            return;
        }
        gait_step_early(p, side);
    }
    const float step = foot->haste > 0.0f
                           ? foot->haste * p->dt
                           : (1.0f - foot->swing) * advance / heft_max(1.0f - phase, 1e-6f);
    const bool hovers = p->overlay.lunges && foot->swing > GAIT_LUNGE_HOVER &&
                        heft_length(p->animator->velocity) > GAIT_LUNGE_SPEED;
    foot->swing = heft_min(foot->swing + (hovers ? 0.3f * step : step), 1.0f);
}

void heft_gait_advance(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    if (p->clips->body) {
        return;
    }
    if (gait_does_footwork(p)) {
        gait_work_feet(p);
    } else if (gait->feet[0].planted && gait->feet[1].planted &&
               (!gait->stepping || p->pace.speed < GAIT_STILL)) {
        gait_set_off(p);
    }
    const float advance = gait->stepping ? p->pace.strides * p->dt : 0.0f;
    gait_advance_foot(p, HEFT_LEFT, advance);
    gait_advance_foot(p, HEFT_RIGHT, advance);
    gait->phase = gait_fraction(gait->phase + advance);
}

// A foot that could not be held where it was planted takes a step from where it was drawn.
void heft_gait_release_torn(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    for (uint32_t side = 0; side < 2; side++) {
        heft_foot_inner *foot = &gait->feet[side];
        foot->torn = foot->torn || (foot->planted && heft_steady_foot_lag(p, side) > GAIT_MOST_LAG);
        if (foot->planted && foot->torn && p->clips->body) {
            const heft_vec3 drawn = heft_pose_sole(p->rig, &p->pose, side).position;
            *foot = (heft_foot_inner){.shift = heft_subtract(drawn, foot->aimed), .torn = 1};
        } else if (foot->planted && foot->torn) {
            gait_step_early(p, side);
        }
    }
}
