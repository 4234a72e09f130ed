#include "view/preview/sheet.h"

#include "shapes/gear.h"
#include "shapes/kit.h"
#include "shapes/palette.h"
#include "view/render/offscreen.h"
#include "view/render/picture.h"
#include "view/render/renderer.h"

#define CELL_WIDTH 1.8f  // m
#define CELL_HEIGHT 2.7f // m
#define THIN 0.22f       // m
#define HOLD_COLOUR 0x6b4a2f
#define DISTANCE 24.0f // m to the camera, so that every figure is seen from nearly one angle

typedef enum prop {
    PROP_BLOCK,
    PROP_HOLD, // a thin block, which must show against a wall
    PROP_AXE,
    PROP_BOW,
    PROP_ARROW,
    PROP_GUN,
    PROP_QUIVER,
    PROP_COUNT
} prop;

typedef struct moment {
    character figure;
    heft_player player;
    uint32_t stance; // heft_weapon, as it was posed
} moment;

typedef struct studio {
    renderer *renderer;
    render_model *props[PROP_COUNT];
    render_model *body;
    uint32_t width, height; // px of a row
    heft_transform cell;    // from the world to where a moment is shown
} studio;

static render_model *upload_and_free(renderer *r, model m) {
    render_model *uploaded = renderer_upload(r, &m);
    model_free(&m);
    return uploaded;
}

static model block_of(uint32_t colour) {
    model block = {0};
    kit k = kit_start(&block);
    kit_use(&k, SURFACE_PLAIN, colour);
    kit_box(&k, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0.0f);
    return block;
}

static void upload_props(studio *st) {
    st->props[PROP_BLOCK] = upload_and_free(st->renderer, block_of(PALETTE_SANDSTONE));
    st->props[PROP_HOLD] = upload_and_free(st->renderer, block_of(HOLD_COLOUR));
    st->props[PROP_AXE] = upload_and_free(st->renderer, gear_axe());
    st->props[PROP_BOW] = upload_and_free(st->renderer, gear_bow());
    st->props[PROP_ARROW] = upload_and_free(st->renderer, gear_arrow());
    st->props[PROP_GUN] = upload_and_free(st->renderer, gear_gun());
    st->props[PROP_QUIVER] = upload_and_free(st->renderer, gear_quiver());
}

static void draw_prop(const studio *st, prop which, heft_transform pose) {
    renderer_draw(st->renderer, &(render_draw){.model = st->props[which],
                                               .pose = heft_transform_multiply(st->cell, pose),
                                               .figure = true});
}

// The part of each box that lies within the cell about `middle`.
static void draw_boxes(const studio *st, const level *l, heft_vec3 middle) {
    const heft_vec3 reach = {0.48f * CELL_WIDTH, 0.5f * CELL_HEIGHT, 0.48f * CELL_WIDTH};
    for (uint32_t i = 0; i < l->objects.count; i++) {
        const level_object *object = &l->objects.items[i];
        const heft_vec3 a = heft_add_scaled(heft_subtract(object->at, middle), object->box, -0.5f);
        const heft_vec3 b = heft_add(a, object->box);
        const heft_vec3 low = {heft_max(a.x, -reach.x), heft_max(a.y, -reach.y),
                               heft_max(a.z, -reach.z)};
        const heft_vec3 high = {heft_min(b.x, reach.x), heft_min(b.y, reach.y),
                                heft_min(b.z, reach.z)};
        if (high.x > low.x && high.y > low.y && high.z > low.z) {
            const heft_transform pose =
                heft_transform_at(heft_add(middle, heft_lerp(low, high, 0.5f)));
            renderer_draw(
                st->renderer,
                &(render_draw){.model = st->props[object->box.z < THIN ? PROP_HOLD : PROP_BLOCK],
                               .pose = heft_transform_multiply(st->cell, pose),
                               .scale = heft_subtract(high, low),
                               .no_shadow = true});
        }
    }
}

static void draw_weapons(const studio *st, const moment *m) {
    const heft_player *player = &m->player;
    const heft_transform left = character_hand(&m->figure, HEFT_LEFT, 1.0f);
    const heft_transform right = character_hand(&m->figure, HEFT_RIGHT, 1.0f);
    const bool bow = m->stance == HEFT_WEAPON_BOW;
    if (player->axe.state == HEFT_AXE_HELD) {
        draw_prop(
            st, PROP_AXE,
            heft_transform_blend(right, character_socket_at(&m->figure, HEFT_SOCKET_AXE, 1.0f),
                                 m->stance == HEFT_WEAPON_AXE ? heft_ease(player->stowed) : 1.0f));
    }
    draw_prop(st, PROP_QUIVER, character_socket_at(&m->figure, HEFT_SOCKET_QUIVER, 1.0f));
    draw_prop(st, PROP_BOW, bow ? left : character_socket_at(&m->figure, HEFT_SOCKET_BOW, 1.0f));
    draw_prop(st, PROP_GUN,
              m->stance == HEFT_WEAPON_GUN
                  ? right
                  : character_socket_at(&m->figure, HEFT_SOCKET_GUN, 1.0f));
    if (bow && player->bow.drawing) {
        const heft_vec3 line = heft_normalize(heft_subtract(left.position, right.position));
        draw_prop(st, PROP_ARROW,
                  (heft_transform){heft_add_scaled(right.position, line, GEAR_ARROW_LENGTH),
                                   heft_quat_look(line, heft_v3(0, 1, 0))});
    }
}

static void draw_figure(const studio *st, character figure) {
    const uint32_t count = character_kind_joint_count(figure.kind);
    float(*matrices)[16] = memory_take(count, sizeof *matrices);
    figure.animator.pose.root = heft_transform_multiply(st->cell, figure.animator.pose.root);
    character_skin(&figure, 1.0f, matrices);
    renderer_draw(st->renderer, &(render_draw){.model = st->body,
                                               .pose = figure.animator.pose.root,
                                               .figure = true,
                                               .joints = (const float(*)[16])matrices,
                                               .joint_count = count});
    free(matrices);
}

// `turn` is the yaw that each moment is turned by, from showing its back.
static picture draw_row(studio *st, const game *g, const moment *moments, uint32_t count,
                        float turn, bool armed) {
    const float half = 0.5f * CELL_WIDTH * (float)count;
    renderer_begin(st->renderer,
                   &(render_frame){.width = st->width,
                                   .height = st->height,
                                   .camera = heft_transform_at(heft_v3(0, 0, DISTANCE)),
                                   .field_of_view = 2.0f * heft_atan2(0.5f * CELL_HEIGHT, DISTANCE),
                                   .near_plane = 0.5f * DISTANCE,
                                   .ground_height = -100.0f,
                                   .quality = RENDER_MEDIUM,
                                   .studio = true});
    float floor_height = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        floor_height += moments[i].figure.animator.pose.root.position.y / (float)count;
    }
    for (uint32_t i = 0; i < count; i++) {
        const heft_pose *pose = &moments[i].figure.animator.pose;
        heft_vec3 middle = heft_transform_point(pose->root, pose->hips);
        middle.y =
            heft_clamp(floor_height + 1.2f, heft_min(middle.y - 0.1f, pose->root.position.y + 1.2f),
                       heft_max(middle.y + 0.1f, pose->root.position.y + 1.2f));
        // Each faces the camera alike, though it stands off to one side.
        const heft_vec3 place = {CELL_WIDTH * ((float)i + 0.5f) - half, 0, 0};
        const float yaw = turn - heft_atan2(place.x, DISTANCE) + (armed ? 0.0f : HEFT_PI);
        st->cell = heft_transform_multiply((heft_transform){place, heft_quat_from_yaw(yaw)},
                                           heft_transform_at(heft_scale(middle, -1.0f)));
        draw_boxes(st, &g->level, middle);
        draw_figure(st, moments[i].figure);
        if (armed) {
            draw_weapons(st, &moments[i]);
        }
    }
    renderer_end(st->renderer);
    return picture_read(st->width, st->height);
}

static void play_moments(game *g, const rehearsal *scene, moment *moments, uint32_t count) {
    const sim *s = g->sim;
    heft_motion motion = {0};
    for (uint32_t i = 0; i < count; i++) {
        const double time =
            scene->from + (scene->to - scene->from) * i / (count > 1 ? count - 1 : 1);
        while (s->tick < level_tick_at(time, s->hz)) {
            motion = rehearsal_step(g, scene);
        }
        moments[i] = (moment){scene->of_brute ? s->enemies.items[0].figure : s->figure, s->player,
                              motion.stance};
    }
}

// Gives how many views were asked for, and the turn of each.
static uint32_t list_views(const sheet_request *q, float turns[2]) {
    turns[0] = q->view == SHEET_BEHIND  ? 0.0f
               : q->view == SHEET_FRONT ? -0.82f * HEFT_PI
                                        : -0.5f * HEFT_PI;
    turns[1] = 0.0f;
    return q->view == SHEET_BOTH ? 2 : 1;
}

static bool draw_scene(studio *st, const sheet_request *q, uint32_t index, picture *sheet,
                       failure *error) {
    const rehearsal *scene = q->scenes[index];
    game g;
    if (!rehearsal_open(&g, scene, &(sim_options){.character = q->character}, error)) {
        return false;
    }
    moment *moments = memory_take(q->moments, sizeof *moments);
    play_moments(&g, scene, moments, (uint32_t)q->moments);
    st->body = renderer_upload(st->renderer, character_kind_model(moments[0].figure.kind, false));
    float turns[2];
    const uint32_t views = list_views(q, turns);
    for (uint32_t view = 0; view < views; view++) {
        const picture row =
            draw_row(st, &g, moments, (uint32_t)q->moments, turns[view], !scene->of_brute);
        picture_paste(sheet, &row, view * st->width, index * st->height);
        free(row.rgb);
    }
    renderer_release(st->renderer, st->body);
    free(moments);
    game_close(&g);
    return true;
}

bool sheet_save(const sheet_request *q, const char *path, failure *error) {
    studio st = {.width = (uint32_t)(q->width * q->moments),
                 .height = (uint32_t)((float)q->width * CELL_HEIGHT / CELL_WIDTH)};
    offscreen *screen = offscreen_open(st.width, st.height, error);
    st.renderer = screen ? renderer_create(error) : NULL;
    bool good = st.renderer != NULL;
    if (good) {
        float turns[2];
        picture sheet = picture_blank(st.width * list_views(q, turns), st.height * q->scene_count);
        upload_props(&st);
        for (uint32_t i = 0; good && i < q->scene_count; i++) {
            good = draw_scene(&st, q, i, &sheet, error);
        }
        good = good && picture_save(&sheet, path, error);
        free(sheet.rgb);
        for (uint32_t i = 0; i < PROP_COUNT; i++) {
            renderer_release(st.renderer, st.props[i]);
        }
    }
    renderer_destroy(st.renderer);
    offscreen_close(screen);
    return good;
}
