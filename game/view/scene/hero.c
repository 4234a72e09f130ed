#include "view/scene/hero.h"

#include "shapes/gear.h"
#include "shapes/palette.h"
#include "view/scene/ambience.h"
#include "view/scene/archery.h"

#define INSIDE_HEAD 0.6f  // of the camera's way in, from which the view is first person
#define FLASH_TIME 0.055f // s
#define FAR_AXE_GROWTH 0.5f
#define FULL_ROUND (2.0f * HEFT_PI)

hero_gear hero_gear_upload(renderer *r) {
    hero_gear gear;
    gear.axe = upload_once(r, gear_axe());
    gear.bow = upload_once(r, gear_bow());
    gear.arrow = upload_once(r, gear_arrow());
    gear.quiver = upload_once(r, gear_quiver());
    gear.gun = upload_once(r, gear_gun());
    return gear;
}

void hero_gear_release(hero_gear *gear, renderer *r) {
    renderer_release(r, gear->axe);
    renderer_release(r, gear->bow);
    renderer_release(r, gear->arrow);
    renderer_release(r, gear->quiver);
    renderer_release(r, gear->gun);
}

heft_vec3 hero_axe_pivot(const sim *s) {
    const heft_axe *axe = &s->player.axe;
    return heft_transform_relative(axe->pose, heft_transform_at(axe->centre)).position;
}

// At the end of a tick: a held axe is in the palm that is drawn.
static heft_transform axe_at_tick(const sim *s, const heft_player *player, float blend) {
    if (player->axe.state != HEFT_AXE_HELD) {
        return player->axe.pose;
    }
    return heft_transform_blend(character_hand(&s->figure, HEFT_RIGHT, blend),
                                character_socket_at(&s->figure, HEFT_SOCKET_AXE, blend),
                                heft_ease(player->stowed));
}

heft_transform hero_axe_pose(const sim *s, float blend) {
    const heft_player *before = &s->previous_player, *now = &s->player;
    if (before->axe.state == HEFT_AXE_HELD && now->axe.state == HEFT_AXE_HELD) {
        return heft_transform_blend(axe_at_tick(s, before, blend), axe_at_tick(s, now, blend),
                                    blend);
    }
    return blend_about(axe_at_tick(s, before, 0.0f), axe_at_tick(s, now, 1.0f), hero_axe_pivot(s),
                       blend);
}

static void draw_axe(const hero_gear *gear, const showing *show, render_draw carried) {
    const heft_axe *axe = &show->s->player.axe;
    const bool held = axe->state == HEFT_AXE_HELD;
    // Away from the hand it glows enough to be found.
    const float glow = held ? showing_mix(show, show->s->previous_player.axe.glow, axe->glow)
                            : (axe->state == HEFT_AXE_STUCK ? 0.5f : 1.0f);
    render_draw draw = held ? carried : (render_draw){.figure = true};
    draw.model = gear->axe;
    draw.pose = hero_axe_pose(show->s, show->shot.blend);
    // Far from the hand it is drawn larger, about its edge, so that it still reads as an axe.
    const heft_vec3 edge = heft_v3(0.0f, 0.5f, -0.16f);
    const float away = heft_distance(draw.pose.position, show->s->player.motor.feet);
    const float size = 1.0f + FAR_AXE_GROWTH * heft_ease((away - 2.5f) / 8.0f);
    const heft_vec3 head = heft_transform_point(draw.pose, heft_v3(0.0f, 0.5f, -0.08f));
    draw.pose.position = heft_transform_point(draw.pose, heft_scale(edge, 1.0f - size));
    draw.scale = heft_v3(size, size, size);
    draw.glow = shine(0x2f9dff, 0.1f * glow, 1.0f).light;
    renderer_draw(show->r, &draw);
    ambience_draw_frost(show, head, size, glow * (1.0f - draw.fade));
}

static void draw_muzzle_flash(const showing *show, heft_transform gun) {
    const heft_gun *state = &show->s->player.gun;
    const heft_gun_def *def = &show->s->tuning.heft.gun;
    const float left = 1.0f - state->since_shot / FLASH_TIME;
    if (left <= 0.0f || state->burst == 0) {
        return;
    }
    const heft_vec3 muzzle =
        heft_transform_point(gun, heft_v3(0.0f, def->muzzle_up, -def->muzzle_ahead));
    const heft_vec3 ahead = heft_rotate(gun.rotation, heft_v3(0.0f, 0.0f, -1.0f));
    const float twist = fmodf(2.4f * (float)state->burst, FULL_ROUND);
    const float size = (0.6f + 0.4f * left) * (1.0f - 0.45f * state->sights);
    for (int i = 0; i < 3; i++) {
        renderer_particle(show->r, SPRITE_PUFF,
                          heft_add_scaled(muzzle, ahead, 0.05f + 0.09f * (float)i),
                          size * (0.11f - 0.02f * (float)i), twist + (float)i,
                          shine(PALETTE_FIRE, 5.0f, 0.8f * left));
    }
    const heft_vec3 heart = heft_add_scaled(muzzle, ahead, 0.04f);
    renderer_particle(show->r, SPRITE_STAR, heart, 0.2f * size, twist, shine(0xffa840, 5.0f, left));
    renderer_particle(show->r, SPRITE_STAR, heart, 0.11f * size, twist + 0.785f,
                      shine(0xffe8b8, 6.0f, left));
    renderer_light(show->r, muzzle, shine(0xffb060, 3.0f * left, 1.0f).light, 5.0f);
}

// The gun is fixed to the frame's own camera, so it never lags a turn.
static void draw_first_person(const hero_gear *gear, cast *c, const showing *show) {
    const sim *s = show->s;
    const heft_transform held =
        heft_transform_blend(s->previous_player.gun.pose, s->player.gun.pose, show->shot.blend);
    const heft_transform gun = heft_transform_multiply(show->shot.camera, held);
    renderer_draw(show->r, &(render_draw){.model = gear->gun, .pose = gun, .held = true});
    cast_draw_arms(c, show, s->figure.kind, gun);
    draw_muzzle_flash(show, gun);
}

static void draw_gun(const hero_gear *gear, const showing *show, render_draw carried) {
    const sim *s = show->s;
    const float raised = showing_mix(show, s->previous_player.gun.raised, s->player.gun.raised);
    carried.model = gear->gun;
    carried.pose = heft_transform_blend(
        character_socket_at(&s->figure, HEFT_SOCKET_GUN, show->shot.blend),
        character_hand(&s->figure, HEFT_RIGHT, show->shot.blend), heft_ease(2.0f * raised));
    renderer_draw(show->r, &carried);
    if (carried.fade < 1.0f) {
        draw_muzzle_flash(show, carried.pose);
    }
}

void hero_draw(const hero_gear *gear, cast *c, const showing *show) {
    const sim *s = show->s;
    const heft_camera *before = &s->previous_player.camera, *now = &s->player.camera;
    const bool own_view = !show->shot.detached;
    const bool inside = own_view && showing_mix(show, before->inside, now->inside) > INSIDE_HEAD;
    const float fade = own_view ? 1.0f - showing_mix(show, before->opacity, now->opacity) : 0.0f;
    const render_draw carried = {.fade = inside ? 1.0f : fade, .no_shadow = inside, .figure = true};

    render_draw body = carried;
    body.glow = shine(0xff3018, 0.9f * cast_flash(show, c->player_hurt), 1.0f).light;
    cast_draw_figure(c, show, &s->figure, body);
    render_draw quiver = carried;
    quiver.model = gear->quiver;
    quiver.pose = character_socket_at(&s->figure, HEFT_SOCKET_QUIVER, show->shot.blend);
    renderer_draw(show->r, &quiver);
    draw_axe(gear, show, carried);
    draw_gun(gear, show, carried);
    archery_draw(gear->bow, gear->arrow, show, carried);
    if (inside && s->player.gun.raised > 0.0f) {
        draw_first_person(gear, c, show);
    }
}
