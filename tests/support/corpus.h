// The outside meshes, rigs and levels, in the folder that HEFT_CORPUS names.
#ifndef TESTS_SUPPORT_CORPUS_H
#define TESTS_SUPPORT_CORPUS_H

// The path of a file in one of its folders, such as "rigs". It holds in any current folder, until
// the next call. Skips the test when HEFT_CORPUS is not set.
const char *corpus_file(const char *folder, const char *name);

#endif
