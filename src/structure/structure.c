// The calls that change a structure. Each checks its arguments, and then makes one edit.
#include "core/check.h"
#include "fracture/def.h"
#include "structure/carve.h"
#include "structure/def.h"
#include "structure/divide.h"
#include "structure/report.h"
#include "structure/rubble.h"
#include "structure/stress.h"
#include "structure/support.h"

// Units of stress work a second, at a budget of 1.
#define STRUCTURE_WORK_RATE 1.05e6
#define STRUCTURE_LONGEST_STEP 3600.0f // s
// How much more than its own weight an intact structure bears, at least.
#define STRUCTURE_SAFETY 1.5f
// A step crushes the chunks whose overload is at least this share of the worst. The others may be
// relieved by that, and wait for the next answer.
#define STRUCTURE_CRUSH_SHARE 0.4f
// Of the launch, for what stress crushes.
#define STRUCTURE_CRUSH_STRENGTH 0.4f

static bool structure_has_limits(const heft_structure_def *def) {
    return def->tension > 0.0f || def->compression > 0.0f || def->shear > 0.0f;
}

static void structure_drop_stress(heft_structure *structure) {
    heft_stress_release(structure->stress);
    structure->stress = NULL;
}

static bool structure_solve(heft_structure *structure, uint32_t granted,
                            const stress_answer **answer) {
    if (!structure->stress) {
        structure->stress = heft_stress_begin(structure);
    }
    if (!structure->stress || !heft_stress_work(structure->stress, granted, answer)) {
        structure_drop_stress(structure);
        return false;
    }
    return true;
}

static void structure_settle(structure_facts *facts, const stress_answer *answer) {
    facts->settled = 1;
    facts->granted = 0;
    facts->tension = answer->tension;
    facts->compression = answer->compression;
    facts->shear = answer->shear;
}

static void structure_unsettle(structure_facts *facts) {
    facts->settled = !structure_has_limits(&facts->def);
    facts->granted = 0;
}

// Reports what the edit has done and commits it. A change to what stands starts the stress over.
static heft_status structure_finish(heft_edit *edit, bool fine,
                                    const heft_structure_changes **changes) {
    heft_structure *structure = edit->structure;
    const bool shaken = edit->changed && edit->owner == OWNER_STANDING;
    if (shaken) {
        structure_unsettle(&edit->facts);
    }
    const heft_status status = heft_edit_end(edit, fine && heft_report_sections(edit));
    if (status == HEFT_OK) {
        *changes = &structure->changes;
    }
    if (shaken) {
        structure_drop_stress(structure);
    }
    return status;
}

// Makes the chunks that the intact structure overloads strong enough.
static bool structure_reinforce(heft_structure *structure) {
    const stress_answer *answer = NULL;
    if (!structure_solve(structure, UINT32_MAX, &answer) || !answer) {
        return false;
    }
    for (uint32_t slot = 0; slot < structure->slots.count; slot++) {
        structure->slots.items[slot].chunk->lineage.strength =
            (float)dvec_min(dvec_max((double)STRUCTURE_SAFETY * answer->loads[slot], 1.0), FLT_MAX);
    }
    structure_settle(&structure->facts, answer);
    structure_drop_stress(structure);
    return true;
}

static heft_status structure_build(heft_structure *structure, const heft_solid *solid,
                                   const heft_anchors *anchors) {
    heft_edit edit;
    heft_vec3 *sites = NULL;
    const heft_status divided = heft_edit_begin(&edit, structure, OWNER_STANDING)
                                    ? heft_divide(&edit, solid, &sites)
                                    : HEFT_ERROR_MEMORY;
    const heft_status status =
        heft_edit_end(&edit, divided == HEFT_OK && heft_support_anchor(&edit, anchors, sites));
    if (status != HEFT_OK) {
        return divided != HEFT_OK ? divided : status;
    }
    const bool fine =
        !structure_has_limits(&structure->facts.def) || structure_reinforce(structure);
    return fine ? HEFT_OK : HEFT_ERROR_MEMORY;
}

heft_status heft_structure_create(const heft_solid *solid, const heft_structure_def *def,
                                  const heft_fracture_def *fracture, const heft_anchors *anchors,
                                  const heft_allocator *allocator, heft_structure **structure) {
    if (!structure) {
        return HEFT_ERROR_NULL;
    }
    *structure = NULL;
    const heft_anchors none = {0};
    anchors = anchors ? anchors : &none;
    heft_pool pool;
    heft_status status = solid && heft_pool_open(&pool, allocator)
                             ? heft_section_check(&heft_structure_section, def, NULL)
                             : HEFT_ERROR_NULL;
    status =
        status == HEFT_OK ? heft_section_check(&heft_fracture_section, fracture, NULL) : status;
    status = status == HEFT_OK ? heft_support_check(anchors) : status;
    if (status != HEFT_OK) {
        return status;
    }
    heft_structure *made = structure_make(&pool);
    if (!made) {
        return HEFT_ERROR_MEMORY;
    }
    made->facts = (structure_facts){
        .def = heft_structure_fill_def(*def), .fracture = *fracture, .settled = 1};
    status = structure_build(made, solid, anchors);
    if (status != HEFT_OK) {
        heft_structure_release(made);
        return status;
    }
    *structure = made;
    return HEFT_OK;
}

void heft_structure_release(heft_structure *structure) {
    if (structure) {
        structure_drop_stress(structure);
        heft_pool_close(&structure->report);
        heft_pool_close(&structure->pool);
    }
}

heft_status heft_structure_show(heft_structure *structure, const heft_structure_changes **changes) {
    if (!structure || !changes) {
        return HEFT_ERROR_NULL;
    }
    heft_edit edit;
    const bool fine = heft_edit_begin(&edit, structure, OWNER_STANDING);
    for (uint32_t i = 0; fine && i < structure->facts.section_count; i++) {
        edit.dirty[i] = true;
    }
    return structure_finish(&edit, fine, changes);
}

static bool structure_has_fallen(const heft_structure *structure, uint32_t fallen) {
    for (uint32_t slot = 0; fallen != OWNER_STANDING && slot < structure->slots.count; slot++) {
        if (structure->slots.items[slot].owner == fallen) {
            return true;
        }
    }
    return false;
}

heft_status heft_structure_hit(heft_structure *structure, const heft_structure_hit_input *input,
                               const heft_structure_changes **changes) {
    if (!structure || !input || !changes) {
        return HEFT_ERROR_NULL;
    }
    const float values[] = {input->point.x,     input->point.y,     input->point.z,
                            input->direction.x, input->direction.y, input->direction.z,
                            input->radius,      input->strength};
    const heft_status status = heft_check_floats(values, HEFT_COUNT_OF(values));
    if (status != HEFT_OK) {
        return status;
    }
    if (input->radius < 0.0f || input->strength < 0.0f || input->split > HEFT_MAX_FRACTURE_PIECES ||
        input->pieces > HEFT_MAX_FRACTURE_PIECES) {
        return HEFT_ERROR_RANGE;
    }
    if (input->fallen != OWNER_STANDING && !structure_has_fallen(structure, input->fallen)) {
        return HEFT_ERROR_INDEX;
    }
    heft_edit edit;
    dvec opening;
    const bool fine = heft_edit_begin(&edit, structure, input->fallen) &&
                      heft_carve(&edit, input, &opening) && heft_rubble_drop(&edit, input, opening);
    return structure_finish(&edit, fine, changes);
}

// Frees the most overloaded chunks, which burst from their middle.
static bool structure_crush(heft_edit *edit, const stress_answer *answer, float worst) {
    heft_bounds bounds = bounds_empty();
    for (uint32_t slot = 0; slot < edit->slots.count && slot < answer->slot_count; slot++) {
        edit_slot *item = &edit->slots.items[slot];
        item->freed =
            answer->loads[slot] > heft_max(STRUCTURE_CRUSH_SHARE * worst, answer->bearable);
        bounds = item->freed ? bounds_join(bounds, item->chunk->bounds) : bounds;
    }
    const heft_vec3 middle = dvec_round(bounds_centre(bounds));
    const heft_structure_hit_input burst = {
        .point = middle, .strength = STRUCTURE_CRUSH_STRENGTH, .seed = order_hash_position(middle)};
    return heft_rubble_drop(edit, &burst, (dvec){0});
}

heft_status heft_structure_step(heft_structure *structure, float dt,
                                const heft_structure_changes **changes) {
    if (!structure || !changes) {
        return HEFT_ERROR_NULL;
    }
    if (!(dt >= 0.0f && dt <= STRUCTURE_LONGEST_STEP)) {
        return HEFT_ERROR_DT;
    }
    structure_facts *facts = &structure->facts;
    const stress_answer *answer = NULL;
    if (!facts->settled) {
        const double work = ceil(STRUCTURE_WORK_RATE * dt * facts->def.stress_budget);
        const uint32_t granted = (uint32_t)dvec_min(facts->granted + work, UINT32_MAX);
        if (!structure_solve(structure, granted, &answer)) {
            return HEFT_ERROR_MEMORY;
        }
        facts->granted = answer ? facts->granted : granted;
    }
    if (!answer) {
        heft_pool_close(&structure->report);
        structure->changes = (heft_structure_changes){0};
        structure->struck = OWNER_STANDING;
        *changes = &structure->changes;
        return HEFT_OK;
    }
    float worst = 0.0f;
    for (uint32_t slot = 0; slot < answer->slot_count; slot++) {
        worst = heft_max(worst, answer->loads[slot]);
    }
    heft_edit edit;
    const bool fine = heft_edit_begin(&edit, structure, OWNER_STANDING) &&
                      (worst <= answer->bearable || structure_crush(&edit, answer, worst));
    structure_settle(&edit.facts, answer);
    structure_drop_stress(structure);
    return structure_finish(&edit, fine, changes);
}

heft_status heft_structure_reanchor(heft_structure *structure, const heft_anchors *anchors,
                                    const heft_structure_changes **changes) {
    if (!structure || !anchors || !changes) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status = heft_support_check(anchors);
    if (status != HEFT_OK) {
        return status;
    }
    const heft_structure_hit_input no_hit = {0};
    heft_edit edit;
    const bool fine = heft_edit_begin(&edit, structure, OWNER_STANDING) &&
                      heft_support_release(&edit, anchors) &&
                      (!edit.changed || heft_rubble_drop(&edit, &no_hit, (dvec){0}));
    return structure_finish(&edit, fine, changes);
}

static heft_status structure_check_load(const heft_load *load) {
    heft_status status = heft_check_points((const heft_vec3[]){load->low, load->high}, 2);
    if (status == HEFT_OK) {
        status = heft_check_floats(&load->mass, 1);
    }
    const bool inverted =
        load->low.x > load->high.x || load->low.y > load->high.y || load->low.z > load->high.z;
    return status == HEFT_OK && (load->mass < 0.0f || inverted) ? HEFT_ERROR_RANGE : status;
}

static bool structure_has_loads(const structure_facts *facts, const heft_load *loads) {
    for (uint32_t i = 0; i < HEFT_MAX_STRUCTURE_LOADS; i++) {
        const heft_load *own = &facts->loads[i];
        if (own->mass != loads[i].mass || !order_same_position(own->low, loads[i].low) ||
            !order_same_position(own->high, loads[i].high)) {
            return false;
        }
    }
    return true;
}

heft_status heft_structure_set_loads(heft_structure *structure, const heft_load *loads,
                                     uint32_t count) {
    if (!structure || (count > 0 && !loads)) {
        return HEFT_ERROR_NULL;
    }
    if (count > HEFT_MAX_STRUCTURE_LOADS) {
        return HEFT_ERROR_LIMIT;
    }
    heft_load wanted[HEFT_MAX_STRUCTURE_LOADS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const heft_status status = structure_check_load(&loads[i]);
        if (status != HEFT_OK) {
            return status;
        }
        wanted[i] = loads[i];
    }
    structure_facts *facts = &structure->facts;
    if (!structure_has_loads(facts, wanted)) {
        memcpy(facts->loads, wanted, sizeof wanted);
        structure_unsettle(facts);
        structure_drop_stress(structure);
    }
    return HEFT_OK;
}

heft_status heft_structure_forget(heft_structure *structure, uint32_t fallen) {
    if (!structure) {
        return HEFT_ERROR_NULL;
    }
    if (!structure_has_fallen(structure, fallen)) {
        return HEFT_ERROR_INDEX;
    }
    for (uint32_t i = 0; i < structure->slots.count; i++) {
        structure_slot *slot = &structure->slots.items[i];
        if (slot->owner == fallen) {
            heft_pool_drop(&structure->pool, slot->chunk);
            *slot = (structure_slot){0};
        }
    }
    while (structure->slots.count > 0 &&
           !structure->slots.items[structure->slots.count - 1].chunk) {
        structure->slots.count--;
    }
    return HEFT_OK;
}

heft_structure_info heft_structure_get_info(const heft_structure *structure) {
    if (!structure) {
        return (heft_structure_info){0};
    }
    const structure_facts *facts = &structure->facts;
    heft_structure_info info = {.section_count = facts->section_count,
                                .settled = facts->settled,
                                .tension = facts->tension,
                                .compression = facts->compression,
                                .shear = facts->shear};
    double volume = 0.0;
    for (uint32_t slot = 0; slot < structure->slots.count; slot++) {
        if (!structure_stands(&structure->slots.items[slot])) {
            continue;
        }
        const structure_chunk *chunk = structure->slots.items[slot].chunk;
        const chunk_arrays arrays = chunks_arrays(chunk);
        volume += chunk->mass.volume;
        info.chunk_count++;
        for (const chunk_face *face = arrays.faces; face < arrays.faces + chunk->face_count;
             face++) {
            info.triangle_count += chunks_is_exposed(&arrays, face) ? face->triangle_count : 0;
        }
    }
    info.volume = (float)volume;
    return info;
}
