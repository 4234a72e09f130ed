// Objects and dummies whose support has gone. They drop straight down and stay level, so that a
// fallen bridge lies the same on every back end.
#include "sim/inner.h"

#include <heft/query.h>

#define FALL_PROBES 12        // rays along each side of a falling object, at most
#define FALL_PROBE_GAP 0.4f   // m between them, at least
#define FALL_PROBE_LIFT 0.05f // m above the underside that they start
#define FALL_KNOCK_SPEED 8.0f // m/s at which a landing is at its loudest
#define FALL_SHAKE (2.0f * HEFT_DEGREE)
#define ROW_RADIUS 0.15f       // m, of the capsules that line an underside
#define LEAST_ROW_RADIUS 0.03f // m
#define MOST_ROWS 64.0f        // past which they are thicker
#define MOST_CONTACTS 16       // of one
#define GRAZE 0.01f            // m of overlap that does not count
#define BEARING 0.9f           // the least Y of a normal that holds an object up
#define FROM_ABOVE (-0.1f)     // the Y of a normal below which a thing only rides on it
#define SMASHING_VOLUME 1.0f   // m^3 from which a falling object breaks what it lands on
#define SMASH_RADIUS 0.8f      // m
#define DUMMY_FOOT 0.15f       // m: the radius of what it stands on

typedef struct faller {
    heft_transform pose; // turned so that the underside is the low Y of `bounds`
    mesh_bounds bounds;
    heft_query query;
    bool smashes;
} faller;

// The first thing in a faller's way.
typedef struct obstacle {
    float room; // m that it can drop
    heft_hit contact;
    bool breaks;
} obstacle;

// The bounds of the face that looks most nearly down, turned so that it is their underside.
static mesh_bounds turn_face_down(mesh_bounds bounds, heft_transform *pose) {
    const heft_vec3 up = heft_rotate(heft_quat_invert(pose->rotation), heft_v3(0, 1, 0));
    const float most = heft_max(fabsf(up.y), heft_max(fabsf(up.x), fabsf(up.z)));
    const heft_vec3 quarters = fabsf(up.y) == most   ? heft_v3(up.y > 0.0f ? 0 : 2, 0, 0)
                               : fabsf(up.x) == most ? heft_v3(0, 0, up.x > 0.0f ? -1 : 1)
                                                     : heft_v3(up.z > 0.0f ? 1 : -1, 0, 0);
    const heft_quat turn = heft_quat_from_vector(heft_scale(quarters, 0.5f * HEFT_PI));
    pose->rotation = heft_quat_multiply(pose->rotation, turn);
    return form_upright_bounds(bounds, heft_quat_invert(turn));
}

static faller faller_of(const sim *s, uint32_t index) {
    const sim_object *object = &s->objects[index];
    faller f = {.pose = object->pose,
                .query = {.ignore = {object->body},
                          .ignore_count = 1,
                          .skip_flags = HEFT_BODY_DEBRIS | HEFT_BODY_CHARACTER},
                .smashes = s->level->format >= 2 && sim_object_volume(s, index) >= SMASHING_VOLUME};
    f.bounds = turn_face_down(object->bounds, &f.pose);
    return f;
}

// How far it can drop to firm ground, up to `most`, by a grid of rays from its underside.
static float room_above_ground(const sim *s, const faller *f, float most) {
    heft_query query = f->query;
    query.skip_flags |= f->smashes ? HEFT_BODY_BREAKABLE | HEFT_BODY_PUSHABLE : 0u;
    const heft_vec3 size = heft_subtract(f->bounds.high, f->bounds.low);
    const int across = (int)heft_clamp(size.x / FALL_PROBE_GAP, 2, FALL_PROBES);
    const int along = (int)heft_clamp(size.z / FALL_PROBE_GAP, 2, FALL_PROBES);
    const float reach = most + FALL_PROBE_LIFT;
    float room = most;
    for (int i = 0; i < across * along; i++) {
        const int row = i / across;
        const heft_vec3 share = heft_v3(((float)(i % across) + 0.5f) / (float)across, 0,
                                        ((float)row + 0.5f) / (float)along);
        heft_vec3 from = heft_transform_point(f->pose, form_point_in_bounds(f->bounds, share));
        from.y += FALL_PROBE_LIFT;
        heft_hit hit = {0};
        if (s->world.ray(s->world.user, from, heft_v3(0, -reach, 0), &query, &hit)) {
            room = heft_min(room, hit.fraction * reach - FALL_PROBE_LIFT);
        }
    }
    return heft_max(room, 0.0f);
}

// Notes what a capsule of the underside meets when it is `drop` lower. It was clear at `clear`.
static void probe_row(sim *s, const faller *f, heft_capsule row, float clear, float drop,
                      obstacle *first) {
    const heft_context context = world_context(s, 0);
    heft_hit contacts[MOST_CONTACTS];
    const uint32_t count = heft_overlap(&context, row, &f->query, contacts, MOST_CONTACTS);
    for (const heft_hit *contact = contacts; contact < contacts + count; contact++) {
        const bool breaks = f->smashes && (contact->flags & HEFT_BODY_BREAKABLE);
        const bool rubble = debris_find(s, contact->body) != NULL;
        if (contact->depth <= GRAZE || contact->normal.y < (breaks ? FROM_ABOVE : BEARING) ||
            (rubble && !breaks)) {
            continue;
        }
        const float rise = (contact->depth - GRAZE) / heft_max(contact->normal.y, GRAZE);
        const float room = heft_max(drop - rise, clear);
        if (room < first->room) {
            *first = (obstacle){room, *contact, breaks};
        }
    }
}

// A post or a stump can pass between rays. So the underside is lined with overlapping capsules,
// which are lowered a radius at a time.
static obstacle find_obstacle(sim *s, const faller *f, float most) {
    const heft_vec3 low = f->bounds.low, high = f->bounds.high;
    const float width = high.x - low.x;
    const float fitting = heft_max(0.5f * heft_min(width, high.z - low.z), LEAST_ROW_RADIUS);
    const float radius = heft_min(heft_max(ROW_RADIUS, width / MOST_ROWS), fitting);
    const float span = heft_max(width - 2.0f * radius, 0.0f);
    const int gaps = (int)heft_clamp(ceilf(span / radius), 1.0f, MOST_ROWS);
    const int layers = (int)ceilf(most / radius);
    obstacle first = {.room = most};
    for (int layer = 0; layer < layers && !first.contact.body; layer++) {
        const float clear = (float)layer * radius;
        const float drop = heft_min(clear + radius, most);
        heft_transform pose = f->pose;
        pose.position.y -= drop;
        for (int i = 0; i <= gaps; i++) {
            const float x = low.x + radius + span * (float)i / (float)gaps;
            const heft_capsule row = {
                heft_transform_point(pose, heft_v3(x, low.y + radius, low.z + radius)),
                heft_transform_point(pose, heft_v3(x, low.y + radius, high.z - radius)), radius};
            probe_row(s, f, row, clear, drop, &first);
        }
    }
    return first;
}

// It breaks one thing a tick, and waits on the next, so it never passes through what stands.
static obstacle clear_the_way(sim *s, const faller *f, float most) {
    const obstacle first = find_obstacle(s, f, most);
    if (!first.breaks) {
        return first;
    }
    sim_piece *piece = debris_find(s, first.contact.body);
    if (piece) {
        blast_piece(s, piece, first.contact.point, SMASH_RADIUS);
    } else {
        blast_object(s, sim_hit_object(&first.contact), first.contact.point, SMASH_RADIUS);
    }
    return find_obstacle(s, f, most);
}

// Rubble that is pinned under it, or forced into it, would rattle there for ever. It is ground to
// crumbs instead.
static void grind_rubble(sim *s, const faller *f, bool landed) {
    const heft_vec3 low = f->bounds.low, high = f->bounds.high;
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        sim_piece *piece = &s->pieces.items[i];
        const heft_vec3 centre = heft_transform_point(piece->pose, piece->centre);
        const heft_vec3 at = heft_transform_relative(f->pose, heft_transform_at(centre)).position;
        const float bottom = low.y - (landed ? cbrtf(piece->volume) : 0.0f);
        if (piece->body && at.x > low.x && at.x < high.x && at.z > low.z && at.z < high.z &&
            at.y > bottom && at.y < high.y) {
            world_add_event(s, SIM_EVENT_CRUMB, piece->object, centre)->volume = piece->volume;
            debris_remove(s, piece);
        }
    }
}

void falling_step(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    faller f = faller_of(s, index);
    const float dt = sim_dt(s);
    const float wanted = (object->drop_speed + 0.5f * PHYSICS_GRAVITY * dt) * dt;
    obstacle below = {.room = room_above_ground(s, &f, wanted)};
    if (s->level->format >= 2) {
        below = clear_the_way(s, &f, below.room);
    }
    object->drop += below.room;
    const bool landed = below.room < wanted && object->drop_speed > 0.0f && !below.breaks;
    if (f.smashes) {
        f.pose.position.y -= below.room;
        grind_rubble(s, &f, landed);
    }
    if (below.room == wanted) {
        object->drop_speed += PHYSICS_GRAVITY * dt;
    } else if (landed) {
        heft_event *knock =
            &world_add_event(s, SIM_EVENT_KNOCK, index, object->pose.position)->base;
        knock->speed = object->drop_speed;
        knock->strength = knock->rumble = heft_min(object->drop_speed / FALL_KNOCK_SPEED, 1.0f);
        world_shake(s, knock->point, FALL_SHAKE * knock->strength);
        object->drop_speed = 0.0f;
    }
    if (object->pose.position.y < world_bottom(s)) {
        world_remove_body(s, object);
        object->present = false;
    }
}

// One that the level hangs in the air, as a target, stays there.
void falling_step_dummy(sim *s, sim_object *dummy) {
    const float dt = sim_dt(s);
    const float wanted = (dummy->drop_speed + 0.5f * PHYSICS_GRAVITY * dt) * dt;
    const float reach = (dummy->grounded ? wanted : FALL_PROBE_LIFT) + FALL_PROBE_LIFT;
    heft_vec3 foot = dummy->spec->at;
    foot.y += DUMMY_FOOT + FALL_PROBE_LIFT - dummy->drop;
    const heft_context context = world_context(s, dummy->body);
    const heft_query query =
        heft_query_make(&context, HEFT_PURPOSE_MOVE, HEFT_BODY_DEBRIS | HEFT_BODY_CHARACTER);
    heft_hit hit;
    const heft_capsule ball = heft_sphere(foot, DUMMY_FOOT);
    if (heft_overlap(&context, ball, &query, &hit, 1) ||
        heft_sweep(&context, ball, heft_v3(0, -reach, 0), &query, &hit)) {
        dummy->drop += dummy->grounded ? heft_max(hit.fraction * reach - FALL_PROBE_LIFT, 0) : 0;
        dummy->drop_speed = 0.0f;
        dummy->grounded = true;
    } else if (dummy->grounded && foot.y > world_bottom(s)) {
        dummy->drop += wanted;
        dummy->drop_speed += PHYSICS_GRAVITY * dt;
    }
}
