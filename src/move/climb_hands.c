// One hand always grips. The one that trails its place the most moves next, to a grip far enough
// ahead that the body passes under it while the other hand moves.
#include "move/climb_parts.h"

#include <heft/timer.h>

// All in metres.
#define HANDS_LONGEST_WAIT 0.35f // that the body goes during one hand's move, at most
#define HANDS_LAG 0.07f          // behind its place, at which a shimmying hand moves
#define HANDS_LEAD_FIRST 0.03f   // in favour of the leading hand, so that the hands never cross
#define HANDS_HALF_STRIDE 0.05f  // that a perch is ahead of the body, on average
#define HANDS_ASTRAY 0.13f       // from its place, at which a resting hand goes back

#define HANDS_LEAD 1.5f      // moves' worth of the body's travel that a hand reaches ahead
#define HANDS_BEND 0.1f      // rad between two grips, above which a hand keeps to its goal
#define HANDS_COMMITTED 0.6f // of its way, after which a hand keeps to its goal
#define HANDS_LEAST_LIFT 0.01f
#define HANDS_PLANT_STRENGTH 0.2f

static float hands_duration(const heft_climb_def *def) {
    return heft_min(def->hand_time, HANDS_LONGEST_WAIT / heft_max(def->shimmy_speed, 0.1f));
}

static heft_climb_anchor hands_placed(const heft_climber *c, heft_climb_anchor anchor) {
    heft_anchor_place(c->context, anchor, &anchor);
    return anchor;
}

// From a hand's grip to its place at the perch ahead.
static heft_vec3 hands_offset(const heft_climber *c, heft_climb_anchor grip, uint32_t side) {
    const heft_vec3 place = hands_placed(c, c->climb->inner.to.grips[side]).point;
    return heft_subtract(place, hands_placed(c, grip).point);
}

// Moves a hand's place along the edge, short of any corner, and returns the metres that it went.
static float hands_reach(const heft_climber *c, uint32_t side, float distance,
                         heft_climb_anchor *goal) {
    const heft_climb_anchor place = hands_placed(c, c->climb->inner.to.grips[side]);
    heft_edge edge;
    *goal = c->climb->inner.to.grips[side];
    if (!heft_edge_near(&c->prober, place.point, place.normal, &edge)) {
        return 0.0f;
    }
    const float gone = heft_edge_follow(&c->prober, &edge, distance, false);
    *goal = heft_anchor_make(c->context, edge.body, edge.point, edge.normal);
    return gone;
}

static void hands_lift(heft_climb *climb, uint32_t side, heft_climb_anchor goal) {
    climb->inner.travelling = side + 1;
    climb->inner.hand_progress = 0.0f;
    climb->inner.hand_goal = goal;
}

static void hands_shimmy(heft_climber *c, float speed) {
    heft_climb *climb = c->climb;
    const float way = speed > 0.0f ? 1.0f : -1.0f;
    const uint32_t leading = speed > 0.0f ? HEFT_RIGHT : HEFT_LEFT;
    const heft_vec3 onward =
        heft_scale(heft_edge_right(hands_placed(c, climb->inner.to.axis).normal), way);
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
    const float ahead = HANDS_LEAD * fabsf(speed) * hands_duration(c->def) - HANDS_HALF_STRIDE;
    heft_climb_anchor goal;
    const float room = hands_reach(c, leading, way * heft_max(ahead, 0.0f), &goal);
    if (side != leading) {
        hands_reach(c, side, way * room, &goal);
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
static void hands_recall(heft_climber *c, float speed) {
    heft_climb *climb = c->climb;
    const uint32_t side = climb->inner.travelling - 1;
    const float done = heft_ease(climb->inner.hand_progress);
    const heft_vec3 change = hands_offset(c, climb->inner.hand_goal, side);
    const heft_vec3 right = heft_edge_right(climb->normal);
    const heft_climb_anchor start = hands_placed(c, climb->inner.hands[side]);
    const heft_vec3 there = hands_placed(c, climb->inner.to.grips[side]).normal;
    const heft_vec3 goal = hands_placed(c, climb->inner.hand_goal).normal;
    const bool cornering =
        heft_distance(start.normal, there) + heft_distance(start.normal, goal) > HANDS_BEND;
    if (cornering || done > HANDS_COMMITTED || heft_length(change) <= HANDS_ASTRAY ||
        (speed != 0.0f && heft_dot(change, right) * speed < 0.0f)) {
        return;
    }
    climb->inner.hands[side] =
        heft_anchor_make(c->context, start.body,
                         heft_add_scaled(start.point, change, -done / (1.0f - done)), start.normal);
    climb->inner.hand_goal = climb->inner.to.grips[side];
}

void heft_hands_choose(heft_climber *c, float speed) {
    if (c->climb->inner.travelling) {
        hands_recall(c, speed);
    } else if (speed != 0.0f) {
        hands_shimmy(c, speed);
    } else {
        hands_rest(c);
    }
}

float heft_hands_time_left(const heft_climber *c) {
    const heft_climb *climb = c->climb;
    return climb->inner.travelling ? (1.0f - climb->inner.hand_progress) * hands_duration(c->def)
                                   : INFINITY;
}

void heft_hands_advance(heft_climber *c, float time) {
    heft_climb *climb = c->climb;
    if (!heft_time_reached(time, heft_hands_time_left(c))) {
        climb->inner.hand_progress +=
            climb->inner.travelling ? time / hands_duration(c->def) : 0.0f;
        return;
    }
    const uint32_t side = climb->inner.travelling - 1;
    climb->inner.hands[side] = climb->inner.hand_goal;
    climb->inner.travelling = 0;
    climb->inner.hand_progress = 0.0f;
    heft_climb_emit(c, HEFT_EVENT_HAND_PLANT, hands_placed(c, climb->inner.hand_goal).point, side,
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

bool heft_hands_place(heft_climber *c) {
    heft_climb *climb = c->climb;
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        heft_climb_anchor grip;
        heft_climb_anchor goal;
        if (!heft_anchor_place(c->context, climb->inner.hands[side], &grip)) {
            return false;
        }
        climb->holds[side] = (heft_handhold){grip.point, grip.normal, 0.0f};
        if (climb->inner.travelling == side + 1) {
            if (!heft_anchor_place(c->context, climb->inner.hand_goal, &goal)) {
                return false;
            }
            climb->holds[side] = hands_on_the_way(grip, goal, climb->inner.hand_progress);
        }
    }
    return true;
}
