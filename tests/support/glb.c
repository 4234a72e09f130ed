#include "support/glb.h"

#include <stdlib.h>

json_t *glb_read_json(const char *path) {
    size_t size;
    char *bytes = scratch_read(path, &size);
    json_t *root =
        json_loadb(bytes + GLB_JSON_START, size - GLB_JSON_START, JSON_DISABLE_EOF_CHECK, NULL);
    free(bytes);
    assert_non_null(root);
    return root;
}

const char *glb_validator_folder(void) {
    const char *npm = getenv("HEFT_NPM");
    return npm && scratch_run("test -d '%s/node_modules/gltf-validator'", npm)->status == 0 ? npm
                                                                                            : NULL;
}

const command_result *glb_validate(const char *folder, const char *files) {
    return scratch_run("NODE_PATH='%s/node_modules' node '%s/tests/files/validate.cjs' %s", folder,
                       HEFT_SOURCE_DIR, files);
}

void glb_expect_valid(const char *folder, const char *files) {
    const command_result *r = glb_validate(folder, files);
    assert_string_equal(r->err, "");
    assert_int_equal(r->status, 0);
}
