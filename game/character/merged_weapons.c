// The triangles on each hand are split into connected components, here called islands. Losing a
// hand is far worse than keeping a sword, so an island counts as hand on any sign of it: it bends,
// goes on up the arm, sits on the wrist or has a twin on the other hand. Of the rest, one that is
// longer than the hand is a weapon, and takes with it those that touch it, such as its hilt.
#include "character/merged_weapons.h"

#include "base/memory.h"

// These are shares of the head's height.
#define SHORTEST_HAND 0.06f   // from the wrist
#define LONGEST_HAND 0.3f     // unless it is bulky
#define SHORTEST_WEAPON 0.14f // and a finger is shorter
#define TOUCHING_GAP 0.01f

#define WEAPON_OVER_HAND 1.2f // how much longer than its hand a weapon is, at least
#define BULKY 0.2f            // a box's least side over its longest
#define TWIN_AREAS 1.5f       // the most that they differ by, as an open hand's and a fist's may
#define RIGID_WEIGHT 0.99f    // of a vertex, on one bone
#define MOST_ISLANDS 2048     // pairs of them are compared, so a hand with more is left as it is

typedef struct island {
    mesh_bounds bounds; // m from the wrist, with the fingers along -Y
    float area;         // m^2
    uint32_t triangle_count;
    uint32_t bone; // the one that moves all of it, or HEFT_NO_BONE
    bool is_hand, is_weapon;
} island;

typedef struct hand_vertex {
    heft_vec3 position; // as in `bounds`
    uint32_t index;     // in the mesh
} hand_vertex;

typedef struct hand {
    const heft_humanoid *humanoid;
    const heft_skin_vertex *skin;
    heft_side side;
    LIST(uint32_t) triangles; // those with a corner on it
    LIST(island) islands;
    uint32_t *parents; // for each vertex of the mesh: a union-find forest
    uint32_t *numbers; // for each root of that: its island, counted from 1
} hand;

static heft_joint joint_of(const hand *h) {
    return h->side == HEFT_LEFT ? HEFT_JOINT_LEFT_HAND : HEFT_JOINT_RIGHT_HAND;
}

static float head_height(const hand *h) {
    return h->humanoid->rests[HEFT_JOINT_HEAD].position.y;
}

static heft_vec3 from_wrist(const hand *h, uint32_t vertex) {
    const heft_vec3 scaled = heft_scale(h->skin[vertex].position, h->humanoid->scale);
    return heft_transform_point(heft_transform_invert(h->humanoid->rests[joint_of(h)]),
                                heft_transform_point(h->humanoid->frame, scaled));
}

static bool is_on_hand(const hand *h, uint32_t vertex) {
    const heft_skin_vertex *v = &h->skin[vertex];
    for (int i = 0; i < 4; i++) {
        if (v->weights[i] > 0.0f && h->humanoid->carriers[v->bones[i]] == joint_of(h)) {
            return true;
        }
    }
    return false;
}

// The bone of the hand, other than a finger's, that alone moves a vertex; or HEFT_NO_BONE.
static uint32_t rigid_bone(const hand *h, uint32_t vertex) {
    const heft_skin_vertex *v = &h->skin[vertex];
    uint32_t bone = HEFT_NO_BONE;
    for (int i = 0; i < 4; i++) {
        if (v->weights[i] >= RIGID_WEIGHT && h->humanoid->carriers[v->bones[i]] == joint_of(h)) {
            bone = v->bones[i];
        }
    }
    for (uint32_t i = 0; i < h->humanoid->finger_counts[h->side]; i++) {
        if (h->humanoid->fingers[h->side][i].bone == bone) {
            return HEFT_NO_BONE;
        }
    }
    return bone;
}

static uint32_t find_root(const hand *h, uint32_t vertex) {
    while (h->parents[vertex] != vertex) {
        vertex = h->parents[vertex] = h->parents[h->parents[vertex]];
    }
    return vertex;
}

static void join(const hand *h, uint32_t a, uint32_t b) {
    const uint32_t root = find_root(h, b);
    h->parents[find_root(h, a)] = root;
}

static int compare_positions(const void *first, const void *second) {
    const heft_vec3 a = ((const hand_vertex *)first)->position;
    const heft_vec3 b = ((const hand_vertex *)second)->position;
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    if (a.y != b.y) {
        return a.y < b.y ? -1 : 1;
    }
    return (a.z > b.z) - (a.z < b.z);
}

// Vertices at one place are joined too, since files split them at hard edges and UV seams.
static void connect_triangles(hand *h, const mesh *m) {
    LIST(hand_vertex) sorted = {0};
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        const uint32_t *corners = &m->indices[3 * (size_t)i];
        if (!is_on_hand(h, corners[0]) && !is_on_hand(h, corners[1]) &&
            !is_on_hand(h, corners[2])) {
            continue;
        }
        *LIST_APPEND(h->triangles) = i;
        for (int k = 0; k < 3; k++) {
            join(h, corners[k], corners[0]);
            *LIST_APPEND(sorted) = (hand_vertex){from_wrist(h, corners[k]), corners[k]};
        }
    }
    if (sorted.count > 0) {
        qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_positions);
    }
    for (uint32_t i = 1; i < sorted.count; i++) {
        if (compare_positions(&sorted.items[i - 1], &sorted.items[i]) == 0) {
            join(h, sorted.items[i].index, sorted.items[i - 1].index);
        }
    }
    free(sorted.items);
}

// Starts one for the first vertex of each.
static island *island_of(hand *h, uint32_t vertex) {
    uint32_t *number = &h->numbers[find_root(h, vertex)];
    if (*number == 0) {
        const heft_vec3 point = from_wrist(h, vertex);
        *LIST_APPEND(h->islands) = (island){{point, point}, .bone = rigid_bone(h, vertex)};
        *number = h->islands.count;
    }
    return &h->islands.items[*number - 1];
}

static void add_triangle(hand *h, const uint32_t *corners) {
    island *own = island_of(h, corners[0]);
    heft_vec3 points[3];
    for (int k = 0; k < 3; k++) {
        points[k] = from_wrist(h, corners[k]);
        mesh_bounds_widen(&own->bounds, points[k]);
        if (rigid_bone(h, corners[k]) != own->bone) {
            own->bone = HEFT_NO_BONE;
        }
    }
    own->area += 0.5f * heft_length(mesh_area_vector(points[0], points[1], points[2]));
    own->triangle_count++;
}

static void find_islands(hand *h, const mesh *m) {
    h->parents = memory_take(m->vertex_count, sizeof *h->parents);
    h->numbers = memory_take(m->vertex_count, sizeof *h->numbers);
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        h->parents[i] = i;
    }
    connect_triangles(h, m);
    for (uint32_t i = 0; i < h->triangles.count; i++) {
        add_triangle(h, &m->indices[3 * (size_t)h->triangles.items[i]]);
    }
}

static float length_of(const island *part) {
    const heft_vec3 size = heft_subtract(part->bounds.high, part->bounds.low);
    return heft_max(size.x, heft_max(size.y, size.z));
}

// The box round a sword may take in the wrist too, but it is long and flat.
static bool sits_on_wrist(const hand *h, const island *part) {
    const heft_vec3 size = heft_subtract(part->bounds.high, part->bounds.low);
    const bool bulky = heft_min(size.x, heft_min(size.y, size.z)) > BULKY * length_of(part);
    return mesh_bounds_touch(part->bounds, (mesh_bounds){0}, TOUCHING_GAP * head_height(h)) &&
           (bulky || length_of(part) < LONGEST_HAND * head_height(h));
}

static bool has_twin(const island *part, const hand *other) {
    for (uint32_t i = 0; i < other->islands.count; i++) {
        const island *twin = &other->islands.items[i];
        if (twin->triangle_count == part->triangle_count && twin->area <= TWIN_AREAS * part->area &&
            part->area <= TWIN_AREAS * twin->area) {
            return true;
        }
    }
    return false;
}

// Returns the m that those islands reach past the wrist.
static float mark_hand(hand *h, const hand *other) {
    float length = 0.0f;
    for (uint32_t i = 0; i < h->islands.count; i++) {
        island *part = &h->islands.items[i];
        part->is_hand =
            part->bone == HEFT_NO_BONE || sits_on_wrist(h, part) || has_twin(part, other);
        if (part->is_hand) {
            length = heft_max(length, -part->bounds.low.y);
        }
    }
    return length;
}

// Marks an island, and all that touch it or each other on the same bone.
static void mark_weapon(hand *h, island *part) {
    part->is_weapon = true;
    for (uint32_t i = 0; i < h->islands.count; i++) {
        island *next = &h->islands.items[i];
        if (!next->is_hand && !next->is_weapon && next->bone == part->bone &&
            mesh_bounds_touch(part->bounds, next->bounds, TOUCHING_GAP * head_height(h))) {
            mark_weapon(h, next);
        }
    }
}

static bool mark_weapons(hand *h, const hand *other) {
    if (h->islands.count > MOST_ISLANDS || other->islands.count > MOST_ISLANDS) {
        return false;
    }
    // With no hand beside it, a long thing is the hand: a hook, a cannon or a fist round a sword.
    const float hand_length = mark_hand(h, other);
    if (hand_length < SHORTEST_HAND * head_height(h)) {
        return false;
    }
    const float shortest =
        heft_max(WEAPON_OVER_HAND * hand_length, SHORTEST_WEAPON * head_height(h));
    bool found = false;
    for (uint32_t i = 0; i < h->islands.count; i++) {
        island *part = &h->islands.items[i];
        if (!part->is_hand && length_of(part) > shortest) {
            mark_weapon(h, part);
            found = true;
        }
    }
    return found;
}

static void mark_vertices(hand *h, const mesh *m, bool *is_weapon) {
    for (uint32_t i = 0; i < h->triangles.count; i++) {
        const uint32_t *corners = &m->indices[3 * (size_t)h->triangles.items[i]];
        if (island_of(h, corners[0])->is_weapon) {
            is_weapon[corners[0]] = is_weapon[corners[1]] = is_weapon[corners[2]] = true;
        }
    }
}

bool merged_weapons_find(const heft_humanoid *humanoid, const mesh *m,
                         const heft_skin_vertex *vertices, bool *is_weapon) {
    hand hands[] = {{humanoid, vertices, HEFT_LEFT}, {humanoid, vertices, HEFT_RIGHT}};
    find_islands(&hands[HEFT_LEFT], m);
    find_islands(&hands[HEFT_RIGHT], m);
    bool found = false;
    for (int side = 0; side < 2; side++) {
        if (mark_weapons(&hands[side], &hands[1 - side])) {
            mark_vertices(&hands[side], m, is_weapon);
            found = true;
        }
    }
    for (int side = 0; side < 2; side++) {
        free(hands[side].triangles.items);
        free(hands[side].islands.items);
        free(hands[side].parents);
        free(hands[side].numbers);
    }
    return found;
}
