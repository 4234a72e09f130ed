// Says in words what is wrong or doubtful in a skeleton, so that every host gives the same advice.
#include "body/bones.h"

#include <string.h>

#define EXPLAIN_LONGEST_NAME 64 // bytes; a bone with a longer name is given by its index

typedef struct explain_text {
    char *text;
    size_t size, length;
} explain_text;

static void explain_add(explain_text *out, const char *words) {
    for (; *words; words++, out->length++) {
        if (out->length + 1 < out->size) {
            out->text[out->length] = *words;
            out->text[out->length + 1] = '\0';
        }
    }
}

static void explain_add_number(explain_text *out, uint32_t number) {
    char digits[11] = {0};
    size_t first = sizeof digits - 1;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    explain_add(out, &digits[first]);
}

// Whether the name finds this bone, and can be typed between quotes as it is.
static bool explain_is_usable(const heft_skeleton *skeleton, uint32_t bone) {
    const char *name = skeleton->bones[bone].name;
    if (!name || !*name || strlen(name) > EXPLAIN_LONGEST_NAME) {
        return false;
    }
    for (const char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\') {
            return false;
        }
    }
    for (uint32_t other = 0; other < bone; other++) {
        if (skeleton->bones[other].name && strcmp(skeleton->bones[other].name, name) == 0) {
            return false;
        }
    }
    return true;
}

// As a map has it. With no bone, a name is left for the user to fill in.
static void explain_add_entry(explain_text *out, const heft_skeleton *skeleton, uint32_t joint,
                              uint32_t bone) {
    explain_add(out, "\"");
    explain_add(out, heft_joint_name(joint));
    explain_add(out, "\": \"");
    if (bone == HEFT_NO_BONE) {
        explain_add(out, "NAME");
    } else if (explain_is_usable(skeleton, bone)) {
        explain_add(out, skeleton->bones[bone].name);
    } else {
        explain_add(out, "#");
        explain_add_number(out, bone);
    }
    explain_add(out, "\"");
}

static void explain_add_joints(explain_text *out, uint32_t joints) {
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (joints >> joint & 1u) {
            explain_add(out, heft_joint_name(joint));
            explain_add(out, joints >> joint > 1u ? ", " : "");
        }
    }
}

// The entries for `joints`, with the bones that were guessed.
static void explain_add_map(explain_text *out, const heft_skeleton *skeleton,
                            const heft_bone_guess *guess, uint32_t joints) {
    explain_add(out, "\"bones\": {");
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (joints >> joint & 1u) {
            explain_add_entry(out, skeleton, joint, guess->bones[joint]);
            explain_add(out, joints >> joint > 1u ? ", " : "");
        }
    }
    explain_add(out, "}");
}

static void explain_doubts(explain_text *out, const heft_skeleton *skeleton,
                           const heft_bone_guess *guess) {
    const struct {
        uint32_t joints;
        const char *cause;
    } doubts[] = {{guess->skinless, ": no skin moves with the bone; "},
                  {guess->rivalled, ": another pair of limbs would do as well; "},
                  {guess->unsided, ": nothing shows which way the body faces; "}};
    for (size_t i = 0; i < sizeof doubts / sizeof *doubts; i++) {
        if (doubts[i].joints != 0) {
            explain_add(out, "unsure of ");
            explain_add_joints(out, doubts[i].joints);
            explain_add(out, doubts[i].cause);
        }
    }
    explain_add(out, "confirm or correct the guess in a map: ");
    explain_add_map(out, skeleton, guess, heft_bone_guess_doubts(guess));
}

static void explain_guess(explain_text *out, const heft_skeleton *skeleton,
                          const heft_bone_guess *guess) {
    if (guess->unknown != 0) {
        explain_add(out, "the model lacks the bone that the map gives for ");
        explain_add_joints(out, guess->unknown);
    } else if (guess->missing != 0) {
        explain_add(out, "not a humanoid: no bone was found for ");
        explain_add_joints(out, guess->missing);
        explain_add(out, "; if it has them, name them in a map, as in ");
        explain_add_map(out, skeleton, guess, guess->missing & ~(guess->missing - 1));
    } else if (!guess->upright) {
        explain_add(out, "not a humanoid: it has four limbs, but its trunk does not stand upright "
                         "on two legs");
    } else if (guess->implausible != 0) {
        explain_add(out, "not a humanoid: the bone found for ");
        explain_add_joints(out, guess->implausible);
        explain_add(out, " is out of all proportion; confirm or correct it in a map: ");
        explain_add_map(out, skeleton, guess, guess->implausible);
    } else if (heft_bone_guess_doubts(guess) != 0) {
        explain_doubts(out, skeleton, guess);
    }
}

static void explain_search(explain_text *out, const heft_skeleton *skeleton) {
    heft_bone_tree tree;
    const heft_bone_guess guess = heft_bones_search(&tree, skeleton);
    explain_guess(out, skeleton, &guess);
}

uint32_t heft_humanoid_explain(const heft_skeleton *skeleton, char *text, uint32_t size) {
    explain_text out = {text, text ? size : 0, 0};
    if (out.size > 0) {
        text[0] = '\0';
    }
    const heft_status status = heft_check_skeleton(skeleton);
    if (status == HEFT_ERROR_LIMIT) {
        explain_add(&out, "the skeleton has ");
        explain_add_number(&out, skeleton->count);
        explain_add(&out, " bones; a character may have ");
        explain_add_number(&out, HEFT_MAX_BONES);
    } else if (status != HEFT_OK) {
        explain_add(&out,
                    "the skeleton or its skin is damaged: a number is missing or out of range");
    } else {
        explain_search(&out, skeleton);
    }
    heft_humanoid humanoid;
    if (out.length == 0 && heft_humanoid_init(&humanoid, skeleton, NULL) != HEFT_OK) {
        explain_add(&out, "not a humanoid: at this scale, a bone of its limbs has no length or is "
                          "far too long");
    }
    return (uint32_t)out.length;
}
