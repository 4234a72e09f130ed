#include "view/hud/parts.h"

#define NEAREST_MARKER 0.3f // m in front of the camera
#define NUMBER_LIFE 1.0f    // s
#define NUMBER_POP 0.12f
#define BAR_LINGERS 5.0f    // s after a hit
#define BAR_RANGE 16.0f     // m within which a brute that has seen the player shows its bars
#define BAR_HIGHEST 90.0f   // points from the top, for an enemy that towers over the view
#define BAR_CLEARANCE 0.25f // m over the head
#define WARNING_RING 0.36f  // of the screen's height, its radius
#define WARNING_SWEEP 0.07f // turns

// False for a point behind the camera.
static bool project(const hud_scene *scene, heft_vec3 point, heft_vec2 *out) {
    const heft_vec3 seen =
        heft_transform_relative(scene->frame->camera, heft_transform_at(point)).position;
    if (seen.z > -NEAREST_MARKER) {
        return false;
    }
    const float scale = scene->size.y / 2 / tanf(scene->frame->field_of_view / 2) / -seen.z;
    *out = canvas_point(scene->size.x / 2 + seen.x * scale, scene->size.y / 2 - seen.y * scale);
    return true;
}

// Of the bars.
static float enemy_opacity(const hud_scene *scene, const enemy *e) {
    if (e->mode == ENEMY_DEAD) {
        return hud_remaining(e->mode_time, 1);
    }
    const float distance = heft_distance(e->feet, scene->frame->camera.position);
    return heft_max(heft_ease(BAR_LINGERS - e->vitals.since_hit),
                    e->alerted ? heft_ease(BAR_RANGE - distance) : 0);
}

static void draw_warning(canvas *c, heft_vec2 at, float time) {
    const float radius = 13 + 9 * hud_remaining(time, 0.15f);
    const canvas_type type = {16, FONT_BOLD, THEME_PAPER, .align = 0.5f};
    canvas_diamond(c, at, radius + 2, THEME_PAPER);
    canvas_diamond(c, at, radius, THEME_RED);
    canvas_text(c, at, &type, "!");
}

static void draw_enemy(const hud_scene *scene, const sim_enemy *foe, float trail) {
    const enemy *e = &foe->state;
    const sim_object *object = &scene->sim->objects[foe->object];
    const heft_vec3 step = heft_subtract(object->pose.position, object->previous.position);
    const heft_vec3 feet = heft_add_scaled(e->feet, step, scene->frame->blend - 1);
    const float opacity = enemy_opacity(scene, e);
    heft_vec2 at;
    if (opacity <= 0 ||
        !project(scene, heft_add(feet, heft_v3(0, e->height + BAR_CLEARANCE, 0)), &at)) {
        return;
    }
    heft_vec2 below;
    if (project(scene, feet, &below)) {
        at.y = heft_max(at.y, heft_min(BAR_HIGHEST, below.y));
    }
    const float width = e->kind != ENEMY_DUMMY ? 96.0f : 72.0f;
    const bool staggered = e->mode == ENEMY_STAGGERED;
    canvas_set_opacity(scene->canvas, opacity);
    hud_draw_bar(scene->canvas, (canvas_box){at.x - width / 2, at.y - 14, width, 6},
                 e->vitals.health / e->whole.health, trail, THEME_RED);
    hud_draw_bar(scene->canvas, (canvas_box){at.x - width / 2, at.y - 5, width, 3},
                 staggered ? 0 : e->vitals.poise / e->whole.poise, 0, THEME_GOLD);
    if (e->mode == ENEMY_WINDING_UP) {
        draw_warning(scene->canvas, canvas_point(at.x, at.y - 36), e->mode_time);
    } else if (staggered) {
        const canvas_type type = {12, FONT_BOLD, THEME_GOLD, 0.5f, 0.18f, true};
        canvas_text(scene->canvas, canvas_point(at.x, at.y - 27), &type, "STAGGERED");
    }
    canvas_set_opacity(scene->canvas, 1);
}

// It leaps out to one side, clear of the reticle and the bars, and hangs there as it fades.
static void draw_number(const hud_scene *scene, const hud_number *number) {
    const float since_tick = scene->frame->blend / (float)scene->sim->hz;
    const float age = number->since_hit + since_tick;
    heft_vec2 at;
    if (number->damage <= 0 || age >= NUMBER_LIFE || !project(scene, number->at, &at)) {
        return;
    }
    const float flight = 1 - powf(hud_remaining(number->age + since_tick, NUMBER_LIFE), 4);
    const float side = copysignf(44, number->drift) + 34 * number->drift;
    const float size =
        (number->critical ? 34.0f : 25.0f) * (1 + hud_remaining(age, NUMBER_POP) / 2);
    const uint32_t colour = theme_fade(number->critical ? THEME_GOLD : THEME_PAPER,
                                       4 * hud_remaining(age, NUMBER_LIFE));
    const canvas_type type = {size, FONT_BOLD, colour, .align = 0.5f, .halo = true};
    char text[48];
    snprintf(text, sizeof text, "%.0f%s", (double)heft_max(1, number->damage),
             number->critical ? "!" : "");
    canvas_text(scene->canvas,
                canvas_point(at.x + side * (0.4f + 0.6f * flight), at.y - 12 - 44 * flight), &type,
                text);
}

static void draw_axe_marker(const hud_scene *scene) {
    const heft_axe *axe = &scene->sim->player.axe;
    const float distance = heft_distance(axe->centre, scene->frame->camera.position);
    const float opacity = heft_ease((distance - 6) / 4); // close by, the axe itself shows
    heft_vec2 at;
    if (axe->state == HEFT_AXE_STUCK && project(scene, axe->centre, &at)) {
        at.y -= 14 + scene->size.y * 0.4f / heft_max(distance, 1);
        canvas_diamond(scene->canvas, at, 8, theme_fade(THEME_INK, 0.6f * opacity));
        canvas_diamond(scene->canvas, at, 5.5f, theme_fade(THEME_ICE, opacity));
    }
}

// The hold that a jump would take.
static void draw_next_hold(const hud_scene *scene) {
    const heft_climb *climb = &scene->sim->player.climb;
    heft_vec2 at;
    if (climb->has_next_hold && project(scene, climb->next_hold.point, &at)) {
        canvas_arc(scene->canvas, at, 9, 0, 1, 6, theme_fade(THEME_INK, 0.5f));
        canvas_arc(scene->canvas, at, 9, 0, 1, 3, THEME_GOLD);
        cap_draw(scene->canvas, canvas_point(at.x + 17, at.y - 14), 12,
                 &scene->caps->caps[CONTROL_JUMP]);
    }
}

// A ring on the target's chest.
static void draw_lock(const hud_scene *scene) {
    const heft_camera *now = &scene->sim->player.camera,
                      *before = &scene->sim->previous_player.camera;
    const heft_vec3 from = before->lock == now->lock ? before->lock_point : now->lock_point;
    heft_vec2 at;
    if (now->lock && project(scene, heft_lerp(from, now->lock_point, scene->frame->blend), &at)) {
        canvas_arc(scene->canvas, at, 10, 0, 1, 5, theme_fade(THEME_INK, 0.5f));
        canvas_arc(scene->canvas, at, 10, 0, 1, 2, THEME_PAPER);
        canvas_diamond(scene->canvas, at, 4, THEME_PAPER);
    }
}

// An attack from outside the view is a red mark on a ring round the screen's middle. The ring is
// the ground as seen from above, so an attack from behind points down.
static void draw_unseen_attack(const hud_scene *scene, const enemy *e) {
    const heft_vec3 chest = heft_add(e->feet, heft_v3(0, 0.7f * e->height, 0));
    const canvas_box view =
        canvas_grow((canvas_box){0, 0, scene->size.x, scene->size.y}, -HUD_MARGIN);
    heft_vec2 at;
    if (e->mode != ENEMY_WINDING_UP || (project(scene, chest, &at) && canvas_contains(view, at))) {
        return;
    }
    const heft_player *player = &scene->sim->player;
    const heft_vec3 offset = heft_rotate(heft_quat_from_yaw(-player->aim.yaw),
                                         heft_subtract(e->feet, player->motor.feet));
    const float bearing = atan2f(offset.x, -offset.z); // clockwise from ahead
    const float radius = WARNING_RING * scene->size.y + 20 * hud_remaining(e->mode_time, 0.15f);
    const heft_vec2 centre = {scene->size.x / 2, scene->size.y / 2};
    const float start = bearing / (2 * HEFT_PI) - WARNING_SWEEP / 2;
    canvas_arc(scene->canvas, centre, radius, start, WARNING_SWEEP, 9, THEME_PAPER);
    canvas_arc(scene->canvas, centre, radius, start, WARNING_SWEEP, 6, THEME_RED);
    draw_warning(scene->canvas,
                 canvas_point(centre.x + (radius + 22) * sinf(bearing),
                              centre.y - (radius + 22) * cosf(bearing)),
                 e->mode_time);
}

void hud_draw_markers(const hud_scene *scene) {
    const hud_memory *memory = scene->memory;
    draw_axe_marker(scene);
    draw_lock(scene);
    draw_next_hold(scene);
    for (uint32_t i = 0; i < memory->enemy_trails.count && i < scene->sim->enemies.count; i++) {
        draw_enemy(scene, &scene->sim->enemies.items[i], memory->enemy_trails.items[i]);
        draw_unseen_attack(scene, &scene->sim->enemies.items[i].state);
    }
    for (uint32_t i = 0; i < HUD_MOST_NUMBERS; i++) {
        draw_number(scene, &memory->numbers[(memory->number_count + i) % HUD_MOST_NUMBERS]);
    }
}
