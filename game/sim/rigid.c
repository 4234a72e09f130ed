// A whole form as one rigid body. A fracture with one cell gives each separate part of it mass and
// hulls, and those are summed.
#include "sim/forms.h"

#include <string.h>

static void add_mass(heft_piece *sum, const heft_piece *part) {
    const heft_vec3 d = heft_subtract(part->centre, sum->centre);
    const heft_inertia *own = &part->inertia;
    heft_inertia *t = &sum->inertia;
    t->xx += own->xx + part->mass * (d.y * d.y + d.z * d.z);
    t->yy += own->yy + part->mass * (d.x * d.x + d.z * d.z);
    t->zz += own->zz + part->mass * (d.x * d.x + d.y * d.y);
    t->xy += own->xy - part->mass * d.x * d.y;
    t->xz += own->xz - part->mass * d.x * d.z;
    t->yz += own->yz - part->mass * d.y * d.z;
}

static void sum_masses(heft_piece *sum, const heft_debris *parts) {
    sum->mass = sum->volume = 0.0f;
    sum->inertia = (heft_inertia){0};
    for (uint32_t i = 0; i < parts->piece_count; i++) {
        const heft_piece *part = &parts->pieces[i];
        sum->mass += part->mass;
        sum->volume += part->volume;
        sum->centre = heft_lerp(sum->centre, part->centre, part->mass / sum->mass);
    }
    for (uint32_t i = 0; i < parts->piece_count; i++) {
        add_mass(sum, &parts->pieces[i]);
    }
}

// One hull for too many parts: their farthest points toward a cube's corners, edges and faces.
static heft_convex wrap_parts(const heft_debris *parts, heft_vec3 *points) {
    uint32_t count = 0;
    for (int i = 0; i < 27; i++) {
        const int row = i / 3 % 3, layer = i / 9;
        const heft_vec3 way = heft_v3((float)(i % 3 - 1), (float)(row - 1), (float)(layer - 1));
        float farthest = -INFINITY;
        for (uint32_t k = 0; k < parts->piece_count; k++) {
            const heft_piece *part = &parts->pieces[k];
            for (const heft_vec3 *p = part->hull; p < part->hull + part->hull_count; p++) {
                if (heft_dot(*p, way) > farthest) {
                    points[count] = *p;
                }
                farthest = heft_max(heft_dot(*p, way), farthest);
            }
        }
        count++;
    }
    return (heft_convex){points, count};
}

// A closed container collides as if it were full, so a hollow part has one hull.
static uint32_t gather_hulls(sim_form *form, bool hollow) {
    const heft_debris *parts = form->parts;
    if (parts->piece_count > HEFT_MAX_HULLS) {
        form->hulls[0] = wrap_parts(parts, form->wrapping);
        return 1;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < parts->piece_count; i++) {
        const heft_piece *part = &parts->pieces[i];
        const uint32_t room = HEFT_MAX_HULLS - count - (parts->piece_count - 1 - i);
        if (hollow || part->collider_count > room) {
            form->hulls[count++] = (heft_convex){part->hull, part->hull_count};
        } else {
            memcpy(form->hulls + count, part->colliders,
                   part->collider_count * sizeof *form->hulls);
            count += part->collider_count;
        }
    }
    return count;
}

bool form_make_rigid(const form_store *store, sim_form *form) {
    if (form->parts) {
        return true;
    }
    heft_fracture_def def = form_fracture_def(store, form->first);
    def.hulls = HEFT_MAX_HULLS;
    const heft_fracture_input one_cell = {.sites = &form->bounds.low, .site_count = 1};
    heft_solid *solid = NULL;
    heft_repairs repairs;
    if (form_prepare_whole(form, &def, &solid, &repairs) == HEFT_OK) {
        heft_fracture(solid, &def, &one_cell, NULL, &form->parts);
    }
    heft_solid_release(solid);
    if (!form->parts) {
        return false;
    }
    form->rigid = form->parts->pieces[0];
    sum_masses(&form->rigid, form->parts);
    form->rigid.colliders = form->hulls;
    form->rigid.collider_count = gather_hulls(form, repairs.hollowed_parts > 0);
    return true;
}
