// A frame's meshes: culled as they come, then sorted and drawn as instances, a batch for each
// model.
#ifndef GAME_VIEW_RENDER_QUEUE_H
#define GAME_VIEW_RENDER_QUEUE_H

#include "view/render/hiding.h"
#include "view/render/models.h"
#include "view/render/viewpoint.h"

// The shadow maps' passes are numbered from 0.
typedef enum queue_pass {
    PASS_HELD = MOST_CASCADES,
    PASS_SOLID,
    PASS_GLASS,
    PASS_FADED,
    PASS_COUNT,
} queue_pass;

// As mesh_vertex.glsl reads it.
typedef struct instance {
    heft_vec3 place;
    float opacity;
    heft_quat rotation;
    heft_vec3 scale;
    float seed;
    heft_vec3 half_box;
    float ledges;
    heft_vec3 tint, glow;
} instance;

typedef struct posed_vertex {
    heft_vec3 position, normal;
} posed_vertex;

typedef struct queued {
    const render_model *model;
    uint32_t passes; // a bit for each queue_pass
    uint32_t posed;  // its first posed vertex, plus 1; 0 when it is not skinned
    uint32_t arrival;
    bounding_box bounds;
    float range; // m to them
    bool figure;
    instance instance;
} queued;

typedef struct batch {
    const queued *first;
    uint32_t first_instance, count;
} batch;

// Zero is empty.
typedef struct queue {
    LIST(queued) items;
    screens screens;
    LIST(posed_vertex) posed;
    LIST(instance) instances;
    LIST(batch) batches[PASS_COUNT];
    GLuint instance_buffer, posed_buffer;
} queue;

void queue_clear(queue *q);
void queue_add(queue *q, const viewpoint *view, const render_draw *draw);
// Makes the batches, and sends what they need to the GPU.
void queue_close(queue *q);
void queue_draw(const queue *q, const programs *p, queue_pass pass, const sight *through);
// The same with no colour.
void queue_draw_depth(const queue *q, const programs *p, queue_pass pass, const sight *through);
void queue_free(queue *q);

#endif
