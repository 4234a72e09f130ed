// What reads a model's bytes before Assimp does.
#include "files/model/import.h"
#include "files/paths.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const paths[] = {"a.glb", "a.gltf", "a.stl", "a.ply", "a.obj"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        input file = input_copy(bytes, size);
        point_list points = {0};
        failure error;
        if (import_check(&file, paths[i], &error) && path_has_extension(paths[i], "obj")) {
            import_rewrite_obj(&file, paths[i], &points, &error);
        }
        free(points.items);
        free(file.bytes);
    }
    return 0;
}
