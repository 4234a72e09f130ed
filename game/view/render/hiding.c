#include "view/render/hiding.h"

#define SHRINK 0.02f  // m, so that a box hides neither itself nor what is flush with it
#define TOO_NEAR 0.3f // m: the near plane may cut a hole in a box this close

float bounding_box_range(const bounding_box *box) {
    const heft_vec3 eye = heft_transform_invert(box->pose).position;
    return heft_length(heft_v3(heft_max(fabsf(eye.x) - box->half.x, 0.0f),
                               heft_max(fabsf(eye.y) - box->half.y, 0.0f),
                               heft_max(fabsf(eye.z) - box->half.z, 0.0f)));
}

void screens_offer(screens *s, const bounding_box *solid_box) {
    const heft_vec3 half = heft_subtract(solid_box->half, heft_v3(SHRINK, SHRINK, SHRINK));
    const float range = bounding_box_range(solid_box);
    const float weight =
        (half.x * half.y + half.y * half.z + half.z * half.x) / (range * range + 1.0f);
    struct screen *least = &s->items[0];
    for (int i = 1; i < MOST_SCREENS; i++) {
        if (s->items[i].weight < least->weight) {
            least = &s->items[i];
        }
    }
    if (weight > least->weight && range > TOO_NEAR &&
        heft_min(half.x, heft_min(half.y, half.z)) > 0.0f) {
        *least = (struct screen){heft_transform_invert(solid_box->pose), half, weight};
    }
}

// Narrows the part of a segment that lies between two opposite faces.
static void clip_to_slab(float from, float motion, float half, float *enter, float *leave) {
    const float pace = 1.0f / (fabsf(motion) > 1e-9f ? motion : 1e-9f);
    const float a = (-half - from) * pace, b = (half - from) * pace;
    *enter = heft_max(*enter, heft_min(a, b));
    *leave = heft_min(*leave, heft_max(a, b));
}

static bool hides_point(const struct screen *screen, heft_vec3 point) {
    const heft_vec3 from = screen->from_view.position;
    const heft_vec3 motion = heft_rotate(screen->from_view.rotation, point);
    float enter = 0.0f, leave = 1.0f;
    clip_to_slab(from.x, motion.x, screen->half.x, &enter, &leave);
    clip_to_slab(from.y, motion.y, screen->half.y, &enter, &leave);
    clip_to_slab(from.z, motion.z, screen->half.z, &enter, &leave);
    return enter < leave;
}

// What a convex body hides is convex, so the corners speak for the whole box.
static bool hides_box(const struct screen *screen, const bounding_box *box) {
    bool hidden = hides_point(screen, box->pose.position);
    for (int i = 0; hidden && i < 8; i++) {
        const heft_vec3 corner =
            heft_v3(i & 1 ? box->half.x : -box->half.x, i & 2 ? -box->half.y : box->half.y,
                    i & 4 ? box->half.z : -box->half.z);
        hidden = hides_point(screen, heft_transform_point(box->pose, corner));
    }
    return hidden;
}

bool screens_hide(const screens *s, const bounding_box *box) {
    for (int i = 0; i < MOST_SCREENS; i++) {
        if (s->items[i].weight > 0.0f && hides_box(&s->items[i], box)) {
            return true;
        }
    }
    return false;
}
