#include "support/draw.h"

#include "support/expect.h"

#include <stdlib.h>

heft_vec3 draw_point(heft_random *random, float low, float high) {
    const float x = heft_random_range(random, low, high);
    const float y = heft_random_range(random, low, high);
    return heft_v3(x, y, heft_random_range(random, low, high));
}

heft_vec3 draw_vector(heft_random *random, float size) {
    return draw_point(random, -size, size);
}

heft_tuning draw_extreme_tuning(heft_random *random, float share) {
    heft_tuning tuning = heft_tuning_default();
    size_t offset;
    const heft_section *section;
    for (uint32_t i = 0; (section = heft_tuning_section(i, &offset)); i++) {
        for (uint32_t k = 0; k < section->field_count; k++) {
            const heft_field *field = &section->fields[k];
            const float pick = heft_random_range(random, -1, 1);
            if (fabsf(pick) <= share) {
                assert_ok(heft_field_set(field, (char *)&tuning + offset,
                                         pick < 0 ? field->minimum : field->maximum));
            }
        }
    }
    return tuning;
}

uint32_t sweep_size(uint32_t all, uint32_t quick) {
    return getenv("HEFT_SWEEP") ? all : quick;
}
