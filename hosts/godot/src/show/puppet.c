#include "puppet.h"

#include "skins.h"

#include <string.h>

#define LONGEST_EXPLANATION 2048
#define SHRUNK 1e-3f // not 0, since the arms are posed against their parents

// Heft needs parents before their children, and Godot does not.
static void order_bones(puppet *self, gd_value skeleton, gd_affine place, gd_affine *rests,
                        uint32_t *numbers) {
    gd_value queue = GD_CALL(skeleton, "get_parentless_bones");
    for (uint32_t i = 0; i < self->count; i++) {
        int32_t index = (int32_t)gd_to_int(GD_GET(queue, i));
        int64_t parent = gd_to_int(GD_CALL(skeleton, "get_bone_parent", index));
        rests[index] = gd_affine_multiply(parent < 0 ? place : rests[parent],
                                          gd_to_affine(GD_CALL(skeleton, "get_bone_rest", index)));
        numbers[index] = i;
        self->indices[i] = index;
        self->bones[i] = (heft_bone){gd_to_text(GD_CALL(skeleton, "get_bone_name", index)),
                                     parent < 0 ? HEFT_NO_BONE : numbers[parent],
                                     heft_transform_at(rests[index].origin)};
        self->shapes[i] = rests[index];
        self->shapes[i].origin = heft_v3(0, 0, 0);
        GD_CALL(queue, "append_array", GD_CALL(skeleton, "get_bone_children", index));
    }
}

static const char *read_map(gd_value map, heft_skeleton *skeleton) {
    gd_value keys = GD_CALL(map, "keys");
    for (uint32_t i = 0; i < gd_size(keys); i++) {
        gd_value key = GD_GET(keys, i);
        uint32_t joint = 0;
        while (joint < HEFT_JOINT_COUNT && strcmp(heft_joint_name(joint), gd_to_text(key)) != 0) {
            joint++;
        }
        if (joint == HEFT_JOINT_COUNT) {
            return gd_format("bone_map names \"%s\", which is no joint; joints are named as in "
                             "\"hips\" and \"left_upper_arm\"",
                             gd_to_text(key));
        }
        skeleton->names[joint] = gd_to_text(gd_get(map, key));
    }
    return NULL;
}

static const char *explain(const heft_skeleton *skeleton) {
    char *text = gd_scratch(LONGEST_EXPLANATION);
    heft_humanoid_explain(skeleton, text, LONGEST_EXPLANATION);
    return gd_format("%s (the map is the property bone_map)", text);
}

const char *puppet_bind(puppet *self, const puppet_request *request, const char **doubt) {
    *doubt = NULL;
    self->skeleton = gd_to_id(request->skeleton);
    self->count = gd_to_count(GD_CALL(request->skeleton, "get_bone_count"));
    if (self->count == 0 || self->count > HEFT_MAX_BONES) {
        return gd_format("it has %u bones, and a humanoid has up to %d", self->count,
                         HEFT_MAX_BONES);
    }
    gd_affine *rests = gd_scratch(self->count * sizeof *rests);
    uint32_t *numbers = gd_scratch(self->count * sizeof *numbers);
    order_bones(self, request->skeleton, request->place, rests, numbers);

    gd_value meshes = skins_find(request->skeleton);
    heft_skin *skins = gd_scratch(gd_size(meshes) * sizeof *skins);
    heft_skeleton skeleton = {.bones = self->bones,
                              .count = self->count,
                              .scale = request->height > 0 ? 0.0f : 1.0f,
                              .skins = skins,
                              .skin_count = gd_size(meshes),
                              .height = request->height};
    for (uint32_t i = 0; i < skeleton.skin_count; i++) {
        skins[i] = skins_read(GD_GET(meshes, i),
                              &(skin_bones){request->skeleton, rests, numbers, self->count});
    }
    const char *fault = read_map(request->bone_map, &skeleton);
    if (fault != NULL) {
        return fault;
    }
    if (heft_humanoid_init(&self->humanoid, &skeleton, NULL) != HEFT_OK) {
        return explain(&skeleton);
    }
    *doubt = self->humanoid.doubts != 0 ? explain(&skeleton) : NULL;
    self->hides_held = request->hides_held;
    for (uint32_t i = 0; i < skeleton.skin_count && request->hides_held; i++) {
        if (heft_humanoid_holds(&self->humanoid, &skeleton, i)) {
            GD_CALL(GD_GET(meshes, i), "hide");
        }
    }
    for (uint32_t i = 0; i < self->count; i++) {
        self->bones[i].name = NULL;
    }
    return NULL;
}

static bool is_on_arm(uint32_t joint) {
    return joint > HEFT_JOINT_LEFT_SHOULDER && joint < HEFT_JOINT_LEFT_THIGH &&
           joint != HEFT_JOINT_RIGHT_SHOULDER;
}

void puppet_write(const puppet *self, const puppet_frame *frame) {
    gd_value skeleton = gd_object(self->skeleton);
    heft_transform *posed = gd_scratch(self->count * sizeof *posed);
    gd_affine *places = gd_scratch(self->count * sizeof *places);
    if (gd_to_count(GD_CALL(skeleton, "get_bone_count")) != self->count ||
        heft_humanoid_write(&self->humanoid, self->bones, frame->pose, posed) != HEFT_OK) {
        return;
    }
    heft_transform chest = heft_pose_joint(&self->humanoid.rig, frame->pose, HEFT_JOINT_SPINE);
    for (uint32_t i = 0; i < self->count; i++) {
        float size = self->humanoid.scale;
        if (frame->arms_only && !is_on_arm(self->humanoid.carriers[i])) {
            size *= SHRUNK;
            posed[i].position = chest.position;
        } else if (self->hides_held && self->humanoid.held[i]) {
            size *= SHRUNK;
        }
        places[i] = gd_affine_multiply(gd_affine_make(posed[i], heft_v3(size, size, size)),
                                       self->shapes[i]);
        uint32_t parent = self->bones[i].parent;
        gd_affine to_parent =
            parent == HEFT_NO_BONE ? frame->to_skeleton : gd_affine_invert(places[parent]);
        GD_CALL(skeleton, "set_bone_pose", self->indices[i],
                gd_affine_multiply(to_parent, places[i]));
    }
}
