#include "trust/replay.h"

#include <stdlib.h>
#include <string.h>

void replay_require(heft_status status) {
    if (status != HEFT_OK) {
        fprintf(stderr, "the replay failed: %s\n", heft_status_text(status));
        exit(1);
    }
}

static void read_more(const replay *r, void *data, size_t size) {
    replay_require(data && fread(data, size, 1, r->tape) == 1 ? HEFT_OK : HEFT_ERROR_RANGE);
}

void replay_open(replay *r, FILE *tape) {
    *r = (replay){.tape = tape};
    replay_require(tape ? heft_simple_create(NULL, &r->world) : HEFT_ERROR_NULL);
}

void replay_close(replay *r) {
    heft_simple_destroy(r->world);
    fclose(r->tape);
}

static heft_status make_mesh(replay *r, const tape_record *record) {
    if (r->mesh_count == REPLAY_MOST_MESHES) {
        return HEFT_ERROR_LIMIT;
    }
    const uint32_t corner_count = 3 * record->count;
    heft_vec3 *corners = malloc(corner_count * sizeof *corners);
    read_more(r, corners, corner_count * sizeof *corners);
    r->meshes[r->mesh_count].id = record->id;
    const heft_mesh source = {
        .positions.data = corners, .vertex_count = corner_count, .triangle_count = record->count};
    const heft_status status =
        heft_simple_mesh_create(r->world, &source, &r->meshes[r->mesh_count++].mesh);
    free(corners);
    return status;
}

// The latest, since an id is an address and can come again.
static heft_simple_mesh *find_mesh(const replay *r, uint64_t id) {
    for (uint32_t i = r->mesh_count; i-- > 0;) {
        if (r->meshes[i].id == id) {
            return r->meshes[i].mesh;
        }
    }
    return NULL;
}

static heft_status change_world(replay *r, const tape_record *record) {
    switch (record->kind) {
    case TAPE_MESH:
        return make_mesh(r, record);
    case TAPE_ADD_BOX:
        return heft_simple_add_box(r->world, &record->body, record->vector, NULL);
    case TAPE_ADD_CAPSULE:
        return heft_simple_add_capsule(r->world, &record->body, record->vector.x, record->vector.y,
                                       NULL);
    case TAPE_ADD_MESH:
        return heft_simple_add_mesh(r->world, &record->body, find_mesh(r, record->id), NULL);
    case TAPE_MOVE:
        return heft_simple_move(r->world, record->id, record->body.pose);
    case TAPE_SET_FLAGS:
        return heft_simple_set_flags(r->world, record->id, record->body.flags);
    case TAPE_REMOVE:
        return heft_simple_remove(r->world, record->id);
    default:
        return HEFT_ERROR_RANGE;
    }
}

static void start_actor(const replay *r, const tape_record *record, replay_actor *actor) {
    replay_require(
        heft_player_init(&actor->player, &r->tuning, record->vector, record->number, record->id));
    const heft_rig rig = heft_rig_default();
    const heft_motion motion = heft_player_motion(&actor->player, &r->tuning);
    replay_require(heft_animator_init(&actor->animator, &rig, &motion));
}

bool replay_advance(replay *r, replay_actor *actors, uint32_t count) {
    tape_record record;
    while (fread(&record, sizeof record, 1, r->tape) == 1) {
        if (record.kind == TAPE_STEP) {
            r->step = record;
            return true;
        }
        if (record.kind == TAPE_INIT) {
            read_more(r, &r->tuning, sizeof r->tuning);
            for (uint32_t i = 0; i < count; i++) {
                start_actor(r, &record, &actors[i]);
            }
        } else if (record.kind == TAPE_HURT) {
            const heft_context context = {.world = heft_simple_world(r->world), .self = record.id};
            for (uint32_t i = 0; i < count; i++) {
                replay_require(heft_player_hurt(&actors[i].player, &r->tuning, record.damage,
                                                record.vector, &context));
            }
        } else {
            replay_require(change_world(r, &record));
        }
    }
    return false;
}

void replay_step(const replay *r, replay_actor *actor) {
    memset(actor->events, 0, sizeof actor->events);
    heft_events events = {.items = actor->events, .capacity = REPLAY_MOST_EVENTS};
    const heft_context context = {.world = heft_simple_world(r->world),
                                  .events = &events,
                                  .self = r->step.id,
                                  .dt = r->step.number};
    const heft_player before = actor->player;
    replay_require(heft_player_step(&actor->player, &r->tuning, &r->step.input, &context));
    const heft_motion motion = heft_player_motion(&actor->player, &r->tuning);
    replay_require(heft_animator_step(&actor->animator, &r->tuning.animator, &motion, &context));
    replay_require(heft_player_view(&before, &actor->player, &r->tuning,
                                    &(heft_view_input){.blend = 0.4f}, &context, &actor->view));
}

uint64_t replay_hash(uint64_t seed, const replay_actor *actor) {
    uint64_t hash = heft_hash(seed, &actor->player, sizeof actor->player);
    hash = heft_hash(hash, &actor->animator, sizeof actor->animator);
    for (uint32_t i = 0; i < REPLAY_MOST_EVENTS && actor->events[i].type; i++) {
        hash = heft_hash(hash, &actor->events[i], sizeof actor->events[i]);
    }
    return heft_hash(hash, &actor->view, sizeof actor->view);
}
