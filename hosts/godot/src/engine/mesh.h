// The numbers by which Godot names the parts of a mesh.
#ifndef HEFT_GODOT_MESH_H
#define HEFT_GODOT_MESH_H

// Mesh.ArrayType and Mesh.PrimitiveType
enum {
    ARRAY_VERTEX = 0,
    ARRAY_NORMAL = 1,
    ARRAY_TANGENT = 2,
    ARRAY_COLOR = 3,
    ARRAY_TEX_UV = 4,
    ARRAY_BONES = 10,
    ARRAY_WEIGHTS = 11,
    ARRAY_INDEX = 12,
    ARRAY_MAX = 13
};
enum {
    PRIMITIVE_TRIANGLES = 3,
    PRIMITIVE_TRIANGLE_STRIP = 4
};

#endif
