#include "knight.h"

#include "files/paths.h"

#include <stdlib.h>
#include <unistd.h>

char *corpus_rig(const char *name) {
    const char *corpus = getenv("HEFT_CORPUS");
    if (!corpus) {
        skip();
    }
    const bool whole = corpus && corpus[0] == '/';
    return path_format("%s%s/rigs/%s", whole ? "" : HEFT_SOURCE_DIR "/", corpus, name);
}

const char *knight_with_map(void) {
    char *path = corpus_rig("kaykit_knight.glb");
    assert_int_equal(symlink(path, "knight.glb"), 0);
    assert_int_equal(symlink(HEFT_SOURCE_DIR "/tests/body/knight.heft.json", "knight.heft.json"),
                     0);
    free(path);
    return "knight.glb";
}
