#include "view/scene/particles.h"

#include "shapes/kit.h"

#define SPARK_EXPOSURE 0.035f // s of motion that a spark is drawn out over

void particles_init(particles *p, renderer *r) {
    model chip = {0};
    kit k = kit_start(&chip);
    k.crease = 0.0f;
    kit_rod(&k, heft_v3(0.0f, -0.8f, 0.0f), heft_v3(0.3f, 1.4f, 0.0f), 0.75f, 0.0f, 3);
    p->chip = upload_once(r, chip);
    p->random = heft_random_seed(1);
}

void particles_free(particles *p, renderer *r) {
    renderer_release(r, p->chip);
}

static heft_vec3 any_direction(heft_random *random) {
    const float height = heft_random_range(random, -1.0f, 1.0f);
    return heft_direction(heft_random_range(random, -HEFT_PI, HEFT_PI),
                          0.5f * HEFT_PI - heft_acos(height));
}

void particles_emit(particles *p, const burst *kind, outlet from) {
    const float scale = from.scale > 0.0f ? from.scale : 1.0f;
    const bool single = kind->count == 1;
    for (uint32_t i = 0; i < kind->count; i++) {
        const heft_vec3 chance = any_direction(&p->random);
        const heft_vec3 way =
            heft_normalize(heft_add_scaled(from.direction, chance, kind->scatter));
        particle *born = &p->items[p->next];
        p->next = (p->next + 1) % MOST_PARTICLES;
        *born = (particle){.kind = kind, .born = from.time};
        born->origin = heft_add_scaled(from.at, chance, from.radius);
        born->velocity =
            heft_scale(way, scale * kind->speed * heft_random_range(&p->random, 0.3f, 1.0f));
        born->life = kind->life * (single ? 1.0f : heft_random_range(&p->random, 0.55f, 1.0f));
        born->scale = scale * (single ? 1.0f : heft_random_range(&p->random, 0.55f, 1.25f));
        born->angle = heft_random_range(&p->random, -HEFT_PI, HEFT_PI);
    }
}

void particles_throw(particles *p, const burst *kind, outlet from, float speed, float size) {
    p->items[p->next] = (particle){.kind = kind,
                                   .born = from.time,
                                   .origin = from.at,
                                   .velocity = heft_scale(from.direction, speed),
                                   .life = kind->life,
                                   .scale = size / kind->size,
                                   .angle = heft_random_range(&p->random, -HEFT_PI, HEFT_PI)};
    p->next = (p->next + 1) % MOST_PARTICLES;
}

static heft_vec3 position_at(const particle *one, float age) {
    const float drag = one->kind->drag;
    const float coasted = (1.0f - heft_exp(-drag * age)) / drag;
    heft_vec3 at = heft_add_scaled(one->origin, one->velocity, coasted);
    at.y -= one->kind->gravity * (age - coasted) / drag;
    return at;
}

static void draw_particle(const particles *p, const showing *show, const particle *one, float age) {
    const burst *kind = one->kind;
    const float left = 1.0f - age / one->life;
    const float size = one->scale * heft_mix(kind->end_size, kind->size, left * left);
    const heft_vec3 at = position_at(one, age);
    // What drifts into the lens would fill the picture.
    const float clear = heft_ease(heft_distance(at, show->shot.camera.position) - size - 0.2f);
    const render_colour colour =
        shine(kind->rgb, kind->brightness, kind->alpha * clear * heft_min(1.6f * left, 1.0f));
    if (kind->form == PARTICLE_SPRITE) {
        renderer_particle(show->r, kind->sprite, at, size, one->angle * (1.0f + 0.3f * age),
                          colour);
    } else if (kind->form == PARTICLE_SPARK) {
        const heft_vec3 tail = position_at(one, heft_max(age - SPARK_EXPOSURE, 0.0f));
        renderer_streak(show->r, SPRITE_BAND, tail, at, size, colour);
    } else {
        const float shrunk = size * heft_min(4.0f * left, 1.0f) + 1e-4f;
        const heft_angles tumble = {7.0f * one->angle, one->angle + 13.0f * age, 9.0f * age};
        renderer_draw(show->r, &(render_draw){.model = p->chip,
                                              .pose = {at, heft_quat_from_angles(tumble)},
                                              .scale = {shrunk, shrunk, shrunk},
                                              .tint = colour.light,
                                              .no_shadow = true});
    }
}

void particles_draw(const particles *p, const showing *show) {
    for (uint32_t i = 0; i < MOST_PARTICLES; i++) {
        const particle *one = &p->items[(p->next + i) % MOST_PARTICLES];
        const double age = show->time - one->born;
        if (one->kind && age >= 0.0 && age < one->life) {
            draw_particle(p, show, one, (float)age);
        }
    }
}
