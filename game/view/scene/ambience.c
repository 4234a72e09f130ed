#include "view/scene/ambience.h"

#include "shapes/palette.h"

#include <heft/random.h>

#define FIRE_REACH 70.0f // m from the camera

// One of a set of things that each live for a period, and are then born again somewhere new.
typedef struct mote {
    float age;      // 0 to 1
    heft_vec3 luck; // -1 to 1, new for each life
} mote;

static mote mote_of(const showing *show, uint32_t seed, int index, int count, float period) {
    const double lives = show->time / period + (double)index / count + 0.37 * seed;
    heft_random random = heft_random_seed(((uint64_t)lives * 131 + seed) * 257 + (uint64_t)index);
    mote m = {.age = (float)(lives - floor(lives))};
    m.luck.x = heft_random_range(&random, -1.0f, 1.0f);
    m.luck.y = heft_random_range(&random, -1.0f, 1.0f);
    m.luck.z = heft_random_range(&random, -1.0f, 1.0f);
    return m;
}

// 0 at birth and death, and 1 half way.
static float swell(mote m) {
    return 4.0f * m.age * (1.0f - m.age);
}

void ambience_draw_fire(const showing *show, heft_vec3 at, float radius, uint32_t seed) {
    enum {
        FLAMES = 14,
        EMBERS = 5
    };
    if (heft_distance(at, show->shot.camera.position) > FIRE_REACH) {
        return;
    }
    for (int i = 0; i < FLAMES + EMBERS; i++) {
        const bool ember = i >= FLAMES;
        const mote m = mote_of(show, seed, i, ember ? EMBERS : FLAMES, ember ? 1.7f : 0.7f);
        const float spread = ember ? 0.4f + m.age : 0.55f * (1.0f - m.age);
        const float rise = m.age * (ember ? 4.5f : 2.0f + 0.5f * m.luck.y);
        const heft_vec3 offset =
            heft_v3(m.luck.x * spread + 0.2f * m.age * m.age, rise, m.luck.z * spread);
        const heft_vec3 light =
            heft_lerp(heft_v3(7.0f, 2.6f, 0.35f), heft_v3(3.0f, 0.3f, 0.03f), m.age);
        renderer_particle(show->r, SPRITE_PUFF, heft_add_scaled(at, offset, radius),
                          radius * (ember ? 0.07f : 0.85f * (1.0f - 0.8f * m.age)), 3.0f * m.luck.y,
                          (render_colour){light, heft_min(1.6f * swell(m), 0.9f)});
    }
    const float flicker =
        1.0f + 0.15f * heft_sin(11.0f * show->cycle + (float)seed) * heft_sin(4.3f * show->cycle);
    renderer_light(show->r, heft_v3(at.x, at.y + radius, at.z),
                   shine(PALETTE_FIRE, 1.5f * flicker, 1.0f).light, 10.0f * radius);
}

void ambience_draw_frost(const showing *show, heft_vec3 head, float size, float amount) {
    enum {
        MOTES = 20
    };
    if (amount <= 0.0f) {
        return;
    }
    // The halo is behind the axe, which stands out against it.
    const heft_vec3 away = heft_normalize(heft_subtract(head, show->shot.camera.position));
    renderer_particle(show->r, SPRITE_GLOW, heft_add_scaled(head, away, 0.25f * size), 0.62f * size,
                      0.0f, shine(0x1890ff, 3.0f, 0.95f * amount));
    for (int i = 0; i < MOTES; i++) {
        const mote m = mote_of(show, 0, i, MOTES, 0.9f);
        const heft_vec3 out = heft_direction(HEFT_PI * m.luck.x + 4.0f * m.age, 1.1f * m.luck.y);
        heft_vec3 at = heft_add_scaled(head, out, size * (0.2f + 0.12f * m.age));
        at.y += 0.14f * m.age * m.age;
        renderer_particle(show->r, i % 3 ? SPRITE_GLOW : SPRITE_STAR, at,
                          (i % 3 ? 0.024f : 0.05f) * swell(m), m.luck.z,
                          shine(PALETTE_ICE, 7.0f, amount));
    }
    renderer_light(show->r, head, shine(PALETTE_ICE, 1.2f * amount, 1.0f).light, 2.8f);
}

void ambience_draw_flat(const showing *show, render_sprite sprite, heft_transform pose,
                        float radius, render_colour colour) {
    heft_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const heft_vec3 corner =
            heft_v3(i == 1 || i == 2 ? radius : -radius, i < 2 ? -radius : radius, 0);
        corners[i] = heft_transform_point(pose, corner);
    }
    renderer_quad(show->r, sprite, corners, colour, colour);
}

void ambience_draw_checkpoint(const showing *show, heft_vec3 floor, bool reached) {
    enum {
        MOTES = 12
    };
    const uint32_t rgb = reached ? PALETTE_BRASS : PALETTE_ICE;
    const heft_transform flat = {heft_v3(floor.x, floor.y + 0.02f, floor.z),
                                 heft_quat_about(heft_v3(1.0f, 0.0f, 0.0f), 0.5f * HEFT_PI)};
    const render_colour colour = shine(rgb, 2.2f, 0.6f + 0.15f * heft_sin(2.5f * show->cycle));
    ambience_draw_flat(show, SPRITE_RING, flat, 0.9f, colour);
    ambience_draw_flat(show, SPRITE_STAR, flat, 0.7f, colour);
    for (int i = 0; i < MOTES; i++) {
        const mote m = mote_of(show, 1, i, MOTES, 2.2f);
        heft_vec3 at = heft_add_scaled(floor, heft_direction(HEFT_PI * m.luck.x, 0.0f), 0.8f);
        at.y += m.age * (1.3f + 0.5f * m.luck.y);
        renderer_particle(show->r, SPRITE_GLOW, at, 0.05f, 0.0f, shine(rgb, 5.0f, swell(m)));
    }
}

// The copy of `x` that is nearest to `middle`, in a world that repeats every `span`.
static float wrap_near(float x, float middle, float span) {
    return x - span * roundf((x - middle) / span);
}

void ambience_draw_drift(const showing *show) {
    enum {
        MOTES = 70
    };
    const float span = 18.0f, period = 9.0f;
    const heft_vec3 eye = show->shot.camera.position;
    for (int i = 0; i < MOTES; i++) {
        const mote m = mote_of(show, 2, i, MOTES, period);
        const float bob = 0.3f * heft_sin(9.0f * m.age + (float)i);
        const heft_vec3 at = heft_v3(wrap_near(m.luck.x * span + 4.0f * m.age, eye.x, span),
                                     wrap_near(m.luck.y * span + bob, eye.y, 0.4f * span),
                                     wrap_near(m.luck.z * span + 2.5f * m.age, eye.z, span));
        const float range = heft_distance(at, eye);
        const float alpha = swell(m) * heft_ease(range - 1.0f) * heft_ease(0.5f * span - range);
        renderer_particle(show->r, SPRITE_GLOW, at, 0.028f, 0.0f,
                          shine(0xffe6b0, 2.5f, 0.7f * alpha));
    }
}
