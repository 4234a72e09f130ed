#include "weapon/projectile.h"

#include "core/check.h"

#include <heft/query.h>

#define THIN_SKIN 1e-3f     // m within which two faces are one
#define THIN_DEEPEST 100.0f // m to which the far side of a mesh is looked for
#define THIN_MOST_OTHERS 64

#define FALL_CLEARANCE 0.02f    // m off a surface at which a bounce starts
#define FALL_LOOK_BACK 0.1f     // s of the arc traced again, for bodies that have moved into it
#define FALL_BOUNCE 0.3f        // share of the speed that is kept
#define FALL_FLOOR 0.6f         // the least upward part of a normal that can be lain on
#define FALL_RESTING_SPEED 4.0f // m/s, under which a floor gives no bounce
#define FALL_LOUDEST 20.0f      // m/s
#define FALL_LEAST_RISE 1e-3f   // m in a step; less is rounding
#define FALL_MOST_BOUNCES 24    // after these it is wedged
#define FALL_BOUNCES_A_STEP 4

heft_status heft_wield_check(heft_transform owner, heft_transform hand, const heft_vec3 *points,
                             size_t count) {
    heft_status status = heft_check_transform(owner);
    if (status == HEFT_OK) {
        status = heft_check_transform(hand);
    }
    return status == HEFT_OK ? heft_check_points(points, count) : status;
}

// A query cannot ask for one body, so this passes over the others that it meets. When it can ignore
// no more of them, it starts afresh from just before the last.
static bool thin_cast(const heft_context *context, const heft_hit *entry, heft_vec3 from,
                      heft_vec3 motion, heft_hit *hit) {
    const heft_vec3 to = heft_add(from, motion);
    heft_query fresh = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    fresh.need_flags = entry->flags;
    heft_query query = fresh;
    for (uint32_t i = 0; i < THIN_MOST_OTHERS && heft_raycast(context, from, motion, &query, hit);
         i++) {
        if (hit->body == entry->body) {
            return true;
        }
        if (query.ignore_count == HEFT_MAX_IGNORED) {
            query = fresh;
            from = heft_add_scaled(hit->point, heft_normalize(motion), -THIN_SKIN);
            motion = heft_subtract(to, from);
        }
        heft_query_ignore(&query, hit->body);
    }
    return false;
}

// A ray back from that depth finds the far face of a thin body, and nothing from inside a convex
// one. If it finds the near face, this is a mesh: a sheet, unless a far face lies deeper.
bool heft_body_is_thin(const heft_context *context, const heft_hit *hit, heft_vec3 way,
                       float depth) {
    const heft_vec3 deep = heft_add_scaled(hit->point, way, depth);
    heft_hit face;
    if (!thin_cast(context, hit, deep, heft_scale(way, -depth - THIN_SKIN), &face)) {
        return false;
    }
    return heft_distance(face.point, hit->point) > THIN_SKIN ||
           !thin_cast(context, hit, deep, heft_scale(way, THIN_DEEPEST), &face);
}

heft_blow heft_blow_on_part(heft_blow blow, uint32_t part, float head_bonus) {
    if (part == HEFT_PART_HEAD) {
        blow.scale *= 1.0f + head_bonus;
    }
    return blow;
}

bool heft_anchor_set(const heft_context *context, heft_body_id body, heft_transform pose,
                     heft_transform *anchor) {
    heft_transform frame;
    if (!heft_body_pose(context, body, &frame)) {
        return false;
    }
    *anchor = heft_transform_relative(frame, pose);
    return true;
}

bool heft_anchor_get(const heft_context *context, heft_body_id body, heft_transform anchor,
                     heft_transform *pose) {
    heft_transform frame;
    if (!heft_body_pose(context, body, &frame)) {
        return false;
    }
    *pose = heft_transform_multiply(frame, anchor);
    pose->rotation = heft_quat_normalize(pose->rotation);
    return true;
}

heft_status heft_anchor_move(const heft_context *context, heft_body_id to, heft_transform pose,
                             heft_body_id *body, heft_transform *anchor) {
    const heft_status status = heft_check_world(context);
    if (status != HEFT_OK) {
        return status;
    }
    if (!heft_anchor_set(context, to, pose, anchor)) {
        return HEFT_ERROR_STATE;
    }
    *body = to;
    return HEFT_OK;
}

heft_event heft_hit_event(const heft_hit *hit, heft_weapon weapon, heft_vec3 velocity, float late) {
    heft_event event = heft_event_at_hit(HEFT_EVENT_HIT, hit);
    event.detail = weapon;
    event.direction = heft_normalize(velocity);
    event.speed = heft_length(velocity);
    event.late = late;
    return event;
}

void heft_emit_sequel(const heft_context *context, heft_event hit, heft_event_type type) {
    hit.type = type;
    hit.blow = (heft_blow){0};
    hit.rumble = 0.0f;
    heft_emit(context, hit);
}

static void fall_note_place(const heft_context *context, heft_fall *fall) {
    const heft_transform now = heft_transform_at(heft_arc_point(fall->arc, fall->time));
    heft_transform anchor = now;
    if (!heft_anchor_set(context, fall->bounced_on, now, &anchor)) {
        fall->bounced_on = 0;
    }
    fall->place = anchor.position;
}

heft_fall heft_fall_glance(const heft_context *context, const heft_hit *hit, heft_vec3 point,
                           heft_vec3 velocity, float share, float gravity) {
    const float into = heft_min(heft_dot(velocity, hit->normal), 0.0f);
    const heft_vec3 away = heft_scale(heft_add_scaled(velocity, hit->normal, -2.0f * into), share);
    heft_fall fall = {.bounced_on = hit->body,
                      .arc = {heft_add_scaled(point, hit->normal, FALL_CLEARANCE), away, gravity}};
    fall_note_place(context, &fall);
    return fall;
}

// A rising floor can overtake a slow bounce between two steps. As that floor sees it, the point has
// then gone down through it.
static bool fall_is_overtaken(const heft_context *context, const heft_fall *fall,
                              const heft_query *query, heft_hit *rest) {
    heft_transform was;
    if (fall->bounced_on == 0 ||
        !heft_anchor_get(context, fall->bounced_on, heft_transform_at(fall->place), &was)) {
        return false;
    }
    const heft_vec3 motion = heft_subtract(heft_arc_point(fall->arc, fall->time), was.position);
    const heft_vec3 reach = heft_add_scaled(motion, heft_normalize(motion), 0.5f * FALL_CLEARANCE);
    return motion.y < -FALL_LEAST_RISE && heft_raycast(context, was.position, reach, query, rest) &&
           rest->body == fall->bounced_on && rest->normal.y > FALL_FLOOR;
}

// Only the way down is traced again. The way up began on a surface that may have risen since.
static float fall_look_back(const heft_fall *fall) {
    const float top = fall->arc.velocity.y / heft_max(fall->arc.gravity, 1e-3f);
    return heft_max(fall->time - FALL_LOOK_BACK, heft_min(top, fall->time));
}

bool heft_fall_advance(const heft_context *context, heft_fall *fall, float dt, heft_weapon weapon,
                       uint32_t serial, heft_hit *rest) {
    const heft_query query =
        heft_query_make(context, HEFT_PURPOSE_PROJECTILE, HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS);
    if (fall->time >= HEFT_LONGEST_FLIGHT) {
        return false;
    }
    if (fall_is_overtaken(context, fall, &query, rest)) {
        return true;
    }
    float left = dt;
    for (uint32_t i = 0; i < FALL_BOUNCES_A_STEP; i++) {
        const float until = fall->time + left;
        heft_arc_end end;
        if (!heft_arc_cast(context, fall->arc, fall_look_back(fall), until, 0.0f, &query, &end)) {
            fall->time = until;
            fall_note_place(context, fall);
            return false;
        }
        left = heft_clamp(until - end.time, 0.0f, left);
        const heft_vec3 velocity = heft_arc_velocity(fall->arc, end.time);
        heft_event landing = heft_hit_event(&end.hit, weapon, velocity, left);
        landing.strength = 0.5f * heft_min(landing.speed / FALL_LOUDEST, 1.0f);
        landing.arrow = serial;
        heft_emit_sequel(context, landing, HEFT_EVENT_GLANCE);

        const uint32_t bounces = fall->bounces + 1;
        if ((end.hit.normal.y > FALL_FLOOR && landing.speed < FALL_RESTING_SPEED) ||
            bounces >= FALL_MOST_BOUNCES) {
            *rest = end.hit;
            return true;
        }
        // A steep slope keeps it sliding, so that it gets to the bottom.
        const bool steep = end.hit.normal.y > 0.0f && landing.speed < FALL_RESTING_SPEED;
        *fall = heft_fall_glance(context, &end.hit, end.point, velocity,
                                 steep ? 2.0f * FALL_BOUNCE : FALL_BOUNCE, fall->arc.gravity);
        fall->bounces = bounces;
    }
    return false;
}
