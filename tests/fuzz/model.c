// What reads a model's bytes before Assimp does.
#include "files/model/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const paths[] = {"a.glb", "a.stl", "a.ply"};
    input file = input_copy(bytes, size);
    failure error;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        import_check(&file, paths[i], &error);
    }
    point_list points = {0};
    import_rewrite_obj(&file, "a.obj", &points, &error);
    free(points.items);
    free(file.bytes);
    return 0;
}
