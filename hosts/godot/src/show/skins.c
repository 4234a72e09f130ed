#include "skins.h"

#include "engine/mesh.h"
#include "prop.h"

enum {
    KEPT_INFLUENCES = 4
};

static bool is_bent_by(gd_value instance, gd_value skeleton) {
    gd_value path = GD_CALL(instance, "get_skeleton_path");
    return gd_to_id(GD_CALL(instance, "get_node_or_null", path)) == gd_to_id(skeleton);
}

static gd_value attachment_of(gd_value node) {
    while (!gd_is_nil(node) && !gd_is(node, "BoneAttachment3D") && !gd_is(node, "Skeleton3D")) {
        node = GD_CALL(node, "get_parent");
    }
    return gd_is(node, "BoneAttachment3D") ? node : GD_NIL;
}

gd_value skins_find(gd_value skeleton) {
    gd_value parent = GD_CALL(skeleton, "get_parent");
    gd_value near = prop_find_all(gd_is_nil(parent) ? skeleton : parent, "MeshInstance3D");
    gd_value found = gd_array();
    for (uint32_t i = 0, count = gd_size(near); i < count; i++) {
        gd_value instance = GD_GET(near, i);
        bool hangs =
            GD_ASK(skeleton, "is_ancestor_of", instance) && !gd_is_nil(attachment_of(instance));
        if ((hangs || is_bent_by(instance, skeleton)) && GD_ASK(instance, "is_visible") &&
            !gd_is_nil(GD_CALL(instance, "get_mesh"))) {
            GD_CALL(found, "append", instance);
        }
    }
    return found;
}

// What one of a mesh's joints does to a vertex when the skeleton is at rest.
typedef struct joint {
    gd_affine place;
    uint32_t bone; // Heft's, or HEFT_NO_BONE
} joint;

static joint make_joint(const skin_bones *bones, int64_t bone, gd_affine bind) {
    if (bone < 0 || bone >= bones->count) {
        return (joint){bind, HEFT_NO_BONE};
    }
    return (joint){gd_affine_multiply(bones->rests[bone], bind), bones->numbers[bone]};
}

static joint *read_joints(gd_value instance, const skin_bones *bones, uint32_t *count) {
    gd_value skin = GD_CALL(instance, "get_skin");
    if (gd_is_nil(skin)) {
        skin = GD_CALL(bones->skeleton, "create_skin_from_rest_transforms");
    }
    *count = gd_to_count(GD_CALL(skin, "get_bind_count"));
    joint *joints = gd_scratch(*count * sizeof *joints);
    for (uint32_t i = 0; i < *count; i++) {
        const char *name = gd_to_text(GD_CALL(skin, "get_bind_name", i));
        gd_value bone = *name != '\0' ? GD_CALL(bones->skeleton, "find_bone", name)
                                      : GD_CALL(skin, "get_bind_bone", i);
        joints[i] =
            make_joint(bones, gd_to_int(bone), gd_to_affine(GD_CALL(skin, "get_bind_pose", i)));
    }
    return joints;
}

static joint hanging_joint(gd_value instance, gd_value attachment, const skin_bones *bones) {
    gd_affine place = gd_affine_identity();
    for (gd_value node = instance; gd_to_id(node) != gd_to_id(attachment);
         node = GD_CALL(node, "get_parent")) {
        place = gd_affine_multiply(gd_to_affine(GD_GET(node, "transform")), place);
    }
    gd_value bone = GD_CALL(bones->skeleton, "find_bone", GD_CALL(attachment, "get_bone_name"));
    return make_joint(bones, gd_to_int(bone), place);
}

typedef struct influences {
    const joint *joints;
    uint32_t joint_count, stride;
    const int32_t *indices;
    const float *weights;
} influences;

// Godot keeps a vertex's influences as the file had them, which is heaviest first when there are 8.
static heft_skin_vertex bend(heft_vec3 position, const influences *from, uint32_t index) {
    heft_skin_vertex vertex = {0};
    float total = 0;
    for (uint32_t i = 0; i < KEPT_INFLUENCES && i < from->stride; i++) {
        uint32_t at = from->indices != NULL ? (uint32_t)from->indices[index * from->stride + i] : 0;
        float weight = from->weights != NULL ? from->weights[index * from->stride + i] : 1;
        if (at < from->joint_count && from->joints[at].bone != HEFT_NO_BONE && weight > 0) {
            vertex.position = heft_add_scaled(
                vertex.position, gd_affine_point(from->joints[at].place, position), weight);
            vertex.bones[i] = from->joints[at].bone;
            vertex.weights[i] = weight;
            total += weight;
        }
    }
    vertex.position = heft_scale(vertex.position, total > 0 ? 1 / total : 0);
    return vertex;
}

heft_skin skins_read(gd_value instance, const skin_bones *bones) {
    gd_value mesh = GD_CALL(instance, "get_mesh");
    gd_value surfaces = gd_array();
    uint32_t total = 0;
    for (uint32_t i = 0, count = gd_to_count(GD_CALL(mesh, "get_surface_count")); i < count; i++) {
        gd_value arrays = GD_CALL(mesh, "surface_get_arrays", i);
        if (gd_type_of(GD_GET(arrays, ARRAY_VERTEX)) == GD_TYPE(PACKED_VECTOR3_ARRAY)) {
            GD_CALL(surfaces, "append", arrays);
            total += gd_size(GD_GET(arrays, ARRAY_VERTEX));
        }
    }
    heft_skin_vertex *vertices = gd_scratch(total * sizeof *vertices);
    gd_value attachment = attachment_of(instance);
    heft_skin skin = {vertices, 0, !gd_is_nil(attachment)};
    joint hanging = skin.rigid ? hanging_joint(instance, attachment, bones) : (joint){0};
    influences from = {&hanging, 1, 1};
    if (!skin.rigid) {
        from.joints = read_joints(instance, bones, &from.joint_count);
    }
    for (uint32_t i = 0; i < gd_size(surfaces); i++) {
        gd_value arrays = GD_GET(surfaces, i);
        gd_value positions = GD_GET(arrays, ARRAY_VERTEX);
        const heft_vec3 *points = gd_items(positions);
        uint32_t count = gd_size(positions);
        if (!skin.rigid && count > 0) {
            from.indices = gd_items(GD_GET(arrays, ARRAY_BONES));
            from.weights = gd_items(GD_GET(arrays, ARRAY_WEIGHTS));
            from.stride = gd_size(GD_GET(arrays, ARRAY_WEIGHTS)) / count;
        }
        for (uint32_t j = 0; j < count; j++) {
            vertices[skin.vertex_count++] = bend(points[j], &from, j);
        }
    }
    return skin;
}
