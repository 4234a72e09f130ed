// Reads a tape from standard input, and prints a line of hashes for each tick, then for several
// fractures, a slice and a structure. Every build must print the same.
#include "trust/replay.h"

#include <heft/slice.h>
#include <heft/structure.h>

#include <inttypes.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define RINGS 24
#define SIDES 12

static void print_tour(void) {
    static replay r;
    static replay_actor actor;
    replay_open(&r, stdin);
    for (int tick = 1; replay_advance(&r, &actor, 1); tick++) {
        replay_step(&r, &actor);
        printf("tick %d: player %016" PRIx64 ", with its body and output %016" PRIx64 "\n", tick,
               heft_player_hash(&actor.player), replay_hash(0, &actor));
    }
    replay_close(&r);
}

// A torus with one square missing, so that it needs repair.
static heft_mesh make_torus(void) {
    static heft_vec3 positions[RINGS * SIDES];
    static uint32_t indices[6 * RINGS * SIDES];
    static const uint32_t next_ring[] = {0, 1, 1, 0, 1, 0}, next_side[] = {0, 0, 1, 0, 1, 1};
    for (uint32_t i = 0; i < RINGS * SIDES; i++) {
        const uint32_t ring = i / SIDES, side = i % SIDES;
        const float around = 2 * HEFT_PI * (float)side / SIDES;
        const heft_vec3 section = {1 + 0.4f * heft_cos(around), 0.4f * heft_sin(around), 0};
        positions[i] = heft_rotate(heft_quat_from_yaw(2 * HEFT_PI * (float)ring / RINGS), section);
        for (uint32_t k = 0; k < 6; k++) {
            indices[6 * i + k] =
                (ring + next_ring[k]) % RINGS * SIDES + (side + next_side[k]) % SIDES;
        }
    }
    return (heft_mesh){.positions = {.data = positions},
                       .vertex_count = RINGS * SIDES,
                       .indices = indices,
                       .triangle_count = 2 * RINGS * SIDES - 2};
}

static uint64_t hash_piece(uint64_t hash, const heft_piece *piece) {
    hash = heft_hash(hash, piece->vertices, piece->vertex_count * sizeof *piece->vertices);
    hash = heft_hash(hash, piece->indices, 3 * piece->triangle_count * sizeof *piece->indices);
    hash = heft_hash(hash, piece->materials, piece->triangle_count * sizeof *piece->materials);
    hash = heft_hash(hash, piece->hull, piece->hull_count * sizeof *piece->hull);
    hash = heft_hash(hash, &piece->inertia, sizeof piece->inertia);
    const heft_vec3 rest[] = {
        piece->centre, piece->velocity, piece->spin, {piece->volume, piece->mass, 0}};
    return heft_hash(hash, rest, sizeof rest);
}

static void print_debris(const char *name, heft_debris *debris) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        hash = hash_piece(hash, &debris->pieces[i]);
    }
    printf("fracture %s: %" PRIu32 " pieces %016" PRIx64 "\n", name, debris->piece_count, hash);
    heft_debris_release(debris);
}

static void print_fractures(const heft_solid *solid, heft_fracture_def def) {
    const heft_fracture_input blow = {
        .point = {0.9f, 0.3f, 0.4f}, .direction = {-1, -1, 0}, .strength = 1, .seed = 11};
    heft_debris *debris = NULL;
    replay_require(heft_slice(solid, &def, &blow, heft_v3(1, 2, 0.3f), NULL, &debris));
    print_debris("by a slice", debris);
    for (def.pattern = 0; def.pattern < HEFT_PATTERN_COUNT; def.pattern++) {
        replay_require(heft_fracture(solid, &def, &blow, NULL, &debris));
        print_debris(heft_pattern_name(def.pattern), debris);
    }
}

// The ring stands on its rim, and is cut through on one side, so that the other carries it all.
static void print_structure(const heft_solid *solid, const heft_fracture_def *fracture) {
    heft_structure_def def = heft_structure_default_def();
    def.chunk_size = 0.4f;
    const heft_anchors upright = {.pose.rotation =
                                      heft_quat_from_angles((heft_angles){.roll = HEFT_PI / 2})};
    heft_structure *structure = NULL;
    replay_require(heft_structure_create(solid, &def, fracture, &upright, NULL, &structure));
    for (uint32_t hit = 0; hit < 6; hit++) {
        const heft_structure_hit_input input = {.point = {0.1f * (float)hit, 0, 1},
                                                .radius = 0.05f * (float)(hit + 2),
                                                .strength = 1,
                                                .seed = hit};
        const heft_structure_changes *changes = NULL;
        replay_require(heft_structure_hit(structure, &input, &changes));
        uint64_t hash = 0;
        for (uint32_t i = 0; i < changes->piece_count; i++) {
            hash = hash_piece(hash, &changes->pieces[i]);
        }
        for (int tick = 0; tick < 20; tick++) {
            replay_require(heft_structure_step(structure, 1.0f / 60, &changes));
        }
        size_t size = 0;
        replay_require(heft_structure_save(structure, NULL, 0, &size));
        void *saved = malloc(size);
        replay_require(heft_structure_save(structure, saved, size, &size));
        const heft_structure_info info = heft_structure_get_info(structure);
        printf("structure of %" PRIu32 " chunks, %.0f kPa: pieces %016" PRIx64 ", saved %016" PRIx64
               "\n",
               info.chunk_count, 1000 * (double)info.compression, hash, heft_hash(0, saved, size));
        free(saved);
    }
    heft_structure_release(structure);
}

int main(void) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    print_tour();
    const heft_mesh mesh = make_torus();
    const heft_fracture_def def = heft_tuning_preset(HEFT_PRESET_ACTION).fracture;
    heft_solid *solid = NULL;
    replay_require(heft_solid_prepare(&mesh, &def, NULL, &solid, NULL));
    print_fractures(solid, def);
    print_structure(solid, &def);
    heft_solid_release(solid);
    return 0;
}
