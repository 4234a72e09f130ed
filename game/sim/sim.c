#include "sim/inner.h"
#include "sim/structures.h"

static void adopt_tuning(sim *s) {
    s->inner->tuning = s->tuning.heft;
    const float release = s->inner->hero ? character_kind_throw_release(s->inner->hero) : 0.0f;
    if (release > 0.0f) {
        s->inner->tuning.axe.release_time = release;
    }
}

static bool load_hero(sim *s, failure *error) {
    const sim_options *options = &s->inner->options;
    if (options->no_bodies) {
        return true;
    }
    s->inner->hero =
        options->character ? character_kind_load(options->character, error) : character_kind_hero();
    if (!s->inner->hero) {
        return false;
    }
    adopt_tuning(s);
    return heft_tuning_check(&s->inner->tuning, NULL, NULL) == HEFT_OK ||
           FAIL(error, "%s: the throw's release time is out of the range of axe.release_time",
                options->character);
}

sim *sim_create(const level *l, const game_tuning *tuning, const sim_options *options,
                failure *error) {
    sim *s = memory_take(1, sizeof *s);
    s->inner = memory_take(1, sizeof *s->inner);
    s->inner->options = *options;
    s->level = l;
    s->tuning = *tuning;
    s->hz = options->hz ? options->hz : 60;
    s->physics = physics_create(options->physics, error);
    adopt_tuning(s);
    if (s->physics) {
        world_connect(s);
    }
    if (!s->physics || !load_hero(s, error) || !objects_create(s, error)) {
        sim_destroy(s);
        return NULL;
    }
    progress_start_level(s);
    return s;
}

void sim_destroy(sim *s) {
    if (!s) {
        return;
    }
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        ragdolls_remove(s, &s->enemies.items[i]);
    }
    hitboxes_free(s);
    debris_clear(s);
    structures_free(s);
    form_store_free(&s->inner->forms);
    if (s->physics) {
        physics_destroy(s->physics);
    }
    character_kind_free(s->inner->hero);
    for (int i = 0; i < ENEMY_KIND_COUNT; i++) {
        character_kind_free(s->inner->fighters[i]);
    }
    routes_free(s);
    free(s->inner->changing.items);
    free(s->inner->props.items);
    free(s->inner->blasts.items);
    free(s->inner);
    free(s->objects);
    free(s->enemies.items);
    free(s->pieces.items);
    free(s->events.items);
    free(s->lines.items);
    free(s);
}

static void apply_look(heft_player_input *input, const level_entry *entry) {
    if (entry->keys & LEVEL_KEY_LOOK) {
        input->look_mode = HEFT_LOOK_TO;
        input->look = entry->look;
    }
    if (entry->keys & LEVEL_KEY_LOOK_AT) {
        input->look_mode = HEFT_LOOK_AT;
        input->look_at = entry->look_at;
        input->look = (heft_angles){0};
    }
    if (entry->keys & LEVEL_KEY_LOOK_BY) {
        input->look_mode = input->look_mode == HEFT_LOOK_TO ? HEFT_LOOK_TO : HEFT_LOOK_BY;
        input->look.yaw += entry->look_by.yaw;
        input->look.pitch += entry->look_by.pitch;
    }
}

void sim_apply(sim *s, const level_entry *entry) {
    heft_player_input *input = &s->inner->input;
    if (entry->keys & LEVEL_KEY_MOVE) {
        input->move = entry->move;
    }
    if (entry->keys & LEVEL_KEY_HOLD) {
        input->pressed |= entry->hold & ~input->held;
        input->held = entry->hold;
    }
    if (entry->keys & LEVEL_KEY_PRESS) {
        input->pressed |= entry->press;
    }
    apply_look(input, entry);
    if (entry->keys & LEVEL_KEY_HURT) {
        s->inner->hurt.health += entry->damage;
        s->inner->hurt.poise += entry->poise;
    }
    if (entry->keys & LEVEL_KEY_TUNING) {
        tuning_apply(&s->tuning, &entry->tuning);
        adopt_tuning(s);
    }
    if (entry->keys & LEVEL_KEY_BLAST) {
        *LIST_APPEND(s->inner->blasts) = *entry;
    }
    s->inner->restart |= (entry->keys & LEVEL_KEY_RESTART) != 0;
}

// Takes the next step's input, and clears the parts of it that count once.
static heft_player_input take_input(sim *s) {
    heft_player_input *next = &s->inner->input;
    heft_player_input input = *next;
    next->pressed = 0;
    next->look = (heft_angles){0};
    next->look_mode = next->look_mode == HEFT_LOOK_AT ? HEFT_LOOK_AT : HEFT_LOOK_BY;
    if (s->inner->hero) {
        const heft_transform frame = heft_player_transform(&s->player);
        const character *figure = &s->figure;
        input.local_hands[HEFT_LEFT] =
            heft_transform_relative(frame, character_hand(figure, HEFT_LEFT, 1));
        input.local_hands[HEFT_RIGHT] =
            heft_transform_relative(frame, character_hand(figure, HEFT_RIGHT, 1));
        input.local_back =
            heft_transform_relative(frame, character_socket_at(figure, HEFT_SOCKET_AXE, 1));
    }
    return input;
}

static void step_objects(sim *s) {
    objects_step(s);
    crush_step(s);
}

static void step_player(sim *s) {
    s->previous_player = s->player;
    s->input = take_input(s);
    if (s->inner->hurt.health > 0.0f || s->inner->hurt.poise > 0.0f) {
        combat_hurt_player(s, s->inner->hurt, heft_v3(0, 0, 0), SIM_NOTHING);
        s->inner->hurt = (heft_damage){0};
    }
    const heft_context context = world_context(s, s->player_body);
    heft_player_step(&s->player, &s->inner->tuning, &s->input, &context);
    world_collect_events(s, SIM_PLAYER);
    progress_place_player_body(s);
}

static void step_body(sim *s) {
    if (s->inner->hero) {
        const heft_context context = world_context(s, s->player_body);
        const heft_motion motion = heft_player_motion(&s->player, &s->inner->tuning);
        character_step(&s->figure, &s->tuning.heft.animator, &motion, &context);
        world_collect_events(s, SIM_PLAYER);
    }
}

static void step_rules(sim *s) {
    combat_apply_events(s);
    blast_step(s);
    structures_step(s);
    progress_step(s);
}

static void step_physics(sim *s) {
    debris_enforce_cap(s);
    physics_step(s->physics, sim_dt(s));
    loose_step(s);
    debris_step(s);
    ragdolls_step(s);
}

static void run_phases(sim *s, sim_system first, sim_system last) {
    static void (*const phases[SIM_COST_COUNT])(sim *) = {
        [SIM_COST_OBJECTS] = step_objects,
        [SIM_COST_PLAYER] = step_player,
        [SIM_COST_BODY] = step_body,
        [SIM_COST_RULES] = step_rules,
        [SIM_COST_ENEMIES] = combat_step_enemies,
        [SIM_COST_PHYSICS] = step_physics,
    };
    double (*read_clock)(void) = s->inner->options.clock;
    for (uint32_t i = first; i <= last; i++) {
        const double start = read_clock ? read_clock() : 0.0;
        phases[i](s);
        s->costs[i] = read_clock ? read_clock() - start : 0.0;
    }
}

void sim_begin_step(sim *s) {
    s->events.count = 0;
    s->lines.count = 0;
    if (s->inner->restart) {
        s->inner->restart = false;
        progress_restart(s);
    }
    s->tick++;
    run_phases(s, SIM_COST_OBJECTS, SIM_COST_BODY);
}

void sim_finish_step(sim *s) {
    run_phases(s, SIM_COST_RULES, SIM_COST_PHYSICS);
}

void sim_step(sim *s) {
    sim_begin_step(s);
    sim_finish_step(s);
}

static void check_hashes(sim *s) {
    const level *l = s->level;
    uint32_t *next = &s->inner->next_hash;
    if (!level_hashes_compare(l)) {
        return;
    }
    for (; *next < l->hashes.count && l->hashes.items[*next].tick <= s->tick; ++*next) {
        const level_hash *expected = &l->hashes.items[*next];
        if (!s->diverged_tick && expected->tick == s->tick && expected->hash != sim_hash(s)) {
            s->diverged_tick = s->tick;
            world_add_event(s, SIM_EVENT_DIVERGED, SIM_PLAYER, s->player.motor.feet);
        }
    }
}

void sim_step_script(sim *s) {
    const level *l = s->level;
    uint32_t *next = &s->inner->next_entry;
    while (*next < l->script.count && level_tick_at(l->script.items[*next].t, s->hz) <= s->tick) {
        sim_apply(s, &l->script.items[(*next)++]);
    }
    sim_step(s);
    check_hashes(s);
}

uint32_t sim_entries_applied(const sim *s) {
    return s->inner->next_entry;
}

double sim_time(const sim *s) {
    return (double)s->tick / s->hz;
}

uint64_t sim_hash(const sim *s) {
    return heft_player_hash(&s->player);
}

sim_snapshot sim_save_player(const sim *s) {
    return (sim_snapshot){s->player, s->figure};
}

void sim_restore_player(sim *s, const sim_snapshot *snapshot) {
    s->player = s->previous_player = snapshot->player;
    s->figure = snapshot->figure;
    if (s->outcome == SIM_DEAD && s->player.vitals.health > 0.0f) {
        s->outcome = SIM_PLAYING;
    }
    progress_place_player_body(s);
}

heft_view sim_view(const sim *s, heft_view_input input) {
    const heft_context context = {.world = &s->world, .self = s->player_body};
    heft_view view = {.camera = heft_transform_at(s->player.camera.eye)};
    heft_player_view(&s->previous_player, &s->player, &s->inner->tuning, &input, &context, &view);
    return view;
}

const char *sim_object_name(const sim *s, uint32_t object) {
    if (object < s->level->objects.count) {
        return s->objects[object].spec->name;
    }
    return object == SIM_PLAYER ? "player" : "";
}
