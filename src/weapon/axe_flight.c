// From the release until the axe is at rest. It flies straight to its target, and falls beyond it.
#include "core/debug.h"
#include "weapon/axe_parts.h"
#include "weapon/projectile.h"

#include <heft/query.h>

#define AXE_LOOK_BACK 0.75f     // m of the path traced again, for bodies that have moved into it
#define AXE_STRAIGHT_ON 0.5f    // m past the target before gravity takes it
#define AXE_PAST_GRAZE 1.0f     // m in which the path may yet meet a character that it has grazed
#define AXE_SLANT 0.25f         // how much the flight's direction shows in the stuck axe
#define AXE_THICKNESS 0.025f    // m from the centre to the ground when it lies flat
#define AXE_GLANCE_SPIN (-0.4f) // share of the spin that a glance keeps
#define AXE_DROP_SPIN 3.0f      // rad/s when what held it has gone
#define AXE_THROW_RUMBLE 0.3f
#define AXE_SMASHES_A_STEP 32

static heft_arc axe_straight_part(const heft_axe_inner *inner) {
    return (heft_arc){inner->arc.origin, inner->arc.velocity, 0.0f};
}

static heft_arc axe_falling_part(const heft_axe_inner *inner) {
    return (heft_arc){heft_arc_point(axe_straight_part(inner), inner->straight_time),
                      inner->arc.velocity, inner->arc.gravity};
}

static heft_vec3 axe_path_point(const heft_axe_inner *inner, float time) {
    return time <= inner->straight_time
               ? heft_arc_point(axe_straight_part(inner), time)
               : heft_arc_point(axe_falling_part(inner), time - inner->straight_time);
}

static heft_vec3 axe_path_velocity(const heft_axe_inner *inner, float time) {
    return heft_arc_velocity(inner->arc, heft_max(time - inner->straight_time, 0.0f));
}

static bool axe_path_cast(const heft_axe_work *work, float from, float to, float radius,
                          const heft_query *query, heft_arc_end *end) {
    const heft_axe_inner *inner = &work->axe->inner;
    const float bend = inner->straight_time;
    const float seam = 0.01f / work->def->speed;
    if (heft_arc_cast(work->context, axe_straight_part(inner), from, heft_min(to, bend + seam),
                      radius, query, end)) {
        return true;
    }
    const bool met = heft_arc_cast(work->context, axe_falling_part(inner), from - bend, to - bend,
                                   radius, query, end);
    end->time += bend;
    return met;
}

// s by which the edge gets to a surface before the centre would.
static float axe_lead_time(const heft_axe_def *def) {
    return def->edge_reach / def->speed;
}

static heft_transform axe_flight_pose(const heft_axe_work *work) {
    const heft_axe_inner *inner = &work->axe->inner;
    return heft_axe_pose_with(heft_axe_local_centre(work->def), axe_path_point(inner, inner->time),
                              heft_axe_tip(inner->attitude, work->def->spin * inner->time));
}

static void axe_fly_until(const heft_axe_work *work, float time) {
    heft_axe *axe = work->axe;
    heft_axe_settle_for(work, time - axe->inner.time);
    axe->inner.time = time;
    axe->velocity = axe_path_velocity(&axe->inner, time);
    axe->spin = work->def->spin;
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
    const bool landed = heft_fall_advance(work->context, &inner->fall, dt, HEFT_WEAPON_AXE, &rest);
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
    const heft_vec3 inward =
        heft_normalize(heft_add_scaled(heft_scale(hit->normal, -1.0f), hit->direction, AXE_SLANT));
    const heft_quat square = heft_quat_look(inward, heft_cross(work->axe->inner.side, inward));
    const float sink = hit->flags & HEFT_BODY_CHARACTER ? def->character_sink : def->sink;
    return heft_axe_pose_with(heft_axe_local_edge(def), heft_add_scaled(hit->point, inward, sink),
                              heft_axe_tip(square, def->stick_lean));
}

static void axe_stop(const heft_axe_work *work, const heft_arc_end *end, const heft_event *hit) {
    const heft_axe_def *def = work->def;
    if (!(hit->flags & HEFT_BODY_GLANCING) &&
        axe_lodge(work, &end->hit, axe_stuck_pose(work, hit), hit->late)) {
        heft_emit_sequel(work->context, *hit, HEFT_EVENT_STICK);
        return;
    }
    heft_emit_sequel(work->context, *hit, HEFT_EVENT_GLANCE);
    const heft_vec3 clear =
        axe_path_point(&work->axe->inner, heft_max(end->time - axe_lead_time(def), 0.0f));
    const heft_fall fall = heft_fall_glance(work->context, &end->hit, clear, work->axe->velocity,
                                            def->bounce, def->gravity);
    axe_drop(work, fall, AXE_GLANCE_SPIN * def->spin, hit->late);
}

// The world is met by the centre's line, so that a throw lands on the crosshair's point at any
// slant. Characters are also met by a near miss.
static bool axe_find_hit(const heft_axe_work *work, float from, float to, heft_arc_end *end) {
    const heft_query anything = heft_axe_query(work, 0);
    const heft_query characters = heft_axe_query(work, HEFT_BODY_CHARACTER);
    const bool met = axe_path_cast(work, from, to, 0.0f, &anything, end);
    heft_arc_end graze;
    if (!axe_path_cast(work, from, end->time, work->def->throw_radius, &characters, &graze)) {
        return met;
    }
    heft_arc_end beyond;
    const float until = graze.time + AXE_PAST_GRAZE / work->def->speed;
    if (axe_path_cast(work, graze.time, until, 0.0f, &anything, &beyond) &&
        beyond.hit.body == graze.hit.body) {
        return met;
    }
    *end = graze;
    return true;
}

static void axe_draw_path(const heft_axe_work *work) {
    const heft_axe_inner *inner = &work->axe->inner;
    heft_arc_draw(work->context, axe_straight_part(inner), inner->straight_time, HEFT_COLOUR_GOOD);
    if (inner->time > inner->straight_time) {
        heft_arc_draw(work->context, axe_falling_part(inner), inner->time - inner->straight_time,
                      HEFT_COLOUR_PROBE);
    }
}

static void axe_fly_out(const heft_axe_work *work, float dt) {
    const heft_axe_def *def = work->def;
    const heft_axe_inner *inner = &work->axe->inner;
    const heft_blow blow = {def->throw_damage, def->bonus, def->throw_poise};
    const float lead = axe_lead_time(def);
    const float until = inner->time + dt;
    float from = inner->time - AXE_LOOK_BACK / def->speed;
    heft_arc_end end;
    for (uint32_t i = 0; axe_find_hit(work, from, until + lead, &end); i++) {
        axe_fly_until(work, heft_clamp(end.time - lead, inner->time, until));
        heft_event hit;
        if (heft_axe_strike(work, &end.hit, work->axe->velocity, blow,
                            heft_min(until - inner->time, dt), &hit)) {
            heft_emit(work->context, hit);
        }
        if (!(hit.flags & (HEFT_BODY_BREAKABLE | HEFT_BODY_DEBRIS))) {
            axe_stop(work, &end, &hit);
            return;
        }
        if (i == AXE_SMASHES_A_STEP) {
            break;
        }
        from = end.time;
    }
    axe_fly_until(work, until);
    axe_draw_path(work);
}

void heft_axe_fly(const heft_axe_work *work, float dt) {
    heft_axe *axe = work->axe;
    if ((axe->dropped ? axe->inner.fall.time : axe->inner.time) >= HEFT_LONGEST_FLIGHT) {
        axe->velocity = heft_v3(0, 0, 0);
        axe->spin = 0.0f;
    } else if (axe->dropped) {
        axe_fall(work, dt);
    } else {
        axe_fly_out(work, dt);
    }
}

void heft_axe_release(const heft_axe_work *work, float late) {
    heft_axe *axe = work->axe;
    heft_axe_inner *inner = &axe->inner;
    const heft_axe_def *def = work->def;
    const heft_vec3 origin =
        heft_wield_origin(work->context, work->owner.position, axe->centre, work->target);
    const heft_vec3 facing = heft_rotate(work->owner.rotation, heft_v3(0, 0, -1));
    const float distance = heft_distance(work->target, origin);
    const heft_vec3 ahead = distance > 1e-3f
                                ? heft_scale(heft_subtract(work->target, origin), 1.0f / distance)
                                : facing;
    // Straight up or down, the owner's facing says which way is upright.
    const heft_quat upright =
        heft_quat_look(ahead, heft_add_scaled(heft_v3(0, 1, 0), facing, -1e-3f * ahead.y));

    heft_axe_begin_leg(axe);
    axe->state = HEFT_AXE_FLYING;
    axe->throws++;
    axe->velocity = heft_scale(ahead, def->speed);
    inner->arc = (heft_arc){origin, axe->velocity, def->gravity};
    inner->time = 0.0f;
    inner->straight_time = (distance + AXE_STRAIGHT_ON) / def->speed;
    inner->side = heft_rotate(upright, heft_v3(1, 0, 0));
    // The spin is phased so that the edge leads on arrival.
    const float arrival = heft_min(distance / def->speed, HEFT_LONGEST_FLIGHT) - axe_lead_time(def);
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
