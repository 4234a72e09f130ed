#include "view/render/queue.h"

#define SWAY_MARGIN 0.1f       // m that wind may move a vertex
#define FIGURE_REACH 4.0f      // m from any vertex of a character to all the others
#define PATTERN_UNSCALED 16u   // beside the RENDER_SIDE bits
#define LANDSCAPE_RADIUS 20.0f // m
#define RIM_LIGHT 0.55f

void queue_clear(queue *q) {
    q->screens = (screens){0};
    q->items.count = q->posed.count = q->instances.count = 0;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        q->batches[pass].count = 0;
    }
}

static heft_vec3 or_ones(heft_vec3 v) {
    return v.x == 0.0f && v.y == 0.0f && v.z == 0.0f ? heft_v3(1.0f, 1.0f, 1.0f) : v;
}

static heft_vec3 times(heft_vec3 a, heft_vec3 b) {
    return heft_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

// Skinning here, not in a shader, is done once for all passes and has no limit on joints.
static posed_vertex pose_vertex(const render_draw *draw, uint32_t index, heft_vec3 eye) {
    const mesh_skin *skin = &draw->model->skin[index];
    float m[16] = {0};
    for (int i = 0; i < 4; i++) {
        if (skin->weights[i] > 0.0f && skin->joints[i] < draw->joint_count) {
            for (int j = 0; j < 16; j++) {
                m[j] += skin->weights[i] * draw->joints[skin->joints[i]][j];
            }
        }
    }
    const heft_vec3 p = draw->model->bound[index].position, n = draw->model->bound[index].normal;
    return (posed_vertex){{m[0] * p.x + m[4] * p.y + m[8] * p.z + (m[12] - eye.x),
                           m[1] * p.x + m[5] * p.y + m[9] * p.z + (m[13] - eye.y),
                           m[2] * p.x + m[6] * p.y + m[10] * p.z + (m[14] - eye.z)},
                          {m[0] * n.x + m[4] * n.y + m[8] * n.z,
                           m[1] * n.x + m[5] * n.y + m[9] * n.z,
                           m[2] * n.x + m[6] * n.y + m[10] * n.z}};
}

static uint32_t camera_passes(const render_draw *draw) {
    if (draw->held || draw->fade > 0.0f) {
        return 1u << (draw->held ? PASS_HELD : PASS_FADED);
    }
    uint32_t passes = 0;
    for (uint32_t i = 0; i < draw->model->runs.count; i++) {
        passes |= 1u << (draw->model->runs.items[i].look.see_through ? PASS_GLASS : PASS_SOLID);
    }
    return passes;
}

static uint32_t shadow_passes(const viewpoint *view, const bounding_box *bounds, float radius) {
    const heft_vec3 centre = bounds->pose.position;
    // Floors and cliffs fill a map and shade nothing near the player, so low quality spares them.
    const float top = centre.y +
                      fabsf(heft_rotate(bounds->pose.rotation, heft_v3(bounds->half.x, 0, 0)).y) +
                      fabsf(heft_rotate(bounds->pose.rotation, heft_v3(0, bounds->half.y, 0)).y) +
                      fabsf(heft_rotate(bounds->pose.rotation, heft_v3(0, 0, bounds->half.z)).y);
    if (view->frame.quality == RENDER_LOW && radius > LANDSCAPE_RADIUS && top < 0.0f) {
        return 0;
    }
    uint32_t passes = 0;
    for (uint32_t i = 0; i < view->cascade_count; i++) {
        const float texel = view->cascade_maps[i][3];
        passes |=
            radius > 2.0f * texel && sight_sees(&view->cascades[i], centre, radius) ? 1u << i : 0;
    }
    return passes;
}

// Leaves out what is beyond a view's sides, and what is too small to matter in it.
static uint32_t passes_of(const viewpoint *view, const render_draw *draw,
                          const bounding_box *bounds) {
    const heft_vec3 centre = bounds->pose.position;
    const float radius = heft_length(bounds->half);
    const float pixels =
        radius * (float)view->height / (heft_length(centre) * view->lens.y + 1e-6f);
    const bool seen = draw->fade < 1.0f && pixels > view->least_pixels &&
                      sight_sees(&view->camera, centre, radius + SWAY_MARGIN);
    return (seen ? camera_passes(draw) : 0) |
           (draw->no_shadow || draw->held ? 0 : shadow_passes(view, bounds, radius));
}

// Appends the posed vertices, unless the character is far out of every view.
static bool pose_model(queue *q, const viewpoint *view, const render_draw *draw,
                       bounding_box *bounds) {
    const heft_vec3 eye = view->frame.camera.position;
    const heft_vec3 first = pose_vertex(draw, 0, eye).position;
    *bounds = (bounding_box){heft_transform_at(first), {FIGURE_REACH, 0.0f, 0.0f}};
    if (passes_of(view, draw, bounds) == 0) {
        return false;
    }
    mesh_bounds all = {first, first};
    for (uint32_t i = 0; i < draw->model->vertex_count; i++) {
        const posed_vertex posed = pose_vertex(draw, i, eye);
        *LIST_APPEND(q->posed) = posed;
        mesh_bounds_widen(&all, posed.position);
    }
    *bounds = (bounding_box){heft_transform_at(heft_lerp(all.low, all.high, 0.5f)),
                             heft_scale(heft_subtract(all.high, all.low), 0.5f)};
    return true;
}

static instance instance_of(const render_draw *draw, heft_transform pose) {
    const heft_vec3 scale = or_ones(draw->scale);
    const bool own_box = draw->box.x > 0.0f;
    return (instance){
        .place = pose.position,
        .opacity = draw->held ? 0.0f : 1.0f - draw->fade, // its depth would mislead the occlusion
        .rotation = pose.rotation,
        .scale = scale,
        .seed = (float)(draw->seed % 61u),
        .half_box = own_box ? heft_scale(draw->box, 0.5f) : times(draw->model->half_size, scale),
        .ledges = (float)(draw->ledges | (own_box ? PATTERN_UNSCALED : 0)),
        .tint = or_ones(draw->tint),
        .glow = draw->glow};
}

void queue_add(queue *q, const viewpoint *view, const render_draw *draw) {
    const render_model *m = draw->model;
    heft_transform pose = heft_transform_at(heft_v3(0.0f, 0.0f, 0.0f));
    queued item = {.model = m, .arrival = q->items.count, .figure = draw->figure};
    if (draw->joints && m->skin && m->vertex_count > 0) {
        item.posed = q->posed.count + 1;
        if (!pose_model(q, view, draw, &item.bounds)) {
            return;
        }
    } else {
        const heft_vec3 scale = or_ones(draw->scale);
        pose = (heft_transform){heft_subtract(draw->pose.position, view->frame.camera.position),
                                draw->pose.rotation};
        item.bounds =
            (bounding_box){{heft_transform_point(pose, times(m->centre, scale)), pose.rotation},
                           times(m->half_size, scale)};
    }
    item.passes = passes_of(view, draw, &item.bounds);
    if (item.passes == 0) {
        return;
    }
    item.range = bounding_box_range(&item.bounds);
    item.instance = instance_of(draw, pose);
    *LIST_APPEND(q->items) = item;
    if (draw->screens && (item.passes & 1u << PASS_SOLID)) {
        screens_offer(&q->screens, &item.bounds);
    }
}

static void drop_hidden(queue *q) {
    const uint32_t in_world = 1u << PASS_SOLID | 1u << PASS_GLASS | 1u << PASS_FADED;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < q->items.count; i++) {
        queued *item = &q->items.items[i];
        if ((item->passes & in_world) && screens_hide(&q->screens, &item->bounds)) {
            item->passes &= ~in_world;
        }
        if (item->passes != 0) {
            q->items.items[kept++] = *item;
        }
    }
    q->items.count = kept;
}

static int compare_items(const void *left, const void *right) {
    const queued *a = left, *b = right;
    if (a->model->serial != b->model->serial) {
        return a->model->serial < b->model->serial ? -1 : 1;
    }
    if (a->range != b->range) {
        return a->range < b->range ? -1 : 1;
    }
    return a->arrival < b->arrival ? -1 : 1;
}

static int compare_batches(const void *left, const void *right) {
    const queued *a = ((const batch *)left)->first, *b = ((const batch *)right)->first;
    if (a->range != b->range) {
        return a->range < b->range ? -1 : 1;
    }
    return a->arrival < b->arrival ? -1 : 1;
}

// The nearest come first, so that the depth test spares the shading of what they cover.
static void gather_pass(queue *q, int pass) {
    batch *open = NULL;
    for (uint32_t i = 0; i < q->items.count; i++) {
        const queued *item = &q->items.items[i];
        if ((item->passes & 1u << pass) == 0) {
            continue;
        }
        if (!open || open->first->model != item->model || open->first->figure != item->figure ||
            item->posed != 0 || pass == PASS_GLASS) {
            open = LIST_APPEND(q->batches[pass]);
            *open = (batch){item, q->instances.count, 0};
        }
        *LIST_APPEND(q->instances) = item->instance;
        open->count++;
    }
    if (open) {
        qsort(q->batches[pass].items, q->batches[pass].count, sizeof *open, compare_batches);
    }
}

static void stream(GLuint *buffer, const void *items, size_t bytes) {
    if (*buffer == 0) {
        glGenBuffers(1, buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
}

void queue_close(queue *q) {
    drop_hidden(q);
    if (q->items.count > 0) {
        qsort(q->items.items, q->items.count, sizeof *q->items.items, compare_items);
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        gather_pass(q, pass);
    }
    stream(&q->instance_buffer, q->instances.items, q->instances.count * sizeof(instance));
    stream(&q->posed_buffer, q->posed.items, q->posed.count * sizeof(posed_vertex));
}

static void bind_batch(const queue *q, const batch *b) {
    static const struct {
        GLint floats;
        size_t offset;
    } fields[] = {{4, offsetof(instance, place)}, {4, offsetof(instance, rotation)},
                  {4, offsetof(instance, scale)}, {4, offsetof(instance, half_box)},
                  {3, offsetof(instance, tint)},  {3, offsetof(instance, glow)}};
    enum {
        FIRST_LOCATION = 5
    };
    const render_model *m = b->first->model;
    glBindVertexArray(m->layout);
    glBindBuffer(GL_ARRAY_BUFFER, q->instance_buffer);
    for (GLuint i = 0; i < COUNT_OF(fields); i++) {
        point_attribute(FIRST_LOCATION + i, fields[i].floats, sizeof(instance),
                        b->first_instance * sizeof(instance) + fields[i].offset);
        glVertexAttribDivisor(FIRST_LOCATION + i, 1);
    }
    if (m->skin) { // both kinds of vertex start with a position and a normal
        const bool posed = b->first->posed != 0;
        const size_t stride = posed ? sizeof(posed_vertex) : sizeof(mesh_vertex);
        const size_t start = posed ? (b->first->posed - 1) * stride : 0;
        glBindBuffer(GL_ARRAY_BUFFER, posed ? q->posed_buffer : m->vertices);
        point_attribute(0, 3, stride, start);
        point_attribute(1, 3, stride, start + sizeof(heft_vec3));
    }
}

static bool pass_takes(queue_pass pass, const look *l) {
    return pass == PASS_HELD || pass == PASS_FADED || l->see_through == (pass == PASS_GLASS);
}

static void use_look(const programs *p, const look *l, bool shadow, const sight *through,
                     bool figure, bool faded) {
    const bool holed = l->program == PROGRAM_CUT_OUT || l->program == PROGRAM_MAPPED_CUT_OUT;
    const program_kind for_shadow = holed ? PROGRAM_SHADOW_CUT_OUT : PROGRAM_SHADOW;
    const GLint *uniforms = programs_use(p, shadow ? for_shadow : l->program);
    glUniformMatrix4fv(uniforms[UNIFORM_TO_CLIP], 1, GL_FALSE, through->to_clip);
    glUniform4f(uniforms[UNIFORM_BASE_COLOUR], l->colour[0], l->colour[1], l->colour[2],
                faded && !l->see_through ? 1.0f : l->colour[3]);
    glUniform1f(uniforms[UNIFORM_CUTOFF], l->cutoff);
    glUniform2fv(uniforms[UNIFORM_FINISH], 1, l->finish);
    glUniform3fv(uniforms[UNIFORM_EMISSION], 1, l->emission);
    glUniform1f(uniforms[UNIFORM_RIM_LIGHT], figure ? RIM_LIGHT : 0.0f);
    if (uniforms[UNIFORM_UV_ROWS] >= 0) {
        glUniform4fv(uniforms[UNIFORM_UV_ROWS], COUNT_OF(l->uv_rows), l->uv_rows[0]);
        glBindTexture(GL_TEXTURE_2D, l->textures[MODEL_MAP_COLOUR]);
    }
    if (uniforms[UNIFORM_MAP_WEIGHTS] >= 0) {
        glUniform1fv(uniforms[UNIFORM_MAP_WEIGHTS], MODEL_MAP_COUNT, l->map_weights);
        for (int k = 1; k < MODEL_MAP_COUNT; k++) {
            bind_texture((texture_unit)(UNIT_MAPS + k - 1), GL_TEXTURE_2D, l->textures[k]);
        }
    }
    if (l->two_sided) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
    }
}

static void draw_batches(const queue *q, const programs *p, queue_pass pass, const sight *through,
                         bool depth_only) {
    for (uint32_t i = 0; i < q->batches[pass].count; i++) {
        // What is blended goes from the back.
        const batch *b =
            &q->batches[pass].items[pass == PASS_GLASS ? q->batches[pass].count - 1 - i : i];
        bind_batch(q, b);
        for (uint32_t j = 0; j < b->first->model->runs.count; j++) {
            const model_run *run = &b->first->model->runs.items[j];
            if (!pass_takes(pass, &run->look)) {
                continue;
            }
            use_look(p, &run->look, depth_only, through, b->first->figure, pass == PASS_FADED);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
            const void *first = (void *)(run->first_index * sizeof(uint32_t));
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)run->index_count, GL_UNSIGNED_INT, first,
                                    (GLsizei)b->count);
        }
    }
    glDisable(GL_CULL_FACE);
}

void queue_draw(const queue *q, const programs *p, queue_pass pass, const sight *through) {
    draw_batches(q, p, pass, through, false);
}

void queue_draw_depth(const queue *q, const programs *p, queue_pass pass, const sight *through) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_batches(q, p, pass, through, true);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void queue_free(queue *q) {
    glDeleteBuffers(1, &q->instance_buffer);
    glDeleteBuffers(1, &q->posed_buffer);
    free(q->items.items);
    free(q->posed.items);
    free(q->instances.items);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        free(q->batches[pass].items);
    }
}
