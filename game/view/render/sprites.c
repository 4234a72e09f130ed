#include "view/render/sprites.h"

#include "view/render/models.h"

#define LINE_WIDTH 0.004f  // of the picture's height
#define THINNEST_LINE 1.3f // px

void sprites_add_quad(sprites *s, render_sprite sprite, const heft_vec3 corners[4],
                      render_colour start, render_colour end) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const int corner = order[i];
        *LIST_APPEND(s->vertices) =
            (sprite_vertex){corners[corner], corner == 1 || corner == 2 ? 1.0f : -1.0f,
                            corner < 2 ? -1.0f : 1.0f, (float)sprite, corner < 2 ? start : end};
    }
}

void sprites_add_streak(sprites *s, render_sprite sprite, const heft_vec3 ends[2],
                        const float radii[2], render_colour colour) {
    const heft_vec3 side = heft_normalize(heft_cross(ends[0], heft_subtract(ends[1], ends[0])));
    const heft_vec3 corners[] = {
        heft_add_scaled(ends[0], side, -radii[0]), heft_add_scaled(ends[0], side, radii[0]),
        heft_add_scaled(ends[1], side, radii[1]), heft_add_scaled(ends[1], side, -radii[1])};
    sprites_add_quad(s, sprite, corners, colour, colour);
}

void sprites_add_line(sprites *s, const viewpoint *view, heft_vec3 from, heft_vec3 to,
                      render_colour colour) {
    const heft_vec3 eye = view->frame.camera.position;
    const heft_vec3 ahead = heft_cross(view->up, view->right);
    const heft_vec3 ends[] = {heft_subtract(from, eye), heft_subtract(to, eye)};
    const float share = heft_max(LINE_WIDTH, THINNEST_LINE / (float)view->height) * view->lens.y;
    // A width that is linear in depth, even behind the eye, is constant on the screen.
    const float radii[] = {heft_dot(ends[0], ahead) * share, heft_dot(ends[1], ahead) * share};
    sprites_add_streak(s, SPRITE_SOLID, ends, radii, colour);
}

void sprites_draw(sprites *s, const programs *p, const viewpoint *view, float strength) {
    if (s->vertices.count == 0) {
        return;
    }
    if (s->layout == 0) {
        glGenVertexArrays(1, &s->layout);
        glGenBuffers(1, &s->buffer);
    }
    glBindVertexArray(s->layout);
    glBindBuffer(GL_ARRAY_BUFFER, s->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(s->vertices.count * sizeof(sprite_vertex)),
                 s->vertices.items, GL_STREAM_DRAW);
    point_attribute(0, 3, sizeof(sprite_vertex), offsetof(sprite_vertex, position));
    point_attribute(1, 3, sizeof(sprite_vertex), offsetof(sprite_vertex, u));
    point_attribute(2, 4, sizeof(sprite_vertex), offsetof(sprite_vertex, colour));
    const GLint *uniforms = programs_use(p, PROGRAM_SPRITES);
    glUniformMatrix4fv(uniforms[UNIFORM_TO_CLIP], 1, GL_FALSE, view->camera.to_clip);
    glUniform1f(uniforms[UNIFORM_STRENGTH], strength);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)s->vertices.count);
}

void sprites_free(sprites *s) {
    glDeleteVertexArrays(1, &s->layout);
    glDeleteBuffers(1, &s->buffer);
    free(s->vertices.items);
}
