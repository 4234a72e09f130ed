// The splinters of a hollow thing are boards: planks on a box, and staves and two lids on a barrel.
//
// Each side gets a row of sites far out along its normal. From so far, the nearest site to a point
// is in the row of the side that the point lies nearest to, so sides part at their mitres. Within a
// row, the cells are parallel strips.
#include "fracture/boards.h"

#include <heft/random.h>

// How far out the sites are, in lengths of the solid.
#define BOARDS_FAR 20.0
// The corner of a square cross-section scores 2, and a circle at most the root of 2.
#define BOARDS_ROUND 1.65
#define BOARDS_LEAST_STAVES 3u
#define BOARDS_JITTER 0.2f // in widths of a board
// A snapped board's two sites are this share of its width apart: too little to tilt its edges.
#define BOARDS_SNAP_GAP 0.04
#define BOARDS_SNAP_SLANT 1.5f  // the most that a snap runs along the board, in widths
#define BOARDS_SNAPPED_SHARE 8u // one board in this many snaps: those nearest to the hit

// A wall of the solid, in the coordinates of its box.
typedef struct boards_side {
    dvec normal, grain; // of length 1
    double height;      // of its plane over the centre
    double width;       // across the grain
    uint32_t count;     // of boards
} boards_side;

typedef struct boards_board {
    dvec site, grain, across;
    double width;
    double distance; // from the hit
} boards_board;

typedef struct boards_work {
    const heft_solid *solid;
    heft_random random;
    dvec hit;
    boards_board *boards;
    uint32_t count;
} boards_work;

static const dvec boards_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static dvec boards_point(const heft_solid *solid, uint32_t index) {
    return solid_box_local(&solid->box, dvec_from(solid->points[index]));
}

static void boards_add_side(boards_work *work, boards_side side) {
    const double far = BOARDS_FAR * 2.0 * work->solid->box.halves[0];
    const dvec across = dvec_cross(side.normal, side.grain);
    const double width = side.width / side.count;
    // Where two sides' planes meet, this makes the distances to their sites equal.
    const double out = side.height + sqrt(far * far + side.height * side.height);
    for (uint32_t i = 0; i < side.count; i++) {
        double place = i + 0.5 - 0.5 * side.count;
        if (side.count > 1) {
            place += heft_random_range(&work->random, -BOARDS_JITTER, BOARDS_JITTER);
        }
        const dvec beside = dvec_scale(across, place * width);
        const dvec middle = dvec_add_scaled(beside, side.normal, side.height);
        work->boards[work->count++] =
            (boards_board){dvec_add_scaled(beside, side.normal, out), side.grain, across, width,
                           dvec_length(dvec_subtract(middle, work->hit))};
    }
}

// The axis about which the solid is round, or -1 for a box. The longest is asked first.
static int boards_round_axis(const heft_solid *solid) {
    double corners[3] = {0, 0, 0};
    for (uint32_t i = 0; i < solid->point_count; i++) {
        const dvec at = boards_point(solid, i);
        const double *halves = solid->box.halves;
        const dvec share = {fabs(at.x) / halves[0], fabs(at.y) / halves[1], fabs(at.z) / halves[2]};
        corners[0] = dvec_max(corners[0], share.y + share.z);
        corners[1] = dvec_max(corners[1], share.z + share.x);
        corners[2] = dvec_max(corners[2], share.x + share.y);
    }
    int roundest = 0;
    for (int axis = 1; axis < 3; axis++) {
        roundest = corners[axis] < corners[roundest] ? axis : roundest;
    }
    return corners[roundest] < BOARDS_ROUND ? roundest : -1;
}

// Shares the boards among the six sides by width. They run along `grain`, and on the two ends along
// the longer of the other axes.
static void boards_plank_box(boards_work *work, int grain, uint32_t wanted) {
    const double *halves = work->solid->box.halves;
    int grains[3];
    double widths[3];
    double total = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        grains[axis] = axis != grain ? grain : (int)(grain == 0);
        widths[axis] = 2.0 * halves[3 - axis - grains[axis]];
        total += 2.0 * widths[axis];
    }
    for (int i = 0; i < 6; i++) {
        const int axis = i / 2;
        const double share = dvec_max(wanted * widths[axis] / total + 0.5, 1.0);
        boards_add_side(work, (boards_side){dvec_scale(boards_axes[axis], i % 2 ? 1.0 : -1.0),
                                            boards_axes[grains[axis]], halves[axis], widths[axis],
                                            (uint32_t)share});
    }
}

// How far the solid's end draws in from its widest, by which a lid's plane is moved out. Its mitre
// then meets the rim, and the staves keep their whole length.
static double boards_taper(const heft_solid *solid, dvec lid, int axis) {
    const double *halves = solid->box.halves;
    const dvec u = dvec_scale(boards_axes[(axis + 1) % 3], 1.0 / halves[(axis + 1) % 3]);
    const dvec v = dvec_scale(boards_axes[(axis + 2) % 3], 1.0 / halves[(axis + 2) % 3]);
    const double radius = 0.5 * (halves[(axis + 1) % 3] + halves[(axis + 2) % 3]);
    double rim = -DBL_MAX; // the most that a point reaches out and up together
    double depth = 0.0;
    for (uint32_t i = 0; i < solid->point_count; i++) {
        const dvec at = boards_point(solid, i);
        const double out = radius * dvec_length((dvec){dvec_dot(at, u), dvec_dot(at, v), 0.0});
        const double up = dvec_dot(at, lid);
        if (out + 4.0 * up > rim) {
            rim = out + 4.0 * up;
            depth = (radius - out) - (halves[axis] - up);
        }
    }
    return depth;
}

static void boards_stave_barrel(boards_work *work, int axis, uint32_t wanted) {
    const double *halves = work->solid->box.halves;
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const uint32_t lid_boards = 1 + wanted / 12;
    const uint32_t staves = wanted > 2 * lid_boards + BOARDS_LEAST_STAVES ? wanted - 2 * lid_boards
                                                                          : BOARDS_LEAST_STAVES;
    const float first = heft_random_range(&work->random, 0.0f, 1.0f);
    for (uint32_t i = 0; i < staves; i++) {
        const float jitter = heft_random_range(&work->random, -BOARDS_JITTER, BOARDS_JITTER);
        const float angle = 2.0f * HEFT_PI * (first + (float)i + jitter) / (float)staves;
        const dvec normal = dvec_unit(dvec_add_scaled(dvec_scale(boards_axes[u], heft_cos(angle)),
                                                      boards_axes[v], heft_sin(angle)));
        const double radius =
            dvec_length((dvec){halves[0] * normal.x, halves[1] * normal.y, halves[2] * normal.z});
        boards_add_side(work, (boards_side){normal, boards_axes[axis], radius,
                                            2.0 * HEFT_PI * radius / staves, 1});
    }
    for (int end = 0; end < 2; end++) {
        const dvec lid = dvec_scale(boards_axes[axis], end ? 1.0 : -1.0);
        const double taper = boards_taper(work->solid, lid, axis);
        boards_add_side(work, (boards_side){lid, boards_axes[u], halves[axis] + taper,
                                            2.0 * dvec_max(halves[v] - taper, 0.5 * halves[v]),
                                            lid_boards});
    }
}

// Gives the board nearest to the hit a second site, so that it snaps across its middle.
static void boards_snap_nearest(boards_work *work) {
    boards_board *board = work->boards;
    for (uint32_t i = 1; i < work->count; i++) {
        board = work->boards[i].distance < board->distance ? &work->boards[i] : board;
    }
    const float slant = heft_random_range(&work->random, -BOARDS_SNAP_SLANT, BOARDS_SNAP_SLANT);
    const dvec shift = dvec_scale(dvec_unit(dvec_add_scaled(board->grain, board->across, slant)),
                                  0.5 * BOARDS_SNAP_GAP * board->width);
    board->distance = DBL_MAX;
    boards_board *other = &work->boards[work->count++];
    *other = *board;
    other->site = dvec_add(board->site, shift);
    board->site = dvec_subtract(board->site, shift);
}

// The axis of the box that lies most along the blow's grain, or else the longest.
static int boards_grain_axis(const heft_oriented_box *box, heft_vec3 grain) {
    int best = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (fabs(dvec_dot(box->axes[axis], dvec_from(grain))) >
            fabs(dvec_dot(box->axes[best], dvec_from(grain)))) {
            best = axis;
        }
    }
    return best;
}

uint32_t heft_boards_lay_out(heft_vec3 *sites, heft_pool *pool, const heft_solid *solid,
                             const heft_fracture_input *input, uint32_t most) {
    // Rounding can give each of a box's six sides one board more than its share.
    boards_work work = {.solid = solid,
                        .random = heft_random_seed(input->seed),
                        .hit = solid_box_local(&solid->box, dvec_from(input->point)),
                        .boards = POOL_TAKE(pool, boards_board, most + BOARDS_LEAST_SITES)};
    if (!work.boards) {
        return 0;
    }
    const int axis = boards_round_axis(solid);
    uint32_t wanted = most - most / BOARDS_SNAPPED_SHARE;
    do {
        work.count = 0;
        if (axis < 0) {
            boards_plank_box(&work, boards_grain_axis(&solid->box, input->grain), wanted--);
        } else {
            boards_stave_barrel(&work, axis, wanted--);
        }
    } while (work.count > most);
    for (uint32_t whole = work.count; work.count < most && whole > 0; whole--) {
        boards_snap_nearest(&work);
    }
    for (uint32_t i = 0; i < work.count; i++) {
        sites[i] = dvec_round(solid_box_point(&solid->box, work.boards[i].site));
    }
    heft_pool_drop(pool, work.boards);
    return work.count;
}
