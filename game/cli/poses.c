#include "cli/commands.h"
#include "cli/options.h"
#include "files/words.h"
#include "view/preview/sheet.h"

#include <string.h>

#define MOST_MOMENTS 16

static bool choose_scenes(sheet_request *q, const char *states, failure *error) {
    const char *names[SHEET_MOST_SCENES];
    uint32_t count = 0;
    for (; count < SHEET_MOST_SCENES && rehearsal_at(count); count++) {
        names[count] = rehearsal_at(count)->name;
        if (!states && !rehearsal_at(count)->of_brute) {
            q->scenes[q->scene_count++] = rehearsal_at(count);
        }
    }
    char *list = memory_copy_text(states ? states : "");
    char *rest = NULL;
    bool known = true;
    for (char *word = strtok_r(list, ",", &rest);
         word && known && q->scene_count < SHEET_MOST_SCENES; word = strtok_r(NULL, ",", &rest)) {
        uint32_t index = 0;
        known = words_choose(word, names, count, "state", &index, error);
        q->scenes[q->scene_count++] = rehearsal_at(index);
    }
    free(list);
    return known && (q->scene_count > 0 || FAIL(error, "--states names none"));
}

int command_poses(int argc, char **argv) {
    const char *path = NULL;
    const char *states = NULL;
    sheet_request q = {.view = SHEET_BOTH, .moments = 8, .width = 128};
    const option options[] = {
        {"-o", "PNG", "the picture to write", .required = true, .text = &path},
        {"--character", "MODEL", "a rigged humanoid or its map (the built-in hero)",
         .text = &q.character},
        {"--states", "NAME,...", "the rows, such as run,throw,climb (all)", .text = &states},
        {"--view", "side|behind|front|both", "both is side and behind (both)", .choice = &q.view},
        {"--moments", "N", "figures in a row (8)", .whole = &q.moments, .low = 1,
         .high = MOST_MOMENTS},
        {"--width", "N", "pixels a figure (128)", .whole = &q.width, .low = 32, .high = 512},
    };
    int status = EXIT_DONE;
    failure error;
    if (!options_parse(argc, argv,
                       "Draws a character in every state, to check its rig and its map.", options,
                       COUNT_OF(options), &status)) {
        return status;
    }
    if (!choose_scenes(&q, states, &error)) {
        return options_misuse("poses", "%s", error.text);
    }
    if (!sheet_save(&q, path, &error)) {
        return command_fail(&error);
    }
    printf("saved %s, with rows from the top:", path);
    for (uint32_t i = 0; i < q.scene_count; i++) {
        printf(" %s", q.scenes[i]->name);
    }
    printf("\n");
    return EXIT_DONE;
}
