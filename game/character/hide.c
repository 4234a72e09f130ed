#include "character/hide.h"

#include "character/merged_weapons.h"
#include "files/words.h"

#include <string.h>

static bool check_hidden_names(const character_kind *kind, failure *error) {
    for (uint32_t i = 0; i < kind->map.hidden.count; i++) {
        nearest_word nearest = {.word = kind->map.hidden.items[i]};
        bool known = false;
        for (uint32_t part = 0; part < kind->model.parts.count; part++) {
            known = known || strcmp(kind->model.parts.items[part].name, nearest.word) == 0;
            words_offer(&nearest, kind->model.parts.items[part].name);
        }
        if (!known) {
            return FAIL(
                error,
                "the map hides \"%s\", but the model has no such mesh; the nearest is \"%s\"",
                nearest.word, nearest.best ? nearest.best : "");
        }
    }
    return true;
}

// Drops each triangle that has a hidden corner.
static void drop_triangles(model *m, const bool *hidden) {
    mesh *all = &m->mesh;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->parts.count; i++) {
        model_part *part = &m->parts.items[i];
        const uint32_t first = kept;
        for (uint32_t k = 0; k < part->triangle_count; k++) {
            const uint32_t *corners = &all->indices[3 * (part->first_triangle + k)];
            if (!hidden[corners[0]] && !hidden[corners[1]] && !hidden[corners[2]]) {
                memmove(&all->indices[3 * kept], corners, 3 * sizeof *corners);
                all->materials[kept++] = all->materials[part->first_triangle + k];
            }
        }
        part->first_triangle = first;
        part->triangle_count = kept - first;
    }
    all->triangle_count = kept;
}

// A mesh that is a hand and its sword together is too long for a hand, and so has been hidden. If
// that leaves the arm with none, the hand comes back.
static void restore_hand(const character_kind *kind, const heft_skin_vertex *vertices,
                         heft_joint hand, bool *hidden) {
    const model *m = &kind->model;
    const uint8_t *carriers = kind->humanoid.carriers;
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
        if (!hidden[i] && carriers[model_main_joint(m, i)->node] == hand) {
            return;
        }
    }
    bool *is_weapon = memory_take(m->mesh.vertex_count, sizeof *is_weapon);
    merged_weapons_find(&kind->humanoid, &m->mesh, vertices, is_weapon);
    for (uint32_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        const bool armed = memchr(&is_weapon[part->first_vertex], true, part->vertex_count);
        for (uint32_t k = 0; armed && k < part->vertex_count; k++) {
            const uint32_t node = model_main_joint(m, part->first_vertex + k)->node;
            if (carriers[node] == hand) {
                hidden[part->first_vertex + k] = kind->humanoid.held[node];
            }
        }
    }
    free(is_weapon);
}

static void hide_meshes_and_bones(character_kind *kind, const heft_skeleton *skeleton,
                                  const heft_skin_vertex *vertices) {
    model *m = &kind->model;
    const bool by_map = kind->map.hides;
    bool *hidden = memory_take(m->mesh.vertex_count, sizeof *hidden);
    for (uint32_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        const bool whole = by_map ? map_hides(&kind->map, part->name)
                                  : heft_humanoid_holds(&kind->humanoid, skeleton, i);
        for (uint32_t k = part->first_vertex; k < part->first_vertex + part->vertex_count; k++) {
            hidden[k] = whole || (!by_map && kind->humanoid.held[model_main_joint(m, k)->node]);
        }
    }
    if (!by_map) {
        restore_hand(kind, vertices, HEFT_JOINT_LEFT_HAND, hidden);
        restore_hand(kind, vertices, HEFT_JOINT_RIGHT_HAND, hidden);
    }
    drop_triangles(m, hidden);
    free(hidden);
}

static void hide_merged_weapons(character_kind *kind, const heft_skeleton *skeleton,
                                heft_skin_vertex *vertices) {
    model *m = &kind->model;
    bool *hidden = memory_take(m->mesh.vertex_count, sizeof *hidden);
    if (merged_weapons_find(&kind->humanoid, &m->mesh, vertices, hidden)) {
        drop_triangles(m, hidden);
        for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
            if (hidden[i]) {
                memset(vertices[i].weights, 0, sizeof vertices[i].weights);
            }
        }
        heft_humanoid_init(&kind->humanoid, skeleton, NULL); // a failure leaves it as it was
    }
    free(hidden);
}

bool hide_parts(character_kind *kind, const heft_skeleton *skeleton, heft_skin_vertex *vertices,
                failure *error) {
    if (!check_hidden_names(kind, error)) {
        return false;
    }
    hide_meshes_and_bones(kind, skeleton, vertices);
    if (!kind->map.hides) {
        hide_merged_weapons(kind, skeleton, vertices);
    }
    return kind->model.mesh.triangle_count > 0 ||
           FAIL(error, "the map hides every mesh of the model");
}
