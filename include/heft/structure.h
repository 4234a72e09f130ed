// Local damage, support and collapse, on any mesh: a wall that is shot through, a tower that falls.
//
// A structure is a solid divided into chunks, with bonds between them and anchors to the ground.
// Hit it, step it each tick, and apply the changes that both calls report:
//
//     for each of changes->sections    replace that section's mesh and collider
//     for each of changes->pieces      make a rigid body (heft_breakage_body)
//     for each of changes->crumbs      make a particle
//     heft_structure_pass              moves or drops the weapons that were stuck there
//
// Everything is in the mesh's own coordinates. The same calls give the same bits on every machine.
// A call that fails leaves the structure, and the changes that it last reported, as they were.
#ifndef HEFT_STRUCTURE_H
#define HEFT_STRUCTURE_H

#include "breaking.h"

// There is no limit on hits. With this many chunks, a structure frees the chunks that a hit touches
// whole, and keeps none of what falls. So it does with a chunk that some 25 hits have pitted.
#define HEFT_MAX_STRUCTURE_CHUNKS 4096u

#define HEFT_MAX_STRUCTURE_LOADS 16u

// m. A prop that is no longer than this looks best burst whole, by heft_fracture.
#define HEFT_LARGEST_PROP 1.6f

// A 0 in the first four fields, or in `stress_budget`, means its default.
typedef struct heft_structure_def {
    float chunk_size;       // m: how wide the chunks are; less in a mesh with very many triangles
    uint32_t most_chunks;   // to begin with; a structure that would have more gets wider ones
    uint32_t section_width; // chunks along each side of the groups that the host gets as one mesh
    uint32_t hit_pieces;    // what a hit frees is cut, or joined, into about this many pieces
    float crumb_size;       // m: a piece with less volume than a cube this wide is a crumb

    // MPa that a bond bears; 0 is no limit. With all three 0, stress is not computed.
    float tension;
    float compression;
    float shear;
    float stress_budget; // scales the work that a step may do; 1 is about 40 ms of CPU a second

    float shot_radius; // m that heft_structure_blow gives a bullet or an arrow
    float blow_radius; // m for an axe; a heavy attack has half as much again, and a fist half
} heft_structure_def;

// For stone.
HEFT_API heft_structure_def heft_structure_default_def(void);

// Numbers never change.
typedef enum heft_substance {
    HEFT_SUBSTANCE_STONE = 0,
    HEFT_SUBSTANCE_WOOD = 1, // give its bodies HEFT_BODY_SOFT
    HEFT_SUBSTANCE_METAL = 2,
    HEFT_SUBSTANCE_GLASS = 3,
    HEFT_SUBSTANCE_CLAY = 4,
    HEFT_SUBSTANCE_COUNT
} heft_substance;

// Sets the density and the pattern of `fracture`, and scales the limits and sizes of a `structure`
// that is tuned for stone. Either may be null. HEFT_ERROR_RANGE for an unknown heft_substance,
// and HEFT_ERROR_DEF for a `structure` that is out of range.
HEFT_API heft_status heft_substance_apply(uint32_t substance, heft_fracture_def *fracture,
                                          heft_structure_def *structure);

// A box of fixed ground, in the world.
typedef struct heft_anchor_box {
    heft_transform pose; // of its centre; a zero rotation is none
    heft_vec3 size;      // m
} heft_anchor_box;

// What holds a structure up: the boxes, and the bodies of the world, that its faces touch.
// Characters and debris never do, and a breakable body does only from below.
typedef struct heft_anchors {
    heft_transform pose;     // of the mesh in the world, where gravity is -Y
    const heft_world *world; // may be null
    heft_body_id self;       // the structure's own body, or the owner of its bodies
    const heft_anchor_box *boxes;
    uint32_t box_count;
} heft_anchors;

// Something that lies on a structure. The standing chunks that reach into the box share its weight,
// so let the box overlap the surface that bears it by a few centimetres.
typedef struct heft_load {
    heft_vec3 low, high; // m, in the mesh's coordinates
    float mass;          // kg
} heft_load;

// One hit: it frees all the material within `radius`, and a ragged margin of up to half as much.
typedef struct heft_structure_hit_input {
    heft_vec3 point;     // m
    float radius;        // m
    heft_vec3 direction; // the way the blow travels, of any length; zero for a blast
    float strength;      // scales the launch: 1 for an ordinary blow, 0 for none
    uint64_t seed;       // varies the hole and its pieces

    // 0 hits what stands. An id from `changes->fallen` hits that piece instead: the host removes
    // its body, and all that is left of it comes back as new pieces.
    uint32_t fallen;
    uint32_t split; // also cracks that piece into about this many, as a hard landing does

    uint32_t pieces; // in place of the def's `hit_pieces`, unless 0
} heft_structure_hit_input;

// A weapon's hit in the mesh's coordinates, seeded by its `id`. The radius is 0 for one that does
// no damage, such as an arrow in wood; all is zero when an argument is null.
HEFT_API heft_structure_hit_input heft_structure_blow(const heft_structure_def *def,
                                                      const heft_breakage *breakage,
                                                      const heft_event *hit);

// The hit that cracks a fallen piece when it lands; give it the piece's `fallen` and a `seed`.
// `shock` is the m/s by which its velocity changed in the last tick, and `age` the seconds since it
// fell. All is zero for a soft landing, or so soon that the piece was only pushed clear of others.
HEFT_API heft_structure_hit_input heft_structure_landing(heft_vec3 centre, float volume,
                                                         float shock, float age);

// The visible faces of a group of standing chunks, to draw and to collide with. Welded by exact
// position, the sections of a structure together make a closed surface.
typedef struct heft_section_mesh {
    // Its vertices are heft_vertex, and its indices 4 bytes. It has no triangles when nothing of
    // the section is left to see.
    heft_mesh mesh;
    uint32_t index; // below the structure's `section_count`, which never changes
} heft_section_mesh;

// A piece too small to be worth a rigid body.
typedef struct heft_crumb {
    heft_vec3 position; // m
    heft_vec3 velocity; // m/s
    float volume;       // m^3
} heft_crumb;

// Read-only, and valid until the structure reports its next changes or is released.
typedef struct heft_structure_changes {
    const heft_section_mesh *sections; // those that changed
    const heft_piece *pieces;          // closed, with mass, inertia, colliders and launch
    // For each piece, 0 or an id. A piece with an id is made of several chunks, which the structure
    // keeps so that it can be hit in turn, until heft_structure_forget.
    const uint32_t *fallen;
    const heft_crumb *crumbs;
    uint32_t section_count;
    uint32_t piece_count;
    uint32_t crumb_count;
    float freed_volume;     // m^3 that the hit broke out, or that stress crushed
    float collapsed_volume; // m^3 that fell because nothing held it up any more
} heft_structure_changes;

typedef struct heft_structure_info {
    float volume; // m^3 that stand
    uint32_t chunk_count;
    uint32_t triangle_count; // in all sections
    uint32_t section_count;
    uint32_t settled; // 1 when the stress is up to date, and a step has nothing to do

    // The highest stress in any bond, in MPa, when it was last computed.
    float tension;
    float compression;
    float shear;
} heft_structure_info;

typedef struct heft_structure heft_structure;

// Both defs are copied; the fracture def gives the density, the launch, the pattern of a hit's
// pieces and their hulls. The solid may be released afterwards. `anchors` and `allocator` may be
// null. A part that touches no anchor is held at its lowest points, and a bond that the intact
// structure overloads is made strong enough, so nothing falls before it is hit.
// On failure `*structure` is null, and the status is HEFT_ERROR_NULL, _DEF, _NOT_FINITE, _RANGE,
// _WORLD, _LIMIT or _MEMORY.
HEFT_API heft_status heft_structure_create(const heft_solid *solid, const heft_structure_def *def,
                                           const heft_fracture_def *fracture,
                                           const heft_anchors *anchors,
                                           const heft_allocator *allocator,
                                           heft_structure **structure);

HEFT_API void heft_structure_release(heft_structure *structure); // null is allowed

// Reports every section: for a host that starts to show a new or restored structure.
HEFT_API heft_status heft_structure_show(heft_structure *structure,
                                         const heft_structure_changes **changes);

// What loses its last bond to an anchor falls in the same call. HEFT_ERROR_INDEX for a `fallen`
// that the structure does not have.
HEFT_API heft_status heft_structure_hit(heft_structure *structure,
                                        const heft_structure_hit_input *input,
                                        const heft_structure_changes **changes);

// Works on the stress for a budget that is in proportion to `dt` (s, from 0 to 3,600), and crushes
// the chunks at overloaded bonds when it has the answer. A settled structure costs nothing.
HEFT_API heft_status heft_structure_step(heft_structure *structure, float dt,
                                         const heft_structure_changes **changes);

// Lets go of the anchors that `anchors` no longer gives: call it when something that the structure
// stood on has gone. A part that touched nothing to begin with stays held.
HEFT_API heft_status heft_structure_reanchor(heft_structure *structure, const heft_anchors *anchors,
                                             const heft_structure_changes **changes);

// Replaces what the structure carries beside its own weight. If that differs, the next steps work
// the stress out again, and what cannot bear it gives way, intact or not. HEFT_ERROR_LIMIT past
// HEFT_MAX_STRUCTURE_LOADS, and HEFT_ERROR_RANGE for a negative mass or an inverted box.
HEFT_API heft_status heft_structure_set_loads(heft_structure *structure, const heft_load *loads,
                                              uint32_t count);

// Frees the memory of a fallen piece whose body the host has removed.
HEFT_API heft_status heft_structure_forget(heft_structure *structure, uint32_t fallen);

// Numbers never change.
typedef enum heft_holder_kind {
    HEFT_HOLDER_NONE = 0,
    HEFT_HOLDER_SECTION = 1,
    HEFT_HOLDER_PIECE = 2, // of the last changes
} heft_holder_kind;

typedef struct heft_holder {
    uint32_t kind; // heft_holder_kind
    uint32_t index;
} heft_holder;

// What a hand or a weapon at `point` holds on to after the last changes: the nearest within `reach`
// m of what stands and the new pieces. After a hit on a fallen piece, only the new pieces count.
HEFT_API heft_status heft_structure_find(const heft_structure *structure, heft_vec3 point,
                                         float reach, heft_holder *holder);

// Call it when the last changes are in the context's world, for each body that they replaced or
// reshaped, as `breakage->body`. The weapons stuck in it go to what heft_structure_find names, and
// fall in their next step if that is nothing or has no body. `sections` has a body, or 0, for each
// of the structure's sections, and `pieces` for each piece of the changes.
HEFT_API heft_status heft_structure_pass(const heft_structure *structure,
                                         const heft_breakage *breakage,
                                         const heft_body_id *sections, const heft_body_id *pieces,
                                         const heft_stuck_weapons *weapons,
                                         const heft_context *context);

// It visits every face, so it is not for every tick. All zero for null.
HEFT_API heft_structure_info heft_structure_get_info(const heft_structure *structure);

// Sets `*size` to the bytes needed, and writes them if `bytes` is not null. HEFT_ERROR_LIMIT when
// `capacity` is too small. Equal structures give equal bytes, so heft_hash can compare peers.
HEFT_API heft_status heft_structure_save(const heft_structure *structure, void *bytes,
                                         size_t capacity, size_t *size);

// A structure that goes on exactly as the saved one would. HEFT_ERROR_STATE for bytes that are
// damaged, or that another release saved.
HEFT_API heft_status heft_structure_restore(const void *bytes, size_t size,
                                            const heft_allocator *allocator,
                                            heft_structure **structure);

#endif
