// The search takes upright planes through the character, in a fan round its facing. In each, a row
// of rays finds every edge within the tuned reach. Then the capsule's free places on a grid are
// flooded from the start, within arm's length of that edge, until one has ground to stand on.
#include "bot/oracle.h"

#include <string.h>

// All in metres.
#define CELL 0.04f
#define RAY_SPACING 0.02f
#define SLACK 0.02f       // by which a limit is tightened or widened
#define FAT 0.005f        // added to a strict capsule's radius
#define THIN 0.045f       // taken from a loose one's, which makes up for the grid
#define FINGERS 0.05f     // of depth and of height that a strict hold has free
#define HAND_WIDTH 0.08f  // to each side of a strict hold, where its edge goes on
#define SAME_EDGE 0.04f   // in and up, between two points of one edge
#define SAME_WALL 0.2f    // in or out, between an edge and the wall that is faced
#define SIDESTEP 0.15f    // from which a loose search is also made
#define STAIR_TREAD 0.17f // before an edge, where a stair has its next tread

// In the capsule's radii.
#define ARM 1.25f          // that the body may be farther out than the edge, or higher
#define DEEPEST_STAND 2.2f // behind the edge
#define TEETER 0.5f        // before the edge, where the axis of a standing capsule may be
#define LOOSE_ARM 0.8f     // more, in a loose search

#define FAN_STEP (5 * HEFT_DEGREE)
#define LOOSE_FAN (15 * HEFT_DEGREE) // more
#define FACE_RAYS 4
#define LAYERS 8
#define COLUMNS 160
#define ROWS 256
#define START_COLUMN 40

enum {
    UNKNOWN,
    FREE,
    SOLID
};

typedef struct plane {
    const oracle_question *question;
    bool strict;
    float slack; // m by which limits are widened
    float cell;  // m
    heft_vec3 inward, right;
    uint8_t cells[COLUMNS][ROWS];
} plane;

// A point in the plane, from the feet.
typedef struct place {
    float in, up;
} place;

static heft_vec3 point_of(const plane *p, float in, float up) {
    return heft_add(heft_add_scaled(p->question->feet, p->inward, in), heft_v3(0, up, 0));
}

static heft_query query_of(const plane *p, uint32_t skip_flags) {
    return (heft_query){.ignore = {p->question->self},
                        .ignore_count = p->question->self != 0,
                        .skip_flags = skip_flags | HEFT_BODY_DEBRIS | HEFT_BODY_HITBOX};
}

static bool ray(const plane *p, heft_vec3 from, heft_vec3 motion, heft_hit *hit) {
    const heft_world *world = p->question->world;
    const heft_query query = query_of(p, HEFT_BODY_CHARACTER);
    return world->ray(world->user, from, motion, &query, hit);
}

static bool touches(const plane *p, heft_capsule capsule, heft_hit *hit) {
    const heft_world *world = p->question->world;
    const heft_query query = query_of(p, 0);
    return world->contacts(world->user, &capsule, &query, hit, 1) > 0;
}

static bool is_walkable(const plane *p, const heft_hit *hit) {
    return hit->normal.y >= heft_cos(p->question->motor->max_slope) - (p->strict ? 0.001f : 0.1f);
}

// Whether a ray down through `point` meets walkable ground, between `above` and `below` it.
static bool has_ground(const plane *p, heft_vec3 point, float above, float below) {
    heft_hit hit;
    return ray(p, heft_add(point, heft_v3(0, above, 0)), heft_v3(0, -above - below, 0), &hit) &&
           is_walkable(p, &hit);
}

static float radius_of(const plane *p) {
    return p->question->motor->radius + (p->strict ? FAT : -THIN);
}

static heft_capsule capsule_at(const plane *p, int column, int row) {
    const heft_motor_def *def = p->question->motor;
    const float height = def->crouch_height > 0 ? def->crouch_height : def->height;
    const float in = (float)(column - START_COLUMN) * p->cell;
    const float up = (float)row * p->cell + 2 * FAT;
    return (heft_capsule){point_of(p, in, up + def->radius),
                          point_of(p, in, up + height - def->radius), radius_of(p)};
}

static bool is_free(plane *p, int column, int row) {
    uint8_t *cell = &p->cells[column][row];
    heft_hit hit;
    if (*cell == UNKNOWN) {
        *cell = touches(p, capsule_at(p, column, row), &hit) ? SOLID : FREE;
    }
    return *cell == FREE;
}

// A strict stand has ground under the capsule's axis. A loose one may be balanced on an edge.
static bool can_stand(plane *p, int column, int row) {
    heft_hit support;
    const heft_capsule lower = capsule_at(p, column, row - 1);
    if (is_free(p, column, row - 1) || !touches(p, lower, &support) || !is_walkable(p, &support)) {
        return false;
    }
    return !p->strict || (!(support.flags & HEFT_BODY_CHARACTER) &&
                          has_ground(p, lower.a, 0, radius_of(p) + FINGERS));
}

static int cells_in(const plane *p, float length) {
    return (int)floorf(length / p->cell);
}

static bool floods_to_a_stand(plane *p, place edge) {
    static const int steps[][2] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}}; // the last is tried first
    static _Thread_local uint8_t stack[COLUMNS * ROWS][2];
    static _Thread_local bool seen[COLUMNS][ROWS];
    const float radius = p->question->motor->radius;
    const float extra = p->strict ? 0 : LOOSE_ARM * radius;
    const float arm = ARM * radius + extra;
    const float outermost = heft_min(edge.in - radius - arm, 0);
    const int first = (int)heft_max((float)(START_COLUMN + cells_in(p, outermost)), 0);
    const int last = START_COLUMN + cells_in(p, edge.in + DEEPEST_STAND * radius + extra);
    const int nearest = START_COLUMN + cells_in(p, edge.in - TEETER * radius);
    const int top = cells_in(p, edge.up + arm);
    const int lowest = cells_in(p, heft_max(edge.up - FINGERS - extra, p->question->rise));
    memset(seen, 0, sizeof seen);
    uint32_t count = 1;
    stack[0][0] = START_COLUMN;
    stack[0][1] = 0;
    while (count > 0) {
        count--;
        const int column = stack[count][0], row = stack[count][1];
        if (row >= lowest && row > 0 && column >= nearest && can_stand(p, column, row)) {
            return true;
        }
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            const int c = column + steps[i][0], r = row + steps[i][1];
            if (c >= first && c <= last && c < COLUMNS && r >= 0 && r <= top && r < ROWS &&
                !seen[c][r] && is_free(p, c, r)) {
                seen[c][r] = true;
                stack[count][0] = (uint8_t)c;
                stack[count++][1] = (uint8_t)r;
            }
        }
    }
    return false;
}

// Whether the top ends within `distance` outward of `point`. It then falls faster than ground can.
static bool ends_within(const plane *p, heft_vec3 point, float distance) {
    return !has_ground(p, heft_add_scaled(point, p->inward, -distance), SAME_EDGE,
                       distance + SLACK / 2);
}

// A strict hold runs across the plane, has room for fingers, and is no stair.
static bool takes_hands(const plane *p, heft_vec3 point) {
    for (int side = -1; side <= 1; side++) {
        const heft_vec3 aside = heft_add_scaled(point, p->right, HAND_WIDTH * (float)side);
        if (!has_ground(p, heft_add_scaled(aside, p->inward, RAY_SPACING), SAME_EDGE, SAME_EDGE) ||
            !ends_within(p, aside, FINGERS) || !ends_within(p, aside, 2 * FINGERS)) {
            return false;
        }
    }
    const heft_vec3 above = heft_add(point, heft_v3(0, 2 * FINGERS, 0));
    const heft_capsule hands = {heft_add_scaled(above, p->inward, -2 * FINGERS),
                                heft_add_scaled(above, p->inward, RAY_SPACING), FINGERS};
    heft_hit hit;
    return !touches(p, hands, &hit) &&
           !has_ground(p, heft_add_scaled(point, p->inward, -STAIR_TREAD), 0,
                       p->question->motor->step_height + SLACK);
}

// Whether the wall under an edge is in reach, with the edge no farther than that again behind it.
static bool is_in_reach(const plane *p, place edge) {
    const oracle_question *q = p->question;
    float nearest = edge.in;
    for (int i = 0; q->climb->mantle_lowest + (float)i * FINGERS < edge.up; i++) {
        heft_hit wall;
        if (ray(p, point_of(p, 0, q->climb->mantle_lowest + (float)i * FINGERS),
                heft_scale(p->inward, edge.in), &wall)) {
            nearest = heft_min(nearest, wall.fraction * edge.in);
        }
    }
    // A fan's nearest plane is a little askew, and its rays fall between the stones.
    const float slack = p->strict ? p->slack : p->slack + SLACK;
    return nearest <= q->motor->radius + q->climb->reach + slack &&
           edge.in - nearest <= q->climb->reach + slack;
}

// Whether the facing meets the wall under an edge, and does not pass by its end.
static bool is_faced(const plane *p, place edge) {
    const oracle_question *q = p->question;
    const heft_vec3 facing = heft_direction(q->yaw, 0);
    const heft_vec3 ahead =
        heft_scale(facing, (edge.in + q->motor->radius) / heft_dot(facing, p->inward));
    for (int i = 1; i <= FACE_RAYS; i++) {
        heft_hit wall;
        if (ray(p, point_of(p, 0, edge.up - (float)i * FINGERS), ahead, &wall) &&
            fabsf(heft_dot(heft_subtract(wall.point, q->feet), p->inward) - edge.in) <= SAME_WALL) {
            return -heft_dot(heft_normalize(heft_flatten(wall.normal)), facing) >=
                   heft_cos(q->climb->max_angle - FAN_STEP);
        }
    }
    return false;
}

// Meshes are hollow, so a ray down meets faces that are buried.
static bool is_exposed(const plane *p, heft_vec3 point) {
    const heft_vec3 above = heft_add(point, heft_v3(0, FINGERS / 2, 0));
    heft_hit hit;
    return !touches(p, (heft_capsule){above, above, FAT}, &hit) &&
           !ray(p, heft_add_scaled(above, p->inward, -p->question->motor->radius),
                heft_scale(p->inward, p->question->motor->radius), &hit);
}

static bool plane_has_a_climb(plane *p) {
    const oracle_question *q = p->question;
    const float lowest = q->climb->mantle_lowest - p->slack;
    const int rays = (int)((q->motor->radius + 2 * q->climb->reach) / RAY_SPACING) + 2;
    for (int i = 0; i < rays; i++) {
        place edge = {(float)i * RAY_SPACING, q->climb->leap_highest + p->slack};
        heft_hit top;
        for (int layer = 0;
             layer < LAYERS && edge.up > lowest &&
             ray(p, point_of(p, edge.in, edge.up), heft_v3(0, lowest - edge.up, 0), &top);
             layer++) {
            edge.up = top.point.y - q->feet.y;
            if (is_walkable(p, &top) && !(top.flags & HEFT_BODY_UNCLIMBABLE) &&
                ends_within(p, top.point, RAY_SPACING) && is_exposed(p, top.point) &&
                (!p->strict || (takes_hands(p, top.point) && is_faced(p, edge))) &&
                is_in_reach(p, edge) && floods_to_a_stand(p, edge)) {
                return true;
            }
            edge.up -= FAT;
        }
    }
    return false;
}

static bool plane_search(const oracle_question *q, bool strict, float turn) {
    plane p = {.question = q, .strict = strict, .slack = strict ? -SLACK : 2 * SLACK};
    p.cell = heft_max(CELL, (q->climb->leap_highest + 3 * q->motor->radius) / ROWS);
    p.inward = heft_direction(q->yaw + turn, 0);
    p.right = heft_v3(-p.inward.z, 0, p.inward.x);
    return plane_has_a_climb(&p);
}

// The turn from the facing to square with the wall ahead, so that most searches end at once.
static float likeliest_turn(const oracle_question *q) {
    const plane p = {.question = q, .inward = heft_direction(q->yaw, 0)};
    const float length = 2 * (q->motor->radius + q->climb->reach);
    heft_hit wall;
    if (!ray(&p, point_of(&p, 0, q->climb->mantle_lowest), heft_scale(p.inward, length), &wall)) {
        return 0;
    }
    return heft_wrap_angle(heft_atan2(wall.normal.x, wall.normal.z) - q->yaw);
}

static bool fan_search(const oracle_question *q, bool strict) {
    const float widest = q->climb->max_angle + (strict ? -FAN_STEP : LOOSE_FAN);
    const float first = heft_clamp(likeliest_turn(q), -widest, widest);
    const int steps = (int)(2 * widest / FAN_STEP);
    for (int i = 0; i <= 2 * steps; i++) {
        const int away = i % 2 ? (i + 1) / 2 : -i / 2;
        const float turn = first + FAN_STEP * (float)away;
        if (fabsf(turn) <= widest && plane_search(q, strict, turn)) {
            return true;
        }
    }
    return false;
}

bool oracle_allows(const oracle_question *question) {
    return fan_search(question, true);
}

oracle_verdict oracle_judge(const oracle_question *question) {
    if (oracle_allows(question)) {
        return ORACLE_ALLOWS;
    }
    oracle_question anywhere = *question;
    anywhere.rise = 0;
    static const float asides[] = {0, -SIDESTEP, SIDESTEP};
    for (size_t i = 0; i < sizeof asides / sizeof *asides; i++) {
        const heft_vec3 left = heft_direction(question->yaw + HEFT_PI / 2, 0);
        anywhere.feet = heft_add_scaled(question->feet, left, asides[i]);
        if (fan_search(&anywhere, false)) {
            return ORACLE_BORDERLINE;
        }
    }
    return ORACLE_FORBIDS;
}
