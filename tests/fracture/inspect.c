#include "inspect.h"

#include <string.h>

static uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93u;
    x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93u;
    return x ^ (x >> 32);
}

static uint64_t position_key(heft_vec3 p) {
    const float welded[3] = {p.x + 0.0f, p.y + 0.0f, p.z + 0.0f};
    uint32_t bits[3];
    memcpy(bits, welded, sizeof bits);
    return scramble(scramble((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
}

// An edge adds a random-looking number and its reverse takes it away, so the sum over a piece is 0
// when it is closed, and otherwise one time in 2^63.
static uint64_t edge_term(uint64_t from, uint64_t to) {
    return scramble(from + scramble(to)) - scramble(to + scramble(from));
}

static void add_triangle(inspection *found, const heft_piece *piece, uint32_t triangle) {
    double p[3][3];
    for (uint32_t k = 0; k < 3; k++) {
        const heft_vec3 at = piece->vertices[piece->indices[3 * triangle + k]].position;
        p[k][0] = (double)at.x - piece->centre.x;
        p[k][1] = (double)at.y - piece->centre.y;
        p[k][2] = (double)at.z - piece->centre.z;
    }
    double n[3];
    for (int i = 0; i < 3; i++) {
        const int u = (i + 1) % 3;
        const int v = (i + 2) % 3;
        n[i] =
            (p[1][u] - p[0][u]) * (p[2][v] - p[0][v]) - (p[1][v] - p[0][v]) * (p[2][u] - p[0][u]);
    }
    const double area = 0.5 * sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    found->volume += (n[0] * p[0][0] + n[1] * p[0][1] + n[2] * p[0][2]) / 6.0;
    found->area += area;
    if (piece->materials[triangle] == HEFT_CUT_MATERIAL) {
        const heft_vec3 normal = piece->vertices[piece->indices[3 * triangle]].normal;
        found->cut_area += area;
        found->folded_area +=
            n[0] * normal.x + n[1] * normal.y + n[2] * normal.z < 0.0 ? area : 0.0;
    }
}

static const char *number_fault(const heft_piece *piece) {
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const heft_vertex *v = &piece->vertices[i];
        if (!isfinite(heft_length(v->position) + v->uv.x + v->uv.y)) {
            return "a vertex is not finite";
        }
        if (!(fabsf(heft_length(v->normal) - 1.0f) < 1e-3f)) {
            return "a normal is not of length 1";
        }
    }
    if (piece->hull_count < 4 || piece->hull_count > HEFT_MAX_HULL_POINTS) {
        return "the hull has too few or too many points";
    }
    float sum =
        heft_length(piece->centre) + heft_length(piece->velocity) + heft_length(piece->spin);
    for (uint32_t i = 0; i < piece->hull_count; i++) {
        sum += heft_length(piece->hull[i]);
    }
    const heft_inertia *t = &piece->inertia;
    if (!isfinite(sum + piece->mass + t->xx + t->yy + t->zz + t->xy + t->xz + t->yz)) {
        return "a property is not finite";
    }
    return piece->mass > 0.0f && t->xx >= 0.0f && t->yy >= 0.0f && t->zz >= 0.0f
               ? NULL
               : "the mass or inertia is not positive";
}

inspection inspect_piece(const heft_piece *piece) {
    inspection found = {.fault = number_fault(piece)};
    uint64_t rim = 0;
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        uint64_t keys[3];
        for (uint32_t k = 0; k < 3; k++) {
            if (piece->indices[3 * i + k] >= piece->vertex_count) {
                return (inspection){.fault = "an index is out of range"};
            }
            keys[k] = position_key(piece->vertices[piece->indices[3 * i + k]].position);
        }
        if (keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0]) {
            found.fault = "a triangle has two equal corners";
        }
        rim +=
            edge_term(keys[0], keys[1]) + edge_term(keys[1], keys[2]) + edge_term(keys[2], keys[0]);
        add_triangle(&found, piece, i);
    }
    if (rim != 0) {
        found.fault = "a piece is not closed";
    } else if (!(found.volume > 0.0 && piece->volume > 0.0f)) {
        found.fault = "a volume is not positive";
    } else if (fabs(found.volume - piece->volume) > 1e-5 * found.volume) {
        found.fault = "a volume is not that of the mesh";
    }
    return found;
}

inspection inspect_cell(const heft_debris *debris, uint32_t cell) {
    inspection sum = {.fault = debris->piece_count == 0 ? "there is no piece" : NULL};
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        if (cell == INSPECT_EVERY_CELL || debris->pieces[i].cell == cell) {
            const inspection found = inspect_piece(&debris->pieces[i]);
            sum.fault = sum.fault ? sum.fault : found.fault;
            sum.volume += found.volume;
            sum.area += found.area;
            sum.cut_area += found.cut_area;
            sum.folded_area += found.folded_area;
        }
    }
    return sum;
}

uint64_t inspect_hash(const heft_debris *debris) {
    uint64_t hash = heft_hash(0, debris->sites, debris->site_count * sizeof *debris->sites);
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        hash = heft_hash(hash, p->vertices, p->vertex_count * sizeof *p->vertices);
        hash = heft_hash(hash, p->indices, 3 * sizeof *p->indices * p->triangle_count);
        hash = heft_hash(hash, p->materials, p->triangle_count * sizeof *p->materials);
        hash = heft_hash(hash, p->hull, p->hull_count * sizeof *p->hull);
        const size_t start = offsetof(heft_piece, vertex_count);
        hash = heft_hash(hash, (const char *)p + start,
                         offsetof(heft_piece, spin) + sizeof p->spin - start);
    }
    return hash;
}
