#include "view/scene/cast.h"

#include "shapes/gear.h"
#include "shapes/kit.h"
#include "shapes/palette.h"
#include "view/scene/archery.h"

#define FLASH_TIME 0.16 // s
#define NEVER (-1e9)    // s
#define WARNING 0xff3a18
#define ROCK_SPIN 7.0f // rad/s

static model rock_model(void) {
    model made = {0};
    kit k = kit_start(&made);
    kit_use(&k, SURFACE_PLAIN, PALETTE_CRAG);
    k.crease = 0.0f;
    k.roughen = 0.2f * ENEMY_ROCK_RADIUS;
    kit_ellipsoid(&k, heft_v3(0, 0, 0), heft_scale(heft_v3(1.2f, 0.9f, 1), ENEMY_ROCK_RADIUS), 7);
    return made;
}

cast cast_create(wardrobe *w, const sim *s) {
    cast c = {.wardrobe = w, .dummy = upload_once(w->r, gear_dummy()), .player_hurt = NEVER};
    c.bow = upload_once(w->r, gear_bow());
    c.arrow = upload_once(w->r, gear_arrow());
    c.rock = upload_once(w->r, rock_model());
    c.enemy_hit = memory_take(s->enemies.count, sizeof *c.enemy_hit);
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        c.enemy_hit[i] = NEVER;
    }
    return c;
}

void cast_free(cast *c) {
    renderer_release(c->wardrobe->r, c->dummy);
    renderer_release(c->wardrobe->r, c->bow);
    renderer_release(c->wardrobe->r, c->arrow);
    renderer_release(c->wardrobe->r, c->rock);
    free(c->enemy_hit);
    free(c->joints);
}

void cast_observe(cast *c, const sim *s) {
    for (uint32_t i = 0; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        if (event->base.type == HEFT_EVENT_HURT) {
            c->player_hurt = sim_time(s);
        } else if (event->base.type == HEFT_EVENT_HIT && event->object < s->level->objects.count &&
                   s->objects[event->object].spec->enemy && event->actor == SIM_PLAYER &&
                   !event->blocked) {
            // A bullet's flash starts half spent, or a burst would keep its target white.
            const double spent = event->base.detail == HEFT_WEAPON_GUN ? 0.65 * FLASH_TIME : 0.0;
            c->enemy_hit[s->objects[event->object].enemy] = sim_time(s) - spent;
        }
    }
}

float cast_flash(const showing *show, double struck) {
    return heft_clamp((float)(1.0 - (show->time - struck) / FLASH_TIME), 0.0f, 1.0f);
}

// Gives the draw the figure's model, and room for its joints.
static void dress_figure(cast *c, const character_kind *kind, render_draw *draw) {
    draw->model = wardrobe_get(c->wardrobe, character_kind_model(kind, draw->held));
    draw->joint_count = character_kind_joint_count(kind);
    c->joints = memory_grow(c->joints, &c->joint_capacity, draw->joint_count, sizeof *c->joints);
    draw->joints = (const float(*)[16])c->joints;
}

void cast_draw_figure(cast *c, const showing *show, const character *figure, render_draw draw) {
    dress_figure(c, figure->kind, &draw);
    character_skin(figure, show->shot.blend, c->joints);
    renderer_draw(show->r, &draw);
}

void cast_draw_arms(cast *c, const showing *show, const character_kind *kind, heft_transform gun) {
    render_draw draw = {.held = true};
    dress_figure(c, kind, &draw);
    character_skin_on_gun(kind, gun, c->joints);
    renderer_draw(show->r, &draw);
}

// A part of the fan of ground that a swing will cover, between two distances from the brute.
static void draw_fan(const showing *show, heft_transform feet, float inner, float outer,
                     float inner_alpha, float outer_alpha) {
    enum {
        SLICES = 12
    };
    const float half_angle = show->s->tuning.brute.swing_angle;
    for (int i = 0; i < SLICES; i++) {
        heft_vec3 corners[4];
        for (int j = 0; j < 4; j++) {
            const float share = (float)(i + (j == 1 || j == 2)) / SLICES;
            heft_vec3 at = heft_scale(heft_direction(half_angle * (2.0f * share - 1.0f), 0.0f),
                                      j < 2 ? inner : outer);
            at.y = 0.03f;
            corners[j] = heft_transform_point(feet, at);
        }
        renderer_quad(show->r, SPRITE_SOLID, corners, shine(WARNING, 1.5f, inner_alpha),
                      shine(WARNING, 1.5f, outer_alpha));
    }
}

// The fan fills from the brute outward, and the blow lands when it is full.
static float draw_telegraph(const showing *show, const enemy *brute, heft_transform feet) {
    const brute_def *def = &show->s->tuning.brute;
    const float wound = heft_clamp(brute->mode_time / heft_max(brute->warning, 1e-3f), 0.0f, 1.0f);
    if (brute->attack != ENEMY_SWING) {
        return wound;
    }
    const float shown = heft_ease(6.0f * wound);
    draw_fan(show, feet, 0.0f, def->reach * wound, 0.0f, 0.5f * shown);
    draw_fan(show, feet, def->reach - 0.07f, def->reach, 0.85f * shown, 0.85f * shown);
    return wound;
}

static void draw_missiles(const cast *c, const showing *show, const sim_enemy *foe, float fade) {
    const enemy *e = &foe->state;
    if (e->rock.flying) {
        const float time =
            heft_max(e->rock.time - (1.0f - show->shot.blend) / (float)show->s->hz, 0.0f);
        const heft_transform pose = {heft_arc_point(e->rock.arc, time),
                                     heft_quat_from_vector(heft_v3(ROCK_SPIN * time, 0, 0))};
        renderer_draw(show->r, &(render_draw){.model = c->rock, .pose = pose});
    } else if (e->mode == ENEMY_WINDING_UP && e->attack == ENEMY_THROW) {
        const heft_transform hand = character_hand(&foe->figure, HEFT_RIGHT, show->shot.blend);
        renderer_draw(show->r, &(render_draw){.model = c->rock, .pose = hand, .fade = fade});
    }
    if (e->kind == ENEMY_ARCHER) {
        const archery_bowman bowman = {&foe->figure, &foe->previous_bow, &e->bow,
                                       ENEMY_ARROW_LIFETIME, true};
        archery_draw_bowman(c->bow, c->arrow, show, &bowman, (render_draw){.fade = fade});
    }
}

void cast_draw_enemies(cast *c, const showing *show) {
    for (uint32_t i = 0; i < show->s->enemies.count; i++) {
        const sim_enemy *foe = &show->s->enemies.items[i];
        const sim_object *object = &show->s->objects[foe->object];
        render_draw draw = {
            .model = c->dummy,
            .pose = heft_transform_blend(object->previous, object->pose, show->shot.blend),
            .glow = shine(0xffc898, 0.75f * cast_flash(show, c->enemy_hit[i]), 1.0f).light,
            .figure = true};
        if (foe->state.mode == ENEMY_WINDING_UP) {
            const float wound = draw_telegraph(show, &foe->state, draw.pose);
            draw.glow = heft_add(draw.glow, shine(0xff5410, 0.5f * wound, 1.0f).light);
            draw.tint = heft_lerp(heft_v3(1.0f, 1.0f, 1.0f), heft_v3(1.15f, 0.42f, 0.24f), wound);
        }
        // The camera passes through characters, so one that it comes close to fades.
        const float range =
            heft_distance(enemy_body_pose(&foe->state).position, show->shot.camera.position);
        draw.fade = object->body ? heft_ease(2.0f * (foe->state.radius + 0.75f - range)) : 0.0f;
        if (foe->figure.kind) {
            cast_draw_figure(c, show, &foe->figure, draw);
            draw_missiles(c, show, foe, draw.fade);
        } else {
            renderer_draw(show->r, &draw);
        }
    }
}
