#include "sim/trace.h"

#include "files/words.h"

#include <inttypes.h>
#include <jansson.h>
#include <strings.h>

static json_t *number(float value) {
    return isfinite(value) ? json_real((double)value + 0.0) : json_null();
}

static json_t *degrees(float angle) {
    return number((float)((double)angle * 180.0 / M_PI));
}

static json_t *point(heft_vec3 v) {
    return json_pack("[ooo]", number(v.x), number(v.y), number(v.z));
}

static const char *type_name(const sim_event *event) {
    static const char *const own[] = {"break",   "knock",   "telegraph", "open",    "checkpoint",
                                      "respawn", "victory", "diverged",  "collapse"};
    const uint32_t type = event->base.type;
    return type >= SIM_EVENT_BREAK ? own[type - SIM_EVENT_BREAK] : heft_event_name(type);
}

// Left out: what only sound and dust are made from, and an enemy's own comings and goings.
static bool is_traced(const sim_event *event) {
    const uint32_t type = event->base.type;
    if (type == HEFT_EVENT_FOOTSTEP || type == HEFT_EVENT_HAND_PLANT || type == HEFT_EVENT_SHOVE ||
        type == SIM_EVENT_KNOCK || type == SIM_EVENT_CRUMB || type == HEFT_EVENT_STANCE ||
        type == HEFT_EVENT_PUSH) {
        return false;
    }
    return event->actor == SIM_PLAYER || type >= SIM_EVENT_BREAK || type == HEFT_EVENT_STAGGER ||
           type == HEFT_EVENT_DEATH || type == HEFT_EVENT_HURT;
}

static json_t *details(const sim_event *event) {
    static const char *const weapons[] = {"axe", "arrow", "gun", "fist"};
    const heft_event *base = &event->base;
    switch (base->type) {
    case HEFT_EVENT_LEDGE_REFUSED:
        return json_pack("{ss}", "reason", heft_refusal_name(base->detail));
    case HEFT_EVENT_LAND:
    case HEFT_EVENT_LOOSE:
        return json_pack("{so}", "speed", number(base->speed));
    case HEFT_EVENT_SHOT:
        return json_pack("{so}", "direction", point(base->direction));
    case HEFT_EVENT_HIT:
        return json_pack("{ss so so so sb ss*}", "weapon", weapons[base->detail], "point",
                         point(base->point), "damage", number(event->damage), "poise",
                         number(event->poise), "critical", event->critical, "part",
                         base->part ? heft_part_name(base->part) : NULL);
    case HEFT_EVENT_STICK:
    case HEFT_EVENT_GLANCE:
        return json_pack("{ss so}", "weapon", weapons[base->detail], "point", point(base->point));
    case HEFT_EVENT_HURT:
        return json_pack("{so so}", "damage", number(event->damage), "poise", number(event->poise));
    case SIM_EVENT_BREAK:
        return json_pack("{si so}", "pieces", (int)event->pieces, "volume", number(event->volume));
    case SIM_EVENT_COLLAPSE:
        return json_pack("{so}", "volume", number(event->volume));
    case HEFT_EVENT_CROUCH:
    case HEFT_EVENT_CHARGE:
    case HEFT_EVENT_RELOAD:
        return json_pack("{sb}", base->type == HEFT_EVENT_CROUCH ? "down" : "done",
                         base->detail != 0);
    default:
        return json_object();
    }
}

static json_t *trace_events(const sim *s) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        if (!is_traced(event)) {
            continue;
        }
        json_t *entry = json_pack("{ss}", "type", type_name(event));
        if (event->object != SIM_NOTHING) {
            json_object_set_new(entry, "object", json_string(sim_object_name(s, event->object)));
        }
        if (event->base.flags & HEFT_BODY_DEBRIS) {
            json_object_set_new(entry, "piece", json_true());
        }
        if (event->blocked) {
            json_object_set_new(entry, "blocked", json_true());
        }
        json_object_update_new(entry, details(event));
        json_array_append_new(list, entry);
    }
    return list;
}

static json_t *trace_arrows(const heft_bow *bow) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        if (bow->arrows[i].state != HEFT_ARROW_NONE) {
            json_array_append_new(list, point(bow->arrows[i].pose.position));
        }
    }
    return list;
}

static json_t *trace_hands(const sim *s) {
    if (!s->figure.kind) {
        return json_array();
    }
    return json_pack("[oo]", point(character_hand(&s->figure, HEFT_LEFT, 1).position),
                     point(character_hand(&s->figure, HEFT_RIGHT, 1).position));
}

static const char *state_name(const sim *s) {
    switch (heft_player_motion(&s->player, &s->tuning.heft).move) {
    case HEFT_MOVE_GROUND:
        return "ground";
    case HEFT_MOVE_AIR:
        return "air";
    case HEFT_MOVE_ROLL:
        return "roll";
    case HEFT_MOVE_STAGGER:
    case HEFT_MOVE_DEAD:
        return "stagger";
    case HEFT_MOVE_HANG:
        return "hang";
    case HEFT_MOVE_SURFACE:
        return "surface";
    default:
        return "climb";
    }
}

bool trace_check(const sim *s, const trace_extras *extras, failure *error) {
    for (uint32_t i = 0; i < extras->watched_count; i++) {
        nearest_word nearest = {.word = extras->watched[i]};
        bool found = false;
        for (uint32_t k = 0; k < s->level->objects.count && !found; k++) {
            found = strcasecmp(sim_object_name(s, k), nearest.word) == 0;
            words_offer(&nearest, sim_object_name(s, k));
        }
        if (!found) {
            return FAIL(error, "%s: no object is named \"%.60s\"; did you mean \"%.60s\"?",
                        s->level->path, nearest.word, nearest.best ? nearest.best : "");
        }
    }
    return true;
}

// Of several objects with one name: the first one's place, and the sums of the rest.
static json_t *trace_watched(const sim *s, const char *name) {
    json_t *entry = json_object();
    float volume = 0, health = 0;
    bool is_enemy = false;
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        const sim_object *object = &s->objects[i];
        if (strcasecmp(object->spec->name, name) != 0) {
            continue;
        }
        if (json_object_size(entry) == 0) {
            json_object_set_new(entry, "at", point(object->pose.position));
        }
        volume += sim_object_volume(s, i);
        if (object->spec->enemy) {
            is_enemy = true;
            health += s->enemies.items[object->enemy].state.vitals.health;
        }
    }
    json_object_set_new(entry, "volume", number(volume));
    if (is_enemy) {
        json_object_set_new(entry, "health", number(health));
    }
    return entry;
}

static void add_extras(const sim *s, const trace_extras *extras, json_t *line) {
    if (extras->watched_count > 0) {
        json_t *watch = json_object();
        for (uint32_t i = 0; i < extras->watched_count; i++) {
            json_object_set_new(watch, extras->watched[i], trace_watched(s, extras->watched[i]));
        }
        json_object_set_new(line, "watch", watch);
    }
    if (extras->timing) {
        double seconds = 0;
        for (int i = 0; i < SIM_COST_COUNT; i++) {
            seconds += s->costs[i];
        }
        json_object_set_new(line, "tick_ms", number((float)(1000 * seconds)));
    }
}

void trace_write(const sim *s, const trace_extras *extras, FILE *out) {
    static const char *const stances[] = {"axe", "bow", "gun", "fists"};
    static const char *const axe_states[] = {"held", "flying", "stuck", "returning"};
    const heft_player *player = &s->player;
    const heft_angles shake = player->shake.angles;
    const float scale = s->tuning.heft.camera.shake_scale;
    char hash[20];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(s));
    json_t *line = json_pack(
        "{sf so so ss ss so s[oo] s[ooo] so s{ss so} so so so so ss}",                          //
        "t", sim_time(s), "feet", point(player->motor.feet), "yaw", degrees(player->motor.yaw), //
        "state", state_name(s), "stance", stances[player->stance],                              //
        "eye", point(player->camera.eye),                                                       //
        "aim", degrees(player->aim.yaw), degrees(player->aim.pitch),                            //
        "shake", degrees(shake.yaw * scale), degrees(shake.pitch * scale),
        degrees(shake.roll * scale),                                                    //
        "hands", trace_hands(s),                                                        //
        "axe", "state", axe_states[player->axe.state], "at", point(player->axe.centre), //
        "arrows", trace_arrows(&player->bow),                                           //
        "health", number(player->vitals.health), "poise", number(player->vitals.poise), //
        "events", trace_events(s), "hash", hash);
    json_object_set_new(line, "crouched", json_boolean(player->motor.crouched));
    if (extras) {
        add_extras(s, extras, line);
    }
    json_dumpf(line, out, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputc('\n', out);
    json_decref(line);
}
