// A character's body: a skinned humanoid that follows a heft_motion. It draws nothing.
#ifndef GAME_CHARACTER_CHARACTER_H
#define GAME_CHARACTER_CHARACTER_H

#include "base/failure.h"

#include <heft/clips.h>
#include <heft/hitbox.h>
#include <heft/socket.h>

#define CHARACTER_HEIGHT 1.8f // m that a loaded model is scaled to, unless its map says

// The shield's frame is that of the left palm's grip, moved this far along -X.
#define CHARACTER_SHIELD_OUT 0.17f                        // m
#define CHARACTER_SHIELD_SIZE heft_v3(0.08f, 1.5f, 0.95f) // m, in that frame

struct model; // files/model.h

// A model with its rig and clip map. Any number of characters share one, and it must outlive them.
typedef struct character_kind character_kind;

character_kind *character_kind_hero(void);
character_kind *character_kind_brute(void);  // 2.2 m tall, with a club in its own mesh
character_kind *character_kind_shield(void); // the same, with a shield on its left hand
character_kind *character_kind_archer(void); // 1.85 m tall, with empty hands

// `path` is a glTF or FBX model, or a map file that names one. A model's map is the file beside it
// with the extension ".heft.json", if there is one. Null on failure.
character_kind *character_kind_load(const char *path, failure *error);
// The same with both named. Without a map's path there is none; without a model's, the map names
// it.
character_kind *character_kind_load_mapped(const char *model_path, const char *map_path,
                                           failure *error);
void character_kind_free(character_kind *kind);

// The seconds from the start of the mapped throw clip to its release, or 0 if no clip is mapped.
float character_kind_throw_release(const character_kind *kind);

const heft_hitboxes *character_kind_hitboxes(const character_kind *kind);

// Plain data but for `kind`: copy it to save it.
typedef struct character {
    const character_kind *kind;
    heft_animator animator; // its `pose` is the body now
    heft_pose previous;     // a tick ago
    heft_clip_player tracks;
} character;

// Also after a teleport.
void character_init(character *figure, const character_kind *kind, const heft_motion *motion);

// Emits footsteps into the context's events.
heft_status character_step(character *figure, const heft_animator_def *def,
                           const heft_motion *motion, const heft_context *context);

// After a step: brings the left forearm across the chest, by `weight` from 0 to 1.
void character_raise_shield(character *figure, float yaw, float weight);

// In the calls below, `blend` goes from 0 for a tick ago to 1 for now.

// A palm's grip frame in the world. The axe and the gun go in the right, the bow in the left.
heft_transform character_hand(const character *figure, heft_side side, float blend);

// Where stowed things go, each in the frame of its own model.
heft_transform character_socket_at(const character *figure, heft_socket socket, float blend);

// What to draw: every mesh of the model, with the joints and weights of its vertices, which index
// the matrices of character_skin. Rigid parts such as a helmet are already skinned, and hidden
// meshes are gone. With `arms_only`, it is the arms alone, for first person.
const struct model *character_kind_model(const character_kind *kind, bool arms_only);
uint32_t character_kind_joint_count(const character_kind *kind);

// Writes a column-major 4x4 matrix for each joint, from the model's vertices to the world.
void character_skin(const character *figure, float blend, float (*matrices)[16]);

// The same for first person: both hands are on a gun whose grip is at `gun`, wherever that is.
void character_skin_on_gun(const character_kind *kind, heft_transform gun, float (*matrices)[16]);

#endif
