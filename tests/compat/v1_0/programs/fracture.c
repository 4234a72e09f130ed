// Fracture alone: a 1 m crate, struck near a corner. It has no lid, as many a real model does not.
#include <heft/fracture.h>

#include <stdio.h>

static const float corners[8][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                    {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
static const uint32_t triangles[10][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5},
                                          {0, 5, 4}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};

int main(void) {
    const heft_fracture_def def = heft_fracture_default_def();
    const heft_mesh mesh = {.positions = {.data = corners},
                            .vertex_count = 8,
                            .indices = triangles,
                            .triangle_count = 10};
    heft_solid *solid = NULL; // once, when the model loads
    heft_status status = heft_solid_prepare(&mesh, &def, NULL, &solid, NULL);

    const heft_fracture_input blow = {
        .point = {0.8f, 0.7f, 1.0f}, .direction = {0, 0, -1}, .strength = 1.0f, .seed = 7};
    heft_debris *debris = NULL; // at each hit
    if (status == HEFT_OK) {
        status = heft_fracture(solid, &def, &blow, NULL, &debris);
    }
    heft_solid_release(solid);
    if (status != HEFT_OK) {
        fprintf(stderr, "%s\n", heft_status_text(status));
        return 1;
    }

    float volume = 0.0f;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        // Draw `vertices` and `indices`. Make a rigid body of `hull`, `mass` and `velocity`.
        volume += debris->pieces[i].volume;
    }
    printf("%u pieces hold %.4f cubic metres.\n", debris->piece_count, volume);
    const bool broke = debris->piece_count > 1;
    heft_debris_release(debris);
    return broke && fabsf(volume - 1.0f) < 1e-3f ? 0 : 1;
}
