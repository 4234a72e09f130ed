// Checks of a GLB file that do not go through the game's reader.
#ifndef TESTS_SUPPORT_GLB_H
#define TESTS_SUPPORT_GLB_H

#include "support/scratch.h"

#include <jansson.h>

#define GLB_JSON_START 20 // bytes

// To be released with json_decref.
json_t *glb_read_json(const char *path);

// The folder that HEFT_NPM names, if npm has put the Khronos validator there; otherwise null.
const char *glb_validator_folder(void);

// Runs the validator that npm has put in `folder`. `files` may be a shell pattern.
const command_result *glb_validate(const char *folder, const char *files);
void glb_expect_valid(const char *folder, const char *files);

#endif
