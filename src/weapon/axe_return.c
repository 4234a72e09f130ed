// From the call to the catch.
#include "core/debug.h"
#include "weapon/axe_parts.h"
#include "weapon/projectile.h"

#include <heft/query.h>
#include <heft/timer.h>

#define AXE_WIGGLES 2.0f           // to and fro, in the wiggle's time
#define AXE_BEND_RATE 10.0f        // 1/s at which the control point follows a turning owner
#define AXE_SWEEPS_A_SECOND 120.0f // along the curve
#define AXE_HITS_A_SWEEP 8
#define AXE_SEEK_DEPTH 0.3f // m into a character at which the curve is aimed
#define AXE_DRAWN_LINES 24
#define AXE_CALL_RUMBLE 0.15f
#define AXE_TEAR_RUMBLE 0.25f
#define AXE_CATCH_RUMBLE 0.9f

typedef struct axe_curve {
    heft_vec3 start, control, end;
    heft_vec3 overshoot; // the velocity that it starts with, times the duration
} axe_curve;

// The curve is run at the square of the time, so the axe starts from rest and comes in fast. A
// boomerang's own velocity is added to that, and dies away.
static heft_vec3 axe_curve_point(axe_curve curve, float progress) {
    const float along = progress * progress;
    const float to_go = 1.0f - progress;
    const heft_vec3 point = heft_lerp(heft_lerp(curve.start, curve.control, along),
                                      heft_lerp(curve.control, curve.end, along), along);
    return heft_add_scaled(point, curve.overshoot, progress * to_go * to_go * to_go);
}

static heft_vec3 axe_curve_velocity(axe_curve curve, float progress, float duration) {
    const float to_go = 1.0f - progress;
    const heft_vec3 tangent =
        heft_lerp(heft_subtract(curve.control, curve.start),
                  heft_subtract(curve.end, curve.control), progress * progress);
    return heft_add_scaled(heft_scale(tangent, 4.0f * progress / duration), curve.overshoot,
                           to_go * to_go * (1.0f - 4.0f * progress) / duration);
}

static heft_vec3 axe_home(const heft_axe_work *work) {
    return heft_transform_point(work->hand, heft_axe_local_centre(work->def));
}

// Finds the control point that takes the curve through the next character near the straight way
// home, if there is one. At `u` along the way, the curve is 2u(1 - u) of the control point's offset
// from that line. So the reach narrows toward both ends, where the curve can hardly be bent.
static bool axe_seek(const heft_axe_work *work, heft_vec3 *control) {
    heft_axe_inner *inner = &work->axe->inner;
    const heft_vec3 home = axe_home(work), way = heft_subtract(home, inner->start);
    const float seek = work->def->return_seek;
    if (seek == 0.0f || heft_length(way) <= seek) {
        return false;
    }
    const heft_strike strike = {.struck = &inner->struck, .context = work->context};
    heft_query query = heft_strike_query(&strike, HEFT_BODY_CHARACTER);
    query.purpose = HEFT_PURPOSE_MOVE; // capsules, where hitboxes would crowd the list
    query.skip_flags = HEFT_BODY_HITBOX;
    heft_hit near[AXE_HITS_A_SWEEP];
    const uint32_t count = heft_overlap(work->context, (heft_capsule){inner->start, home, seek},
                                        &query, near, AXE_HITS_A_SWEEP);
    const float progress = inner->time / inner->duration;
    float first = 1.0f;
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 target = heft_add_scaled(near[i].point, near[i].normal, -AXE_SEEK_DEPTH);
        const float u = heft_dot(heft_subtract(target, inner->start), way) / heft_dot(way, way);
        const heft_vec3 aside = heft_subtract(target, heft_add_scaled(inner->start, way, u));
        const float share = 2.0f * u * (1.0f - u);
        if (u > progress * progress && u < first &&
            heft_length(aside) <= 2.0f * share * (seek + AXE_SEEK_DEPTH)) {
            first = u;
            *control = heft_add_scaled(heft_lerp(inner->start, home, 0.5f), aside, 1.0f / share);
        }
    }
    return first < 1.0f;
}

// From the end of the curve to where its control point belongs.
static heft_vec3 axe_wanted_bend(const heft_axe_work *work) {
    const heft_axe_def *def = work->def;
    heft_vec3 control = heft_transform_point(
        work->owner, heft_v3(def->curve_right, def->curve_up, -def->curve_ahead));
    const float size = axe_seek(work, &control) ? 1.0f : work->axe->inner.curve_size;
    return heft_scale(heft_subtract(control, axe_home(work)), size);
}

// The wiggle counts toward the longest time, and gets at most half of it.
static float axe_wiggle_time(const heft_axe_def *def) {
    return heft_min(def->wiggle_time, 0.5f * def->return_longest);
}

static void axe_start_curve(const heft_axe_work *work, float spent) {
    heft_axe *axe = work->axe;
    heft_axe_inner *inner = &axe->inner;
    const heft_axe_def *def = work->def;
    const float distance = heft_distance(axe->centre, axe_home(work));
    const float longest = def->return_longest - spent;
    inner->duration = heft_mix(longest, heft_min(def->return_shortest, longest),
                               heft_exp(-distance / def->return_distance));
    inner->time = 0.0f;
    inner->start = axe->centre;
    inner->overshoot = heft_v3(0, 0, 0);
    inner->curve_size = def->curve_distance > 0.0f
                            ? heft_min(distance / def->curve_distance, def->curve_most)
                            : 1.0f;
    inner->bend = axe_wanted_bend(work);
    // Whole turns, starting near the throw's spin and slowing evenly, end just as the hand is.
    const float spin = def->point_first ? 0.0f : def->spin;
    inner->turns = floorf(spin * inner->duration / (4.0f * HEFT_PI) + 0.5f);
    inner->twist = heft_quat_to_vector(
        heft_quat_multiply(axe->pose.rotation, heft_quat_invert(work->hand.rotation)));
    inner->settle_left = 0.0f;
    axe->body = 0;
    axe->dropped = 0;
}

static void axe_tear_free(const heft_axe_work *work, float late) {
    const heft_axe *axe = work->axe;
    heft_event event = heft_axe_event(axe, HEFT_EVENT_TEAR_FREE, AXE_TEAR_RUMBLE, late);
    event.body = axe->body;
    event.material = axe->inner.material;
    event.point = axe->edge;
    event.direction = heft_normalize(heft_subtract(axe_home(work), axe->centre));
    event.strength = axe->dropped ? 0.3f : 1.0f;
    heft_emit(work->context, event);
    axe_start_curve(work, axe_wiggle_time(work->def));
}

static void axe_begin_return(const heft_axe_work *work, float late) {
    heft_axe *axe = work->axe;
    heft_event event = heft_axe_event(axe, HEFT_EVENT_RECALL, AXE_CALL_RUMBLE, late);
    event.point = work->hand.position;
    event.direction = heft_normalize(heft_subtract(axe->centre, work->hand.position));
    event.speed = 0.0f;
    heft_emit(work->context, event);
    axe->state = HEFT_AXE_RETURNING;
    axe->action = HEFT_AXE_REACH;
    axe->action_time = 0.0f;
    axe->inner.wiggle_left = 0.0f;
    axe->inner.struck = (heft_struck){0};
}

void heft_axe_call(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const bool stuck = axe->state == HEFT_AXE_STUCK;
    axe_begin_return(work, work->context->dt);
    axe->inner.wiggle_left = stuck ? axe_wiggle_time(work->def) : 0.0f;
    if (!stuck) {
        axe_start_curve(work, 0.0f);
        return;
    }
    heft_struck_add(&axe->inner.struck, axe->body);
    heft_struck_add(&axe->inner.struck, axe->inner.owner);
    if (axe->inner.wiggle_left == 0.0f) {
        axe_tear_free(work, work->context->dt);
    }
}

// Rocks about the edge. Returns the part of the step that is left once it is free.
static float axe_wiggle(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const float dt = work->context->dt;
    const float left = heft_max(dt - axe->inner.wiggle_left, 0.0f);
    axe->inner.wiggle_left = heft_time_count_down(axe->inner.wiggle_left, dt);
    heft_transform pose;
    if (heft_anchor_get(work->context, axe->body, axe->inner.anchor, &pose)) {
        const float share =
            axe->inner.wiggle_left / heft_max(axe_wiggle_time(work->def), HEFT_TIME_SLACK);
        const float angle =
            work->def->wiggle_angle * heft_sin(2.0f * HEFT_PI * AXE_WIGGLES * share);
        const heft_vec3 edge = heft_axe_local_edge(work->def);
        heft_axe_settle_for(work, dt - left);
        heft_axe_place(work, heft_axe_pose_with(edge, heft_transform_point(pose, edge),
                                                heft_axe_tip(pose.rotation, angle)));
    }
    if (axe->inner.wiggle_left == 0.0f) {
        axe_tear_free(work, left);
    }
    return left;
}

// Overlaps come first, because a sweep need not report a body that it starts in.
static void axe_sweep_for_hits(const heft_axe_work *work, uint32_t flag, heft_vec3 from,
                               heft_vec3 motion, float span, float late) {
    const heft_axe_def *def = work->def;
    const heft_strike strike = {&work->axe->inner.struck,
                                work->context,
                                {def->return_damage, def->bonus, def->return_poise},
                                def->head_bonus,
                                HEFT_WEAPON_AXE,
                                HEFT_ATTACK_RETURN};
    const heft_capsule sphere = heft_sphere(from, def->return_radius);
    const heft_vec3 velocity = heft_scale(motion, 1.0f / span);
    heft_query query = heft_strike_query(&strike, flag);
    heft_hit hits[AXE_HITS_A_SWEEP];
    heft_event event;
    const uint32_t count = heft_overlap(work->context, sphere, &query, hits, AXE_HITS_A_SWEEP);
    for (uint32_t i = 0; i < count; i++) {
        heft_strike_hit(&strike, &hits[i], velocity, late, &event);
    }
    for (uint32_t i = 0; i < AXE_HITS_A_SWEEP; i++) {
        query = heft_strike_query(&strike, flag);
        if (!heft_sweep(work->context, sphere, motion, &query, hits)) {
            return;
        }
        heft_strike_hit(&strike, hits, velocity, heft_max(late - span * hits->fraction, 0.0f),
                        &event);
    }
}

static void axe_sweep_curve(const heft_axe_work *work, axe_curve curve, float dt) {
    const heft_axe_inner *inner = &work->axe->inner;
    const uint32_t count = (uint32_t)(dt * AXE_SWEEPS_A_SECOND + 0.99f);
    heft_vec3 from = work->axe->centre;
    for (uint32_t i = 0; i < count; i++) {
        const float span = dt / (float)count;
        const float time = inner->time + span * (float)(i + 1);
        const heft_vec3 to = axe_curve_point(curve, heft_min(time / inner->duration, 1.0f));
        const float late = dt - span * (float)i;
        axe_sweep_for_hits(work, HEFT_BODY_CHARACTER, from, heft_subtract(to, from), span, late);
        axe_sweep_for_hits(work, HEFT_BODY_BREAKABLE, from, heft_subtract(to, from), span, late);
        from = to;
    }
}

static void axe_draw_curve(const heft_context *context, axe_curve curve, float progress) {
    if (!heft_debug_is_on(context)) {
        return;
    }
    const heft_debug_layer layer = HEFT_DEBUG_RECALL;
    for (uint32_t i = 0; i < AXE_DRAWN_LINES; i++) {
        heft_debug_line(context, layer, axe_curve_point(curve, (float)i / AXE_DRAWN_LINES),
                        axe_curve_point(curve, (float)(i + 1) / AXE_DRAWN_LINES), HEFT_COLOUR_GOOD);
    }
    const heft_vec3 outer = heft_lerp(curve.start, curve.control, progress * progress);
    const heft_vec3 inner = heft_lerp(curve.control, curve.end, progress * progress);
    heft_debug_line(context, layer, curve.start, curve.control, HEFT_COLOUR_GUIDE);
    heft_debug_line(context, layer, curve.control, curve.end, HEFT_COLOUR_GUIDE);
    heft_debug_line(context, layer, outer, inner, HEFT_COLOUR_PROBE);
    heft_debug_point(context, layer, outer, HEFT_COLOUR_PROBE);
    heft_debug_point(context, layer, inner, HEFT_COLOUR_PROBE);
    heft_debug_point(context, layer, curve.start, HEFT_COLOUR_HIT);
    heft_debug_point(context, layer, curve.control, HEFT_COLOUR_HIT);
    heft_debug_point(context, layer, curve.end, HEFT_COLOUR_HIT);
}

static void axe_catch(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const float late = heft_clamp(axe->inner.time - axe->inner.duration, 0.0f, work->context->dt);
    heft_axe_place(work, work->hand);
    heft_event event = heft_axe_event(axe, HEFT_EVENT_CATCH, AXE_CATCH_RUMBLE, late);
    event.point = work->hand.position;
    heft_emit(work->context, event);
    axe->state = HEFT_AXE_HELD;
    axe->action = HEFT_AXE_CATCH;
    axe->action_time = late;
    axe->velocity = heft_v3(0, 0, 0);
    axe->spin = 0.0f;
}

static void axe_follow_curve(const heft_axe_work *work, float dt) {
    heft_axe *axe = work->axe;
    heft_axe_inner *inner = &axe->inner;
    inner->bend = heft_lerp(axe_wanted_bend(work), inner->bend, heft_exp(-AXE_BEND_RATE * dt));
    const heft_vec3 home = axe_home(work);
    const axe_curve curve = {inner->start, heft_add(home, inner->bend), home, inner->overshoot};
    axe_sweep_curve(work, curve, dt);

    inner->time += dt;
    const float progress = heft_min(inner->time / inner->duration, 1.0f);
    const float to_go = 1.0f - progress;
    axe->velocity = axe_curve_velocity(curve, progress, inner->duration);
    if (heft_time_reached(inner->time, inner->duration)) {
        axe_catch(work);
        return;
    }
    // The gap to the hand's rotation was fixed at the start, so a turning hand cannot flip its way.
    const heft_quat gap = heft_quat_from_vector(heft_scale(inner->twist, heft_ease(to_go)));
    const float whole = 2.0f * HEFT_PI * inner->turns;
    const heft_quat rotation =
        heft_axe_tip(heft_quat_multiply(gap, work->hand.rotation), whole * to_go * to_go);
    axe->spin = -2.0f * whole * to_go / inner->duration;
    heft_axe_place(work, heft_axe_pose_with(heft_axe_local_centre(work->def),
                                            axe_curve_point(curve, progress), rotation));
    axe_draw_curve(work->context, curve, progress);
}

void heft_axe_turn_home(const heft_axe_work *work, heft_vec3 velocity, float late) {
    heft_axe_inner *inner = &work->axe->inner;
    axe_begin_return(work, late);
    if (inner->owner != 0) {
        heft_struck_add(&inner->struck, inner->owner);
    }
    axe_start_curve(work, 0.0f);
    inner->overshoot = heft_scale(velocity, inner->duration);
    if (late > 0.0f) {
        axe_follow_curve(work, late);
    }
}

void heft_axe_return(const heft_axe_work *work) {
    const float dt = work->axe->inner.wiggle_left > 0.0f ? axe_wiggle(work) : work->context->dt;
    if (dt > 0.0f) {
        axe_follow_curve(work, dt);
    }
}
