#include "cli/cutting.h"

#include "base/clock.h"
#include "base/meter.h"

#include <heft/slice.h>

void cutting_free(cutting_result *result) {
    for (uint32_t i = 0; i < result->meshes.count; i++) {
        mesh_free(&result->meshes.items[i]);
    }
    free(result->meshes.items);
    *result = (cutting_result){0};
}

static void keep_pieces(cutting_result *result, const heft_piece *pieces, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *LIST_APPEND(result->meshes) = pieces_copy_mesh(&pieces[i], HEFT_CUT_MATERIAL);
        result->volume += pieces[i].volume;
        result->piece_count++;
    }
}

static heft_status burst(const cutting_plan *plan, const heft_solid *solid, bool keep,
                         cutting_result *result) {
    heft_debris *debris;
    const double start = clock_seconds();
    const heft_status status =
        heft_length(plan->normal) > 0.0f
            ? heft_slice(solid, &plan->def, &plan->blow, plan->normal, NULL, &debris)
            : heft_fracture(solid, &plan->def, &plan->blow, NULL, &debris);
    result->cut_time = fmin(result->cut_time, clock_seconds() - start);
    if (status == HEFT_OK && keep) {
        keep_pieces(result, debris->pieces, debris->piece_count);
    }
    heft_debris_release(debris);
    return status;
}

// The sections are closed only together, so they make one mesh.
static heft_status keep_standing(heft_structure *structure, cutting_result *result) {
    const heft_structure_changes *all;
    const heft_status status = heft_structure_show(structure, &all);
    mesh standing = {0};
    for (uint32_t i = 0; status == HEFT_OK && i < all->section_count; i++) {
        mesh section = pieces_copy_section(&all->sections[i], HEFT_CUT_MATERIAL);
        result->colliders += section.triangle_count > 0;
        mesh_append(&standing, &section, 0);
        mesh_free(&section);
    }
    result->standing_triangles = standing.triangle_count;
    result->standing_volume = heft_structure_get_info(structure).volume;
    if (standing.triangle_count > 0) {
        *LIST_APPEND(result->meshes) = standing;
    } else {
        mesh_free(&standing);
    }
    return status;
}

static heft_status deal_hits(const cutting_plan *plan, const heft_solid *solid, bool keep,
                             cutting_result *result) {
    heft_structure *structure;
    const double created = clock_seconds();
    heft_status status =
        heft_structure_create(solid, &plan->structure, &plan->def, NULL, NULL, &structure);
    result->prepare_time += keep ? clock_seconds() - created : 0.0;
    double total = 0.0;
    double worst = 0.0;
    for (uint32_t i = 0; status == HEFT_OK && i < plan->hit_count; i++) {
        const heft_structure_hit_input hit = {plan->hits[i].point, plan->hits[i].radius,
                                              .seed = plan->blow.seed + i};
        const heft_structure_changes *changes;
        const double start = clock_seconds();
        status = heft_structure_hit(structure, &hit, &changes);
        const double elapsed = clock_seconds() - start;
        total += elapsed;
        worst = fmax(worst, elapsed);
        if (status == HEFT_OK && keep) {
            keep_pieces(result, changes->pieces, changes->piece_count);
        }
    }
    result->cut_time = fmin(result->cut_time, total);
    result->worst_hit_time = fmin(result->worst_hit_time, worst);
    if (status == HEFT_OK && keep) {
        status = keep_standing(structure, result);
    }
    heft_structure_release(structure);
    return status;
}

static bool roughen(cutting_result *result, float depth, failure *error) {
    uint64_t added = 0;
    for (uint32_t i = 0; depth > 0.0f && i < result->meshes.count; i++) {
        mesh flat = result->meshes.items[i];
        const mesh rough = result->meshes.items[i] = pieces_roughen(&flat, depth);
        added += rough.triangle_count - flat.triangle_count;
        mesh_free(&flat);
        if (rough.triangle_count == 0 || added > HEFT_MAX_FRACTURE_TRIANGLES) {
            return FAIL(error,
                        "bumps of %g m pass the limit of 2 million triangles; make them deeper",
                        (double)depth);
        }
    }
    return true;
}

bool cutting_run(const cutting_plan *plan, const mesh *source, cutting_result *result,
                 failure *error) {
    *result = (cutting_result){.cut_time = INFINITY, .worst_hit_time = INFINITY};
    heft_solid *solid;
    const double start = clock_seconds();
    heft_status status = pieces_prepare(source, &plan->def, &solid, &result->repairs);
    result->prepare_time = clock_seconds() - start;
    meter repeats = meter_start("cutting", plan->repeat);
    for (uint64_t i = 1; i <= plan->repeat && status == HEFT_OK; i++) {
        status = (plan->hits ? deal_hits : burst)(plan, solid, i == plan->repeat, result);
        meter_update(&repeats, i);
    }
    heft_solid_release(solid);
    if (status != HEFT_OK) {
        return FAIL(error, "cannot break it: %s", heft_status_text(status));
    }
    return roughen(result, plan->def.rough_depth, error);
}
