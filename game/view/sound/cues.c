#include "view/sound/cues.h"

#include "view/sound/recipes.h"

#define HALF_LOUD 12.0f    // m; kinder than real air, so that a far hit is still heard
#define HALF_MUFFLED 60.0f // m
#define NEAR_THE_HEAD 1.5f // m within which a sound is on both sides
#define WIDEST_PAN 0.85f
#define SOUND_SPEED 343.0f // m/s
#define MOST_KNOCKS 3      // a tick, as a pile of debris would drown all else
#define BIRD_EVERY 7.0     // s
#define WIND_GAIN 0.006f
#define BRUTE_PITCH 0.6f
#define WHOOSH_FULL_SPEED 30.0f // m/s
#define WHOOSH_FULL_SPIN 30.0f  // rad/s

enum {
    DRONE_WIND_LEFT,
    DRONE_WIND_RIGHT,
    DRONE_AXE,
    DRONE_GLOW,
    DRONE_CREAK,
    DRONE_RUSH
};

typedef struct listener {
    synth *out;
    const sim *game;
    heft_vec3 head, right;
} listener;

static placing place(const listener *ear, heft_vec3 point) {
    const heft_vec3 offset = heft_subtract(point, ear->head);
    const float distance = heft_length(offset);
    return (placing){.gain = HALF_LOUD / (HALF_LOUD + distance),
                     .pan = WIDEST_PAN * heft_dot(offset, ear->right) / (distance + NEAR_THE_HEAD),
                     .muffle = 0.9f * distance / (HALF_MUFFLED + distance),
                     .pitch = 1.0f};
}

// Each sound starts where in its tick it happened, which keeps a burst even.
static void play(const listener *ear, const sim_event *event, const recipe *what, float gain,
                 float pitch) {
    placing where = place(ear, event->base.point);
    where.gain *= gain;
    where.pitch = pitch;
    where.delay = heft_max(1.0f / (float)ear->game->hz - event->base.late, 0.0f);
    where.seed =
        heft_hash(ear->game->tick + event->base.type, &event->base.point, sizeof(heft_vec3));
    synth_play(ear->out, what, where);
}

static void play_cue(const listener *ear, const sim_event *event, cue which) {
    play(ear, event, &cue_recipes[which], 1.0f, 1.0f);
}

static uint32_t material_of(const sim_event *event) {
    return event->base.material < LEVEL_MATERIAL_COUNT ? event->base.material : LEVEL_STONE;
}

// Even the gentlest is heard.
static float force_of(const sim_event *event) {
    return heft_mix(0.35f, 1.0f, heft_clamp(event->base.strength, 0.0f, 1.0f));
}

static bool is_brute(const listener *ear, uint32_t object) {
    const level *l = ear->game->level;
    return object < l->objects.count && l->objects.items[object].enemy > LEVEL_DUMMY;
}

static void hear_hit(const listener *ear, const sim_event *event) {
    static const float pitches[] = {[HEFT_WEAPON_AXE] = 0.9f,
                                    [HEFT_WEAPON_BOW] = 1.25f,
                                    [HEFT_WEAPON_GUN] = 1.5f,
                                    [HEFT_WEAPON_MELEE] = 0.7f};
    const uint32_t weapon = event->base.detail < COUNT_OF(pitches) ? event->base.detail : 0;
    const float gain = (weapon == HEFT_WEAPON_AXE ? 1.3f : 1.0f) * force_of(event);
    play(ear, event, &impact_recipes[material_of(event)], gain, pitches[weapon]);
    if (event->critical) {
        play_cue(ear, event, CUE_CRITICAL);
    }
}

// Whether it was a weapon's event.
static bool hear_weapon(const listener *ear, const sim_event *event) {
    const bool arrow = event->base.detail == HEFT_WEAPON_BOW;
    switch (event->base.type) {
    case HEFT_EVENT_HIT:
        hear_hit(ear, event);
        return true;
    case HEFT_EVENT_STICK:
        play(ear, event, &cue_recipes[CUE_QUIVER], force_of(event), arrow ? 1.0f : 0.6f);
        return true;
    case HEFT_EVENT_GLANCE:
        play(ear, event, &impact_recipes[arrow ? LEVEL_WOOD : LEVEL_METAL], 0.4f * force_of(event),
             arrow ? 2.6f : 1.3f);
        return true;
    case HEFT_EVENT_SWING:
        play(ear, event, &cue_recipes[CUE_SWING], 1.2f,
             is_brute(ear, event->actor) ? BRUTE_PITCH : 1);
        return true;
    case HEFT_EVENT_CHARGE:
        play_cue(ear, event, event->base.detail ? CUE_FULL_DRAW : CUE_CHARGE);
        return true;
    case HEFT_EVENT_RELOAD:
        play_cue(ear, event, event->base.detail ? CUE_MAGAZINE_IN : CUE_MAGAZINE_OUT);
        return true;
    case HEFT_EVENT_TEAR_FREE:
        play(ear, event, &cue_recipes[CUE_TEAR], force_of(event), 1.0f);
        return true;
    case HEFT_EVENT_LOOSE:
        play(ear, event, &cue_recipes[CUE_LOOSE], force_of(event), 0.7f + 0.3f * force_of(event));
        return true;
    default:
        return false;
    }
}

// Whether it was the event of a body, or of what a body stands on.
static bool hear_body(const listener *ear, const sim_event *event) {
    const recipe *step = &step_recipes[material_of(event)];
    const bool heavy = is_brute(ear, event->actor);
    const bool brute = is_brute(ear, event->object);
    switch (event->base.type) {
    case HEFT_EVENT_FOOTSTEP:
        play(ear, event, step, (heavy ? 2.4f : 1.2f) * force_of(event), heavy ? BRUTE_PITCH : 1);
        return true;
    case HEFT_EVENT_LAND:
        play(ear, event, step, 1.5f, 0.9f);
        play(ear, event, &cue_recipes[CUE_THUD], force_of(event), heavy ? BRUTE_PITCH : 1);
        return true;
    case HEFT_EVENT_GRAB:
        play(ear, event, step, 2.0f, 1.3f);
        play_cue(ear, event, CUE_CLOTH);
        return true;
    case HEFT_EVENT_HAND_PLANT:
    case HEFT_EVENT_CLIMBED:
        play(ear, event, step, 1.0f, event->base.type == HEFT_EVENT_CLIMBED ? 1.0f : 1.5f);
        return true;
    case HEFT_EVENT_STAGGER:
        play_cue(ear, event, brute ? CUE_BRUTE_STAGGER : CUE_STAGGER);
        return true;
    case HEFT_EVENT_DEATH:
        if (brute || event->object >= ear->game->level->objects.count) {
            play_cue(ear, event, brute ? CUE_BRUTE_DEATH : CUE_DEATH);
        }
        return true;
    default:
        return false;
    }
}

static void hear_plain(const listener *ear, const sim_event *event) {
    static const struct {
        uint32_t type;
        cue which;
        bool everywhere; // it is music, or news, and has no place
    } cues[] = {
        {HEFT_EVENT_JUMP, CUE_JUMP, false},      {HEFT_EVENT_ROLL, CUE_ROLL, false},
        {HEFT_EVENT_MANTLE, CUE_CLOTH, false},   {HEFT_EVENT_VAULT, CUE_CLOTH, false},
        {HEFT_EVENT_LET_GO, CUE_CLOTH, false},   {HEFT_EVENT_THROW, CUE_THROW, false},
        {HEFT_EVENT_RECALL, CUE_RECALL, false},  {HEFT_EVENT_CATCH, CUE_CATCH, false},
        {HEFT_EVENT_DRAW, CUE_DRAW, false},      {HEFT_EVENT_FULL_DRAW, CUE_FULL_DRAW, false},
        {HEFT_EVENT_SHOT, CUE_SHOT, true},       {HEFT_EVENT_STANCE, CUE_GEAR, false},
        {HEFT_EVENT_HURT, CUE_HURT, false},      {HEFT_EVENT_DODGE, CUE_DODGE, false},
        {SIM_EVENT_TELEGRAPH, CUE_GROWL, false}, {SIM_EVENT_OPEN, CUE_GATE, false},
        {SIM_EVENT_RESPAWN, CUE_RESPAWN, false}, {SIM_EVENT_CHECKPOINT, CUE_CHECKPOINT, true},
        {SIM_EVENT_VICTORY, CUE_VICTORY, true},  {HEFT_EVENT_HOP, CUE_HOP, false},
        {HEFT_EVENT_ESCAPE, CUE_STAGGER, false}, {HEFT_EVENT_CROUCH, CUE_CLOTH, false},
        {HEFT_EVENT_LAUNCH, CUE_HOP, false},     {HEFT_EVENT_DRY_FIRE, CUE_DRY_FIRE, true},
        {HEFT_EVENT_LOCK, CUE_LOCK, true},       {HEFT_EVENT_ABILITY_START, CUE_CLOTH, false},
        {HEFT_EVENT_PARRY, CUE_PARRY, false},    {SIM_EVENT_COLLAPSE, CUE_COLLAPSE, false},
    };
    for (size_t i = 0; i < COUNT_OF(cues); i++) {
        if (cues[i].type == event->base.type) {
            sim_event placed = *event;
            placed.base.point = cues[i].everywhere ? ear->head : event->base.point;
            play_cue(ear, &placed, cues[i].which);
        }
    }
}

static void hear_events(const listener *ear) {
    uint32_t knocks = 0;
    for (uint32_t i = 0; i < ear->game->events.count; i++) {
        const sim_event *event = &ear->game->events.items[i];
        const bool piece = (event->base.flags & HEFT_BODY_DEBRIS) != 0;
        const bool broke =
            event->base.type == SIM_EVENT_BREAK || event->base.type == SIM_EVENT_COLLAPSE;
        if (broke && event->object < ear->game->level->objects.count &&
            ear->game->objects[event->object].structure) {
            // From the crack of a chip to the rumble of a wall.
            play(ear, event, &break_recipes[material_of(event)], 1.4f * event->base.strength,
                 1.6f - 0.9f * event->base.strength);
        } else if (broke) {
            play(ear, event, &break_recipes[material_of(event)], piece ? 0.6f : 1.2f,
                 piece ? 1.3f : 1);
        } else if (event->base.type == SIM_EVENT_KNOCK) {
            if (knocks++ < MOST_KNOCKS) {
                play(ear, event, &impact_recipes[material_of(event)], 0.3f * force_of(event),
                     1.7f - 0.8f * force_of(event));
            }
        } else if (!hear_weapon(ear, event) && !hear_body(ear, event)) {
            hear_plain(ear, event);
        }
    }
}

// It throbs twice a turn, as the head and then the butt cut the air, and rises as it comes nearer.
static drone axe_whoosh(const listener *ear) {
    const heft_axe *axe = &ear->game->player.axe;
    const placing where = place(ear, axe->centre);
    const float pace = heft_min(heft_length(axe->velocity) / WHOOSH_FULL_SPEED, 1.0f);
    const float whirl = heft_min(fabsf(axe->spin) / WHOOSH_FULL_SPIN, 1.0f);
    const float receding =
        heft_dot(axe->velocity, heft_normalize(heft_subtract(axe->centre, ear->head)));
    const float doppler = SOUND_SPEED / (SOUND_SPEED + heft_clamp(receding, -100.0f, 100.0f));
    return (drone){.wave = WAVE_NOISE,
                   .gain = 0.36f * where.gain * where.gain * (0.6f * pace + 0.4f * whirl),
                   .pan = where.pan,
                   .pitch = (260.0f + 330.0f * whirl + 260.0f * pace) * doppler,
                   .sharpness = 3.0f,
                   .throb = fabsf(axe->spin) / HEFT_PI,
                   .throb_depth = 0.9f * sqrtf(whirl)};
}

// Wood slips in quicker and quicker ticks as it bends, and all but stops once it is held.
static drone bow_creak(const heft_bow *bow) {
    const float gain = bow->charge < 1.0f ? 0.1f + 0.12f * bow->charge : 0.02f;
    return (drone){.wave = WAVE_BUZZ,
                   .gain = bow->drawing ? gain : 0.0f,
                   .pan = -0.15f,
                   .pitch = bow->charge < 1.0f ? 22.0f + 70.0f * bow->charge : 14.0f,
                   .band = 650.0f + 600.0f * bow->charge,
                   .sharpness = 5.0f,
                   .throb = 6.3f,
                   .throb_depth = 0.4f};
}

static drone wind(double time, float pan) {
    const float gust = (float)(sin(0.31 * time + (double)pan) * sin(0.127 * time + 1.0));
    return (drone){.wave = WAVE_NOISE,
                   .gain = WIND_GAIN * (1.0f + 0.6f * gust),
                   .pan = pan,
                   .pitch = 330.0f + 140.0f * gust,
                   .sharpness = 1.3f};
}

static void hold_drones(const listener *ear) {
    const heft_player *player = &ear->game->player;
    const double time = sim_time(ear->game);
    const float falling = heft_clamp((-player->motor.velocity.y - 8.0f) / 20.0f, 0.0f, 1.0f);
    synth_hold(ear->out, DRONE_WIND_LEFT, wind(time, -0.9f));
    synth_hold(ear->out, DRONE_WIND_RIGHT, wind(time, 0.9f));
    synth_hold(ear->out, DRONE_AXE, axe_whoosh(ear));
    synth_hold(ear->out, DRONE_CREAK, bow_creak(&player->bow));
    synth_hold(ear->out, DRONE_GLOW,
               (drone){WAVE_NOISE, 0.014f * player->axe.glow, 0.3f, 1760, 0, 40, 3.1f, 0.02f});
    synth_hold(ear->out, DRONE_RUSH,
               (drone){WAVE_NOISE, 0.12f * falling, 0, 400 + 600 * falling, 0, 0.8f, 0, 0});
}

static void hear_birds(const listener *ear) {
    const uint64_t period = (uint64_t)(BIRD_EVERY * ear->game->hz);
    heft_random random = heft_random_seed(ear->game->tick / period);
    if (ear->game->tick % period == heft_random_next(&random) % period) {
        const float pan = heft_random_range(&random, -WIDEST_PAN, WIDEST_PAN);
        synth_play(ear->out, &cue_recipes[CUE_BIRD], (placing){1, pan, 0, 1, 0, ear->game->tick});
    }
}

void cues_observe(synth *out, const sim *s) {
    const float yaw = s->player.aim.yaw;
    const listener ear = {out, s, s->player.camera.pivot, heft_v3(cosf(yaw), 0, -sinf(yaw))};
    hear_events(&ear);
    hold_drones(&ear);
    hear_birds(&ear);
}
