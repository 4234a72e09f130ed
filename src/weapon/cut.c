// The blade is a capsule from the shoulder, tested for overlaps at fixed moments of the move. So it
// hits the same at every tick rate and with any animation.
#include "weapon/cut.h"

#include "weapon/projectile.h"

#include <heft/query.h>
#include <heft/timer.h>

#define CUT_PLACES 17
#define CUT_HITS_A_PLACE 16
#define CUT_HILT 0.3f          // share of the blade, at the shoulder, that does not cut
#define CUT_THRUST_START 0.4f  // share of its reach that a thrust starts at
#define CUT_SIGHT_MARGIN 0.02f // m
#define CUT_SLOWEST 1.0f       // m/s
#define CUT_RUMBLE 0.1f

typedef struct cut_blade {
    heft_vec3 shoulder, outward, velocity;
    float length; // m to the centre of its tip
    float late;
} cut_blade;

// From -0.5 at the first place to 0.5 at the last.
static float cut_share(uint32_t place) {
    return (float)place / (CUT_PLACES - 1) - 0.5f;
}

static float cut_time(const heft_melee_move *move, uint32_t place) {
    const float sweep =
        heft_min(move->sweep_time, 2.0f * heft_min(move->strike_time, move->recovery_time));
    return move->strike_time + sweep * cut_share(place);
}

float heft_swing_end_time(const heft_melee_move *move) {
    return cut_time(move, CUT_PLACES - 1);
}

static cut_blade cut_blade_at(const heft_swing *cut, float share, float late) {
    const heft_melee_move *move = cut->move;
    const heft_vec3 ahead = heft_rotate(cut->owner.rotation, heft_v3(0, 0, -1));
    const float reach_rate = move->reach / heft_max(move->sweep_time, HEFT_TIME_SLACK);
    cut_blade blade = {.shoulder = heft_transform_point(cut->owner, heft_v3(0, cut->height, 0)),
                       .outward = ahead,
                       .length = heft_max(move->reach - cut->radius, 0.0f),
                       .late = late};
    if (move->thrust) {
        blade.length *= heft_mix(CUT_THRUST_START, 1.0f, share + 0.5f);
        blade.velocity =
            heft_scale(ahead, heft_max((1.0f - CUT_THRUST_START) * reach_rate, CUT_SLOWEST));
        return blade;
    }
    const heft_vec3 across =
        heft_rotate(cut->owner.rotation, heft_v3(-heft_cos(move->tilt), -heft_sin(move->tilt), 0));
    const float sine = heft_sin(move->angle * share), cosine = heft_cos(move->angle * share);
    blade.outward = heft_add_scaled(heft_scale(ahead, cosine), across, sine);
    blade.velocity = heft_scale(heft_add_scaled(heft_scale(across, cosine), ahead, -sine),
                                heft_max(move->angle * reach_rate, CUT_SLOWEST));
    return blade;
}

void heft_swing_begin(const heft_swing *cut, heft_vec3 point, float late) {
    *cut->strike.struck = (heft_struck){0};
    heft_emit(cut->strike.context,
              (heft_event){.type = HEFT_EVENT_SWING,
                           .detail = cut->strike.weapon,
                           .point = point,
                           .direction = heft_normalize(cut_blade_at(cut, 0.0f, late).velocity),
                           .strength = 1.0f,
                           .rumble = CUT_RUMBLE,
                           .late = late});
}

static bool cut_meets_wall(const heft_swing *cut, heft_vec3 from, heft_vec3 motion,
                           heft_hit *wall) {
    const heft_query query =
        heft_query_make(cut->strike.context, HEFT_PURPOSE_PROJECTILE,
                        HEFT_BODY_CHARACTER | HEFT_BODY_BREAKABLE | HEFT_BODY_DEBRIS);
    return heft_raycast(cut->strike.context, from, motion, &query, wall);
}

static bool cut_is_shielded(const heft_swing *cut, heft_vec3 from, const heft_hit *hit) {
    const heft_context *context = cut->strike.context;
    const heft_vec3 line = heft_subtract(hit->point, from);
    const heft_vec3 motion = heft_add_scaled(line, heft_normalize(line), -CUT_SIGHT_MARGIN);
    heft_hit wall;
    if (cut_meets_wall(cut, from, motion, &wall)) {
        return true;
    }
    heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, HEFT_BODY_DEBRIS);
    query.need_flags = HEFT_BODY_BREAKABLE;
    heft_query_ignore(&query, heft_hit_owner(hit));
    return cut->smash_depth > 0.0f && heft_raycast(context, from, motion, &query, &wall) &&
           !heft_body_is_thin(context, &wall, heft_normalize(line), cut->smash_depth);
}

// Whether it struck anything with `flag`.
static bool cut_bodies(const heft_swing *cut, const cut_blade *blade, heft_vec3 tip,
                       uint32_t flag) {
    const heft_query query = heft_strike_query(&cut->strike, flag);
    const heft_capsule capsule = {heft_lerp(blade->shoulder, tip, CUT_HILT), tip, cut->radius};
    heft_hit hits[CUT_HITS_A_PLACE];
    const uint32_t count =
        heft_overlap(cut->strike.context, capsule, &query, hits, CUT_HITS_A_PLACE);
    bool struck = false;
    for (uint32_t i = 0; i < count; i++) {
        heft_event event;
        if (!cut_is_shielded(cut, blade->shoulder, &hits[i]) &&
            heft_strike_hit(&cut->strike, &hits[i], blade->velocity, blade->late, &event)) {
            struck = true;
        }
    }
    return struck;
}

// One scrape a move, and only where the weapon itself would be, short of the cut's generous reach.
static void cut_scrape(const heft_swing *cut, const cut_blade *blade) {
    heft_hit wall;
    heft_event event;
    if (!cut->strike.struck->scraped &&
        cut_meets_wall(cut, blade->shoulder, heft_scale(blade->outward, blade->length), &wall) &&
        heft_strike_hit(&cut->strike, &wall, blade->velocity, blade->late, &event)) {
        cut->strike.struck->scraped = 1;
        heft_emit_sequel(cut->strike.context, event, HEFT_EVENT_GLANCE);
    }
}

// Whether it struck a character. A second, dipping blade takes what stands on the ground, which a
// downward cut gets to by itself.
static bool cut_at(const heft_swing *cut, uint32_t place, float late) {
    const cut_blade blade = cut_blade_at(cut, cut_share(place), late);
    const float dip = (cut->radius - cut->height) * fabsf(heft_cos(cut->move->tilt));
    const heft_vec3 level = heft_add_scaled(blade.shoulder, blade.outward, blade.length);
    const heft_vec3 low = heft_add(level, heft_rotate(cut->owner.rotation, heft_v3(0, dip, 0)));
    const bool high_hit = cut_bodies(cut, &blade, level, HEFT_BODY_CHARACTER);
    const bool low_hit = cut_bodies(cut, &blade, low, HEFT_BODY_CHARACTER);
    cut_bodies(cut, &blade, level, HEFT_BODY_BREAKABLE);
    cut_bodies(cut, &blade, low, HEFT_BODY_BREAKABLE);
    cut_scrape(cut, &blade);
    return high_hit || low_hit;
}

// The part of `time` that is left once the hit-freeze has had its share.
static float cut_thaw(const heft_swing *cut, float time) {
    const float frozen = heft_min(*cut->freeze, time);
    *cut->freeze -= frozen;
    return time - frozen;
}

void heft_swing_advance(const heft_swing *cut, float time) {
    heft_struck *struck = cut->strike.struck;
    float left = cut_thaw(cut, time);
    while (struck->cuts < CUT_PLACES && *cut->freeze == 0.0f) {
        const float wait = heft_max(cut_time(cut->move, struck->cuts) - *cut->time, 0);
        if (!heft_time_reached(left, wait)) {
            break;
        }
        *cut->time += heft_min(wait, left);
        left = heft_max(left - wait, 0.0f);
        if (cut_at(cut, struck->cuts++, left)) {
            *cut->freeze = cut->freeze_time;
            left = cut_thaw(cut, left);
        }
    }
    *cut->time += left;
}
