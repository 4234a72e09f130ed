#include "view/preview/preview.h"

#include "view/render/offscreen.h"
#include "view/render/renderer.h"

#define WIDTH 1280
#define HEIGHT 960
#define SPREAD 0.8f // of a part's distance from the middle, added to it
#define SIZE 4.0f   // m across that every model is shown at, which suits the light and shadows
#define FIELD_OF_VIEW (30 * HEFT_DEGREE)
#define MARGIN 1.08f
#define CAMERA_PITCH (-20 * HEFT_DEGREE)
#define CAMERA_YAW (-28 * HEFT_DEGREE) // from the side that the sun is on

static heft_vec3 middle_of(mesh_bounds bounds) {
    return heft_lerp(bounds.low, bounds.high, 0.5f);
}

static void explode(model *m) {
    const heft_vec3 middle = middle_of(mesh_measure(&m->mesh));
    for (uint32_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        mesh view = {.vertices = m->mesh.vertices + part->first_vertex,
                     .vertex_count = part->vertex_count};
        const heft_vec3 outward = heft_subtract(middle_of(mesh_measure(&view)), middle);
        const heft_vec3 shift = heft_subtract(heft_scale(outward, SPREAD), middle);
        mesh_transform(&view, heft_v3(1, 1, 1), heft_transform_at(shift));
    }
}

// Brings it to one size, just above the ground, with its broad side to the camera.
static void stand(mesh *m) {
    const mesh_bounds bounds = mesh_measure(m);
    const heft_vec3 size = heft_subtract(bounds.high, bounds.low);
    const float scale = SIZE / heft_max(heft_length(size), 1e-15f);
    const heft_quat turn = heft_quat_from_yaw(size.x < size.z / 2 ? HEFT_PI / 2 : 0);
    const heft_vec3 base = {middle_of(bounds).x, bounds.low.y, middle_of(bounds).z};
    const heft_transform place = {heft_rotate(turn, heft_scale(base, -scale)), turn};
    mesh_transform(m, heft_v3(scale, scale, scale), place);
}

// As near as it can be with every vertex in view.
static heft_transform frame_camera(const mesh *m) {
    const heft_transform pivot = {middle_of(mesh_measure(m)), heft_quat_from_angles((heft_angles){
                                                                  CAMERA_YAW, CAMERA_PITCH, 0})};
    const heft_transform into_view = heft_transform_invert(pivot);
    const float slope = heft_sin(FIELD_OF_VIEW / 2) / heft_cos(FIELD_OF_VIEW / 2) / MARGIN;
    float distance = 0;
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        const heft_vec3 p = heft_transform_point(into_view, m->vertices[i].position);
        const float off_axis = heft_max(fabsf(p.y), fabsf(p.x) * HEIGHT / WIDTH);
        distance = heft_max(distance, p.z + off_axis / slope);
    }
    return heft_transform_multiply(pivot, heft_transform_at(heft_v3(0, 0, distance)));
}

static picture draw(renderer *r, const model *source) {
    model shown = model_copy(source);
    explode(&shown);
    stand(&shown.mesh);
    render_model *uploaded = renderer_upload(r, &shown);
    renderer_begin(r, &(render_frame){.width = WIDTH,
                                      .height = HEIGHT,
                                      .camera = frame_camera(&shown.mesh),
                                      .field_of_view = FIELD_OF_VIEW,
                                      .quality = RENDER_MEDIUM,
                                      .studio = true});
    renderer_draw(r,
                  &(render_draw){.model = uploaded, .pose = heft_transform_at(heft_v3(0, 0, 0))});
    renderer_end(r);
    renderer_release(r, uploaded);
    model_free(&shown);
    return picture_read(WIDTH, HEIGHT);
}

bool preview_exploded(const model *source, picture *result, failure *error) {
    offscreen *screen = offscreen_open(WIDTH, HEIGHT, error);
    if (!screen) {
        return false;
    }
    renderer *r = renderer_create(error);
    const bool drawn = r != NULL;
    if (drawn) {
        *result = draw(r, source);
        renderer_destroy(r);
    }
    offscreen_close(screen);
    return drawn;
}
