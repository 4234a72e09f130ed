// Decides what each shell is: the skin of a solid, a cavity in one, or a sheet.
#include "mesh/draft.h"
#include "mesh/surface.h"

// m. A smaller mesh has volumes and inertias that a float cannot hold.
#define CLASSIFY_SMALLEST 1e-6
// A shell encloses nothing when its volume is under its area times this many gaps between floats.
#define CLASSIFY_THINNEST 1.0
// A closed shell with no volume and less than this share of all the area is a scrap.
#define CLASSIFY_SCRAP 1e-4
// A mesh is inside out when its volumes sum to less than minus this share of their sizes.
#define CLASSIFY_INSIDE_OUT 1e-3
// A shell with this share of another's volume, and within its bounds, is that one's back face.
#define CLASSIFY_BACK_FACE 0.9999
// Only this many of the largest shells are tried as the holder of another.
#define CLASSIFY_MOST_HOLDERS 1024u
#define CLASSIFY_SAMPLES 4u

// An open shell is a solid with holes when it passes one of these; otherwise it is a sheet.
static const struct {
    double leak;  // the most: the holes' area over its own
    double bulk;  // the least: how much it keeps to one side of them, from 0 to 1
    double flat;  // the least: the share of the holes that is flat
    double slant; // the most: 0 where it meets the holes squarely, 1 where it lies along them
} classify_rules[] = {
    {0.05, 0.0, 0.0, 1.0},   // anything with small holes
    {0.4, 0.5, 0.0, 1.0},    // a box with a face or two left out
    {0.4, 0.15, 0.9, 0.5},   // an arch that stands on its holes
    {0.6, 0.9, 0.0, 0.6},    // a beam with no underside and no back
    {0.8, 0.8, 0.9, 1.0},    // a dome
    {0.95, 0.75, 0.9, 0.75}, // a tile with no underside, but not a cloth that sags
};

static bool classify_has_volume(const heft_draft *draft, const draft_shell *shell) {
    return fabs(shell->volume) > CLASSIFY_THINNEST * bounds_precision(draft->bounds) * shell->area;
}

static bool classify_encloses(const heft_draft *draft, const draft_shell *shell) {
    bool encloses = false;
    for (size_t i = 0; i < sizeof classify_rules / sizeof *classify_rules; i++) {
        encloses |= shell->hole_area <= classify_rules[i].leak * shell->area &&
                    fabs(shell->volume) >= classify_rules[i].bulk * shell->sweep &&
                    shell->flat_area >= classify_rules[i].flat * shell->hole_area &&
                    (classify_rules[i].slant >= 1.0 || shell->slant <= classify_rules[i].slant);
    }
    return encloses && classify_has_volume(draft, shell);
}

static bool classify_is_pillow(const heft_draft *draft, const draft_shell *shell) {
    return shell->hole_count == 0 && !classify_has_volume(draft, shell);
}

static double classify_total_area(const heft_draft *draft) {
    double area = 0.0;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        area += draft->shells.items[i].area;
    }
    return area;
}

// Slits a triangle from the neighbours that fold back on it.
static void classify_slit_folds(heft_draft *draft, uint32_t triangle) {
    draft->links.items[triangle].two_sided = true;
    for (uint32_t half = 4 * triangle; half < 4 * triangle + 3; half++) {
        const uint32_t twin = *draft_twin(draft, half);
        if (twin != POOL_NONE && draft_is_folded(draft, triangle, twin / 4)) {
            *draft_twin(draft, half) = *draft_twin(draft, twin) = POOL_NONE;
        }
    }
}

// A sheet with a face on each side looks closed. It is parted into its two faces.
static bool classify_part_pillows(heft_draft *draft) {
    const double scrap = CLASSIFY_SCRAP * classify_total_area(draft);
    bool parted = false;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        const draft_shell *shell = &draft->shells.items[i];
        if (classify_is_pillow(draft, shell) && shell->area > scrap) {
            for (uint32_t k = 0; k < shell->member_count; k++) {
                classify_slit_folds(draft, draft->members.items[shell->first_member + k]);
            }
            parted = true;
        }
    }
    return !parted || heft_draft_find_shells(draft);
}

static draft_kind classify_alone(const heft_draft *draft, const draft_shell *shell) {
    const bool two_sided = draft->links.items[draft->members.items[shell->first_member]].two_sided;
    const double size = bounds_size(shell->bounds);
    if (size < CLASSIFY_SMALLEST || shell->area <= size * bounds_precision(draft->bounds) ||
        (classify_is_pillow(draft, shell) && !two_sided)) {
        return DRAFT_DROPPED;
    }
    return !two_sided && classify_encloses(draft, shell) ? DRAFT_SOLID : DRAFT_SHEET;
}

typedef struct classify_nesting {
    heft_draft *draft;
    double sign;         // of the volume of most of the mesh
    heft_keyed *holders; // the solids of that sign, the largest first
    uint32_t holder_count;
    heft_surface *surfaces; // by holder, made when first needed
} classify_nesting;

static const heft_surface *classify_surface(const classify_nesting *nesting, uint32_t holder) {
    const heft_draft *draft = nesting->draft;
    const draft_shell *shell = &draft->shells.items[nesting->holders[holder].index];
    heft_surface *surface = &nesting->surfaces[holder];
    if (!surface->indices) {
        uint32_t *indices = POOL_TAKE(draft->pool, uint32_t, 3 * (size_t)shell->member_count);
        if (!indices) {
            return NULL;
        }
        for (uint32_t i = 0; i < 3 * shell->member_count; i++) {
            indices[i] = draft->triangles.items[draft->members.items[shell->first_member + i / 3]]
                             .vertices[i % 3];
        }
        *surface = (heft_surface){.vertices = draft->vertices.items,
                                  .indices = indices,
                                  .triangle_count = shell->member_count};
    }
    return heft_surface_index(surface, draft->pool) ? surface : NULL;
}

// Tries a few of the shell's triangles, at their middles: a cavity's corners may touch its holder.
static bool classify_is_inside(const classify_nesting *nesting, uint32_t holder,
                               const draft_shell *shell) {
    const heft_draft *draft = nesting->draft;
    const heft_surface *surface = classify_surface(nesting, holder);
    bool inside = surface != NULL;
    for (uint32_t i = 0; inside && i < CLASSIFY_SAMPLES; i++) {
        const uint32_t half =
            4 *
            draft->members.items[shell->first_member + i * shell->member_count / CLASSIFY_SAMPLES];
        const heft_vec3 on_edge =
            heft_lerp(draft_position(draft, half), draft_position(draft, half + 1), 0.5f);
        inside = heft_surface_winding(surface, heft_lerp(on_edge, draft_position(draft, half + 2),
                                                         1.0f / 3.0f)) != 0;
    }
    return inside;
}

// A solid that is wound against the rest is a cavity, a back face or a lining if something holds
// it, and otherwise just inside out.
static void classify_contrary(const classify_nesting *nesting, draft_shell *shell) {
    for (uint32_t i = nesting->holder_count; i-- > 0;) {
        const draft_shell *holder = &nesting->draft->shells.items[nesting->holders[i].index];
        if (!bounds_hold(&holder->bounds, &shell->bounds)) {
            continue;
        }
        if (fabs(shell->volume) > CLASSIFY_BACK_FACE * fabs(holder->volume)) {
            shell->kind = CLASSIFY_BACK_FACE * fabs(shell->volume) < fabs(holder->volume)
                              ? DRAFT_DROPPED
                              : DRAFT_SOLID;
        } else if (shell->hole_count > 0) {
            shell->kind =
                shell->hole_area > classify_rules[0].leak * shell->area ? DRAFT_SHEET : DRAFT_SOLID;
        } else if (classify_is_inside(nesting, i, shell)) {
            shell->kind = DRAFT_CAVITY;
            shell->body = nesting->holders[i].index;
        }
        if (shell->kind != DRAFT_SOLID) {
            return;
        }
    }
}

static double classify_sign(const heft_draft *draft) {
    double sum = 0.0;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        const draft_shell *shell = &draft->shells.items[i];
        sum += shell->kind == DRAFT_SOLID
                   ? shell->volume + CLASSIFY_INSIDE_OUT * fabs(shell->volume)
                   : 0.0;
    }
    return sum < 0.0 ? -1.0 : 1.0;
}

static bool classify_nest(heft_draft *draft) {
    draft_shell *shells = draft->shells.items;
    classify_nesting nesting = {.draft = draft, .sign = classify_sign(draft)};
    nesting.holders = POOL_TAKE(draft->pool, heft_keyed, 2 * (size_t)draft->shells.count);
    if (!nesting.holders) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        if (shells[i].kind == DRAFT_SOLID && nesting.sign * shells[i].volume > 0.0) {
            nesting.holders[count++] = (heft_keyed){-fabs(shells[i].volume), i};
        }
    }
    heft_sort_keyed(nesting.holders, count);
    nesting.holder_count = count < CLASSIFY_MOST_HOLDERS ? count : CLASSIFY_MOST_HOLDERS;
    nesting.surfaces = POOL_TAKE_ZEROED(draft->pool, heft_surface, nesting.holder_count);
    for (uint32_t i = 0; draft->pool->status == HEFT_OK && i < draft->shells.count; i++) {
        if (shells[i].kind == DRAFT_SOLID && nesting.sign * shells[i].volume < 0.0) {
            classify_contrary(&nesting, &shells[i]);
        }
    }
    return draft->pool->status == HEFT_OK;
}

bool heft_draft_classify(heft_draft *draft) {
    if (!classify_part_pillows(draft)) {
        return false;
    }
    draft_shell *shells = draft->shells.items;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        shells[i].kind = classify_alone(draft, &shells[i]);
    }
    if (!classify_nest(draft)) {
        return false;
    }
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        shells[i].flip = shells[i].kind == (shells[i].volume < 0.0 ? DRAFT_SOLID : DRAFT_CAVITY);
    }
    return heft_draft_flip_shells(draft);
}
