#include "core/check.h"
#include "core/debug.h"
#include "move/edge.h"

#include <heft/climb.h>

#define LEDGE_DEEPEST 1.5f // m of thickness that is measured
#define LEDGE_PACE 0.1f    // m between the rays that measure it
#define LEDGE_BUMP 0.25f   // m that a top may rise or fall in a pace
#define LEDGE_HALVINGS 5
#define LEDGE_STAND_SHIFT 0.65f // radii that walls may push a standing place aside
#define LEDGE_LONGEST 10.0f     // m
#define LEDGE_WIDEST_ANGLE (80.01f * HEFT_DEGREE)

bool heft_ledge_footing(heft_prober *prober, const heft_hit *ground, heft_vec3 *stand) {
    heft_mover *mover = &prober->mover;
    if (!heft_mover_can_stand(mover, ground)) {
        return false;
    }
    const heft_vec3 rest =
        heft_raise(ground->point, mover->radius * (1.0f / ground->normal.y - 1.0f));
    heft_moved moved;
    const bool fits = heft_mover_walk(mover, rest, ground->normal, heft_v3(0, 0, 0), &moved) &&
                      moved.grounded &&
                      heft_distance(moved.feet, rest) <= LEDGE_STAND_SHIFT * mover->radius;
    heft_debug_capsule(mover->context, HEFT_DEBUG_LEDGE,
                       heft_mover_capsule(mover, fits ? moved.feet : rest, 0.0f),
                       fits ? HEFT_COLOUR_GOOD : HEFT_COLOUR_BAD);
    *stand = fits ? moved.feet : rest;
    return fits;
}

bool heft_ledge_stand(heft_prober *prober, const heft_edge *edge, float thickness,
                      heft_vec3 *stand) {
    static const float depths[] = {1.15f, 0.6f, 0.15f}; // in radii; the deepest that fits is best
    const float radius = prober->mover.radius;
    const heft_vec3 knee = heft_raise(edge->point, radius);
    for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
        const float depth =
            heft_min(depths[i] * radius, thickness > 0.0f ? 0.5f * thickness : 1e3f);
        const heft_vec3 inward = heft_scale(edge->normal, -depth);
        const heft_vec3 over = heft_raise(heft_add(edge->point, inward),
                                          heft_mover_rise(&prober->mover, edge->top, inward));
        heft_hit hit;
        // The first ray keeps it from standing inside a hollow wall behind a narrow ledge.
        if (!heft_probe_ray(prober, knee, heft_subtract(over, edge->point), &hit) &&
            heft_probe_down(prober, over, over.y + radius, over.y - radius, &hit) &&
            heft_ledge_footing(prober, &hit, stand)) {
            return true;
        }
    }
    return false;
}

static bool ledge_has_top(const heft_prober *prober, const heft_edge *edge, float depth,
                          float *height) {
    heft_hit top;
    if (!heft_probe_down(prober, heft_add_scaled(edge->point, edge->normal, -depth),
                         *height + LEDGE_BUMP, *height - LEDGE_BUMP, &top)) {
        return false;
    }
    *height = top.point.y;
    return true;
}

float heft_ledge_thickness(const heft_prober *prober, const heft_edge *edge) {
    heft_hit wall;
    const bool backed = heft_probe_ray(prober, heft_raise(edge->point, LEDGE_BUMP),
                                       heft_scale(edge->normal, -LEDGE_DEEPEST), &wall);
    const float deepest = LEDGE_DEEPEST * (backed ? wall.fraction : 1.0f);
    float height = edge->point.y;
    float solid = 0.0f;
    while (solid + LEDGE_PACE < deepest &&
           ledge_has_top(prober, edge, solid + LEDGE_PACE, &height)) {
        solid += LEDGE_PACE;
    }
    if (solid + LEDGE_PACE >= deepest) {
        return 0.0f;
    }
    float step = LEDGE_PACE;
    for (int i = 0; i < LEDGE_HALVINGS; i++) {
        step *= 0.5f;
        solid += ledge_has_top(prober, edge, solid + step, &height) ? step : 0.0f;
    }
    return solid + 0.5f * step;
}

heft_ledge_search heft_ledge_default_search(void) {
    const heft_motor_def motor = heft_motor_default_def();
    const heft_climb_def climb = heft_climb_default_def();
    return (heft_ledge_search){.radius = motor.radius,
                               .height = motor.height,
                               .reach = climb.reach,
                               .lowest = climb.mantle_lowest,
                               .highest = climb.leap_highest,
                               .max_angle = climb.max_angle,
                               .max_slope = motor.max_slope};
}

static bool ledge_is_within(float value, float highest) {
    return value >= 0.0f && value <= highest;
}

static heft_status ledge_check(const heft_ledge_search *s) {
    const float numbers[] = {s->feet.x, s->feet.y, s->feet.z,  s->yaw,       s->radius,   s->height,
                             s->reach,  s->lowest, s->highest, s->max_angle, s->max_slope};
    const heft_status status = heft_check_floats(numbers, sizeof numbers / sizeof *numbers);
    const bool in_range = s->radius > 0.0f && s->radius <= LEDGE_LONGEST &&
                          ledge_is_within(s->height, LEDGE_LONGEST) &&
                          ledge_is_within(s->reach, LEDGE_LONGEST) &&
                          ledge_is_within(s->lowest, s->highest) && s->highest <= LEDGE_LONGEST &&
                          ledge_is_within(s->max_angle, LEDGE_WIDEST_ANGLE) &&
                          ledge_is_within(s->max_slope, LEDGE_WIDEST_ANGLE);
    return status == HEFT_OK && !in_range ? HEFT_ERROR_RANGE : status;
}

heft_status heft_ledge_probe(const heft_ledge_search *search, const heft_context *context,
                             heft_ledge *ledge) {
    heft_status status = search && ledge ? heft_check_world(context) : HEFT_ERROR_NULL;
    status = status == HEFT_OK ? ledge_check(search) : status;
    if (status != HEFT_OK) {
        return status;
    }
    heft_prober prober = heft_prober_make(heft_mover_make(context, search->radius, search->height,
                                                          search->radius, search->max_slope));
    heft_edge edge;
    heft_refusal refusal;
    const bool found = heft_ledge_find(&prober, search, &edge, &refusal);
    edge = found || refusal != HEFT_REFUSAL_NONE ? edge : (heft_edge){0};
    *ledge = (heft_ledge){.body = edge.body,
                          .found = found,
                          .refusal = refusal,
                          .material = edge.material,
                          .flags = edge.flags,
                          .point = edge.point,
                          .normal = edge.normal};
    if (found) {
        ledge->top = edge.top;
        ledge->height = edge.point.y - search->feet.y;
        ledge->thickness = heft_ledge_thickness(&prober, &edge);
        heft_vec3 stand;
        const bool room = heft_ledge_stand(&prober, &edge, ledge->thickness, &stand);
        ledge->stand = room ? stand : edge.point;
        ledge->refusal = room ? HEFT_REFUSAL_NONE : HEFT_REFUSAL_NO_ROOM;
    }
    return HEFT_OK;
}

const char *heft_refusal_name(uint32_t refusal) {
    static const char *const names[] = {"none",    "too_high", "too_steep",
                                        "no_room", "blocked",  "unclimbable"};
    return refusal < sizeof names / sizeof *names ? names[refusal] : "unknown";
}
