// From the release until the axe is at rest. It flies straight to its target, and falls beyond it.
#include "core/debug.h"
#include "weapon/axe_parts.h"
#include "weapon/flight.h"
#include "weapon/projectile.h"

#include <heft/query.h>

#define AXE_LOOK_BACK 0.75f     // m of the path traced again, for bodies that have moved into it
#define AXE_SLOWEST 0.3f        // share of its speed below which smashing slows it no more
#define AXE_PAST_GRAZE 1.0f     // m in which the path may yet meet a character that it has grazed
#define AXE_SLANT 0.25f         // how much the flight's direction shows in the stuck axe
#define AXE_THICKNESS 0.025f    // m from the centre to the ground when it lies flat
#define AXE_GLANCE_SPIN (-0.4f) // share of the spin that a glance keeps
#define AXE_DROP_SPIN 3.0f      // rad/s when what held it has gone
#define AXE_THROW_RUMBLE 0.3f
#define AXE_SMASHES_A_STEP 32

static float axe_speed(const heft_axe *axe) {
    return heft_length(axe->inner.flight.arc.velocity);
}

static float axe_spin(const heft_axe_def *def) {
    return def->point_first ? 0.0f : def->spin;
}

// s by which the edge, or a spear's point, gets to a surface before the centre would.
static float axe_lead_time(const heft_axe_work *work) {
    const heft_axe_def *def = work->def;
    const float point = def->head_height - heft_axe_local_centre(def).y;
    return (def->point_first ? point : def->edge_reach) / axe_speed(work->axe);
}

static heft_strike axe_throw_strike(const heft_axe_work *work) {
    heft_axe_inner *inner = &work->axe->inner;
    return (heft_strike){&inner->struck,        work->context,   inner->blow,
                         work->def->head_bonus, HEFT_WEAPON_AXE, HEFT_ATTACK_THROW};
}

// With +Y along `way`.
static heft_quat axe_pointing(const heft_axe *axe, heft_vec3 way) {
    return heft_axe_tip(heft_quat_look(way, heft_cross(axe->inner.side, way)), 0.5f * HEFT_PI);
}

static heft_transform axe_flight_pose(const heft_axe_work *work) {
    const heft_axe *axe = work->axe;
    const heft_flight *flight = &axe->inner.flight;
    const heft_quat rotation =
        work->def->point_first ? axe_pointing(axe, heft_subtract(axe->velocity, flight->drift))
                               : heft_axe_tip(axe->inner.attitude, work->def->spin * flight->time);
    return heft_axe_pose_with(heft_axe_local_centre(work->def),
                              heft_flight_point(flight, flight->time), rotation);
}

static void axe_fly_until(const heft_axe_work *work, float time) {
    heft_axe *axe = work->axe;
    heft_flight *flight = &axe->inner.flight;
    heft_axe_settle_for(work, time - flight->time);
    axe->inner.flown += (time - flight->time) * axe_speed(axe);
    flight->time = time;
    axe->velocity = heft_flight_velocity(flight, time);
    axe->spin = axe_spin(work->def);
    heft_axe_place(work, axe_flight_pose(work));
}

static bool axe_lodge(const heft_axe_work *work, const heft_hit *hit, heft_transform pose,
                      float late) {
    heft_axe *axe = work->axe;
    if (!heft_anchor_set(work->context, hit->body, pose, &axe->inner.anchor)) {
        return false;
    }
    axe->state = HEFT_AXE_STUCK;
    axe->body = hit->body;
    axe->inner.owner = heft_hit_owner(hit);
    axe->inner.material = hit->material;
    axe->velocity = heft_v3(0, 0, 0);
    axe->spin = 0.0f;
    heft_axe_settle_to(work, pose);
    heft_axe_settle_for(work, late);
    heft_axe_place(work, pose);
    return true;
}

// On whichever cheek is nearer to the ground.
static heft_transform axe_lying_pose(const heft_axe_work *work, const heft_hit *ground) {
    const heft_quat now = work->axe->pose.rotation;
    const heft_vec3 cheek = heft_rotate(now, heft_v3(1, 0, 0));
    const float side = heft_dot(cheek, ground->normal) < 0.0f ? -1.0f : 1.0f;
    const heft_quat topple = heft_quat_between(cheek, heft_scale(ground->normal, side));
    return heft_axe_pose_with(heft_axe_local_centre(work->def),
                              heft_add_scaled(ground->point, ground->normal, AXE_THICKNESS),
                              heft_quat_normalize(heft_quat_multiply(topple, now)));
}

static void axe_fall(const heft_axe_work *work, float dt) {
    heft_axe *axe = work->axe;
    heft_axe_inner *inner = &axe->inner;

    heft_hit rest;
    const bool landed =
        heft_fall_advance(work->context, &inner->fall, dt, HEFT_WEAPON_AXE, 0, &rest);
    const heft_fall fall = inner->fall;
    if (landed && axe_lodge(work, &rest, axe_lying_pose(work, &rest), dt)) {
        return;
    }
    inner->attitude = heft_quat_normalize(heft_axe_tip(inner->attitude, axe->spin * dt));
    axe->velocity = heft_arc_velocity(fall.arc, fall.time);
    heft_axe_settle_for(work, dt);
    heft_axe_place(work, heft_axe_pose_with(heft_axe_local_centre(work->def),
                                            heft_arc_point(fall.arc, fall.time), inner->attitude));
}

static void axe_drop(const heft_axe_work *work, heft_fall fall, float spin, float late) {
    heft_axe *axe = work->axe;
    axe->state = HEFT_AXE_FLYING;
    axe->dropped = 1;
    axe->body = 0;
    axe->spin = spin;
    axe->inner.fall = fall;
    axe->inner.attitude = axe->pose.rotation;
    heft_axe_settle_to(work, heft_axe_pose_with(heft_axe_local_centre(work->def), fall.arc.origin,
                                                axe->pose.rotation));
    axe_fall(work, late);
}

// Edge first and nearly square to the surface, so that the handle stands clear of it.
static heft_transform axe_stuck_pose(const heft_axe_work *work, const heft_event *hit) {
    const heft_axe_def *def = work->def;
    const bool is_capsule = (hit->flags & HEFT_BODY_CHARACTER) && hit->part == HEFT_PART_NONE;
    const float sink = is_capsule ? def->character_sink : def->sink;
    if (def->point_first) {
        const heft_quat rotation = axe_flight_pose(work).rotation;
        const heft_vec3 point = heft_add(hit->point, heft_rotate(rotation, heft_v3(0, sink, 0)));
        return heft_axe_pose_with(heft_axe_local_edge(def), point, rotation);
    }
    const heft_vec3 inward =
        heft_normalize(heft_add_scaled(heft_scale(hit->normal, -1.0f), hit->direction, AXE_SLANT));
    const heft_quat square = heft_quat_look(inward, heft_cross(work->axe->inner.side, inward));
    return heft_axe_pose_with(heft_axe_local_edge(def), heft_add_scaled(hit->point, inward, sink),
                              heft_axe_tip(square, def->stick_lean));
}

static void axe_stop(const heft_axe_work *work, const heft_arc_end *end, const heft_event *hit) {
    const heft_axe_def *def = work->def;
    if (def->return_range > 0.0f) {
        heft_emit_sequel(work->context, *hit, HEFT_EVENT_GLANCE);
        work->axe->inner.owner = heft_hit_owner(&end->hit);
        heft_axe_turn_home(work, heft_v3(0, 0, 0), hit->late);
        return;
    }
    if (!(hit->flags & HEFT_BODY_GLANCING) &&
        axe_lodge(work, &end->hit, axe_stuck_pose(work, hit), hit->late)) {
        heft_emit_sequel(work->context, *hit, HEFT_EVENT_STICK);
        return;
    }
    heft_emit_sequel(work->context, *hit, HEFT_EVENT_GLANCE);
    const heft_vec3 clear = heft_flight_point(&work->axe->inner.flight,
                                              heft_max(end->time - axe_lead_time(work), 0.0f));
    const heft_fall fall = heft_fall_glance(work->context, &end->hit, clear, work->axe->velocity,
                                            def->bounce, def->gravity);
    axe_drop(work, fall, AXE_GLANCE_SPIN * def->spin, hit->late);
}

// The world is met by the centre's line, so that a throw lands on the crosshair's point at any
// slant. Characters are also met by a near miss.
static bool axe_find_hit(const heft_axe_work *work, float from, float to, heft_arc_end *end) {
    const heft_flight *flight = &work->axe->inner.flight;
    const heft_context *context = work->context;
    const heft_strike strike = axe_throw_strike(work);
    const heft_query anything = heft_strike_query(&strike, 0);
    const heft_query characters = heft_strike_query(&strike, HEFT_BODY_CHARACTER);
    const bool met = heft_flight_cast(flight, context, from, to, 0.0f, &anything, end);
    heft_arc_end graze, beyond;
    if (!heft_flight_cast(flight, context, from, end->time, work->def->throw_radius, &characters,
                          &graze)) {
        return met;
    }
    const float until = graze.time + AXE_PAST_GRAZE / axe_speed(work->axe);
    if (heft_flight_cast(flight, context, graze.time, until, 0.0f, &anything, &beyond) &&
        heft_hit_owner(&beyond.hit) == heft_hit_owner(&graze.hit)) {
        return met;
    }
    *end = graze;
    return true;
}

static bool axe_smashes(const heft_axe_work *work, const heft_hit *hit) {
    const heft_vec3 way = heft_normalize(work->axe->velocity);
    const float depth = work->def->smash_depth;
    return (hit->flags & HEFT_BODY_DEBRIS) ||
           ((hit->flags & HEFT_BODY_BREAKABLE) &&
            (depth == 0.0f || heft_body_is_thin(work->context, hit, way, depth)));
}

// Strikes a body, with `left` seconds of the step to go. Returns whether the flight goes on.
static bool axe_strike(const heft_axe_work *work, const heft_arc_end *end, float left) {
    heft_axe *axe = work->axe;
    const heft_axe_def *def = work->def;
    const heft_strike strike = axe_throw_strike(work);
    heft_event hit;
    heft_strike_hit(&strike, &end->hit, axe->velocity, heft_min(left, work->context->dt), &hit);
    if (!axe_smashes(work, &end->hit)) {
        axe_stop(work, end, &hit);
        return false;
    }
    const float least = heft_min(AXE_SLOWEST * def->speed / axe_speed(axe), 1.0f);
    const float loss = hit.flags & HEFT_BODY_DEBRIS ? 0.0f : def->smash_loss;
    const heft_query query = heft_strike_query(&strike, 0);
    axe->inner.attitude = heft_axe_tip(axe->inner.attitude, def->spin * end->time);
    heft_flight_pass(&axe->inner.flight, work->context, &query, end->time,
                     heft_max(1.0f - loss, least), 0.0f);
    return true;
}

// s until a boomerang has gone far enough, which is a little past a target that it has missed.
static float axe_time_to_turn(const heft_axe_work *work) {
    const heft_axe_inner *inner = &work->axe->inner;
    if (work->def->return_range == 0.0f) {
        return INFINITY;
    }
    const float to_range = (work->def->return_range - inner->flown) / axe_speed(work->axe);
    return heft_max(heft_min(to_range, inner->flight.bend - inner->flight.time), 0.0f);
}

// Over the last `left` seconds of the step.
static void axe_fly_out(const heft_axe_work *work, float left) {
    heft_axe *axe = work->axe;
    heft_flight *flight = &axe->inner.flight;
    const float look_back = AXE_LOOK_BACK + heft_length(flight->drift) * work->context->dt;
    float from = flight->time - look_back / axe_speed(axe);
    for (uint32_t i = 0; i <= AXE_SMASHES_A_STEP; i++) {
        const float lead = axe_lead_time(work);
        const float start = flight->time;
        const float until = start + heft_min(left, axe_time_to_turn(work));
        heft_arc_end end;
        if (!axe_find_hit(work, from, until + lead, &end)) {
            break;
        }
        axe_fly_until(work, heft_clamp(end.time - lead, start, until));
        left = heft_max(left - (flight->time - start), 0.0f);
        if (!axe_strike(work, &end, left)) {
            return;
        }
        from = 0.0f;
    }
    const float to_turn = axe_time_to_turn(work);
    axe_fly_until(work, flight->time + heft_min(left, to_turn));
    if (to_turn <= left) {
        heft_axe_turn_home(work, axe->velocity, left - to_turn);
        return;
    }
    const heft_strike strike = axe_throw_strike(work);
    const heft_query query = heft_strike_query(&strike, 0);
    heft_flight_look_aside(flight, work->context, &query);
    heft_flight_draw(flight, work->context, HEFT_COLOUR_GOOD);
}

void heft_axe_fly(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const float dt = work->context->dt;
    const heft_strike strike = axe_throw_strike(work);
    const heft_query query = heft_strike_query(&strike, 0);
    heft_arc_end end;
    if ((axe->dropped ? axe->inner.fall.time : axe->inner.flight.time) >= HEFT_LONGEST_FLIGHT) {
        axe->velocity = heft_v3(0, 0, 0);
        axe->spin = 0.0f;
    } else if (axe->dropped) {
        axe_fall(work, dt);
    } else if (!heft_flight_drift(&axe->inner.flight, work->context, &query, &end) ||
               axe_strike(work, &end, dt)) {
        axe_fly_out(work, dt);
    }
}

void heft_axe_release(const heft_axe_work *work, float late) {
    heft_axe *axe = work->axe;
    heft_axe_inner *inner = &axe->inner;
    const heft_axe_def *def = work->def;
    const heft_shot shot = {.feet = work->owner.position,
                            .held = axe->centre,
                            .target = work->input->target,
                            .eye = work->input->eye,
                            .carry = work->input->ground_velocity,
                            .drift = inner->sighting.drift,
                            .speed = def->speed,
                            .gravity = def->gravity,
                            .straight = true};
    bool reaches;
    heft_flight *flight = &inner->flight;
    *flight = heft_flight_launch(work->context, &shot, &reaches);
    const heft_vec3 facing = heft_rotate(work->owner.rotation, heft_v3(0, 0, -1));
    if (flight->arrival == 0.0f) {
        flight->arc.velocity = heft_scale(facing, def->speed);
    }
    const heft_vec3 ahead = heft_normalize(flight->arc.velocity);
    // Straight up or down, the owner's facing says which way is upright.
    const heft_quat upright = heft_quat_multiply(
        heft_quat_look(ahead, heft_add_scaled(heft_v3(0, 1, 0), facing, -1e-3f * ahead.y)),
        heft_quat_about(heft_v3(0, 0, -1), def->bank));

    axe->state = HEFT_AXE_FLYING;
    axe->throws++;
    axe->velocity = heft_flight_velocity(flight, 0.0f);
    inner->struck = (heft_struck){0};
    inner->owner = 0;
    inner->flown = 0.0f;
    inner->blow = (heft_blow){def->throw_damage, def->bonus, def->throw_poise};
    inner->side = heft_rotate(upright, heft_v3(1, 0, 0));
    // The spin is phased so that the edge leads on arrival.
    const float arrival = heft_min(flight->arrival, HEFT_LONGEST_FLIGHT) - axe_lead_time(work);
    inner->attitude = heft_axe_tip(upright, def->stick_lean - def->spin * arrival);
    heft_axe_settle_to(work, axe_flight_pose(work));
    heft_emit(work->context, heft_axe_event(axe, HEFT_EVENT_THROW, AXE_THROW_RUMBLE, late));
    axe_fly_out(work, late);
}

void heft_axe_ride(const heft_axe_work *work) {
    const heft_axe *axe = work->axe;
    heft_transform pose;
    if (heft_anchor_get(work->context, axe->body, axe->inner.anchor, &pose)) {
        heft_axe_settle_for(work, work->context->dt);
        heft_axe_place(work, pose);
    } else {
        const heft_fall fall = {.arc = {.origin = axe->centre, .gravity = work->def->gravity}};
        axe_drop(work, fall, AXE_DROP_SPIN, work->context->dt);
    }
}

void heft_axe_abandon(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    axe->action = HEFT_AXE_IDLE;
    if (axe->inner.wiggle_left > 0.0f) {
        axe->state = HEFT_AXE_STUCK;
        axe->inner.wiggle_left = 0.0f;
        return;
    }
    const heft_fall fall = {.arc = {axe->centre, axe->velocity, work->def->gravity}};
    axe_drop(work, fall, axe->spin, 0.0f);
}
