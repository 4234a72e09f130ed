#include "view/scene/archery.h"

#include "shapes/gear.h"

#include <cglm/cglm.h>

#include <string.h>

#define TIP_BACK 0.27f   // m that a limb's tip comes back, for each m of draw
#define TIP_IN 0.2f      // and toward the middle
#define ARROW_REST 0.05f // m above the grip
#define SINK 0.1f        // m that a stuck arrow goes in
#define CHARACTER_SINK 0.22f
#define STREAK_TIME 0.12f // s of flight that an arrow's streak covers
#define SHRINK_TIME 0.3f  // s before an arrow goes

// The string's middle in the bow's frame. A drawing hand has it, however long its arm is.
static heft_vec3 nock_of(const showing *show, const archery_bowman *bowman, heft_transform grip) {
    const heft_bow *before = bowman->before, *now = bowman->now;
    const heft_vec3 free = heft_v3(0.0f, 0.0f, showing_mix(show, before->string, now->string));
    if (!now->drawing) {
        return free;
    }
    const heft_transform hand = character_hand(bowman->figure, HEFT_RIGHT, show->shot.blend);
    heft_vec3 fingers = heft_transform_relative(grip, hand).position;
    fingers.z = heft_max(fingers.z - 0.03f, GEAR_BOW_BRACE);
    return heft_lerp(free, fingers, heft_ease(5.0f * now->draw_time));
}

static void draw_bent_bow(const render_model *bow, const showing *show, render_draw draw,
                          heft_transform grip, heft_vec3 nock) {
    const float pull = nock.z - GEAR_BOW_BRACE;
    const heft_vec3 moves[GEAR_BOW_JOINT_COUNT] = {
        [GEAR_BOW_TOP] = {0.0f, -TIP_IN * pull, TIP_BACK * pull},
        [GEAR_BOW_BOTTOM] = {0.0f, TIP_IN * pull, TIP_BACK * pull},
        [GEAR_BOW_NOCK] = {nock.x, nock.y, pull}};
    float joints[GEAR_BOW_JOINT_COUNT][16];
    for (int i = 0; i < GEAR_BOW_JOINT_COUNT; i++) {
        const heft_vec3 at = heft_transform_point(grip, moves[i]);
        mat4 joint;
        versor turn = {grip.rotation.x, grip.rotation.y, grip.rotation.z, grip.rotation.w};
        glm_quat_mat4(turn, joint);
        memcpy(joint[3], &at, sizeof at);
        memcpy(joints[i], joint, sizeof joint);
    }
    draw.model = bow;
    draw.joints = (const float(*)[16])joints;
    draw.joint_count = GEAR_BOW_JOINT_COUNT;
    renderer_draw(show->r, &draw);
}

static void draw_nocked(const render_model *arrow, const showing *show, render_draw draw,
                        heft_transform grip, heft_vec3 nock, float charge) {
    const heft_vec3 way = heft_normalize(heft_subtract(heft_v3(-0.025f, ARROW_REST, 0.0f), nock));
    const heft_vec3 along = heft_normalize(heft_lerp(heft_v3(0.0f, 0.0f, -1.0f), way, 0.7f));
    const heft_transform tip = {heft_add_scaled(nock, along, GEAR_ARROW_LENGTH),
                                heft_quat_look(along, heft_v3(0.0f, 1.0f, 0.0f))};
    draw.model = arrow;
    draw.pose = heft_transform_multiply(grip, tip);
    renderer_draw(show->r, &draw);
    if (charge >= 1.0f) {
        renderer_particle(show->r, SPRITE_STAR, draw.pose.position,
                          0.1f + 0.015f * heft_sin(14.0f * show->cycle), 0.0f,
                          shine(0xffd890, 6.0f, 1.0f));
    }
}

// Dots along the flight, which crawl toward a ring where it ends.
static void draw_preview(const showing *show) {
    const heft_bow *bow = &show->s->player.bow;
    const heft_vec3 eye = show->shot.camera.position;
    const uint32_t rgb = bow->unreachable ? 0xff5030 : 0xffd070;
    const float alpha = heft_ease(4.0f * bow->draw_time);
    const float span = heft_min(bow->preview_time, 3.0f);
    const float dots =
        ceilf(heft_clamp(span * heft_length(bow->preview.velocity) / 0.55f, 1.0f, 60.0f));
    const float crawl = 1.5f * show->cycle - floorf(1.5f * show->cycle);
    for (int i = 0; i < (int)dots; i++) {
        const heft_vec3 at = heft_arc_point(bow->preview, span * ((float)i + crawl) / dots);
        const float radius = 0.016f + 0.005f * heft_distance(at, eye);
        const float shown = alpha * heft_ease((float)i + crawl - 0.5f);
        // A dark backing keeps it clear against sunlit stone.
        renderer_particle(show->r, SPRITE_GLOW, at, 1.9f * radius, 0.0f,
                          shine(0x301800, 1.0f, 0.7f * shown));
        renderer_particle(show->r, SPRITE_GLOW, at, radius, 0.0f, shine(rgb, 6.0f, shown));
    }
    if (bow->preview_hits) {
        // Brought toward the eye, so that the surface does not cut it.
        const heft_vec3 at = heft_lerp(bow->preview_end, eye, 0.06f);
        renderer_particle(show->r, SPRITE_RING, at, 0.05f + 0.011f * heft_distance(at, eye), 0.0f,
                          shine(rgb, 3.0f, alpha));
    }
}

static void draw_loosed(const render_model *arrow, const showing *show,
                        const archery_bowman *bowman, uint32_t index) {
    const heft_arrow *now = &bowman->now->arrows[index];
    const heft_arrow *before = &bowman->before->arrows[index];
    const bool same = before->serial == now->serial && before->state != HEFT_ARROW_NONE;
    heft_transform pose =
        heft_transform_blend(same ? before->pose : bowman->before->nocked, now->pose,
                             same || now->age < 0.1f ? show->shot.blend : 1.0f);
    const heft_vec3 ahead = heft_rotate(pose.rotation, heft_v3(0.0f, 0.0f, -1.0f));
    if (now->state == HEFT_ARROW_STUCK) {
        pose.position = heft_add_scaled(pose.position, ahead,
                                        now->flags & HEFT_BODY_CHARACTER ? CHARACTER_SINK : SINK);
    } else if (now->state == HEFT_ARROW_FLYING) {
        const heft_vec3 tail =
            heft_add_scaled(pose.position, ahead, -now->speed * heft_min(now->age, STREAK_TIME));
        for (int i = 0; i < 3; i++) {
            renderer_streak(show->r, SPRITE_BAND, heft_lerp(tail, pose.position, 0.33f * (float)i),
                            pose.position, 0.03f, shine(0xffe8c0, 2.5f, 0.3f));
        }
    }
    const float left = (bowman->lifetime - now->age) / SHRINK_TIME;
    // Far arrows are drawn stouter, or they would be thinner than a pixel.
    const float range = heft_distance(pose.position, show->shot.camera.position);
    const float girth = heft_clamp(0.16f * range, 1.0f, 2.2f) * heft_clamp(left, 0.01f, 1.0f);
    renderer_draw(show->r,
                  &(render_draw){.model = arrow, .pose = pose, .scale = {girth, girth, 1.0f}});
}

void archery_draw_bowman(const render_model *bow, const render_model *arrow, const showing *show,
                         const archery_bowman *bowman, render_draw carried) {
    const bool out = bowman->out;
    const heft_transform grip =
        out ? character_hand(bowman->figure, HEFT_LEFT, show->shot.blend)
            : character_socket_at(bowman->figure, HEFT_SOCKET_BOW, show->shot.blend);
    const heft_vec3 nock = out ? nock_of(show, bowman, grip) : heft_v3(0.0f, 0.0f, GEAR_BOW_BRACE);
    draw_bent_bow(bow, show, carried, grip, nock);
    if (out && bowman->now->has_nocked) {
        draw_nocked(arrow, show, carried, grip, nock, bowman->now->charge);
    }
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        if (bowman->now->arrows[i].state != HEFT_ARROW_NONE) {
            draw_loosed(arrow, show, bowman, i);
        }
    }
}

void archery_draw(const render_model *bow, const render_model *arrow, const showing *show,
                  render_draw carried) {
    const sim *s = show->s;
    const archery_bowman hero = {&s->figure, &s->previous_player.bow, &s->player.bow,
                                 s->tuning.heft.bow.lifetime, s->player.stance == HEFT_WEAPON_BOW};
    archery_draw_bowman(bow, arrow, show, &hero, carried);
    if (s->player.bow.drawing) {
        draw_preview(show);
    }
}
