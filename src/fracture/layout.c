// The patterns: where each one puts its sites.
#include "fracture/layout.h"

#include "fracture/boards.h"

#include <heft/random.h>

#include <string.h>

// At full crowding, an `impact` site is the nearest to the hit of up to 2 to this power samples.
#define LAYOUT_CROWD_DOUBLINGS 7.0f
// A box is flat when its shortest side is less than this of its middle one.
#define LAYOUT_FLAT 0.35
// A hit this near the rim of a box's face, as a share of its half side, is on the rim.
#define LAYOUT_RIM 0.02
#define LAYOUT_SPOKES_A_RING 2.0f
#define LAYOUT_LEAST_SPOKES 3u
#define LAYOUT_MOST_WEBS 8
// How irregular a web is, in shares of the gap between spokes or rings.
#define LAYOUT_SPOKE_JITTER 0.3f
#define LAYOUT_SITE_JITTER 0.04f

typedef struct layout_work {
    heft_layout *layout;
    const heft_solid *solid;
    const heft_fracture_def *def;
    const heft_fracture_input *input;
    heft_random random;
} layout_work;

static float layout_chance(layout_work *work) {
    return heft_random_range(&work->random, 0.0f, 1.0f);
}

// A point in the voxel at which the running sum of material reaches `share` of the whole.
static dvec layout_sample(layout_work *work, float share) {
    const heft_solid *solid = work->solid;
    const uint32_t side = solid->resolution;
    uint32_t count = side * side * side;
    const float wanted = share * solid->filling[count - 1];
    uint32_t voxel = 0;
    for (; count > 1; count -= count / 2) {
        voxel += solid->filling[voxel + count / 2 - 1] <= wanted ? count / 2 : 0;
    }
    const uint32_t places[3] = {voxel / (side * side), voxel / side % side, voxel % side};
    double local[3];
    for (int axis = 0; axis < 3; axis++) {
        const double place = (double)places[axis] + layout_chance(work);
        local[axis] = (2.0 * place / side - 1.0) * solid->box.halves[axis];
    }
    return solid_box_point(&solid->box, (dvec){local[0], local[1], local[2]});
}

// One site in each equal share of the material.
static void layout_spread(layout_work *work) {
    for (uint32_t i = 0; i < work->layout->count; i++) {
        const float share = ((float)i + layout_chance(work)) / (float)work->layout->count;
        work->layout->sites[i] = dvec_round(layout_sample(work, share));
    }
}

// Choosing among samples, rather than pulling them toward the hit, keeps the sites in the material.
static void layout_crowd(layout_work *work) {
    const dvec hit = dvec_from(work->input->point);
    const float growth = work->def->crowding * LAYOUT_CROWD_DOUBLINGS * heft_log(2.0f);
    for (uint32_t i = 0; i < work->layout->count; i++) {
        const float rank = ((float)i + 0.5f) / (float)work->layout->count;
        const uint32_t samples = (uint32_t)(heft_exp(growth * rank) + 0.5f);
        double nearest = DBL_MAX;
        for (uint32_t k = 0; k < samples; k++) {
            const dvec sample = layout_sample(work, layout_chance(work));
            const dvec offset = dvec_subtract(sample, hit);
            if (dvec_dot(offset, offset) < nearest) {
                nearest = dvec_dot(offset, offset);
                work->layout->sites[i] = dvec_round(sample);
            }
        }
    }
}

static bool layout_is_flat(const heft_oriented_box *box) {
    return box->halves[2] < LAYOUT_FLAT * box->halves[1];
}

// The axis of the box's face that is nearest to a point, given along the box's axes.
static int layout_face_axis(const heft_oriented_box *box, const double local[3]) {
    int axis = 2;
    for (int i = 1; i >= 0; i--) {
        axis = box->halves[i] - fabs(local[i]) < box->halves[axis] - fabs(local[axis]) ? i : axis;
    }
    return axis;
}

static void layout_quarters(layout_work *work) {
    const heft_oriented_box *box = &work->solid->box;
    const dvec hit = dvec_from(work->input->point);
    const dvec at = solid_box_local(box, hit);
    const double local[3] = {at.x, at.y, at.z};
    const int axis = layout_face_axis(box, local);
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    dvec right = box->axes[first];
    dvec up = box->axes[second];
    // On a rim, square cuts would graze the box; cuts toward its centre still give four pieces.
    if (fabs(local[first]) > (1.0 - LAYOUT_RIM) * box->halves[first] ||
        fabs(local[second]) > (1.0 - LAYOUT_RIM) * box->halves[second]) {
        const dvec inward = dvec_unit(dvec_subtract(box->centre, hit));
        right = dvec_across(inward);
        up = dvec_cross(inward, right);
    }
    const double reach = 0.5 * box->halves[0];
    const dvec inward = dvec_cross(right, up);
    const dvec middle =
        dvec_add_scaled(hit, inward, dvec_dot(inward, dvec_subtract(box->centre, hit)));
    for (uint32_t i = 0; i < 4; i++) {
        const dvec beside = dvec_add_scaled(middle, right, i % 2 ? reach : -reach);
        work->layout->sites[i] = dvec_round(dvec_add_scaled(beside, up, i / 2 ? reach : -reach));
    }
}

// Rings and spokes across one axis of the box, in the box's coordinates.
typedef struct layout_web {
    int axes[2];
    double hub[2], reach;
    uint32_t spokes, rings;
} layout_web;

// Places the sites of a web that lie in the box, from the hub outward. Returns how many.
static uint32_t layout_spin_web(layout_work *work, const layout_web *web,
                                heft_random spoke_random) {
    const heft_oriented_box *box = &work->solid->box;
    const float power = 1.0f + work->def->crowding;
    uint32_t count = 0;
    for (uint32_t ring = 0; ring < web->rings; ring++) {
        heft_random turns = spoke_random;
        const float first_turn = heft_random_range(&turns, 0.0f, 1.0f);
        for (uint32_t spoke = 0; spoke < web->spokes && count < work->layout->count; spoke++) {
            float turn = first_turn + (float)spoke;
            turn += heft_random_range(&turns, -LAYOUT_SPOKE_JITTER, LAYOUT_SPOKE_JITTER);
            turn += heft_random_range(&work->random, -LAYOUT_SITE_JITTER, LAYOUT_SITE_JITTER);
            const float out =
                (float)ring + 0.5f +
                heft_random_range(&work->random, -LAYOUT_SITE_JITTER, LAYOUT_SITE_JITTER);
            const double radius = web->reach * heft_exp(power * heft_log(out / (float)web->rings));
            const float angle = 2.0f * HEFT_PI * turn / (float)web->spokes;
            const double u = web->hub[0] + radius * heft_cos(angle);
            const double v = web->hub[1] + radius * heft_sin(angle);
            if (fabs(u) <= box->halves[web->axes[0]] && fabs(v) <= box->halves[web->axes[1]]) {
                const dvec along = dvec_add_scaled(box->centre, box->axes[web->axes[0]], u);
                work->layout->sites[count++] =
                    dvec_round(dvec_add_scaled(along, box->axes[web->axes[1]], v));
            }
        }
    }
    return count;
}

static void layout_radial(layout_work *work) {
    const heft_oriented_box *box = &work->solid->box;
    const dvec at = solid_box_local(box, dvec_from(work->input->point));
    const double local[3] = {at.x, at.y, at.z};
    const int axis = layout_is_flat(box) ? 2 : layout_face_axis(box, local);
    layout_web web = {.axes = {(axis + 1) % 3, (axis + 2) % 3}};
    double farthest[2];
    for (int i = 0; i < 2; i++) {
        const double half = box->halves[web.axes[i]];
        web.hub[i] = dvec_min(dvec_max(local[web.axes[i]], -half), half);
        farthest[i] = half + fabs(web.hub[i]);
    }
    web.reach = dvec_length((dvec){farthest[0], farthest[1], 0.0});
    const heft_random spoke_random = heft_random_seed(heft_random_next(&work->random));
    // Part of a web misses the box, so it is made finer until enough of it is left.
    const uint32_t wanted = work->layout->count;
    float total = (float)wanted;
    uint32_t count = 0;
    for (int i = 0; i < LAYOUT_MOST_WEBS && count < wanted; i++) {
        const uint32_t spokes = (uint32_t)sqrtf(LAYOUT_SPOKES_A_RING * total) + 1;
        web.spokes = spokes > LAYOUT_LEAST_SPOKES ? spokes : LAYOUT_LEAST_SPOKES;
        web.rings = (uint32_t)(total / (float)web.spokes) + 1;
        count = layout_spin_web(work, &web, spoke_random);
        total *= heft_min((float)(wanted + 1) / (float)(count + 1), 2.0f) + 0.05f;
    }
    // A box too narrow for any web.
    for (; count < wanted; count++) {
        work->layout->sites[count] = dvec_round(layout_sample(work, layout_chance(work)));
    }
}

static void layout_splinter(layout_work *work) {
    const dvec grain = dvec_unit(dvec_from(work->input->grain));
    work->layout->grain = dvec_largest(grain) > 0.0 ? grain : work->solid->box.axes[0];
    work->layout->stretch = work->def->splinter_length;
    layout_spread(work);
}

bool heft_layout_make(heft_layout *layout, heft_pool *pool, const heft_solid *solid,
                      const heft_fracture_def *def, const heft_fracture_input *input) {
    const uint32_t pieces = def->pattern == HEFT_PATTERN_QUARTERS ? 4 : def->pieces;
    *layout =
        (heft_layout){.count = input->site_count > 0 ? input->site_count : pieces, .stretch = 1.0};
    layout->sites = POOL_TAKE(pool, heft_vec3, layout->count);
    if (!layout->sites) {
        return false;
    }
    layout_work work = {layout, solid, def, input, heft_random_seed(input->seed)};
    if (input->site_count > 0) {
        memcpy(layout->sites, input->sites, layout->count * sizeof *layout->sites);
    } else if (def->pattern == HEFT_PATTERN_IMPACT) {
        layout_crowd(&work);
    } else if (def->pattern == HEFT_PATTERN_RADIAL) {
        layout_radial(&work);
    } else if (def->pattern == HEFT_PATTERN_SPLINTER && solid->hollowed &&
               pieces >= BOARDS_LEAST_SITES) {
        layout->count = heft_boards_lay_out(layout->sites, pool, solid, input, pieces);
    } else if (def->pattern == HEFT_PATTERN_SPLINTER) {
        layout_splinter(&work);
    } else if (def->pattern == HEFT_PATTERN_QUARTERS) {
        layout_quarters(&work);
    } else {
        layout_spread(&work);
    }
    return layout->count > 0;
}

bool heft_layout_halves(heft_layout *layout, heft_pool *pool, const heft_solid *solid,
                        heft_vec3 point, dvec normal) {
    *layout = (heft_layout){.sites = POOL_TAKE(pool, heft_vec3, 2), .count = 2, .stretch = 1.0};
    if (!layout->sites) {
        return false;
    }
    // The sites stay near the solid, however far off the plane or its point is, to keep the grid
    // fine. A plane that is brought nearer still misses.
    const dvec centre = bounds_centre(solid->bounds);
    const double size = bounds_size(solid->bounds);
    const double height = dvec_dot(normal, dvec_subtract(dvec_from(point), centre));
    const dvec foot = dvec_add_scaled(centre, normal, dvec_min(dvec_max(height, -size), size));
    layout->sites[0] = dvec_round(dvec_add_scaled(foot, normal, -0.5 * size));
    layout->sites[1] = dvec_round(dvec_add_scaled(foot, normal, 0.5 * size));
    return true;
}
