#include "structure/skin.h"

#include <string.h>

// How far a normal, uv or colour may be from what a skin predicts, for a triangle to join it.
#define SKIN_TOLERANCE 1e-4f
// The same for a position, in gaps between floats.
#define SKIN_FLATNESS 2.0

static dvec skin_area_normal(const heft_skins *skins, const structure_skin *skin) {
    return dvec_triangle_normal(skins->vertices[skin->vertices[0]].position,
                                skins->vertices[skin->vertices[1]].position,
                                skins->vertices[skin->vertices[2]].position);
}

dvec heft_skins_normal(const heft_skins *skins, const structure_skin *skin) {
    return dvec_unit(skin_area_normal(skins, skin));
}

skin_frame heft_skins_frame(const heft_skins *skins, const structure_skin *skin) {
    const heft_vec3 origin = skins->vertices[skin->vertices[0]].position;
    const dvec b = dvec_between(origin, skins->vertices[skin->vertices[1]].position);
    const dvec c = dvec_between(origin, skins->vertices[skin->vertices[2]].position);
    const dvec normal = dvec_cross(b, c);
    const double square = dvec_dot(normal, normal);
    const dvec over = dvec_scale(normal, square > 0.0 ? 1.0 / square : 0.0);
    return (skin_frame){skin, origin, dvec_cross(c, over), dvec_cross(over, b)};
}

static inline float skin_blend(float a, float b, float c, const float shares[2]) {
    return a + shares[0] * (b - a) + shares[1] * (c - a);
}

heft_vertex heft_skins_vertex_at(const heft_skins *skins, const skin_frame *frame,
                                 heft_vec3 position, heft_colour *colour) {
    const uint32_t *corners = frame->skin->vertices;
    const dvec offset = dvec_between(frame->origin, position);
    const float shares[2] = {(float)dvec_dot(offset, frame->second),
                             (float)dvec_dot(offset, frame->third)};
    if (skins->colours) {
        const heft_colour a = skins->colours[corners[0]];
        const heft_colour b = skins->colours[corners[1]];
        const heft_colour c = skins->colours[corners[2]];
        *colour = (heft_colour){skin_blend(a.red, b.red, c.red, shares),
                                skin_blend(a.green, b.green, c.green, shares),
                                skin_blend(a.blue, b.blue, c.blue, shares),
                                skin_blend(a.alpha, b.alpha, c.alpha, shares)};
    }
    const heft_vertex *a = &skins->vertices[corners[0]];
    const heft_vertex *b = &skins->vertices[corners[1]];
    const heft_vertex *c = &skins->vertices[corners[2]];
    const dvec normal = {skin_blend(a->normal.x, b->normal.x, c->normal.x, shares),
                         skin_blend(a->normal.y, b->normal.y, c->normal.y, shares),
                         skin_blend(a->normal.z, b->normal.z, c->normal.z, shares)};
    return (heft_vertex){position,
                         dvec_largest(normal) > 0.0 ? dvec_round(dvec_unit(normal)) : a->normal,
                         {skin_blend(a->uv.x, b->uv.x, c->uv.x, shares),
                          skin_blend(a->uv.y, b->uv.y, c->uv.y, shares)}};
}

static bool skin_predicts(const heft_skins *skins, const skin_frame *frame, uint32_t vertex) {
    const heft_vertex *real = &skins->vertices[vertex];
    const heft_colour tint = skins->colours ? skins->colours[vertex] : (heft_colour){0};
    heft_colour colour = tint;
    const heft_vertex guess = heft_skins_vertex_at(skins, frame, real->position, &colour);
    return heft_distance(guess.normal, real->normal) + fabsf(guess.uv.x - real->uv.x) +
               fabsf(guess.uv.y - real->uv.y) + fabsf(colour.red - tint.red) +
               fabsf(colour.green - tint.green) + fabsf(colour.blue - tint.blue) +
               fabsf(colour.alpha - tint.alpha) <=
           SKIN_TOLERANCE;
}

static bool skin_covers(const heft_skins *skins, const structure_skin *skin,
                        const structure_skin *other, double flatness) {
    const dvec normal = heft_skins_normal(skins, skin);
    const skin_frame frame = heft_skins_frame(skins, skin);
    bool covers = skin->material == other->material && skin->part == other->part &&
                  dvec_dot(normal, skin_area_normal(skins, other)) > 0.0;
    for (int i = 0; covers && i < 3; i++) {
        const heft_vec3 position = skins->vertices[other->vertices[i]].position;
        covers = fabs(dvec_dot(normal, dvec_between(frame.origin, position))) <= flatness &&
                 skin_predicts(skins, &frame, other->vertices[i]);
    }
    return covers;
}

static void *skin_copy(heft_pool *pool, const void *items, uint32_t count, size_t size) {
    void *copy = items ? heft_pool_take(pool, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

// Each triangle joins the skin of an earlier neighbour if it can.
heft_triangle *heft_skins_make(heft_skins *skins, const heft_solid *solid, heft_pool *lasting,
                               heft_pool *scratch) {
    *skins = (heft_skins){.vertex_count = solid->vertex_count};
    skins->vertices = skin_copy(lasting, solid->vertices, solid->vertex_count, sizeof(heft_vertex));
    skins->colours = skin_copy(lasting, solid->colours, solid->vertex_count, sizeof(heft_colour));
    heft_triangle *triangles =
        skin_copy(scratch, solid->triangles, solid->triangle_count, sizeof *triangles);
    structure_skin *found = POOL_TAKE(scratch, structure_skin, solid->triangle_count);
    uint32_t *edge_skins = POOL_TAKE_NONE(scratch, uint32_t, solid->edge_count);
    if (!skins->vertices || lasting->status != HEFT_OK || !triangles || !found || !edge_skins) {
        return NULL;
    }
    const double flatness = SKIN_FLATNESS * bounds_precision(solid->bounds);
    for (uint32_t i = 0, part = 0; i < solid->triangle_count; i++) {
        heft_triangle *triangle = &triangles[i];
        while (i >= solid->body_ends[part]) {
            part++;
        }
        const uint32_t *corners = triangle->vertices;
        found[skins->count] =
            (structure_skin){{corners[0], corners[1], corners[2]}, triangle->material, part};
        triangle->material = skins->count;
        for (int k = 0; k < 3 && triangle->material == skins->count; k++) {
            const uint32_t beside = edge_skins[triangle->edges[k]];
            if (beside != POOL_NONE &&
                skin_covers(skins, &found[beside], &found[skins->count], flatness)) {
                triangle->material = beside;
            }
        }
        skins->count += triangle->material == skins->count;
        for (int k = 0; k < 3; k++) {
            edge_skins[triangle->edges[k]] = triangle->material;
        }
    }
    skins->items = skin_copy(lasting, found, skins->count, sizeof *found);
    return skins->items ? triangles : NULL;
}
