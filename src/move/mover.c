#include "move/mover.h"

#include <heft/query.h>

#define MOVER_MARGIN 0.07f       // m round the capsule in which contacts are gathered
#define MOVER_SLOPE_SLACK 0.002f // lets ground at exactly the steepest slope count as walkable
#define MOVER_SAME_NORMAL 0.99999f
#define MOVER_HEAD_TILT 0.1f // rad by which a head counts as steeper than walkable ground
#define MOVER_PASSES 10
#define MOVER_SETTLED 0.001f    // m of overlap that is left for the next move to mend
#define MOVER_LEVERAGE 12.0f    // a wedge that shifts the capsule more times its depth is a crush
#define MOVER_CRADLE_GAP 0.003f // m
#define MOVER_ESCAPE_RINGS 12   // one radius apart
#define MOVER_ESCAPE_HEADINGS 8

heft_mover heft_mover_make(const heft_context *context, float radius, float height,
                           float step_height, float max_slope) {
    // The lists of hits are most of it, and clearing them would cost a twentieth of a plain tick.
    heft_mover mover;
    mover.context = context;
    mover.query = heft_query_make(context, HEFT_PURPOSE_MOVE, 0);
    mover.radius = radius;
    mover.height = heft_max(height, 2.0f * radius);
    mover.step_height = step_height;
    mover.least_up = heft_cos(max_slope) - MOVER_SLOPE_SLACK;
    mover.debris_count = mover.pushable_count = 0;
    return mover;
}

heft_mover heft_mover_of_motor(const heft_context *context, const heft_motor *motor,
                               const heft_motor_def *def) {
    const bool sized = motor->radius > 0.0f && motor->height > 0.0f;
    return heft_mover_make(context, sized ? heft_min(motor->radius, def->radius) : def->radius,
                           sized ? heft_min(motor->height, def->height) : def->height,
                           def->step_height, def->max_slope);
}

heft_capsule heft_mover_capsule(const heft_mover *mover, heft_vec3 feet, float growth) {
    return (heft_capsule){heft_raise(feet, mover->radius),
                          heft_raise(feet, mover->height - mover->radius), mover->radius + growth};
}

// Notes the debris that is touched, and says whether any is near.
static bool mover_note_debris(heft_mover *mover, const heft_hit *hits, uint32_t count) {
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!(hits[i].flags & HEFT_BODY_DEBRIS)) {
            continue;
        }
        any = true;
        if (hits[i].depth > MOVER_MARGIN && mover->debris_count < HEFT_MOVER_DEBRIS) {
            mover->debris[mover->debris_count++] = hits[i];
        }
    }
    return any;
}

static void mover_note_pushable(heft_mover *mover, const heft_hit *hit) {
    bool news = hit->depth > 0.0f && fabsf(hit->normal.y) < mover->least_up;
    for (uint32_t i = 0; i < mover->pushable_count; i++) {
        news = news && mover->pushables[i].body != hit->body;
    }
    if (news && mover->pushable_count < HEFT_MOVER_PUSHABLES) {
        mover->pushables[mover->pushable_count++] = *hit;
    }
}

// Nobody stands on a head: its normal is tilted until the capsule slides off.
static heft_vec3 mover_head_normal(const heft_mover *mover, heft_vec3 normal) {
    const float up = heft_min(heft_cos(heft_acos(mover->least_up) + MOVER_HEAD_TILT), 0.5f);
    if (normal.y <= up) {
        return normal;
    }
    const heft_vec3 away = normal.y < MOVER_SAME_NORMAL ? heft_heading(normal) : heft_v3(0, 0, 1);
    return heft_raise(heft_scale(away, sqrtf(1.0f - up * up)), up);
}

// Deep in a face, the planes of the edges on and behind it would push the capsule along it.
static bool mover_is_buried(const heft_mover *mover, const heft_nearby *nearby,
                            const heft_hit *hit) {
    const heft_hit *deepest = &nearby->hits[0];
    return nearby->count > 0 && deepest->depth > HEFT_MOVER_STRIDE * mover->radius &&
           heft_dot(hit->normal, deepest->normal) > 0.0f &&
           heft_dot(heft_subtract(hit->point, deepest->point), deepest->normal) < MOVER_SETTLED;
}

// Triangles that share an edge or a plane each report it.
static bool mover_repeats(const heft_nearby *nearby, heft_vec3 normal) {
    for (uint32_t i = 0; i < nearby->count; i++) {
        if (heft_dot(nearby->hits[i].normal, normal) > MOVER_SAME_NORMAL) {
            return true;
        }
    }
    return false;
}

void heft_mover_look(heft_mover *mover, heft_vec3 feet, heft_nearby *nearby) {
    const heft_capsule wide = heft_mover_capsule(mover, feet, HEFT_MOVER_SKIN + MOVER_MARGIN);
    heft_hit *hits = nearby->hits;
    uint32_t count = heft_overlap(mover->context, wide, &mover->query, hits, HEFT_MOVER_CONTACTS);
    if (mover_note_debris(mover, hits, count)) {
        // Ask again, since a heap of debris could crowd the floor out of the answer.
        mover->query.skip_flags |= HEFT_BODY_DEBRIS;
        count = heft_overlap(mover->context, wide, &mover->query, hits, HEFT_MOVER_CONTACTS);
    }
    nearby->reach = MOVER_MARGIN - (count == HEFT_MOVER_CONTACTS ? hits[count - 1].depth : 0.0f);
    nearby->reach = heft_max(nearby->reach, MOVER_SETTLED);
    nearby->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        heft_hit hit = hits[i];
        hit.depth -= MOVER_MARGIN;
        if (hit.flags & HEFT_BODY_PUSHABLE) {
            mover_note_pushable(mover, &hit);
        }
        if ((hit.flags & HEFT_BODY_CHARACTER) && hit.normal.y > 0.0f) {
            hit.normal = mover_head_normal(mover, hit.normal);
            nearby->reach = MOVER_SETTLED; // the tilted plane is no longer a safe bound
        }
        if (!mover_repeats(nearby, hit.normal) && !mover_is_buried(mover, nearby, &hit)) {
            hits[nearby->count++] = hit;
        }
    }
}

bool heft_mover_sweep(const heft_mover *mover, heft_vec3 feet, heft_vec3 motion, float shrink,
                      heft_hit *hit) {
    heft_query query = mover->query;
    query.skip_flags |= HEFT_BODY_DEBRIS;
    return heft_sweep(mover->context, heft_mover_capsule(mover, feet, -shrink), motion, &query,
                      hit);
}

static bool mover_way_out(const heft_nearby *nearby, bool sideways, heft_vec3 *shift) {
    heft_plane planes[HEFT_MOVER_CONTACTS];
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        const heft_vec3 way = sideways ? heft_flatten(hit->normal) : hit->normal;
        const float share = heft_max(heft_length(way), 1.0f / MOVER_LEVERAGE);
        planes[i] = (heft_plane){heft_scale(way, 1.0f / share), hit->depth / share};
    }
    return heft_planes_solve(planes, nearby->count, shift);
}

static bool mover_free(heft_mover *mover, bool sideways, heft_vec3 *feet) {
    const float stride = HEFT_MOVER_STRIDE * mover->radius;
    heft_vec3 at = *feet;
    for (int pass = 0; pass < MOVER_PASSES; pass++) {
        heft_nearby nearby;
        heft_mover_look(mover, at, &nearby);
        const float deepest = nearby.count ? nearby.hits[0].depth : 0.0f;
        heft_vec3 shift;
        if (!mover_way_out(&nearby, sideways, &shift) ||
            heft_length(shift) > MOVER_LEVERAGE * heft_max(deepest, 0.0f) + stride) {
            return false;
        }
        if (deepest <= MOVER_SETTLED && heft_length(shift) <= nearby.reach) {
            *feet = heft_add(at, shift);
            return true;
        }
        at = heft_add(at, heft_shorten(shift, heft_max(stride, deepest)));
    }
    return false;
}

bool heft_mover_free(heft_mover *mover, heft_vec3 *feet) {
    return mover_free(mover, false, feet);
}

bool heft_mover_free_sideways(heft_mover *mover, heft_vec3 *feet) {
    return mover_free(mover, true, feet);
}

static bool mover_sees(const heft_mover *mover, heft_vec3 from, heft_vec3 to) {
    const heft_capsule capsule = heft_mover_capsule(mover, from, 0.0f);
    const heft_vec3 motion = heft_subtract(to, from);
    heft_hit hit;
    return !heft_raycast(mover->context, capsule.a, motion, &mover->query, &hit) &&
           !heft_raycast(mover->context, heft_lerp(capsule.a, capsule.b, 0.5f), motion,
                         &mover->query, &hit);
}

bool heft_mover_squeeze_out(heft_mover *mover, heft_vec3 *feet) {
    mover->query.skip_flags |= HEFT_BODY_DEBRIS;
    for (int ring = 1; ring <= MOVER_ESCAPE_RINGS; ring++) {
        for (int i = 0; i <= MOVER_ESCAPE_HEADINGS; i++) {
            const float yaw = 2.0f * HEFT_PI * (float)i / MOVER_ESCAPE_HEADINGS;
            const heft_vec3 way =
                i < MOVER_ESCAPE_HEADINGS ? heft_direction(yaw, 0.0f) : heft_v3(0, 1, 0);
            heft_vec3 spot = heft_add_scaled(*feet, way, (float)ring * mover->radius);
            if (mover_sees(mover, *feet, spot) && heft_mover_free(mover, &spot) &&
                mover_sees(mover, *feet, spot)) {
                *feet = spot;
                return true;
            }
        }
    }
    return false;
}

// The faces push back against a unit drop. What they return is the normal of the slope down which
// the capsule would slide between them.
bool heft_mover_is_cradled(const heft_mover *mover, const heft_nearby *nearby, heft_vec3 shift,
                           heft_hit *ground) {
    heft_plane planes[HEFT_MOVER_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        if (hit->depth - heft_dot(hit->normal, shift) > -MOVER_CRADLE_GAP) {
            if (count == 0 || hit->normal.y > ground->normal.y) {
                *ground = *hit;
            }
            planes[count++] = (heft_plane){hit->normal, hit->normal.y};
        }
    }
    heft_vec3 reaction;
    if (count < 2 || !heft_planes_solve(planes, count, &reaction) ||
        reaction.y < mover->least_up * mover->least_up) {
        return false;
    }
    ground->normal = heft_normalize(reaction);
    return true;
}
