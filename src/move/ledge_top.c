#include "move/ledge_top.h"

#include "core/debug.h"

#include <heft/query.h>

#define LEDGE_DEEPEST 1.5f // m of thickness that is measured
#define LEDGE_PACE 0.1f    // m between the rays that measure it
#define LEDGE_BUMP 0.25f   // m that a top may rise or fall in a pace
#define LEDGE_HALVINGS 5
#define LEDGE_STAND_SHIFT 0.65f // radii that walls may push a standing place aside
#define LEDGE_STAND_RISE 1.3f // radii that a standing place may be above its edge: a kerb, a bevel
#define LEDGE_SOLE 0.06f      // m, the radius of the sphere that finds it; it spans cracks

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

bool heft_ledge_stand(heft_prober *prober, const heft_edge *edge, float thickness, uint32_t choice,
                      heft_vec3 *stand) {
    // In radii: well on, then nearer the edge for a narrow ledge, then past what lies at the edge.
    static const float depths[HEFT_LEDGE_STANDS] = {1.15f, 0.6f, 0.15f, 1.7f, 2.3f};
    const float radius = prober->mover.radius;
    const float depth =
        heft_min(depths[choice] * radius, thickness > 0.0f ? 0.5f * thickness : INFINITY);
    const heft_vec3 inward = heft_scale(edge->normal, -depth);
    const heft_vec3 above = heft_raise(edge->point, LEDGE_STAND_RISE * radius + LEDGE_SOLE);
    const heft_vec3 start = heft_add(above, inward);
    const float fall = heft_min(heft_mover_rise(&prober->mover, edge->top, inward), 0.0f);
    const heft_vec3 down = heft_v3(0, fall - (LEDGE_STAND_RISE + 1.0f) * radius, 0);
    heft_hit hit;
    // The ray keeps it from standing inside a hollow wall behind a narrow ledge.
    if (heft_probe_ray(prober, above, inward, &hit) ||
        !heft_probe_sweep(prober, heft_sphere(start, LEDGE_SOLE), down, &hit) ||
        hit.fraction <= 0.0f || !heft_mover_can_stand(&prober->mover, &hit)) {
        return false;
    }
    hit.point = heft_raise(heft_add_scaled(start, down, hit.fraction), -LEDGE_SOLE / hit.normal.y);
    return heft_ledge_footing(prober, &hit, stand);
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
