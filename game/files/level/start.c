// Where the player starts on a bare model. Each column of a grid gives its lowest floor with room;
// the height that most of them share is the main floor, and the place nearest the middle wins.
#include "files/level/format.h"

#define RINGS 8 // of columns round the middle, at most
#define SIDE (2 * RINGS + 1)
#define LEAST_SPACING 0.5f // m between columns
#define HALF_WIDTH 0.45f   // m of room on each side
#define HEADROOM 1.9f      // m
#define FLAT_COSINE 0.75f  // a floor slopes by less than about 41 degrees
#define SMALL_BUMP 0.05f   // m
#define LARGE_BUMP 0.35f   // m: a step
#define MOST_FLOORS 32     // tried in one column

typedef struct triangle {
    heft_vec3 a, b, c;
    heft_vec3 normal;
} triangle;

typedef LIST(triangle) triangle_list;

typedef struct grid {
    heft_vec3 origin, spacing;
    LIST(uint32_t) columns[SIDE * SIDE]; // the triangles near each
} grid;

static triangle triangle_at(const mesh *m, size_t index) {
    const uint32_t *corners = &m->indices[3 * index];
    return (triangle){m->vertices[corners[0]].position,
                      m->vertices[corners[1]].position,
                      m->vertices[corners[2]].position,
                      {0, 0, 0}};
}

static heft_vec3 area_vector(const triangle *t) {
    return mesh_area_vector(t->a, t->b, t->c);
}

static bool separates(const triangle *t, heft_vec3 axis, heft_vec3 centre, heft_vec3 half) {
    const float a = heft_dot(heft_subtract(t->a, centre), axis);
    const float b = heft_dot(heft_subtract(t->b, centre), axis);
    const float c = heft_dot(heft_subtract(t->c, centre), axis);
    const float reach = fabsf(axis.x) * half.x + fabsf(axis.y) * half.y + fabsf(axis.z) * half.z;
    return heft_min(a, heft_min(b, c)) > reach || heft_max(a, heft_max(b, c)) < -reach;
}

static bool touches_box(const triangle *t, heft_vec3 centre, heft_vec3 half) {
    const heft_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const heft_vec3 edges[] = {heft_subtract(t->b, t->a), heft_subtract(t->c, t->b),
                               heft_subtract(t->a, t->c)};
    bool apart = separates(t, t->normal, centre, half);
    for (size_t i = 0; i < 3 && !apart; i++) {
        apart = separates(t, axes[i], centre, half);
        for (size_t k = 0; k < 3 && !apart; k++) {
            apart = separates(t, heft_cross(axes[i], edges[k]), centre, half);
        }
    }
    return !apart;
}

static float side_of(heft_vec3 from, heft_vec3 to, heft_vec3 place) {
    return heft_cross(heft_subtract(to, from), heft_subtract(place, from)).y;
}

// The lowest triangle that the vertical through `place` meets above it. `place` moves up to it.
static const triangle *next_above(const triangle_list *column, heft_vec3 *place) {
    const triangle *lowest = NULL;
    float height = INFINITY;
    for (uint32_t i = 0; i < column->count; i++) {
        const triangle *t = &column->items[i];
        const float up = t->normal.y;
        if (up == 0 || side_of(t->a, t->b, *place) * up < 0 ||
            side_of(t->b, t->c, *place) * up < 0 || side_of(t->c, t->a, *place) * up < 0) {
            continue;
        }
        const float y =
            t->a.y - heft_dot(heft_flatten(heft_subtract(*place, t->a)), t->normal) / up;
        if (y > place->y && y < height) {
            height = y;
            lowest = t;
        }
    }
    if (lowest) {
        place->y = height;
    }
    return lowest;
}

// Not on an edge: there is ground on every side.
static bool is_supported(const triangle_list *column, heft_vec3 feet) {
    const heft_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        heft_vec3 probe = heft_add_scaled(feet, sides[i], HALF_WIDTH / 2);
        probe.y -= LARGE_BUMP;
        if (!next_above(column, &probe) || probe.y > feet.y + LARGE_BUMP) {
            return false;
        }
    }
    return true;
}

static bool has_room(const triangle_list *column, heft_vec3 feet, float bump) {
    const heft_vec3 half = {HALF_WIDTH, (HEADROOM - bump) / 2, HALF_WIDTH};
    const heft_vec3 centre = {feet.x, feet.y + bump + half.y, feet.z};
    for (uint32_t i = 0; i < column->count; i++) {
        if (touches_box(&column->items[i], centre, half)) {
            return false;
        }
    }
    // Under a surface that faces up is the inside of something.
    heft_vec3 head = centre;
    const triangle *ceiling = next_above(column, &head);
    return !ceiling || ceiling->normal.y < 0;
}

static bool find_floor(const triangle_list *column, float bump, heft_vec3 *place) {
    const triangle *floor;
    for (size_t i = 0; i < MOST_FLOORS && (floor = next_above(column, place)); i++) {
        // A lone sheet is a floor whichever way it faces.
        heft_vec3 above = *place;
        const float up = next_above(column, &above) ? floor->normal.y : fabsf(floor->normal.y);
        const float rise = HALF_WIDTH * (fabsf(floor->normal.x) + fabsf(floor->normal.z)) / up;
        if (up > FLAT_COSINE && has_room(column, *place, bump + rise) &&
            is_supported(column, *place)) {
            place->y += HALF_WIDTH * (1 / up - 1); // a round foot stands higher on a slope
            return true;
        }
    }
    return false;
}

// The first and last column, along one axis, that are within reach of a triangle.
static void reach(float a, float b, float c, float spacing, int *first, int *last) {
    const float low = heft_min(a, heft_min(b, c)) - HALF_WIDTH;
    const float high = heft_max(a, heft_max(b, c)) + HALF_WIDTH;
    *first = (int)heft_max(ceilf(low / spacing), 0);
    *last = (int)heft_min(floorf(high / spacing), SIDE - 1);
}

static void fill_grid(grid *g, const mesh *m) {
    const mesh_bounds bounds = mesh_measure(m);
    const heft_vec3 middle = heft_lerp(bounds.low, bounds.high, 0.5f);
    const heft_vec3 even = heft_scale(heft_subtract(bounds.high, middle), 1.0f / (RINGS + 1));
    g->spacing = heft_v3(heft_max(even.x, LEAST_SPACING), 0, heft_max(even.z, LEAST_SPACING));
    g->origin = heft_add_scaled(heft_v3(middle.x, bounds.low.y - 1, middle.z), g->spacing, -RINGS);
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        const triangle t = triangle_at(m, i);
        const heft_vec3 o = g->origin;
        int x[2];
        int z[2];
        reach(t.a.x - o.x, t.b.x - o.x, t.c.x - o.x, g->spacing.x, &x[0], &x[1]);
        reach(t.a.z - o.z, t.b.z - o.z, t.c.z - o.z, g->spacing.z, &z[0], &z[1]);
        for (int row = z[0]; row <= z[1]; row++) {
            for (int across = x[0]; across <= x[1]; across++) {
                *LIST_APPEND(g->columns[row * SIDE + across]) = i;
            }
        }
    }
}

static size_t find_floors(const grid *g, const mesh *m, float bump, heft_vec3 *floors) {
    triangle_list column = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(g->columns); i++) {
        column.count = 0;
        for (uint32_t k = 0; k < g->columns[i].count; k++) {
            triangle t = triangle_at(m, g->columns[i].items[k]);
            t.normal = heft_normalize(area_vector(&t));
            *LIST_APPEND(column) = t;
        }
        const size_t row = i / SIDE;
        const heft_vec3 offset = {(float)(i % SIDE) * g->spacing.x, 0, (float)row * g->spacing.z};
        floors[count] = heft_add(g->origin, offset);
        count += find_floor(&column, bump, &floors[count]);
    }
    free(column.items);
    return count;
}

static heft_vec3 choose_floor(const heft_vec3 *floors, size_t count, heft_vec3 middle) {
    size_t best = 0;
    size_t most_alike = 0;
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t k = 0; k < count; k++) {
            alike += fabsf(floors[k].y - floors[i].y) < LARGE_BUMP;
        }
        const bool nearer = heft_distance(heft_flatten(floors[i]), middle) <=
                            heft_distance(heft_flatten(floors[best]), middle);
        if (alike > most_alike || (alike == most_alike && nearer)) {
            best = i;
            most_alike = alike;
        }
    }
    return floors[best];
}

// Above all else, over the widest face.
static heft_vec3 last_resort(const mesh *m) {
    heft_vec3 place = {0, 0, 0};
    float widest = -1;
    for (size_t i = 0; i < m->triangle_count; i++) {
        const triangle t = triangle_at(m, i);
        if (fabsf(area_vector(&t).y) > widest) {
            widest = fabsf(area_vector(&t).y);
            place = heft_scale(heft_add(heft_add(t.a, t.b), t.c), 1.0f / 3);
        }
    }
    return heft_v3(place.x, mesh_measure(m).high.y, place.z);
}

// Whether more of it faces along Z than up and down, as the ground does in a file with Z up.
static bool looks_z_up(const mesh *m) {
    double along_y = 0, along_z = 0;
    for (size_t i = 0; i < m->triangle_count; i++) {
        const triangle t = triangle_at(m, i);
        along_y += fabsf(area_vector(&t).y);
        along_z += fabsf(area_vector(&t).z);
    }
    return along_z > 2 * along_y;
}

heft_vec3 level_find_start(const mesh *m, const char *path) {
    grid g = {0};
    fill_grid(&g, m);
    heft_vec3 floors[SIDE * SIDE];
    size_t count = find_floors(&g, m, SMALL_BUMP, floors);
    if (!count) {
        count = find_floors(&g, m, LARGE_BUMP, floors);
    }
    for (size_t i = 0; i < COUNT_OF(g.columns); i++) {
        free(g.columns[i].items);
    }
    const heft_vec3 middle = heft_flatten(heft_add_scaled(g.origin, g.spacing, RINGS));
    if (count == 0) {
        failure_warn(
            "%s: the model has no floor with room to stand, so the player may fall; %s", path,
            looks_z_up(m) ? "if its up is Z, export it with Y up, or put it in a level file "
                            "with \"turn\": [0, -90, 0]"
                          : "it is taken as metres with Y up, and a level file can "
                            "\"scale\" it or put a floor under it");
    }
    return count ? choose_floor(floors, count, middle) : last_resort(m);
}
