#include "sim/forms.h"

#include "files/pieces.h"
#include "shapes/shapes.h"

#include <string.h>

#define TOUCHING_GAP 0.1f    // m
#define STONE_HEAVINESS 3.4f // times the tuning's density in format 2, which makes 2,380 kg/m^3

form_store form_store_create(const level *l, const heft_fracture_def *tuning) {
    const size_t capacity = 2 * (size_t)l->objects.count + 1;
    return (form_store){memory_take(capacity, sizeof(sim_form *)), capacity, l->format, tuning};
}

heft_substance form_substance(const level_object *spec) {
    static const heft_substance substances[LEVEL_MATERIAL_COUNT] = {
        [LEVEL_WOOD] = HEFT_SUBSTANCE_WOOD,
        [LEVEL_METAL] = HEFT_SUBSTANCE_METAL,
        [LEVEL_GLASS] = HEFT_SUBSTANCE_GLASS};
    return substances[spec->material];
}

heft_fracture_def form_fracture_def(const form_store *store, const level_object *spec) {
    heft_fracture_def usual = {0};
    heft_substance_apply(form_substance(spec), &usual, NULL);
    const float densest = 25000.0f; // that a def may have
    heft_fracture_def def = *store->tuning;
    if (spec->pattern != LEVEL_PATTERN_OF_MATERIAL) {
        def.pattern = (uint32_t)spec->pattern - LEVEL_PATTERN_IMPACT;
    } else if (def.pattern == HEFT_PATTERN_IMPACT) {
        def.pattern = usual.pattern;
    }
    if (spec->pieces) {
        def.pieces = spec->pieces;
    }
    if (spec->material != LEVEL_STONE) {
        def.density = usual.density;
    } else if (store->format >= 2) {
        def.density = heft_min(STONE_HEAVINESS * def.density, densest);
    }
    if (store->format >= 2 && spec->shape && !spec->pieces_model && def.wall_thickness == 0.0f) {
        def.wall_thickness = shape_wall_thickness(spec->shape, spec->box);
    }
    return def;
}

bool form_is_small(const sim_form *form) {
    const heft_vec3 size = heft_subtract(form->bounds.high, form->bounds.low);
    return heft_max(size.x, heft_max(size.y, size.z)) <= HEFT_LARGEST_PROP;
}

heft_vec3 form_point_in_bounds(mesh_bounds bounds, heft_vec3 share) {
    return heft_v3(heft_mix(bounds.low.x, bounds.high.x, share.x),
                   heft_mix(bounds.low.y, bounds.high.y, share.y),
                   heft_mix(bounds.low.z, bounds.high.z, share.z));
}

mesh_bounds form_upright_bounds(mesh_bounds bounds, heft_quat rotation) {
    mesh_bounds upright = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < 8; i++) {
        const heft_vec3 share = heft_v3((float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2));
        mesh_bounds_widen(&upright, heft_rotate(rotation, form_point_in_bounds(bounds, share)));
    }
    return upright;
}

mesh_bounds form_place_bounds(mesh_bounds bounds, heft_transform pose) {
    const mesh_bounds upright = form_upright_bounds(bounds, pose.rotation);
    return (mesh_bounds){heft_add(upright.low, pose.position),
                         heft_add(upright.high, pose.position)};
}

bool form_bounds_touch(mesh_bounds a, mesh_bounds b) {
    return mesh_bounds_touch(a, b, TOUCHING_GAP);
}

void form_store_free(form_store *store) {
    for (size_t i = 0; i < store->capacity; i++) {
        sim_form *form = store->slots[i];
        if (form) {
            for (uint32_t k = 0; k < form->solids.count; k++) {
                heft_solid_release(form->solids.items[k]);
            }
            free(form->solids.items);
            heft_debris_release(form->parts);
            model_free(&form->model);
            free(form);
        }
    }
    free(store->slots);
    *store = (form_store){0};
}

static bool same_size(heft_vec3 a, heft_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_form(const level_object *a, const level_object *b) {
    return a->model == b->model && a->pieces_model == b->pieces_model &&
           same_size(a->box, b->box) && same_size(a->scale, b->scale) &&
           a->material == b->material && a->breakable == b->breakable &&
           strcmp(a->shape ? a->shape : "", b->shape ? b->shape : "") == 0;
}

static sim_form **find_slot(form_store *store, const level_object *spec) {
    const uintptr_t models[] = {(uintptr_t)spec->model, (uintptr_t)spec->pieces_model};
    const heft_vec3 sizes[] = {spec->box, spec->scale};
    size_t at =
        heft_hash(heft_hash(0, models, sizeof models), sizes, sizeof sizes) % store->capacity;
    while (store->slots[at] && !same_form(store->slots[at]->first, spec)) {
        at = (at + 1) % store->capacity;
    }
    return &store->slots[at];
}

static bool build_model(sim_form *form, failure *error) {
    const level_object *spec = form->first;
    if (spec->model) {
        form->model = model_copy(spec->model);
        mesh_transform(&form->model.mesh, spec->scale, heft_transform_at(heft_v3(0, 0, 0)));
        form->bounds = mesh_measure(&form->model.mesh);
        return true;
    }
    form->bounds = (mesh_bounds){heft_scale(spec->box, -0.5f), heft_scale(spec->box, 0.5f)};
    if (spec->shape && !shape_build(&form->model, spec->shape, spec->box, spec->material, error)) {
        return false;
    }
    const heft_vec3 mirror = {copysignf(1, spec->scale.x), copysignf(1, spec->scale.y),
                              copysignf(1, spec->scale.z)};
    if (!same_size(mirror, heft_v3(1, 1, 1))) {
        mesh_transform(&form->model.mesh, mirror, heft_transform_at(heft_v3(0, 0, 0)));
    }
    return true;
}

physics_mesh *form_make_collider(const mesh *m, physics *world) {
    heft_vec3 *positions = memory_take(m->vertex_count, sizeof *positions);
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        positions[i] = m->vertices[i].position;
    }
    physics_mesh *collider =
        physics_mesh_create(world, positions, m->vertex_count, m->indices, m->triangle_count);
    free(positions);
    return collider;
}

static bool add_solid(sim_form *form, const mesh *m, const heft_fracture_def *def, failure *error) {
    heft_solid *solid = NULL;
    const heft_status status = pieces_prepare(m, def, &solid, NULL);
    if (status != HEFT_OK) {
        return FAIL(error, "it cannot be made breakable: %s", heft_status_text(status));
    }
    *LIST_APPEND(form->solids) = solid; // NOLINT(bugprone-sizeof-expression): a list of pointers
    return true;
}

static bool prepare_solids(sim_form *form, const heft_fracture_def *def, failure *error) {
    const model *ready_made = form->first->pieces_model;
    if (!ready_made) {
        return !form->model.mesh.triangle_count || add_solid(form, &form->model.mesh, def, error);
    }
    bool good = true;
    for (uint32_t i = 0; good && i < ready_made->parts.count; i++) {
        mesh part = model_copy_part(ready_made, i);
        mesh_transform(&part, form->first->scale, heft_transform_at(heft_v3(0, 0, 0)));
        // A speck that has lost its area to rounding is no reason to refuse the others.
        good = add_solid(form, &part, def, error) || form->solids.count ||
               i + 1 < ready_made->parts.count;
        mesh_free(&part);
    }
    return good;
}

bool form_check_triangles(const level *l, failure *error) {
    form_store seen = form_store_create(l, NULL);
    uint64_t total = 0;
    for (uint32_t i = 0; i < l->objects.count && total <= MODEL_MOST_TRIANGLES; i++) {
        const level_object *spec = &l->objects.items[i];
        sim_form **slot = spec->model || spec->shape ? find_slot(&seen, spec) : NULL;
        if (!slot || *slot) {
            continue;
        }
        *slot = memory_copy(&(sim_form){.first = spec}, 1, sizeof **slot);
        total += spec->model ? spec->model->mesh.triangle_count
                             : shape_count_triangles(spec->shape, spec->box, spec->material);
    }
    form_store_free(&seen);
    return total <= MODEL_MOST_TRIANGLES ||
           FAIL(error,
                "%s: the level's models and shapes pass the limit of %u million triangles; each "
                "counts once for each size that it has, so use fewer sizes",
                l->path, MODEL_MOST_TRIANGLES / 1000000);
}

sim_form *form_store_get(form_store *store, const level_object *spec, physics *world,
                         failure *error) {
    sim_form **slot = find_slot(store, spec);
    if (*slot) {
        return *slot;
    }
    sim_form *form = *slot = memory_take(1, sizeof *form);
    form->first = spec;
    const heft_fracture_def def = form_fracture_def(store, spec);
    if (!build_model(form, error) || (spec->breakable && !prepare_solids(form, &def, error))) {
        return NULL;
    }
    if (form->model.mesh.triangle_count) {
        form->collider = form_make_collider(&form->model.mesh, world);
    }
    return form;
}

static mesh make_box(heft_vec3 half) {
    static const heft_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const heft_vec2 corners[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    mesh box = {0};
    for (uint32_t face = 0; face < 6; face++) {
        const float sign = face < 3 ? 1.0f : -1.0f;
        const heft_vec3 normal = heft_scale(axes[face % 3], sign);
        for (uint32_t i = 0; i < 4; i++) {
            const heft_vec3 edge =
                heft_add_scaled(normal, axes[(face + 1) % 3], sign * corners[i].x);
            const heft_vec3 corner = heft_add_scaled(edge, axes[(face + 2) % 3], corners[i].y);
            mesh_add_vertex(&box, (mesh_vertex){corner, normal, corners[i], {255, 255, 255, 255}});
        }
        mesh_add_triangle(&box, 4 * face, 4 * face + 1, 4 * face + 2, 0);
        mesh_add_triangle(&box, 4 * face, 4 * face + 2, 4 * face + 3, 0);
    }
    mesh_transform(&box, half, heft_transform_at(heft_v3(0, 0, 0)));
    return box;
}

heft_status form_prepare_whole(const sim_form *form, const heft_fracture_def *def,
                               heft_solid **solid, heft_repairs *repairs) {
    if (form->model.mesh.triangle_count) {
        return pieces_prepare(&form->model.mesh, def, solid, repairs);
    }
    mesh box = make_box(form->bounds.high);
    const heft_status status = pieces_prepare(&box, def, solid, repairs);
    mesh_free(&box);
    return status;
}

void form_prepare_box(sim_form *form, const heft_fracture_def *def) {
    if (form->solids.count) {
        return;
    }
    mesh box = make_box(form->bounds.high);
    failure cause;
    if (!add_solid(form, &box, def, &cause)) {
        failure_warn("object '%s': %s", form->first->name, cause.text);
    }
    mesh_free(&box);
}
