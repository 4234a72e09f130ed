// The melee swing. The blade is swept in the owner's frame, so it hits the same with any animation.
#include "weapon/axe_parts.h"
#include "weapon/projectile.h"

#include <heft/query.h>
#include <heft/timer.h>

#define AXE_CUTS 17 // places of the blade in one swing, at fixed times, so every rate hits the same
#define AXE_HITS_A_CUT 8
#define AXE_SIGHT_MARGIN 0.02f // m
#define AXE_SWING_RUMBLE 0.1f

typedef struct axe_cut {
    heft_vec3 shoulder, outward, velocity;
    float late;
} axe_cut;

void heft_axe_start_swing(const heft_axe_work *work, float late) {
    heft_axe *axe = work->axe;
    heft_axe_begin_leg(axe);
    axe->inner.cuts = axe->inner.walled = 0;
    heft_event event = heft_axe_event(axe, HEFT_EVENT_SWING, AXE_SWING_RUMBLE, late);
    event.direction = heft_rotate(work->owner.rotation, heft_v3(-1, 0, 0));
    heft_emit(work->context, event);
}

// From -0.5 at the first cut to 0.5 at the last.
static float axe_cut_share(uint32_t cut) {
    return (float)cut / (AXE_CUTS - 1) - 0.5f;
}

static float axe_cut_time(const heft_axe_def *def, uint32_t cut) {
    const float sweep =
        heft_min(def->sweep_time, 2.0f * heft_min(def->strike_time, def->recovery_time));
    return def->strike_time + sweep * axe_cut_share(cut);
}

static bool axe_meets_wall(const heft_axe_work *work, heft_vec3 from, heft_vec3 motion,
                           heft_hit *wall) {
    const heft_query query =
        heft_query_make(work->context, HEFT_PURPOSE_PROJECTILE,
                        HEFT_BODY_CHARACTER | HEFT_BODY_BREAKABLE | HEFT_BODY_DEBRIS);
    return heft_raycast(work->context, from, motion, &query, wall);
}

static bool axe_can_see(const heft_axe_work *work, heft_vec3 from, heft_vec3 point) {
    const heft_vec3 line = heft_subtract(point, from);
    heft_hit wall;
    return !axe_meets_wall(work, from,
                           heft_add_scaled(line, heft_normalize(line), -AXE_SIGHT_MARGIN), &wall);
}

static heft_blow axe_swing_blow(const heft_axe_def *def) {
    return (heft_blow){def->swing_damage, def->bonus, def->swing_poise};
}

// Whether it struck anything with `flag`.
static bool axe_cut_bodies(const heft_axe_work *work, const axe_cut *cut, heft_vec3 tip,
                           uint32_t flag) {
    const heft_query query = heft_axe_query(work, flag);
    const heft_capsule blade = {heft_lerp(cut->shoulder, tip, 0.3f), tip, work->def->swing_radius};
    heft_hit hits[AXE_HITS_A_CUT];
    const uint32_t count = heft_overlap(work->context, blade, &query, hits, AXE_HITS_A_CUT);
    bool struck = false;
    for (uint32_t i = 0; i < count; i++) {
        heft_event event;
        if (axe_can_see(work, cut->shoulder, hits[i].point) &&
            heft_axe_strike(work, &hits[i], cut->velocity, axe_swing_blow(work->def), cut->late,
                            &event)) {
            heft_emit(work->context, event);
            struck = true;
        }
    }
    return struck;
}

// One scrape a swing, and only where the axe itself would be, short of the cut's generous reach.
static void axe_cut_wall(const heft_axe_work *work, const axe_cut *cut) {
    const float reach = work->def->swing_reach - work->def->swing_radius;
    heft_hit wall;
    heft_event event;
    if (!work->axe->inner.walled &&
        axe_meets_wall(work, cut->shoulder, heft_scale(cut->outward, reach), &wall) &&
        heft_axe_strike(work, &wall, cut->velocity, axe_swing_blow(work->def), cut->late, &event)) {
        work->axe->inner.walled = 1;
        heft_emit(work->context, event);
        heft_emit_sequel(work->context, event, HEFT_EVENT_GLANCE);
    }
}

// Whether it struck a character. A second, dipping blade takes what stands on the ground.
static bool axe_make_cut(const heft_axe_work *work, uint32_t index, float late) {
    const heft_axe_def *def = work->def;
    const float yaw = def->swing_angle * axe_cut_share(index);
    const float speed = def->swing_angle * def->swing_reach / def->sweep_time;
    const heft_vec3 up = heft_rotate(work->owner.rotation, heft_v3(0, 1, 0));
    const heft_vec3 outward = heft_rotate(work->owner.rotation, heft_direction(yaw, 0.0f));
    const axe_cut cut = {heft_add_scaled(work->owner.position, up, def->swing_height), outward,
                         heft_scale(heft_cross(up, outward), heft_max(speed, 1.0f)), late};
    const heft_vec3 level =
        heft_add_scaled(cut.shoulder, outward, def->swing_reach - def->swing_radius);
    const heft_vec3 low = heft_add_scaled(level, up, def->swing_radius - def->swing_height);
    const bool high_hit = axe_cut_bodies(work, &cut, level, HEFT_BODY_CHARACTER);
    const bool low_hit = axe_cut_bodies(work, &cut, low, HEFT_BODY_CHARACTER);
    axe_cut_bodies(work, &cut, level, HEFT_BODY_BREAKABLE);
    axe_cut_bodies(work, &cut, low, HEFT_BODY_BREAKABLE);
    axe_cut_wall(work, &cut);
    return high_hit || low_hit;
}

// The part of `time` that is left once the hit-freeze has had its share.
static float axe_thaw(heft_axe *axe, float time) {
    const float frozen = heft_min(axe->freeze, time);
    axe->freeze -= frozen;
    return time - frozen;
}

void heft_axe_swing(const heft_axe_work *work, float time) {
    heft_axe *axe = work->axe;
    float left = axe_thaw(axe, time);
    while (axe->inner.cuts < AXE_CUTS && axe->freeze == 0.0f) {
        const float wait = heft_max(axe_cut_time(work->def, axe->inner.cuts) - axe->action_time, 0);
        if (!heft_time_reached(left, wait)) {
            break;
        }
        axe->action_time += heft_min(wait, left);
        left = heft_max(left - wait, 0.0f);
        if (axe_make_cut(work, axe->inner.cuts++, left)) {
            axe->freeze = work->def->freeze_time;
            left = axe_thaw(axe, left);
        }
    }
    axe->action_time += left;
}
