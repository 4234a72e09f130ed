// A character taken apart, so that a test can change it as artists do and save it as glTF.
#ifndef TESTS_BODY_PUPPET_H
#define TESTS_BODY_PUPPET_H

#include "character/kind.h"

#define PUPPET_BONES 256

typedef struct puppet_bone {
    char name[64];
    uint32_t parent; // any other bone, or HEFT_NO_BONE
    heft_vec3 place; // in the model
    bool gone;
} puppet_bone;

typedef struct puppet {
    puppet_bone bones[PUPPET_BONES];
    uint32_t count;
    uint32_t joints[HEFT_JOINT_COUNT]; // as found before any change
    mesh mesh;                         // at rest; its skin's joints are bones
    struct {
        uint32_t first_triangle, triangle_count;
        bool rigid;
    } parts[64];
    uint32_t part_count;
    heft_vec3 root_scale;
    const char *extensions; // JSON for the file's own, or null
} puppet;

// From a model's file, with all of its meshes; or from the hero, for a null `path`.
puppet *puppet_open(const char *path);
void puppet_free(puppet *p);

// Writes "puppet.gltf" and gives that name. Bone N is node N.
const char *puppet_save(const puppet *p);

uint32_t puppet_add_bone(puppet *p, const char *name, uint32_t parent, heft_vec3 place);

// Its parent takes its skin and its children.
void puppet_remove_bone(puppet *p, uint32_t bone);

bool puppet_is_under(const puppet *p, uint32_t bone, uint32_t top);

// A thin spike that moves with `bone`: a mesh of its own, or else more of the last mesh.
void puppet_add_spike(puppet *p, uint32_t bone, heft_vec3 from, heft_vec3 to, bool own_mesh);

// A box that moves with `bone`, as more of the last mesh. Its faces share no vertices.
void puppet_add_box(puppet *p, uint32_t bone, heft_vec3 centre, heft_vec3 size);

#endif
