// Plays the tour in the game, on the simple world, and writes its tape: record_tour LEVEL TAPE.
// The linker's --wrap sends the game's calls through the functions here.
#include "trust/tape.h"

#include "sim/game.h"

static FILE *tape;

static void put(tape_record record) {
    fwrite(&record, sizeof record, 1, tape);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names
#define WRAP(name, ...)                     \
    heft_status __real_##name(__VA_ARGS__); \
    heft_status __wrap_##name(__VA_ARGS__)

WRAP(heft_simple_mesh_create, heft_simple *simple, const heft_mesh *source,
     heft_simple_mesh **made) {
    const heft_status status = __real_heft_simple_mesh_create(simple, source, made);
    const heft_vec3 *positions = source->positions.data; // the game's are packed
    const uint32_t *indices = source->indices;
    put((tape_record){.kind = TAPE_MESH, .id = (uintptr_t)*made, .count = source->triangle_count});
    for (uint32_t i = 0; i < 3 * source->triangle_count; i++) {
        fwrite(&positions[indices[i]], sizeof *positions, 1, tape);
    }
    return status;
}

WRAP(heft_simple_add_box, heft_simple *simple, const heft_simple_body *body, heft_vec3 size,
     heft_body_id *id) {
    put((tape_record){.kind = TAPE_ADD_BOX, .body = *body, .vector = size});
    return __real_heft_simple_add_box(simple, body, size, id);
}

WRAP(heft_simple_add_capsule, heft_simple *simple, const heft_simple_body *body, float radius,
     float height, heft_body_id *id) {
    put((tape_record){.kind = TAPE_ADD_CAPSULE, .body = *body, .vector = {radius, height, 0}});
    return __real_heft_simple_add_capsule(simple, body, radius, height, id);
}

WRAP(heft_simple_add_mesh, heft_simple *simple, const heft_simple_body *body,
     heft_simple_mesh *shape, heft_body_id *id) {
    put((tape_record){.kind = TAPE_ADD_MESH, .body = *body, .id = (uintptr_t)shape});
    return __real_heft_simple_add_mesh(simple, body, shape, id);
}

// The game also moves and removes hulls, which this world does not have.
static heft_status put_if_done(heft_status status, tape_record record) {
    if (status == HEFT_OK) {
        put(record);
    }
    return status;
}

WRAP(heft_simple_move, heft_simple *simple, heft_body_id id, heft_transform pose) {
    return put_if_done(__real_heft_simple_move(simple, id, pose),
                       (tape_record){.kind = TAPE_MOVE, .id = id, .body.pose = pose});
}

WRAP(heft_simple_set_flags, heft_simple *simple, heft_body_id id, uint32_t flags) {
    return put_if_done(__real_heft_simple_set_flags(simple, id, flags),
                       (tape_record){.kind = TAPE_SET_FLAGS, .id = id, .body.flags = flags});
}

WRAP(heft_simple_remove, heft_simple *simple, heft_body_id id) {
    return put_if_done(__real_heft_simple_remove(simple, id),
                       (tape_record){.kind = TAPE_REMOVE, .id = id});
}

WRAP(heft_player_init, heft_player *player, const heft_tuning *tuning, heft_vec3 feet, float yaw,
     uint64_t seed) {
    put((tape_record){.kind = TAPE_INIT, .vector = feet, .number = yaw, .id = seed});
    fwrite(tuning, sizeof *tuning, 1, tape);
    return __real_heft_player_init(player, tuning, feet, yaw, seed);
}

WRAP(heft_player_hurt, heft_player *player, const heft_tuning *tuning, heft_damage damage,
     heft_vec3 direction, const heft_context *context) {
    put((tape_record){
        .kind = TAPE_HURT, .damage = damage, .vector = direction, .id = context->self});
    return __real_heft_player_hurt(player, tuning, damage, direction, context);
}

WRAP(heft_player_step, heft_player *player, const heft_tuning *tuning,
     const heft_player_input *input, const heft_context *context) {
    put((tape_record){
        .kind = TAPE_STEP, .input = *input, .id = context->self, .number = context->dt});
    return __real_heft_player_step(player, tuning, input, context);
}
// NOLINTEND(bugprone-reserved-identifier)

static bool play(const char *path, failure *error) {
    game tour;
    if (!game_open(&tour, path, NULL, &(sim_options){.physics = "simple"}, error)) {
        return false;
    }
    while (tour.sim->tick < game_tick_count(&tour)) {
        sim_step_script(tour.sim);
    }
    game_close(&tour);
    return true;
}

int main(int argc, char **argv) {
    failure error = {"usage: record_tour LEVEL TAPE, where TAPE can be written"};
    tape = argc == 3 ? fopen(argv[2], "wb") : NULL;
    if (!tape || !play(argv[1], &error) || fclose(tape) != 0) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    return 0;
}
