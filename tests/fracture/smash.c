#include "smash.h"

heft_solid *smash_prepare(mesh *m, heft_repairs *repairs) {
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid;
    assert_ok(pieces_prepare(m, &def, &solid, repairs));
    mesh_free(m);
    return solid;
}

heft_solid *smash_box(heft_vec3 size) {
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), size, 0);
    return smash_prepare(&m, NULL);
}

heft_debris *smash(const heft_solid *solid, heft_pattern pattern, uint32_t pieces,
                   heft_fracture_input input) {
    heft_fracture_def def = heft_fracture_default_def();
    def.pattern = pattern;
    def.pieces = pieces;
    heft_debris *debris;
    assert_ok(heft_fracture(solid, &def, &input, NULL, &debris));
    const char *fault = inspect_cell(debris, INSPECT_EVERY_CELL).fault;
    if (fault) {
        fail_msg("%s", fault);
    }
    return debris;
}

heft_debris *smash_at(const heft_solid *solid, const heft_vec3 *sites, uint32_t count) {
    return smash(solid, HEFT_PATTERN_UNIFORM, 1,
                 (heft_fracture_input){.sites = sites, .site_count = count});
}

inspection smash_total(heft_debris *debris) {
    const inspection total = inspect_cell(debris, INSPECT_EVERY_CELL);
    heft_debris_release(debris);
    return total;
}

inspection smash_whole(const heft_solid *solid) {
    return smash_total(smash(solid, HEFT_PATTERN_UNIFORM, 1, (heft_fracture_input){0}));
}
