// Chooses a move for a character who is on a ledge or a surface.
#include "move/climb_parts.h"

#include <heft/field.h>
#include <heft/query.h>

// All in metres.
#define HOP_USUAL 1.5f         // that `hop_time` is for
#define HOP_FINGERS 0.04f      // past the end of a hold, where it is found
#define HOP_SURFACE_STEP 0.25f // between the places at which a surface is felt for
#define HOP_TRANSFER 0.6f      // from the hands to a ledge that a stride from a surface reaches
#define HOP_ONTO_SURFACE 0.35f // from a ledge to the hands' place on a surface beside it
#define HOP_LOOK_WIDTH 1.0f    // to each side of the look, in which a ledge behind is found

#define HOP_QUICKEST 0.6f  // of the usual length: a shorter hop takes no less time
#define HOP_LOOK_AWAY 0.5f // the least cosine between the look and the wall's normal
#define HOP_DIAGONAL 0.5f  // the tangent between a stick's main direction and a diagonal

// Between the hands, as far as the stride has got.
static heft_vec3 hop_hands_centre(const heft_climber *c) {
    const heft_climb_inner *inner = &c->climb->inner;
    const heft_vec3 from = heft_anchor_placed(c->context, inner->from.edge).point;
    return heft_lerp(from, heft_anchor_placed(c->context, inner->to.edge).point, inner->stride);
}

// To the plan's spot. As in any jump, the time grows with the root of the length.
static bool hop_fly(heft_climber *c, heft_plan *plan) {
    const float usual = c->def->hop_time > 0.0f ? c->def->hop_time : c->def->leap_time;
    const float length = heft_distance(c->motor->feet, plan->spot.feet) / HOP_USUAL;
    plan->phase = HEFT_CLIMB_HOP;
    plan->duration = usual * sqrtf(heft_max(length, HOP_QUICKEST));
    return heft_path_hop(c, plan);
}

heft_refusal heft_plan_hop(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    *plan = (heft_plan){0};
    if (!heft_spot_square(c, edge, &plan->spot)) {
        return HEFT_REFUSAL_NO_ROOM;
    }
    const bool clear = heft_spot_fit(c, &plan->spot) && hop_fly(c, plan);
    return clear ? HEFT_REFUSAL_NONE : HEFT_REFUSAL_BLOCKED;
}

static bool hop_to_edge(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    return heft_plan_hop(c, edge, plan) == HEFT_REFUSAL_NONE;
}

static bool hop_to_surface(heft_climber *c, heft_vec3 place, heft_vec3 back, heft_plan *plan) {
    *plan = (heft_plan){0};
    return heft_surface_spot(c, place, back, &plan->spot) && hop_fly(c, plan);
}

// The nearest surface along a search's direction, other than the one that it is on.
static bool hop_along_to_surface(heft_climber *c, const heft_hold_search *search, heft_plan *plan) {
    const heft_vec3 step = heft_scale(heft_wall_way(search->normal, search->way), HOP_SURFACE_STEP);
    const int steps = (int)((search->height + search->distance) / HOP_SURFACE_STEP);
    bool parted = search->on_a_ledge;
    for (int i = 2; i <= steps; i++) {
        const heft_vec3 offset = heft_scale(step, (float)i);
        const heft_vec3 place = heft_add(search->origin, offset);
        heft_edge grip;
        if (fabsf(offset.y) > search->height ||
            heft_length(heft_flatten(offset)) > search->distance) {
            break;
        }
        if (!heft_surface_grip(c, place, search->normal, &grip)) {
            parted = true;
        } else if (parted && hop_to_surface(c, heft_add(grip.point, step), search->normal, plan)) {
            return true;
        }
    }
    return false;
}

static bool hop_along(heft_climber *c, heft_vec2 stick, heft_plan *plan) {
    const heft_climb_def *def = c->def;
    const heft_vec3 way = heft_normalize(heft_v3(stick.x, stick.y, 0));
    const float reach = def->hop_distance + 0.5f * def->hand_spacing + HOP_FINGERS;
    heft_hold_search search = {.origin = hop_hands_centre(c),
                               .normal = c->climb->normal,
                               .way = {way.x, way.y},
                               .height = heft_max(def->hop_height, HOP_FINGERS),
                               .distance = def->hop_distance > 0.0f ? reach : 0.0f,
                               .on_a_ledge = c->climb->phase == HEFT_CLIMB_HANG,
                               .planner = hop_to_edge};
    if (def->hop_height + def->hop_distance <= 0.0f) {
        return false;
    }
    const bool to_surface = def->surface_speed > 0.0f && hop_along_to_surface(c, &search, plan);
    search.rival = to_surface ? heft_distance(plan->spot.edge.point, search.origin) : 0.0f;
    return heft_holds_find(c, &search, plan) || to_surface;
}

// To the wall that a capsule meets on its way along the level `heading`.
static bool hop_back_toward(heft_climber *c, heft_vec3 heading, heft_plan *plan) {
    const heft_climb_def *def = c->def;
    const float radius = c->prober.mover.radius;
    const heft_vec3 centre = hop_hands_centre(c);
    const float height = heft_max(def->hop_height, radius);
    const heft_vec3 start = heft_add_scaled(centre, c->climb->normal, 2.0f * radius);
    const heft_capsule feeler = {heft_raise(start, radius - height),
                                 heft_raise(start, height - radius), radius};
    const float length =
        (def->leap_back + HOP_FINGERS - 3.0f * radius) / heft_dot(heading, c->climb->normal);
    heft_hit wall;
    if (length <= 0.0f ||
        !heft_probe_sweep(&c->prober, feeler, heft_scale(heading, length), &wall)) {
        return false;
    }
    // A contact on the end of a hold does not show the way that its wall faces.
    const heft_vec3 opposite = heft_scale(c->climb->normal, -1.0f);
    const heft_vec3 normals[] = {opposite, heft_heading(wall.normal)};
    for (size_t i = 0; i < HEFT_COUNT_OF(normals); i++) {
        const heft_hold_search search = {.origin = heft_v3(wall.point.x, centre.y, wall.point.z),
                                         .normal = normals[i],
                                         .height = height,
                                         .distance = HOP_LOOK_WIDTH,
                                         .planner = hop_to_edge};
        if ((i == 0 || heft_dot(normals[i], opposite) < HEFT_EDGE_STRAIGHT) &&
            (heft_holds_find(c, &search, plan) ||
             hop_to_surface(c, search.origin, search.normal, plan))) {
            return true;
        }
    }
    return false;
}

static bool hop_back(heft_climber *c, heft_plan *plan) {
    const heft_vec3 look = heft_heading(c->input->look);
    return heft_dot(look, c->climb->normal) >= HOP_LOOK_AWAY &&
           (hop_back_toward(c, look, plan) || hop_back_toward(c, c->climb->normal, plan));
}

static heft_refusal hop_climb_up(heft_climber *c, heft_plan *plan) {
    const heft_climb *climb = c->climb;
    const heft_hang_position *nearer =
        climb->inner.stride < 0.5f ? &climb->inner.from : &climb->inner.to;
    const heft_edge edge = heft_anchor_edge(c, nearer->edge);
    return heft_plan_up(c, &edge, plan);
}

bool heft_plan_from_hang(heft_climber *c, heft_plan *plan, heft_refusal *refusal) {
    const heft_vec2 stick = c->input->stick;
    const float across = fabsf(stick.x);
    const bool pushed = heft_max(across, fabsf(stick.y)) >= HEFT_CLIMB_PUSH;
    const bool sideways = pushed && fabsf(stick.y) < HOP_DIAGONAL * across;
    const bool upward =
        c->climb->phase == HEFT_CLIMB_HANG && !sideways && stick.y >= HEFT_CLIMB_PUSH;
    *refusal = HEFT_REFUSAL_NONE;
    if (!sideways && hop_back(c, plan)) {
        return true;
    }
    bool climbs = false;
    if (upward) {
        *refusal = hop_climb_up(c, plan);
        climbs = *refusal == HEFT_REFUSAL_NONE;
    }
    // A firm place on top comes first, unless the stick points to a hold off to one side.
    if (climbs && !plan->teeters && across < HOP_DIAGONAL * stick.y) {
        return true;
    }
    heft_plan hop;
    if (pushed && hop_along(c, stick, &hop)) {
        *plan = hop;
        return true;
    }
    return climbs;
}

static bool hop_stride_to_edge(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    *plan = (heft_plan){0};
    return heft_spot_square(c, edge, &plan->spot) && heft_spot_fit(c, &plan->spot) &&
           heft_path_is_clear(c, c->motor->feet, plan->spot.feet);
}

static bool hop_top_out(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    return heft_plan_up(c, edge, plan) == HEFT_REFUSAL_NONE && !plan->teeters;
}

bool heft_plan_transfer(heft_climber *c, heft_vec2 way, heft_plan *plan) {
    const heft_vec3 centre = hop_hands_centre(c);
    const heft_vec3 back = c->climb->normal;
    if (c->climb->inner.to.on_surface) {
        heft_hold_search search = {.origin = centre,
                                   .normal = back,
                                   .way = way,
                                   .height = HOP_TRANSFER,
                                   .distance = HOP_TRANSFER,
                                   .planner = hop_top_out};
        if (way.y > HOP_DIAGONAL && heft_holds_find(c, &search, plan)) {
            return true;
        }
        search.planner = hop_stride_to_edge;
        return heft_holds_find(c, &search, plan);
    }
    const heft_vec3 onward = heft_wall_way(back, way);
    const float length = HOP_ONTO_SURFACE + 0.5f * c->def->hand_spacing * fabsf(way.x);
    const heft_vec3 place = heft_add_scaled(centre, onward, length);
    *plan = (heft_plan){0};
    if (!heft_surface_goes_on(c, place, back, onward) ||
        !heft_surface_spot(c, place, back, &plan->spot)) {
        return false;
    }
    return heft_path_is_clear(c, c->motor->feet, plan->spot.feet);
}
