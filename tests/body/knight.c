#include "knight.h"

#include "support/corpus.h"

#include <unistd.h>

const char *knight_with_map(void) {
    assert_int_equal(symlink(corpus_file("rigs", "kaykit_knight.glb"), "knight.glb"), 0);
    assert_int_equal(symlink(HEFT_SOURCE_DIR "/tests/body/knight.heft.json", "knight.heft.json"),
                     0);
    return "knight.glb";
}
