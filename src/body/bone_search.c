// Reads a skeleton in a few ways and keeps the reading with the fewest faults. Each starts from the
// user's map. The first trusts the file's own map and the names, and fills the gaps by shape; the
// next goes by shape alone, for names that mislead; and both are tried again with no regard to the
// skin, for a body whose limbs have none.
#include "body/bones.h"

#include <string.h>

#define SEARCH_ENDS                                                                          \
    (1u << HEFT_JOINT_LEFT_HAND | 1u << HEFT_JOINT_RIGHT_HAND | 1u << HEFT_JOINT_LEFT_FOOT | \
     1u << HEFT_JOINT_RIGHT_FOOT)
#define SEARCH_OPTIONAL                                                                \
    (1u << HEFT_JOINT_SPINE | 1u << HEFT_JOINT_NECK | 1u << HEFT_JOINT_LEFT_SHOULDER | \
     1u << HEFT_JOINT_RIGHT_SHOULDER | 1u << HEFT_JOINT_LEFT_TOE | 1u << HEFT_JOINT_RIGHT_TOE)

// By its name; or as "#12", by its index, since bones may have no names or all the same one.
static uint32_t search_bone_called(const heft_skeleton *skeleton, const char *name) {
    for (uint32_t bone = 0; bone < skeleton->count; bone++) {
        if (skeleton->bones[bone].name && strcmp(skeleton->bones[bone].name, name) == 0) {
            return bone;
        }
    }
    uint32_t index = 0;
    const char *digit = name + 1;
    for (; *digit >= '0' && *digit <= '9' && index < skeleton->count; digit++) {
        index = 10 * index + (uint32_t)(*digit - '0');
    }
    const bool numbered = name[0] == '#' && name[1] && !*digit && index < skeleton->count;
    return numbered ? index : HEFT_NO_BONE;
}

static heft_bone_guess search_take_maps(const heft_skeleton *skeleton, bool trusts_file) {
    heft_bone_guess guess = {0};
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const char *name = skeleton->names[joint];
        const uint32_t number = name ? 0 : skeleton->numbers[joint];
        guess.bones[joint] = name && *name ? search_bone_called(skeleton, name) : HEFT_NO_BONE;
        if ((name && *name && guess.bones[joint] == HEFT_NO_BONE) || number > skeleton->count) {
            guess.unknown |= 1u << joint;
        } else if (number != 0 && trusts_file) {
            guess.bones[joint] = number - 1;
        }
    }
    return guess;
}

// A bone serves one joint only, and none that the map does without. Notes what is then missing.
static void search_settle(const heft_bone_tree *tree, heft_bone_guess *guess) {
    uint32_t *found = guess->bones;
    const bool has_trunk = found[HEFT_JOINT_CHEST] != HEFT_NO_BONE;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const char *name = tree->skeleton->names[joint];
        const bool optional = SEARCH_OPTIONAL >> joint & 1u;
        bool refused = name && !*name;
        for (uint32_t other = 0; other < HEFT_JOINT_COUNT; other++) {
            const bool yields = optional || (other < joint && !(SEARCH_OPTIONAL >> other & 1u));
            refused = refused || (other != joint && yields && found[other] == found[joint]);
        }
        if (refused) {
            found[joint] = HEFT_NO_BONE;
        }
        if (found[joint] != HEFT_NO_BONE) {
            guess->places[joint] = heft_bone_place(tree, found[joint]);
            continue;
        }
        const bool made_up = (joint == HEFT_JOINT_CHEST && has_trunk) ||
                             ((SEARCH_ENDS >> joint & 1u) && !(guess->missing >> (joint - 2) & 3u));
        guess->missing |= optional || made_up ? 0 : 1u << joint;
    }
}

static heft_bone_guess search_read(const heft_bone_tree *tree, bool trusts_file) {
    heft_bone_guess guess = search_take_maps(tree->skeleton, trusts_file);
    if (guess.unknown != 0) {
        return guess;
    }
    if (trusts_file) {
        heft_bones_find_by_name(tree, guess.bones);
    }
    heft_bones_find_limbs_by_shape(tree, &guess);
    heft_bones_find_ends(tree, &guess);
    heft_bones_find_trunk(tree, &guess);
    search_settle(tree, &guess);
    if (guess.missing == 0) {
        heft_bones_sort_sides(tree, &guess);
    }
    return guess;
}

static uint32_t search_count(uint32_t joints) {
    uint32_t count = 0;
    for (; joints != 0; joints &= joints - 1) {
        count++;
    }
    return count;
}

// Each kind of fault outweighs any number of the next.
static uint32_t search_faults(const heft_bone_guess *guess) {
    const uint32_t more = HEFT_JOINT_COUNT + 1;
    uint32_t faults = search_count(guess->missing);
    faults = faults * more + !guess->upright;
    faults = faults * more + search_count(guess->implausible);
    return faults * more + search_count(heft_bone_guess_doubts(guess));
}

heft_bone_guess heft_bones_search(heft_bone_tree *tree, const heft_skeleton *skeleton) {
    heft_bone_guess guesses[4];
    const uint32_t count = skeleton->skin_count > 0 ? 4 : 2;
    // Those that disregard the skin are made first, so that all are checked against it.
    for (uint32_t i = count; i > 0; i -= 2) {
        heft_bone_tree_init(tree, skeleton, i == 2);
        guesses[i - 2] = search_read(tree, true);
        guesses[i - 1] = search_read(tree, false);
    }
    uint32_t best = 0;
    for (uint32_t i = 0; i < count && guesses[i].unknown == 0; i++) {
        if (guesses[i].missing == 0) {
            heft_bones_check_guess(tree, &guesses[i]);
        }
        if (search_faults(&guesses[i]) < search_faults(&guesses[best])) {
            best = i;
        }
    }
    return guesses[best];
}
