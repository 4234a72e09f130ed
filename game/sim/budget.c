// The breaks of one tick share one budget, so that many at once are coarser and no slower.
#include "sim/inner.h"

#define LEAST_CELLS 2u
#define MOST_FITTED_BREAKS 2u // in a tick, whose concave pieces get several hulls

bool budget_can_break(const heft_event *hit) {
    return hit->blow.scale > 0.0f &&
           !(hit->detail == HEFT_WEAPON_BOW && (hit->flags & HEFT_BODY_SOFT));
}

static uint32_t count_breaks(const sim *s) {
    uint32_t breaks = s->inner->blasted;
    for (uint32_t i = 0; i < s->events.count; i++) {
        const heft_event *event = &s->events.items[i].base;
        breaks += event->type == HEFT_EVENT_HIT && (event->flags & HEFT_BODY_BREAKABLE) &&
                  budget_can_break(event);
    }
    return breaks;
}

// The pieces of several breaks fly through each other's, and contacts grow by the square, so they
// get less than the cap between them.
uint32_t budget_cells(const sim *s) {
    const uint32_t breaks = count_breaks(s);
    const uint32_t share = s->tuning.debris.most / (breaks > 1 ? 3 * (breaks - 1) : 1);
    return share > LEAST_CELLS ? share : LEAST_CELLS;
}

bool budget_fits_hulls(const sim *s) {
    return count_breaks(s) <= MOST_FITTED_BREAKS;
}
