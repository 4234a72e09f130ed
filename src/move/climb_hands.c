// One hand always grips. The one that trails its place the most moves next, to a grip far enough
// ahead that the body passes under it while the other hand moves.
#include "move/climb_parts.h"

#include <heft/query.h>
#include <heft/timer.h>

// All in metres.
#define HANDS_LONGEST_WAIT 0.35f // that the body goes during one hand's move, at most
#define HANDS_LAG 0.07f          // behind its place, at which a shimmying hand moves
#define HANDS_LEAD_FIRST 0.03f   // in favour of the leading hand, so that the hands never cross
#define HANDS_HALF_STRIDE 0.05f  // that a position is ahead of the body, on average
#define HANDS_ASTRAY 0.13f       // from its place, at which a resting hand goes back
#define HANDS_SURFACE_STEP 0.3f  // that the body goes on a surface during one hand's move
#define HANDS_STRETCH 0.15f      // that the hands reach ahead in a hop
#define HANDS_TOUCH 0.04f        // from a gripping hand to what it holds

#define HANDS_LEAD 1.5f      // moves' worth of the body's travel that a hand reaches ahead
#define HANDS_BEND 0.1f      // rad between two grips, above which a hand keeps to its goal
#define HANDS_COMMITTED 0.6f // of its way, after which a hand keeps to its goal
#define HANDS_SLOWEST 0.1f   // m/s
#define HANDS_LEAST_LIFT 0.01f
#define HANDS_PLANT_STRENGTH 0.2f

static float hands_duration(const heft_climber *c) {
    const heft_climb_def *def = c->def;
    if (c->climb->inner.to.on_surface) {
        return HANDS_SURFACE_STEP / heft_max(def->surface_speed, HANDS_SLOWEST);
    }
    return heft_min(def->hand_time,
                    HANDS_LONGEST_WAIT / heft_max(def->shimmy_speed, HANDS_SLOWEST));
}

// From a hand's grip to its place at the position ahead.
static heft_vec3 hands_offset(const heft_climber *c, heft_climb_anchor grip, uint32_t side) {
    const heft_vec3 place = heft_anchor_placed(c->context, c->climb->inner.to.grips[side]).point;
    return heft_subtract(place, heft_anchor_placed(c->context, grip).point);
}

// Moves a hand's place along `way`, short of any corner or gap, and returns the metres that it
// went.
static float hands_reach(const heft_climber *c, uint32_t side, heft_vec2 way, float distance,
                         heft_climb_anchor *goal) {
    const heft_hang_position *to = &c->climb->inner.to;
    const heft_climb_anchor place = heft_anchor_placed(c->context, to->grips[side]);
    heft_edge edge;
    float gone = distance;
    *goal = to->grips[side];
    if (to->on_surface) {
        const heft_vec3 ahead =
            heft_add_scaled(place.point, heft_wall_way(place.normal, way), distance);
        if (!heft_surface_grip(c, ahead, place.normal, &edge)) {
            return 0.0f;
        }
    } else if (way.x != 0.0f) {
        edge = heft_anchor_edge(c, to->grips[side]);
        gone = heft_edge_follow(&c->prober, &edge, way.x * distance, 0.0f, false);
    } else {
        return 0.0f;
    }
    *goal = heft_anchor_of_edge(c->context, &edge);
    return gone;
}

static void hands_lift(heft_climb *climb, uint32_t side, heft_climb_anchor goal) {
    climb->inner.travelling = side + 1;
    climb->inner.hand_progress = 0.0f;
    climb->inner.hand_goal = goal;
}

static void hands_stride(heft_climber *c, float speed) {
    heft_climb *climb = c->climb;
    const heft_vec2 way = climb->inner.stride_way;
    const uint32_t leading = way.x >= 0.0f ? HEFT_RIGHT : HEFT_LEFT;
    const heft_vec3 onward =
        heft_wall_way(heft_anchor_placed(c->context, climb->inner.to.axis).normal, way);
    float lag[2];
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        const heft_vec3 offset = hands_offset(c, climb->inner.hands[side], side);
        lag[side] = heft_dot(offset, onward) < 0.0f ? -heft_length(offset) : heft_length(offset);
    }
    const uint32_t side =
        lag[leading] + HANDS_LEAD_FIRST >= lag[1 - leading] ? leading : 1 - leading;
    if (lag[side] < HANDS_LAG) {
        return;
    }
    // Over a gap, the stride is long and the grips are far apart already.
    const float to_go = (1.0f - climb->inner.stride) * climb->inner.stride_length;
    const float spread = heft_length(hands_offset(c, climb->inner.to.grips[1 - leading], leading));
    const float lead = HANDS_LEAD * speed * hands_duration(c) -
                       heft_max(spread - c->def->hand_spacing - HANDS_HALF_STRIDE, 0.0f);
    const float ahead = lead - heft_max(HANDS_HALF_STRIDE, to_go - HANDS_HALF_STRIDE);
    heft_climb_anchor goal;
    const float room = hands_reach(c, leading, way, heft_max(ahead, 0.0f), &goal);
    if (side != leading) {
        hands_reach(c, side, way, room, &goal);
    }
    hands_lift(climb, side, goal);
}

static void hands_rest(heft_climber *c) {
    heft_climb *climb = c->climb;
    const float left = heft_length(hands_offset(c, climb->inner.hands[HEFT_LEFT], HEFT_LEFT));
    const float right = heft_length(hands_offset(c, climb->inner.hands[HEFT_RIGHT], HEFT_RIGHT));
    const uint32_t side = right > left ? HEFT_RIGHT : HEFT_LEFT;
    if (heft_max(left, right) > HANDS_ASTRAY) {
        hands_lift(climb, side, climb->inner.to.grips[side]);
    }
}

// The body has stopped or turned back, so the travelling hand heads for its place instead. Its
// start is moved to match, which keeps the hand where it is now.
static void hands_recall(heft_climber *c, heft_vec3 velocity) {
    heft_climb *climb = c->climb;
    const uint32_t side = climb->inner.travelling - 1;
    const float done = heft_ease(climb->inner.hand_progress);
    const heft_vec3 change = hands_offset(c, climb->inner.hand_goal, side);
    const heft_climb_anchor start = heft_anchor_placed(c->context, climb->inner.hands[side]);
    const heft_vec3 there = heft_anchor_placed(c->context, climb->inner.to.grips[side]).normal;
    const heft_vec3 goal = heft_anchor_placed(c->context, climb->inner.hand_goal).normal;
    const bool cornering =
        heft_distance(start.normal, there) + heft_distance(start.normal, goal) > HANDS_BEND;
    if (cornering || done > HANDS_COMMITTED || heft_length(change) <= HANDS_ASTRAY ||
        heft_dot(change, velocity) < 0.0f) {
        return;
    }
    climb->inner.hands[side] =
        heft_anchor_make(c->context, start.body,
                         heft_add_scaled(start.point, change, -done / (1.0f - done)), start.normal);
    climb->inner.hand_goal = climb->inner.to.grips[side];
}

// The heft_side of the hand that a weapon may have now, plus 1; or 0.
static uint32_t hands_wanted(const heft_climber *c) {
    return c->def->one_hand_free && heft_climb_is_hanging(c->climb) ? c->input->free_hand : 0;
}

void heft_hands_choose(heft_climber *c, heft_vec2 pace) {
    heft_climb_inner *inner = &c->climb->inner;
    const float speed = sqrtf(pace.x * pace.x + pace.y * pace.y);
    if (inner->travelling) {
        hands_recall(c, heft_wall_way(c->climb->normal, pace));
    } else if (speed > 0.0f) {
        hands_stride(c, speed);
    } else if (!inner->freed) {
        hands_rest(c);
    }
    if (!inner->travelling && !inner->freed) {
        inner->freed = hands_wanted(c);
    }
}

void heft_hands_take(heft_climb *climb) {
    climb->inner.hands[HEFT_LEFT] = climb->inner.to.grips[HEFT_LEFT];
    climb->inner.hands[HEFT_RIGHT] = climb->inner.to.grips[HEFT_RIGHT];
    climb->inner.travelling = 0;
    climb->inner.hand_progress = 0.0f;
}

float heft_hands_time_left(const heft_climber *c) {
    const heft_climb *climb = c->climb;
    return climb->inner.travelling ? (1.0f - climb->inner.hand_progress) * hands_duration(c)
                                   : INFINITY;
}

// Takes the freed hand off its grip, or puts it back.
static void hands_advance_freed(heft_climber *c, float time) {
    heft_climb_inner *inner = &c->climb->inner;
    const bool wanted = inner->freed == hands_wanted(c);
    inner->freed_lift = heft_approach(inner->freed_lift, (float)wanted, time / c->def->hand_time);
    if (!wanted && inner->freed_lift == 0.0f) {
        const uint32_t side = inner->freed - 1;
        inner->freed = 0;
        heft_climb_emit(c, HEFT_EVENT_HAND_PLANT,
                        heft_anchor_placed(c->context, inner->hands[side]).point, side,
                        HANDS_PLANT_STRENGTH);
    }
}

void heft_hands_advance(heft_climber *c, float time) {
    heft_climb *climb = c->climb;
    if (climb->inner.freed) {
        hands_advance_freed(c, time);
    }
    if (!heft_time_reached(time, heft_hands_time_left(c))) {
        climb->inner.hand_progress += climb->inner.travelling ? time / hands_duration(c) : 0.0f;
        return;
    }
    const uint32_t side = climb->inner.travelling - 1;
    climb->inner.hands[side] = climb->inner.hand_goal;
    climb->inner.travelling = 0;
    climb->inner.hand_progress = 0.0f;
    heft_climb_emit(c, HEFT_EVENT_HAND_PLANT,
                    heft_anchor_placed(c->context, climb->inner.hand_goal).point, side,
                    HANDS_PLANT_STRENGTH);
}

// Swings wide of an outer corner that lies between the two grips.
static heft_handhold hands_on_the_way(heft_climb_anchor from, heft_climb_anchor to,
                                      float progress) {
    const float done = heft_ease(progress);
    const heft_vec3 normal = heft_heading(heft_lerp(from.normal, to.normal, done));
    const float swing = heft_max(
        heft_dot(heft_subtract(to.point, from.point), heft_subtract(to.normal, from.normal)), 0.0f);
    return (heft_handhold){heft_add_scaled(heft_lerp(from.point, to.point, done), normal,
                                           swing * done * (1.0f - done)),
                           normal, heft_max(4.0f * progress * (1.0f - progress), HANDS_LEAST_LIFT)};
}

// In a hop's flight the hands go with the body, whichever way it turns. They come off the wall, and
// reach out ahead.
static heft_handhold hands_in_flight(const heft_climber *c, uint32_t side) {
    const heft_climb *climb = c->climb;
    const heft_climb_anchor start = heft_anchor_placed(c->context, climb->inner.from.axis);
    const heft_climb_anchor grip = heft_anchor_placed(c->context, climb->inner.to.grips[side]);
    const heft_vec3 left = heft_rotate(
        heft_quat_from_yaw(c->motor->yaw - heft_wall_yaw(start.normal)),
        heft_subtract(heft_anchor_placed(c->context, climb->inner.hands[side]).point, start.point));
    const heft_vec3 taken =
        heft_rotate(heft_quat_from_yaw(c->motor->yaw - heft_wall_yaw(climb->normal)),
                    heft_subtract(grip.point, climb->stand));
    const float t = (climb->progress - HEFT_CLIMB_HOP_GATHER) / (1.0f - HEFT_CLIMB_HOP_GATHER);
    const float lift = 4.0f * t * (1.0f - t);
    const heft_vec3 back = heft_scale(heft_direction(c->motor->yaw, 0.0f), -1.0f);
    const heft_vec3 stretch = heft_scale(heft_add(climb->direction, back), HANDS_STRETCH * lift);
    const heft_vec3 offset = heft_add(heft_lerp(left, taken, heft_ease(t)), stretch);
    return (heft_handhold){heft_add(c->motor->feet, offset), back,
                           heft_max(lift, HANDS_LEAST_LIFT)};
}

bool heft_hands_place(heft_climber *c) {
    heft_climb *climb = c->climb;
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        heft_climb_anchor grip;
        heft_climb_anchor goal;
        if (!heft_anchor_place(c->context, climb->inner.hands[side], &grip)) {
            return false;
        }
        heft_handhold hold = {grip.point, grip.normal, 0.0f};
        if (heft_climb_is_flying(climb)) {
            hold = hands_in_flight(c, side);
        } else if (climb->inner.freed == side + 1) {
            hold.lift = climb->inner.freed_lift;
        } else if (climb->inner.travelling == side + 1) {
            if (!heft_anchor_place(c->context, climb->inner.hand_goal, &goal)) {
                return false;
            }
            hold = hands_on_the_way(grip, goal, climb->inner.hand_progress);
        }
        climb->holds[side] = hold;
    }
    return true;
}

bool heft_hands_grip(const heft_climber *c) {
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        const heft_handhold *hold = &c->climb->holds[side];
        heft_hit hit;
        heft_edge edge;
        if (hold->lift == 0.0f &&
            !heft_probe_touch(&c->prober, heft_sphere(hold->point, HANDS_TOUCH), &hit) &&
            !heft_edge_near(&c->prober, hold->point, hold->normal, &edge)) {
            return false;
        }
    }
    return true;
}
