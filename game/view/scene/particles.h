// Short-lived specks. Each one's path is a formula of its age, so none is ever stepped.
#ifndef GAME_VIEW_SCENE_PARTICLES_H
#define GAME_VIEW_SCENE_PARTICLES_H

#include "view/scene/showing.h"

#include <heft/random.h>

#define MOST_PARTICLES 1536 // one more takes the place of the oldest

typedef enum particle_form {
    PARTICLE_SPRITE,
    PARTICLE_SPARK, // drawn out along its motion
    PARTICLE_CHIP,  // a lit, tumbling solid
} particle_form;

// A kind of particle, and how a handful of them is thrown.
typedef struct burst {
    particle_form form;
    render_sprite sprite;
    uint32_t count;
    float speed;          // m/s at most
    float scatter;        // 0 straight along the direction; 1 about a half sphere
    float life;           // s at most
    float size, end_size; // m
    float gravity;        // m/s^2
    float drag;           // 1/s, above 0
    uint32_t rgb;
    float brightness, alpha;
} burst;

typedef struct particle {
    const burst *kind; // null in a free place
    double born;       // s
    heft_vec3 origin, velocity;
    float life, scale, angle;
} particle;

typedef struct particles {
    particle items[MOST_PARTICLES];
    uint32_t next;
    heft_random random;
    render_model *chip;
} particles;

// Where a burst starts.
typedef struct outlet {
    double time; // s
    heft_vec3 at;
    heft_vec3 direction; // length 1, or zero for every way
    float radius;        // m round `at`
    float scale;         // of its sizes and speeds; 0 is 1
} outlet;

void particles_init(particles *p, renderer *r);
void particles_free(particles *p, renderer *r);
// `kind` must outlive the particles.
void particles_emit(particles *p, const burst *kind, outlet from);
// One particle, `size` m across, at `speed` m/s along the outlet's direction.
void particles_throw(particles *p, const burst *kind, outlet from, float speed, float size);
void particles_draw(const particles *p, const showing *show);

#endif
