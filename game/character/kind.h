// What the characters of one kind share.
#ifndef GAME_CHARACTER_KIND_H
#define GAME_CHARACTER_KIND_H

#include "character/character.h"
#include "character/map.h"
#include "files/model.h"

#include <cglm/struct.h>
#include <heft/humanoid.h>

struct character_kind {
    model model;
    model arms; // has the model's materials, and only the triangles of its arms
    // A bone for each of the model's nodes. Its rest has no rotation, so that its posed rotation
    // is just the turn from rest, whatever scale or mirroring the node has.
    heft_bone *bones;
    mat4s *node_rests; // in the model
    heft_humanoid humanoid;
    heft_hitboxes hitboxes;
    character_map map;
    heft_clip_set clips;
    bool heavy; // slams where others swing
};

// Finds the humanoid in `kind->model` and measures its body, by `kind->map`. `height` is in metres;
// 0 keeps the model's own size.
bool kind_fit(character_kind *kind, float height, failure *error);

mat4s kind_matrix(heft_transform transform, heft_vec3 scale);

// The matrices of character_skin, for any pose.
void kind_skin(const character_kind *kind, const heft_pose *pose, float (*matrices)[16]);
// And for the model as its file has it.
void kind_skin_at_rest(const character_kind *kind, float (*matrices)[16]);

// Where those matrices put a vertex.
heft_vec3 kind_skinned_point(const mesh *m, uint32_t vertex, float (*matrices)[16]);

#endif
