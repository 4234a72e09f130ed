// What reads a model's bytes before tinygltf or Assimp does.
#include "files/model/assimp/assimp.h"
#include "files/model/gltf/document.h"
#include "files/paths.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const paths[] = {"a.glb", "a.gltf", "a.stl", "a.ply", "a.obj"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        input file = input_copy(bytes, size);
        point_list points = {0};
        gltf_document document = {0};
        failure error;
        if (i < 2 && gltf_open(&document, &file, paths[i], &error)) {
            free(gltf_geometry_text(&document, true));
        } else if (assimp_check(&file, paths[i], &error) && path_has_extension(paths[i], "obj")) {
            assimp_rewrite_obj(&file, paths[i], &points, &error);
        }
        json_decref(document.root);
        free(points.items);
        free(file.bytes);
    }
    return 0;
}
