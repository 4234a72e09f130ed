#include "view/scene/meadow.h"

#include "shapes/kit.h"
#include "shapes/shapes.h"
#include "view/render/noise.h"
#include "view/scene/scenery.h"

#include <heft/random.h>

#define PLOT_SIZE 5.0f // m
#define TUFTS_IN_A_PLOT 130
#define NARROWEST_LAWN 6.0f // m of paving, as in surfaces.glsl
#define GROWS_ON_PAVING 0.57f
#define GROWS_ON_TURF 0.38f

static const float reaches[] = {
    [RENDER_LOW] = 9.0f, [RENDER_MEDIUM] = 22.0f, [RENDER_HIGH] = 34.0f};

// Grass, with flowers of this colour in it unless it is 0.
static model make_tuft(uint32_t flowers) {
    const float height = 0.26f;
    model m;
    failure never;
    shape_build(&m, "grass", heft_v3(0.5f, height, 0.5f), LEVEL_WOOD, &never);
    mesh_transform(&m.mesh, heft_v3(1, 1, 1), heft_transform_at(heft_v3(0, 0.5f * height, 0)));
    kit k = kit_start(&m);
    kit_use(&k, SURFACE_LEAVES, flowers);
    k.stiffness = 0.3f;
    for (int i = 0; flowers != 0 && i < 3; i++) {
        heft_vec3 at = heft_scale(heft_direction(2.3f * (float)i, 0.0f), 0.13f);
        at.y = height * (0.7f + 0.12f * (float)i);
        kit_rod(&k, heft_v3(at.x, at.y - 0.025f, at.z), at, 0.0f, 0.032f, 5);
    }
    return m;
}

static bool is_lawn(const sim_object *object) {
    const level_object *spec = object->spec;
    const bool paved = scenery_is_shape(object, NULL) && spec->material == LEVEL_STONE &&
                       heft_min(spec->box.x, spec->box.z) >= NARROWEST_LAWN;
    const bool fixed = heft_length(spec->velocity) == 0.0f && spec->spin == 0.0f &&
                       !spec->breakable && !spec->loose &&
                       spec->rests_on.count + spec->opens_after.count == 0;
    return (paved || scenery_is_shape(object, "turf")) && fixed && spec->turn.pitch == 0.0f &&
           spec->turn.roll == 0.0f;
}

void meadow_init(meadow *m, renderer *r, const sim *s) {
    static const uint32_t flowers[MEADOW_KINDS] = {0, 0xfff4dc, 0xffc23a};
    for (int i = 0; i < MEADOW_KINDS; i++) {
        m->models[i] = upload_once(r, make_tuft(flowers[i]));
    }
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        if (is_lawn(&s->objects[i])) {
            *LIST_APPEND(m->lawns) = i;
        }
    }
}

void meadow_free(meadow *m, renderer *r) {
    for (int i = 0; i < MEADOW_KINDS; i++) {
        renderer_release(r, m->models[i]);
    }
    for (int i = 0; i < MEADOW_PLOTS * MEADOW_PLOTS; i++) {
        free(m->plots[i / MEADOW_PLOTS][i % MEADOW_PLOTS].tufts.items);
    }
    free(m->lawns.items);
}

// Whether the lawn's top, grown by `margin`, lies over or under a point.
static bool spans(const sim_object *lawn, heft_vec3 point, float margin) {
    const heft_vec3 local = heft_transform_relative(lawn->pose, heft_transform_at(point)).position;
    return fabsf(local.x) < lawn->bounds.high.x + margin &&
           fabsf(local.z) < lawn->bounds.high.z + margin;
}

static void sow_lawn(plot *p, const sim_object *lawn) {
    heft_random random = heft_random_seed((uint64_t)(uint32_t)p->x << 32 | (uint32_t)p->z);
    const float threshold = lawn->model ? GROWS_ON_TURF : GROWS_ON_PAVING;
    for (int i = 0; i < TUFTS_IN_A_PLOT; i++) {
        heft_vec3 at = {.y = lawn->pose.position.y + lawn->bounds.high.y};
        at.x = ((float)p->x + heft_random_range(&random, 0.0f, 1.0f)) * PLOT_SIZE;
        at.z = ((float)p->z + heft_random_range(&random, 0.0f, 1.0f)) * PLOT_SIZE;
        const float luck = heft_random_range(&random, 0.0f, 1.0f);
        const uint32_t kind = heft_random_next(&random) % 24;
        const float lushness = noise_overgrowth(at.x, at.z) - threshold;
        if (lushness > 0.0f && spans(lawn, at, -0.2f)) {
            *LIST_APPEND(p->tufts) = (tuft){{at, heft_quat_from_yaw(40.0f * luck)},
                                            0.5f + 0.4f * luck + heft_min(5.0f * lushness, 0.35f),
                                            kind < MEADOW_KINDS ? kind : 0};
        }
    }
}

static const plot *plot_at(meadow *m, const sim *s, int32_t x, int32_t z, heft_vec3 middle) {
    plot *p = &m->plots[(uint32_t)x % MEADOW_PLOTS][(uint32_t)z % MEADOW_PLOTS];
    if (p->sown && p->x == x && p->z == z) {
        return p;
    }
    p->x = x;
    p->z = z;
    p->sown = true;
    p->tufts.count = 0;
    for (uint32_t i = 0; i < m->lawns.count; i++) {
        if (spans(&s->objects[m->lawns.items[i]], middle, PLOT_SIZE)) {
            sow_lawn(p, &s->objects[m->lawns.items[i]]);
        }
    }
    return p;
}

// Tufts shrink into the ground toward the edge of their reach, so none pops into view.
static void draw_plot(const meadow *m, const showing *show, const plot *p, float reach) {
    for (uint32_t i = 0; i < p->tufts.count; i++) {
        const tuft *t = &p->tufts.items[i];
        const float range = heft_distance(t->pose.position, show->shot.camera.position);
        const float size = t->size * heft_min(3.0f * (1.0f - range / reach), 1.0f);
        if (size > 0.1f) {
            renderer_draw(show->r, &(render_draw){.model = m->models[t->kind],
                                                  .pose = t->pose,
                                                  .scale = {size, size, size},
                                                  .no_shadow = true});
        }
    }
}

void meadow_draw(meadow *m, const showing *show) {
    const float reach = reaches[show->shot.quality];
    const heft_vec3 eye = show->shot.camera.position;
    const int32_t span = (int32_t)ceilf(reach / PLOT_SIZE);
    const int32_t x = (int32_t)floorf(heft_clamp(eye.x / PLOT_SIZE, -1e6f, 1e6f));
    const int32_t z = (int32_t)floorf(heft_clamp(eye.z / PLOT_SIZE, -1e6f, 1e6f));
    for (int32_t i = x - span; i <= x + span; i++) {
        for (int32_t j = z - span; j <= z + span; j++) {
            const heft_vec3 middle =
                heft_v3(((float)i + 0.5f) * PLOT_SIZE, eye.y, ((float)j + 0.5f) * PLOT_SIZE);
            if (heft_distance(middle, eye) < reach + PLOT_SIZE) {
                draw_plot(m, show, plot_at(m, show->s, i, j, middle), reach);
            }
        }
    }
}
