#include "view/scene/trail.h"

#include "shapes/palette.h"

#define FLIGHT_LIFE 0.53f // s
#define SWEEP_LIFE 0.16f  // s
#define HEAD_ROOM 0.025f  // s behind the axe in which the ribbon starts, leaving the axe in sight
#define PARTS 4           // of a tick, so that the blade's path is a curve

// The trail at one moment.
typedef struct section {
    heft_vec3 centre, inner, outer; // the pivot, and both sides of the blade's sweep
    float age;                      // s
} section;

void trail_extend(trail *t, trail_step step) {
    t->steps[t->made++ % TRAIL_STEPS] = step;
}

static section section_at(const trail_step *step, const showing *show, float share) {
    const heft_transform pose = blend_about(step->from, step->to, step->pivot, share);
    return (section){heft_transform_point(pose, step->pivot),
                     heft_transform_point(pose, heft_v3(0.0f, step->flying ? 0.44f : 0.25f, -0.1f)),
                     heft_transform_point(pose, heft_v3(0.0f, 0.72f, -0.2f)),
                     (float)(show->time - step->end) + (1.0f - share) / (float)show->s->hz};
}

static float left_of(section s, float life) {
    return heft_clamp(1.0f - s.age / life, 0.0f, 1.0f);
}

static void draw_sweep(const showing *show, section a, section b) {
    const heft_vec3 corners[] = {a.inner, a.outer, b.outer, b.inner};
    renderer_quad(show->r, SPRITE_BAND, corners,
                  shine(PALETTE_ICE, 2.2f, 0.85f * left_of(a, SWEEP_LIFE)),
                  shine(PALETTE_ICE, 2.2f, 0.85f * left_of(b, SWEEP_LIFE)));
}

// A band that faces the camera, and thins with age. `ways` are the path's directions at its ends.
static void draw_ribbon(const showing *show, const section ends[2], const heft_vec3 ways[2],
                        float radius, render_colour colour) {
    heft_vec3 corners[4];
    render_colour colours[2] = {colour, colour};
    for (int i = 0; i < 2; i++) {
        const heft_vec3 sight = heft_subtract(ends[i].centre, show->shot.camera.position);
        const float left = left_of(ends[i], FLIGHT_LIFE);
        const float width =
            radius * (0.25f + 0.75f * left) * heft_min(0.3f + 0.1f * heft_length(sight), 2.0f);
        const heft_vec3 side = heft_scale(heft_normalize(heft_cross(sight, ways[i])), width);
        corners[3 * i] = heft_subtract(ends[i].centre, side);
        corners[1 + i] = heft_add(ends[i].centre, side);
        colours[i].alpha *= heft_min(1.5f * left, 1.0f) * heft_ease(0.1f + ends[i].age / HEAD_ROOM);
    }
    renderer_quad(show->r, SPRITE_BAND, corners, colours[0], colours[1]);
}

static heft_vec3 way_of(const trail_step *step) {
    return heft_subtract(heft_transform_point(step->to, step->pivot),
                         heft_transform_point(step->from, step->pivot));
}

static void draw_step(const trail_step *step, const trail_step *before, const showing *show) {
    const float ahead = (float)(step->end - show->time) * (float)show->s->hz;
    const float shown = heft_clamp(1.0f - ahead, 0.0f, 1.0f); // the frame may be within the tick
    const section ends[] = {section_at(step, show, 0.0f), section_at(step, show, shown)};
    if (step->flying) {
        const bool joined = before->flying && step->end - before->end < 1.5 / show->s->hz;
        const heft_vec3 ways[] = {way_of(joined ? before : step), way_of(step)};
        draw_ribbon(show, ends, ways, 0.3f, shine(0x147cff, 1.7f, 0.85f));
        draw_ribbon(show, ends, ways, 0.075f, shine(0x9fe4ff, 4.0f, 0.95f));
    }
    for (int i = 0; ends[1].age < SWEEP_LIFE && i < PARTS; i++) {
        draw_sweep(show, section_at(step, show, shown * (float)i / PARTS),
                   section_at(step, show, shown * (float)(i + 1) / PARTS));
    }
}

void trail_draw(const trail *t, const showing *show) {
    for (uint32_t i = t->made > TRAIL_STEPS ? t->made - TRAIL_STEPS : 0; i < t->made; i++) {
        const trail_step *step = &t->steps[i % TRAIL_STEPS];
        if (show->time - step->end < FLIGHT_LIFE) {
            draw_step(step, &t->steps[(i - 1) % TRAIL_STEPS], show);
        }
    }
}
