// What lies behind an edge: how deep its top is, and where on it the character can stand.
#ifndef HEFT_MOVE_LEDGE_TOP_H
#define HEFT_MOVE_LEDGE_TOP_H

#include "move/edge.h"

#define HEFT_LEDGE_STANDS 5 // places that are tried on a top

// Where the character can stand on ground that a ray met, near to it.
bool heft_ledge_footing(heft_prober *prober, const heft_hit *ground, heft_vec3 *stand);
// Tries one place to stand on a ledge that is `thickness` deep. A lower `choice` is a better place.
bool heft_ledge_stand(heft_prober *prober, const heft_edge *edge, float thickness, uint32_t choice,
                      heft_vec3 *stand);
// m from the edge to the drop behind it, or 0 when there is none.
float heft_ledge_thickness(const heft_prober *prober, const heft_edge *edge);

#endif
