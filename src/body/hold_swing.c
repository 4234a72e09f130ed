// What a body on the wall carries from step to step: the swing of its legs, its lean toward the
// next hold, and which hand is off. The legs are a pendulum, which the feet damp when they are on
// the wall.
#include "body/holds.h"

#include <heft/ik.h>

#define HANG_SWING_FREQUENCY 7.0f // rad/s
#define HANG_SWING_DAMPING 0.3f
#define HANG_FLIGHT_FREQUENCY 16.0f // rad/s at which the legs fall behind in a hop
#define HANG_TRAIL 0.32f            // rad that they do
#define HANG_CATCH_SPIN 4.4f        // rad/s that they carry on with when the hands catch
#define HANG_LEAN_FREQUENCY 13.0f   // rad/s
#define HANG_LEAN_DAMPING 0.65f
#define HANG_OPEN_FREQUENCY 16.0f // rad/s
#define HANG_HAND_TIME 0.24f      // s for a hand to leave its hold, or go back to it
#define HANG_SETTLE_TIME 0.7f     // s for the feet to find the wall after a hop to the side
#define HANG_STILL 0.15f          // m/s
#define HANG_LOOK_UP 0.3f         // rad, on a surface
#define HANG_LOOK_DOWN 0.8f
#define HANG_SHIMMY_TRAIL 0.12f // rad for each m/s
#define HANG_BRACED_TRAIL 0.04f
#define HANG_BRACED_DAMPING 0.7f
#define HANG_ARRIVES_HIGH 0.6f   // of a lean upward
#define HANG_REACHING_LEAN 0.6f  // past which a hand goes out
#define HANG_STEEPEST_REACH 0.5f // downward, that a hand does
#define HANG_LEFT_HANDED 0.25f   // to the left, from which it is the left hand

static const heft_window hang_is_backward = {0.35f, 0.7f}; // of a hop's direction

// The way to the next hold, in the edge's frame.
static heft_vec3 hang_way_to_next(const heft_posing *p, const heft_hold_ledge *ledge) {
    return heft_normalize(
        heft_hold_in_edge(ledge, heft_posing_point(p, p->motion->next_hold.point)));
}

float heft_hang_back_share(const heft_posing *p) {
    return heft_through(p->animator->hang.way.z, hang_is_backward);
}

void heft_hang_enter(heft_posing *p, const heft_hold_ledge *ledge) {
    heft_hang_inner *hang = &p->animator->hang;
    const uint32_t last = p->animator->last_move;
    if (!heft_move_holds_ledge(last)) {
        *hang = (heft_hang_inner){0};
    }
    if (p->motion->move == HEFT_MOVE_HOP) {
        const heft_vec3 way = heft_posing_direction(p, p->motion->move_direction);
        hang->way = heft_length(way) > 0.0f ? heft_normalize(way) : hang_way_to_next(p, ledge);
    } else if (p->motion->move == HEFT_MOVE_HANG && last == HEFT_MOVE_HOP) {
        hang->swing[0].velocity += HANG_CATCH_SPIN * hang->way.x;
        hang->swing[1].velocity += HANG_CATCH_SPIN * (0.25f + 0.5f * heft_hang_back_share(p));
    } else if (p->motion->move == HEFT_MOVE_HANG && heft_move_holds_ledge(last)) {
        hang->swing[1].velocity += 0.4f * HANG_CATCH_SPIN;
    }
}

static void hang_follow_swing(heft_posing *p) {
    heft_hang_inner *hang = &p->animator->hang;
    const float bracing = p->animator->bracing;
    if (p->motion->move == HEFT_MOVE_HOP && p->motion->move_progress > HEFT_CLIMB_HOP_GATHER) {
        const float trails[] = {-HANG_TRAIL * hang->way.x, -HANG_TRAIL * heft_hang_back_share(p)};
        heft_spring_follow(&hang->swing[0], trails[0], HANG_FLIGHT_FREQUENCY, p->dt);
        heft_spring_follow(&hang->swing[1], trails[1], HANG_FLIGHT_FREQUENCY, p->dt);
        return;
    }
    const heft_vec3 travel = heft_shorten(heft_posing_direction(p, p->animator->velocity), 2.0f);
    const float trails[] = {-travel.x * heft_mix(HANG_SHIMMY_TRAIL, HANG_BRACED_TRAIL, bracing),
                            0.0f};
    for (int i = 0; i < 2; i++) {
        hang->swing[i] =
            heft_spring_advance(hang->swing[i], trails[i], HANG_SWING_FREQUENCY,
                                heft_mix(HANG_SWING_DAMPING, HANG_BRACED_DAMPING, bracing), p->dt);
    }
}

// A hop ends with the arms bent, and the body then sinks onto them.
static heft_vec3 hang_wanted_lean(const heft_posing *p, const heft_hold_ledge *ledge) {
    if (p->motion->move == HEFT_MOVE_HOP) {
        return heft_v3(
            0, p->motion->move_progress > HEFT_CLIMB_HOP_GATHER ? HANG_ARRIVES_HIGH : 0.0f, 0);
    }
    const bool leans = heft_move_hangs(p->motion->move) && !heft_overlay_plays(p);
    return heft_scale(hang_way_to_next(p, ledge), leans ? p->motion->reach : 0.0f);
}

// The hand on the side of the next hold goes out to it, once the shimmy has stopped. The axe has
// the right hand at once, since the blender then takes it from the wall.
static void hang_follow_hands(heft_posing *p, heft_vec3 lean) {
    const heft_motion *motion = p->motion;
    float *off = p->animator->hang.hands_off;
    const bool still = motion->move == HEFT_MOVE_HANG && !p->clips->body &&
                       motion->action == HEFT_ACTION_NONE &&
                       heft_length(motion->velocity) < HANG_STILL &&
                       motion->holds[HEFT_LEFT].lift + motion->holds[HEFT_RIGHT].lift == 0.0f;
    const bool reaches =
        still && heft_length(lean) > HANG_REACHING_LEAN && lean.y > -HANG_STEEPEST_REACH;
    const uint32_t near = lean.x < -HANG_LEFT_HANDED ? HEFT_LEFT : HEFT_RIGHT;
    for (uint32_t side = 0; side < 2; side++) {
        heft_weight_step(&off[side], reaches && side == near && off[side ^ 1u] == 0.0f,
                         HANG_HAND_TIME, p->dt);
    }
    if (heft_overlay_plays(p)) {
        off[HEFT_RIGHT] = 1.0f;
    }
}

void heft_hang_follow(heft_posing *p, const heft_hold_ledge *ledge) {
    heft_animator_inner *animator = p->animator;
    heft_hang_inner *hang = &animator->hang;
    const bool flying =
        p->motion->move == HEFT_MOVE_HOP && p->motion->move_progress > HEFT_CLIMB_HOP_GATHER;
    const bool swinging = animator->last_move == HEFT_MOVE_HOP && !flying;
    const float time =
        heft_mix(p->def->blend_time, HANG_SETTLE_TIME, swinging ? fabsf(hang->way.x) : 0.0f);
    heft_weight_step(&animator->bracing, p->motion->braced && !flying, time, p->dt);
    hang_follow_swing(p);
    const heft_vec3 lean = hang_wanted_lean(p, ledge);
    const float wanted[] = {lean.x, lean.y, lean.z};
    for (int i = 0; i < 3; i++) {
        hang->lean[i] = heft_spring_advance(hang->lean[i], wanted[i], HANG_LEAN_FREQUENCY,
                                            HANG_LEAN_DAMPING, p->dt);
    }
    hang_follow_hands(p, lean);
    const float climbing = heft_clamp(p->motion->velocity.y, -1.0f, 1.0f);
    heft_spring_follow(&hang->gaze, climbing * (climbing > 0.0f ? HANG_LOOK_UP : HANG_LOOK_DOWN),
                       HANG_LEAN_FREQUENCY, p->dt);
    // It can only turn to the right, so an aim behind the left shoulder is taken the long way
    // round.
    const float quarter = 0.5f * HEFT_PI;
    const float aim = heft_wrap_angle(p->motion->aim_yaw - animator->yaw + quarter) - quarter;
    heft_spring_follow(&hang->aim, aim, HANG_OPEN_FREQUENCY, p->dt);
}
