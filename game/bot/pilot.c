// Input is random, but leans toward what finds faults: it heads for objects, jumps at them, and
// stays on a ledge long enough to go round its corners.
#include "bot/pilot.h"

#define START_TRIES 50
#define SEEK_CANDIDATES 4 // objects of which it heads for the nearest
#define SMASH_SHARE 0.5f  // of its decisions
#define START_MARGIN 2.0f // m round an object

heft_vec3 pilot_random_point(heft_random *random, heft_vec3 low, heft_vec3 high) {
    const float x = heft_random_range(random, low.x, high.x);
    const float y = heft_random_range(random, low.y, high.y);
    return heft_v3(x, y, heft_random_range(random, low.z, high.z));
}

static heft_vec3 point_in_an_object(heft_random *random, const sim *s) {
    if (s->level->objects.count == 0) {
        return s->level->player_at;
    }
    const sim_object *object = &s->objects[heft_random_next(random) % s->level->objects.count];
    return heft_transform_point(
        object->pose, pilot_random_point(random, object->bounds.low, object->bounds.high));
}

heft_vec3 pilot_pick_start(heft_random *random, const sim *s) {
    const heft_world *world = &s->world;
    const heft_query query = {.skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS};
    const heft_vec3 margin = heft_v3(START_MARGIN, 0, START_MARGIN);
    for (int i = 0; i < START_TRIES; i++) {
        const heft_vec3 place = point_in_an_object(random, s);
        heft_vec3 over =
            pilot_random_point(random, heft_subtract(place, margin), heft_add(place, margin));
        over.y += 100;
        heft_hit hit = {0};
        if (world->ray(world->user, over, heft_v3(0, -200, 0), &query, &hit)) {
            const heft_vec3 feet = heft_add(hit.point, heft_v3(0, 0.2f, 0));
            const heft_capsule capsule = heft_motor_capsule(&s->tuning.heft.motor, feet);
            if (world->contacts(world->user, &capsule, &query, &hit, 1) == 0) {
                return feet;
            }
        }
    }
    return s->level->player_at;
}

static heft_angles choose_look(heft_random *random, const sim *s) {
    const heft_vec3 feet = s->player.motor.feet;
    heft_vec3 way = heft_subtract(point_in_an_object(random, s), feet);
    for (int i = 1; i < SEEK_CANDIDATES; i++) {
        const heft_vec3 other = heft_subtract(point_in_an_object(random, s), feet);
        if (heft_length(other) < heft_length(way)) {
            way = other;
        }
    }
    heft_angles look = heft_direction_angles(way);
    if (pilot_chance(random, 0.4f)) {
        look.yaw = heft_random_range(random, -HEFT_PI, HEFT_PI);
        look.pitch = heft_random_range(random, -1.4f, 1.4f);
    }
    look.pitch = heft_clamp(look.pitch, -1.4f, 1.4f);
    return look;
}

static heft_vec2 choose_move(heft_random *random, bool hanging) {
    const float pick = heft_random_range(random, 0, 1);
    if (pick < 0.08f) {
        return (heft_vec2){0, 0};
    }
    if (pick < 0.48f && hanging) {
        return (heft_vec2){pick < 0.28f ? -1.0f : 1.0f, 0};
    }
    if (pick < 0.6f) {
        return (heft_vec2){0, 1};
    }
    const heft_vec3 stick = pilot_random_point(random, heft_v3(-1, -1, 0), heft_v3(1, 1, 0));
    return (heft_vec2){stick.x, stick.y};
}

// The chances that each button is held, and that it is tapped, after a decision.
static const struct {
    uint32_t button;
    float held, tapped;
} buttons[] = {{HEFT_BUTTON_JUMP, 0, 0.45f},      {HEFT_BUTTON_ROLL, 0, 0.06f},
               {HEFT_BUTTON_SPRINT, 0.3f, 0},     {HEFT_BUTTON_AIM, 0.12f, 0},
               {HEFT_BUTTON_FIRE, 0.08f, 0.05f},  {HEFT_BUTTON_BOW, 0, 0.02f},
               {HEFT_BUTTON_GUN, 0, 0.02f},       {HEFT_BUTTON_CROUCH, 0.15f, 0},
               {HEFT_BUTTON_HEAVY, 0.02f, 0.02f}, {HEFT_BUTTON_LOCK, 0, 0.02f},
               {HEFT_BUTTON_RELOAD, 0, 0.02f},    {HEFT_BUTTON_SHOULDER, 0, 0.02f}};

static void choose_buttons(heft_random *random, level_entry *entry) {
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        entry->hold |= pilot_chance(random, buttons[i].held) ? buttons[i].button : 0;
        entry->press |= pilot_chance(random, buttons[i].tapped) ? buttons[i].button : 0;
    }
}

// Runs at the nearest whole breakable, and uses whatever weapon is out.
static void choose_smash(const sim *s, level_entry *entry) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        const sim_object *object = &s->objects[i];
        const float distance = heft_distance(object->pose.position, s->player.motor.feet);
        if (object->present && object->spec->breakable && distance < nearest) {
            nearest = distance;
            *entry = (level_entry){.keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD | LEVEL_KEY_PRESS |
                                           LEVEL_KEY_LOOK_AT,
                                   .move = {0, 1},
                                   .hold = HEFT_BUTTON_AIM,
                                   .press = HEFT_BUTTON_FIRE,
                                   .look_at = object->pose.position};
        }
    }
}

bool pilot_decide(pilot *p, const sim *s, level_entry *entry) {
    if (s->tick < p->next_tick) {
        return false;
    }
    heft_random *random = &p->random;
    const bool frantic = pilot_chance(random, 0.25f);
    const float wait = heft_random_range(random, 0, frantic ? 0.1f : 1.0f);
    p->next_tick = s->tick + 1 + (uint64_t)(wait * (float)s->hz);
    *entry = (level_entry){.keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD | LEVEL_KEY_PRESS};
    entry->move = choose_move(random, s->player.climb.phase == HEFT_CLIMB_HANG);
    choose_buttons(random, entry);
    if (pilot_chance(random, 0.3f)) {
        entry->keys |= LEVEL_KEY_LOOK;
        entry->look = choose_look(random, s);
    }
    if (pilot_chance(random, 0.01f)) {
        entry->keys |= LEVEL_KEY_HURT;
        entry->damage = 1;
        entry->poise = 1000;
    }
    if (p->smashes && pilot_chance(random, SMASH_SHARE)) {
        choose_smash(s, entry);
    }
    return true;
}
