#include "support/corpus.h"

#include "support/expect.h"

#include <stdio.h>
#include <stdlib.h>

const char *corpus_file(const char *folder, const char *name) {
    static char path[4096];
    const char *corpus = getenv("HEFT_CORPUS");
    if (!corpus) {
        skip();
        return NULL;
    }
    snprintf(path, sizeof path, "%s%s/%s/%s", corpus[0] == '/' ? "" : HEFT_SOURCE_DIR "/", corpus,
             folder, name);
    return path;
}
