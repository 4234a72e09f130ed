#include "fracture/find.h"

#include "core/check.h"
#include "mesh/surface.h"

// A piece that a host put together itself may have no box, and may then be anywhere.
static heft_bounds find_bounds(const heft_piece *piece) {
    const heft_bounds bounds = {piece->low, piece->high};
    const heft_bounds none = bounds_empty();
    return bounds_size(bounds) > 0.0 ? bounds : (heft_bounds){none.high, none.low};
}

// The square of the distance to a piece: 0 inside it. Skips the work when it is `limit` or more.
static double find_distance(const heft_piece *piece, const heft_bounds *bounds, heft_vec3 point,
                            double limit) {
    const double outside = bounds_distance_squared(bounds, point);
    if (outside >= limit) {
        return limit;
    }
    const heft_surface surface = {.vertices = piece->vertices,
                                  .indices = piece->indices,
                                  .triangle_count = piece->triangle_count};
    const bool inside = outside == 0.0 && heft_surface_winding(&surface, point) != 0;
    return inside ? 0.0 : heft_surface_distance(&surface, point);
}

uint32_t heft_pieces_find(const heft_piece *pieces, uint32_t count, heft_vec3 point) {
    uint32_t found = 0;
    double nearest = DBL_MAX;
    // The pieces whose boxes hold the point go first, since one of them usually rules out the rest.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const heft_bounds bounds = find_bounds(&pieces[i]);
            if (bounds_hold(&bounds, &(heft_bounds){point, point}) == (pass == 0)) {
                const double distance = find_distance(&pieces[i], &bounds, point, nearest);
                found = distance < nearest ? i : found;
                nearest = dvec_min(distance, nearest);
            }
        }
    }
    return found;
}

heft_status heft_debris_find(const heft_debris *debris, heft_vec3 point, uint32_t *piece) {
    if (!debris || !piece) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status = heft_check_points(&point, 1);
    if (status == HEFT_OK) {
        *piece = heft_pieces_find(debris->pieces, debris->piece_count, point);
    }
    return status;
}
