// The closest approach of a segment to any convex shape, from the shape's support function.
//
// Both algorithms work on the Minkowski difference, the set of every point of the shape minus every
// point of the segment. If the origin is outside that set, GJK finds the set's nearest point. If it
// is inside, EPA grows a polytope within the set until it finds the nearest way out.
#include "narrow/gap.h"

#define CONVEX_CLOSE 1e-10   // m between the upper and the lower bound at which an answer is final
#define CONVEX_MOST_STEPS 64 // a hull takes about five, and a curved side about twenty
#define CONVEX_MOST_CORNERS 64
#define CONVEX_MOST_FACES (2 * CONVEX_MOST_CORNERS)
#define CONVEX_LIFT 1e-6 // m clear of the shape at which an overlap's point is looked for

typedef struct convex_pair {
    heft_search_support *support;
    const void *shape;
    heft_segment segment;
} convex_pair;

typedef struct convex_corner {
    heft_exact at; // in the difference
    heft_exact on_shape;
} convex_corner;

// The part of a simplex that is nearest to the origin.
typedef struct convex_simplex {
    convex_corner corners[3];
    int count;
    convex_corner nearest;
    double squared; // the distance of `nearest`
} convex_simplex;

static convex_corner convex_farthest(const convex_pair *pair, heft_exact direction) {
    const heft_segment *segment = &pair->segment;
    const heft_exact on_shape = pair->support(pair->shape, direction);
    const double share = exact_dot(segment->along, direction) < 0.0 ? 1.0 : 0.0;
    return (convex_corner){
        exact_subtract(on_shape, exact_add_scaled(segment->start, segment->along, share)),
        on_shape};
}

// Moves `from` by a share of the way from `a` to `b`.
static convex_corner convex_shift(convex_corner from, convex_corner a, convex_corner b,
                                  double share) {
    return (convex_corner){
        exact_add_scaled(from.at, exact_subtract(b.at, a.at), share),
        exact_add_scaled(from.on_shape, exact_subtract(b.on_shape, a.on_shape), share)};
}

static void convex_try_edge(convex_simplex *best, convex_corner a, convex_corner b) {
    const heft_exact along = exact_subtract(b.at, a.at);
    const double part = -exact_dot(a.at, along), whole = exact_dot(along, along);
    const bool between = part > 0.0 && part < whole;
    const convex_corner end = part <= 0.0 ? a : b;
    const convex_corner nearest = between ? convex_shift(a, a, b, part / whole) : end;
    const double squared = exact_dot(nearest.at, nearest.at);
    if (squared < best->squared) {
        *best = (convex_simplex){{between ? a : end, b}, between ? 2 : 1, nearest, squared};
    }
}

// Only the parts that hold the newest corner, `a`, can be nearer than the last simplex was.
static void convex_try_triangle(convex_simplex *best, convex_corner a, convex_corner b,
                                convex_corner c) {
    const heft_exact ab = exact_subtract(b.at, a.at), ac = exact_subtract(c.at, a.at);
    const heft_exact across = exact_cross(ab, ac);
    const double whole = exact_dot(across, across);
    const double to_b = exact_dot(exact_cross(ac, a.at), across);
    const double to_c = exact_dot(exact_cross(a.at, ab), across);
    if (whole == 0.0 || to_b < 0.0 || to_c < 0.0 || to_b + to_c > whole) {
        convex_try_edge(best, a, b);
        convex_try_edge(best, a, c);
        return;
    }
    convex_corner nearest = convex_shift(convex_shift(a, a, b, to_b / whole), a, c, to_c / whole);
    // Taken from the plane, so that the normal is the face's own however near the origin is.
    nearest.at = exact_scale(across, exact_dot(across, a.at) / whole);
    const double squared = exact_dot(nearest.at, nearest.at);
    if (squared < best->squared) {
        *best = (convex_simplex){{a, b, c}, 3, nearest, squared};
    }
}

static bool convex_encloses(heft_exact tip, const convex_corner base[3]) {
    const double whole = -exact_dot(exact_cross(base[0].at, base[1].at), base[2].at);
    for (int i = 0; i < 3; i++) {
        if (exact_dot(exact_cross(base[i].at, base[(i + 1) % 3].at), tip) * whole <= 0.0) {
            return false;
        }
    }
    return true;
}

// GJK. False when the segment touches or enters the shape.
static bool convex_separation(const convex_pair *pair, heft_gap *gap) {
    const convex_corner first = convex_farthest(pair, pair->segment.start);
    convex_simplex best = {{first}, 1, first, exact_dot(first.at, first.at)};
    for (int step = 0; step < CONVEX_MOST_STEPS; step++) {
        const double distance = sqrt(best.squared);
        if (!(distance >= HEFT_GAP_TOUCHING)) {
            return false;
        }
        *gap = (heft_gap){distance, exact_scale(best.nearest.at, -1.0 / distance),
                          best.nearest.on_shape};
        const convex_corner next = convex_farthest(pair, gap->normal);
        const double at_least = -exact_dot(next.at, gap->normal);
        if (distance - at_least <= CONVEX_CLOSE) {
            break;
        }
        const convex_simplex last = best;
        if (last.count == 1) {
            convex_try_edge(&best, next, last.corners[0]);
        } else if (last.count == 2) {
            convex_try_triangle(&best, next, last.corners[0], last.corners[1]);
        } else if (at_least <= 0.0 && convex_encloses(next.at, last.corners)) {
            return false;
        } else {
            for (int i = 0; i < 3; i++) {
                convex_try_triangle(&best, next, last.corners[i], last.corners[(i + 1) % 3]);
            }
        }
        if (best.squared >= last.squared) {
            break; // rounding allows no nearer answer
        }
    }
    return true;
}

typedef struct convex_face {
    uint8_t corners[3]; // counter-clockwise from outside
    heft_exact normal;
    double height; // m of its plane above the origin
} convex_face;

typedef struct convex_polytope {
    heft_exact corners[CONVEX_MOST_CORNERS];
    convex_face faces[CONVEX_MOST_FACES];
    int corner_count, face_count;
} convex_polytope;

static bool convex_add_face(convex_polytope *polytope, uint8_t a, uint8_t b, uint8_t c) {
    const heft_exact *corners = polytope->corners;
    const heft_exact across =
        exact_cross(exact_subtract(corners[b], corners[a]), exact_subtract(corners[c], corners[a]));
    const double length = sqrt(exact_dot(across, across));
    if (!(length > 0.0) || polytope->face_count == CONVEX_MOST_FACES) {
        return false;
    }
    const heft_exact normal = exact_scale(across, 1.0 / length);
    polytope->faces[polytope->face_count++] =
        (convex_face){{a, b, c}, normal, exact_dot(normal, corners[a])};
    return true;
}

// Replaces the faces that `corner` can see with a cone from their rim. False when it cannot.
static bool convex_expand(convex_polytope *polytope, heft_exact corner) {
    if (polytope->corner_count == CONVEX_MOST_CORNERS) {
        return false;
    }
    uint64_t edges[CONVEX_MOST_CORNERS] = {0}; // bit b of edges[a]: a removed face runs from a to b
    int kept = 0;
    for (int i = 0; i < polytope->face_count; i++) {
        const convex_face face = polytope->faces[i];
        if (exact_dot(face.normal, corner) - face.height <= 0.5 * CONVEX_CLOSE) {
            polytope->faces[kept++] = face;
            continue;
        }
        for (int k = 0; k < 3; k++) {
            edges[face.corners[k]] |= (uint64_t)1 << face.corners[(k + 1) % 3];
        }
    }
    polytope->face_count = kept;
    const uint8_t tip = (uint8_t)polytope->corner_count++;
    polytope->corners[tip] = corner;
    for (uint8_t a = 0; a < tip; a++) {
        for (uint8_t b = 0; b < tip && edges[a] != 0; b++) {
            const bool on_rim = (edges[a] >> b & 1) && !(edges[b] >> a & 1);
            if (on_rim && !convex_add_face(polytope, a, b, tip)) {
                return false;
            }
        }
    }
    return polytope->face_count > 0;
}

// The way out along `normal` becomes the answer if it is the shortest yet.
static heft_exact convex_try_exit(const convex_pair *pair, heft_exact normal, heft_gap *gap) {
    const heft_exact corner = convex_farthest(pair, normal).at;
    if (-exact_dot(corner, normal) > gap->distance) {
        gap->distance = -exact_dot(corner, normal);
        gap->normal = normal;
    }
    return corner;
}

// Starts the polytope as the two sides of the widest triangle among the extremes along the axes
// and the diagonals. It need not hold the origin: a face with the origin outside has a negative
// height, and so is pushed out first.
static bool convex_seed(const convex_pair *pair, convex_polytope *polytope, heft_gap *gap) {
    static const heft_exact ways[] = {{0, 1, 0},      {1, 0, 0},      {0, 0, 1},
                                      {0.6, 0, -0.8}, {0, -0.6, 0.8}, {0.8, -0.6, 0}};
    enum {
        count = 2 * sizeof ways / sizeof *ways
    };
    heft_exact found[count];
    for (int i = 0; i < count; i++) {
        found[i] = convex_try_exit(pair, exact_scale(ways[i / 2], i % 2 ? -1.0 : 1.0), gap);
    }
    double widest = -1.0;
    for (int i = 1; i < count; i++) {
        for (int k = 1; k < i; k++) {
            const heft_exact across =
                exact_cross(exact_subtract(found[i], found[0]), exact_subtract(found[k], found[0]));
            if (exact_dot(across, across) > widest) {
                widest = exact_dot(across, across);
                polytope->corners[1] = found[i];
                polytope->corners[2] = found[k];
            }
        }
    }
    polytope->corners[0] = found[0];
    polytope->corner_count = 3;
    polytope->face_count = 0;
    return widest > 0.0 && convex_add_face(polytope, 0, 1, 2) && convex_add_face(polytope, 0, 2, 1);
}

// EPA. Every direction that it tries is a true way out, so stopping early on a curved shape gives
// one that is only a little long.
static heft_gap convex_overlap(const convex_pair *pair) {
    heft_gap gap = {-HUGE_VAL, {0, 1, 0}, pair->segment.start};
    convex_polytope polytope;
    for (bool growing = convex_seed(pair, &polytope, &gap); growing;) {
        const convex_face *lowest = polytope.faces;
        for (int i = 1; i < polytope.face_count; i++) {
            lowest = polytope.faces[i].height < lowest->height ? &polytope.faces[i] : lowest;
        }
        const heft_exact corner = convex_try_exit(pair, lowest->normal, &gap);
        growing = -gap.distance - lowest->height > CONVEX_CLOSE && convex_expand(&polytope, corner);
    }
    convex_pair freed = *pair;
    freed.segment.start =
        exact_add_scaled(pair->segment.start, gap.normal, CONVEX_LIFT - gap.distance);
    heft_gap outside = gap;
    convex_separation(&freed, &outside);
    gap.point = outside.point;
    return gap;
}

heft_gap heft_gap_to_convex(const heft_segment *segment, heft_search_support *support,
                            const void *shape) {
    const convex_pair pair = {support, shape, *segment};
    heft_gap gap = {0};
    return convex_separation(&pair, &gap) ? gap : convex_overlap(&pair);
}
