#include "view/scene/stage.h"

#include "shapes/kit.h"
#include "view/scene/ambience.h"
#include "view/scene/bursts.h"
#include "view/scene/hero.h"
#include "view/scene/marks.h"
#include "view/scene/meadow.h"
#include "view/scene/scenery.h"
#include "view/scene/trail.h"

#define CYCLE \
    3333.333 // s in which the clouds come round, after which the shaders' time starts again
#define PROBE_LIFE 1.0 // s

typedef struct checkpoint {
    uint32_t zone;
    heft_vec3 floor;
} checkpoint;

struct stage {
    renderer *r;
    const sim *s;
    wardrobe wardrobe;
    scenery scenery;
    meadow meadow;
    cast cast;
    hero_gear gear;
    LIST(checkpoint) checkpoints;
    particles particles;
    marks marks;
    trail trail;
    LIST(sim_line) probe; // the last lines of the ledge probe
    uint32_t rehearsed;   // a bit for each quality
    double probed;        // s
};

static void find_checkpoints(stage *st) {
    const heft_world *world = &st->s->world;
    const heft_query query = {.skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_BREAKABLE};
    for (uint32_t i = 0; i < st->s->level->zones.count; i++) {
        const level_zone *zone = &st->s->level->zones.items[i];
        heft_hit floor = {0};
        if (zone->checkpoint &&
            world->ray(world->user, zone->at, heft_v3(0.0f, -zone->box.y, 0.0f), &query, &floor)) {
            *LIST_APPEND(st->checkpoints) = (checkpoint){i, floor.point};
        }
    }
}

stage *stage_create(renderer *r, const sim *s) {
    stage *st = memory_take(1, sizeof *st);
    st->r = st->wardrobe.r = r;
    st->s = s;
    st->gear = hero_gear_upload(r);
    st->cast = cast_create(&st->wardrobe, s);
    particles_init(&st->particles, r);
    meadow_init(&st->meadow, r, s);
    st->scenery = scenery_create(&st->wardrobe, s);
    find_checkpoints(st);
    return st;
}

void stage_destroy(stage *st) {
    if (!st) {
        return;
    }
    scenery_free(&st->scenery);
    meadow_free(&st->meadow, st->r);
    particles_free(&st->particles, st->r);
    cast_free(&st->cast);
    hero_gear_release(&st->gear, st->r);
    wardrobe_free(&st->wardrobe);
    free(st->checkpoints.items);
    free(st->probe.items);
    free(st);
}

static bool is_in_the_air(const heft_axe *axe) {
    return axe->state == HEFT_AXE_RETURNING || (axe->state == HEFT_AXE_FLYING && !axe->dropped);
}

static bool is_cutting(const heft_player *player, const heft_tuning *tuning) {
    const heft_melee *melee = &player->melee;
    if (melee->phase >= HEFT_MELEE_STRIKING && player->axe.state == HEFT_AXE_HELD) {
        const heft_melee_move *move = &tuning->melee.moves[melee->move - 1];
        return fabsf(melee->time - move->strike_time) < move->sweep_time;
    }
    return player->axe.action == HEFT_AXE_SWING &&
           fabsf(player->axe.action_time - tuning->axe.strike_time) < tuning->axe.sweep_time;
}

static bool has_respawned(const sim *s) {
    for (uint32_t i = 0; i < s->events.count; i++) {
        if (s->events.items[i].base.type == SIM_EVENT_RESPAWN &&
            s->events.items[i].object == SIM_PLAYER) {
            return true;
        }
    }
    return false;
}

static void follow_axe(stage *st) {
    const sim *s = st->s;
    const bool flying = is_in_the_air(&s->player.axe) || is_in_the_air(&s->previous_player.axe);
    if ((!flying && !is_cutting(&s->player, &s->tuning.heft)) || has_respawned(s)) {
        return;
    }
    const trail_step step = {hero_axe_pose(s, 0.0f), hero_axe_pose(s, 1.0f),
                             flying ? hero_axe_pivot(s) : heft_v3(0.0f, 0.0f, 0.0f), sim_time(s),
                             flying};
    trail_extend(&st->trail, step);
    if (flying) {
        bursts_shed(&st->particles, s, heft_transform_point(step.from, step.pivot),
                    heft_transform_point(step.to, step.pivot));
    }
}

static bool ends_probe(uint32_t type) {
    return type == HEFT_EVENT_LEAP || type == HEFT_EVENT_MANTLE || type == HEFT_EVENT_VAULT ||
           type == HEFT_EVENT_LEDGE_REFUSED;
}

// The probe that starts or refuses a climb runs for one tick, which is too short to see.
static void keep_probe(stage *st) {
    st->probe.count = 0;
    st->probed = sim_time(st->s);
    for (uint32_t i = 0; i < st->s->lines.count; i++) {
        if (st->s->lines.items[i].layer == HEFT_DEBUG_LEDGE) {
            *LIST_APPEND(st->probe) = st->s->lines.items[i];
        }
    }
}

void stage_observe(stage *st) {
    const sim *s = st->s;
    for (uint32_t i = 0; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        bursts_react(&st->particles, s, event, sim_time(s) - event->base.late);
        if (ends_probe(event->base.type)) {
            keep_probe(st);
        }
    }
    follow_axe(st);
    marks_observe(&st->marks, s);
    cast_observe(&st->cast, s);
}

static void draw_effects(const stage *st, const showing *show) {
    marks_draw(&st->marks, show);
    for (uint32_t i = 0; i < st->checkpoints.count; i++) {
        const checkpoint *point = &st->checkpoints.items[i];
        ambience_draw_checkpoint(show, point->floor, point->zone == st->s->checkpoint);
    }
    ambience_draw_drift(show);
    particles_draw(&st->particles, show);
    trail_draw(&st->trail, show);
}

static void draw_lines(renderer *r, const sim_line *lines, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        renderer_line(r, lines[i].from, lines[i].to, lines[i].rgb);
    }
}

static void draw_debug(const stage *st) {
    const double age = sim_time(st->s) - st->probed;
    draw_lines(st->r, st->probe.items, age > 0.0 && age < PROBE_LIFE ? st->probe.count : 0);
    draw_lines(st->r, st->s->lines.items, st->s->lines.count);
}

static void begin_frame(const stage *st, const showing *show) {
    const stage_shot *shot = &show->shot;
    renderer_begin(st->r, &(render_frame){.width = shot->width,
                                          .height = shot->height,
                                          .camera = shot->camera,
                                          .field_of_view = shot->field_of_view,
                                          .near_plane = shot->near_plane,
                                          .time = show->cycle,
                                          .ground_height = st->scenery.ground_height,
                                          .quality = shot->quality});
}

// Drivers compile a shader when it is first used in a new way. This frame, which the next covers,
// uses those of the built-in models, so that the game does not stall at the first shot or the first
// pane of glass.
static void rehearse(stage *st, showing show) {
    const heft_transform feet = heft_player_transform(&st->s->player);
    show.shot.camera = heft_transform_at(heft_add(feet.position, heft_v3(0.0f, 1.0f, 4.0f)));
    model samples = {0};
    kit k = kit_start(&samples);
    for (int i = 0; i < SURFACE_COUNT; i++) {
        k.stuff = (surface)i;
        kit_box(&k, heft_v3(0.1f * (float)i, 0.0f, 0.0f), heft_v3(0.1f, 0.1f, 0.1f), 0.0f);
    }
    render_model *uploaded = upload_once(st->r, samples);
    const render_draw faded = {.model = st->gear.axe, .pose = feet, .fade = 0.5f};
    begin_frame(st, &show);
    renderer_draw(st->r, &(render_draw){.model = uploaded, .pose = feet});
    renderer_draw(st->r, &faded);
    cast_draw_figure(&st->cast, &show, &st->s->figure, faded);
    cast_draw_arms(&st->cast, &show, st->s->figure.kind, feet);
    renderer_line(st->r, feet.position, heft_add(feet.position, heft_v3(1.0f, 0.0f, 0.0f)), 0);
    renderer_end(st->r);
    renderer_release(st->r, uploaded);
}

void stage_draw(stage *st, const stage_shot *shot) {
    const double time = fmax(sim_time(st->s) - (1.0 - shot->blend) / st->s->hz, 0.0);
    const showing show = {st->r, st->s, *shot, time, (float)fmod(time, CYCLE)};
    if (shot->live && (st->rehearsed & 1u << shot->quality) == 0) {
        st->rehearsed |= 1u << shot->quality;
        rehearse(st, show);
    }
    begin_frame(st, &show);
    scenery_draw(&st->scenery, &show);
    meadow_draw(&st->meadow, &show);
    cast_draw_enemies(&st->cast, &show);
    draw_effects(st, &show);
    hero_draw(&st->gear, &st->cast, &show);
    if (st->s->debug) {
        draw_debug(st);
    }
    renderer_end(st->r);
}
