// Reads bone names as the common schemes write them: "mixamorig:LeftUpLeg", "thigh_l",
// "DEF-thigh.L", "J_Bip_L_UpperLeg", "Bip01 L Thigh" and "lThigh" all say the same.
#include "body/bones.h"

#include <string.h>

#define NAME_LONGEST 48
#define NAME_NO_SIDE 2u

// A name in lower case, without its side, numbers, punctuation or the scheme's prefixes.
typedef struct name_reading {
    char text[NAME_LONGEST];
    uint32_t side;
} name_reading;

static bool name_is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool name_is_letter(char c) {
    return name_is_upper(c) || (c >= 'a' && c <= 'z');
}

// `list` has a space before and after each of its words.
static bool name_is_among(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *at = strstr(list, word); length > 0 && at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

// Copies the word at `name`, and gives what follows. A capital starts a word, as in "RHand".
static const char *name_take_word(const char *name, char word[NAME_LONGEST]) {
    size_t length = 0;
    do {
        if (length + 1 < NAME_LONGEST) {
            word[length++] = (char)(name_is_upper(*name) ? *name - 'A' + 'a' : *name);
        }
        name++;
    } while (name_is_letter(*name) &&
             (!name_is_upper(*name) ||
              (name_is_upper(name[-1]) && (name_is_upper(name[1]) || !name_is_letter(name[1])))));
    word[length] = '\0';
    return name;
}

static void name_add_word(name_reading *reading, const char *word) {
    if (strcmp(word, "l") == 0 || strncmp(word, "left", 4) == 0) {
        reading->side = HEFT_LEFT;
        word += word[1] ? 4 : 1;
    } else if (strcmp(word, "r") == 0 || strncmp(word, "right", 5) == 0) {
        reading->side = HEFT_RIGHT;
        word += word[1] ? 5 : 1;
    }
    const size_t used = strlen(reading->text);
    const bool noise =
        used == 0
            ? name_is_among(word, " def mixamorig bip j c cc base b bn m valve biped character ")
            : false;
    if (!noise && !name_is_among(word, " bone joint jnt bind bend ") &&
        used + strlen(word) < NAME_LONGEST) {
        memcpy(reading->text + used, word, strlen(word) + 1);
    }
}

static name_reading name_read(const char *name) {
    name_reading reading = {.side = NAME_NO_SIDE};
    while (name && *name) {
        if (*name == ':' || *name == '|') {
            reading = (name_reading){.side = NAME_NO_SIDE}; // all before was a namespace
        }
        if (name_is_letter(*name)) {
            char word[NAME_LONGEST];
            name = name_take_word(name, word);
            name_add_word(&reading, word);
        } else {
            name++;
        }
    }
    return reading;
}

uint32_t heft_bone_side(const char *name) {
    return name_read(name).side;
}

heft_digit heft_bone_digit(const char *name) {
    static const char *const fingers[] = {"index", "mid", "ring", "pinky", "little", "finger"};
    const name_reading reading = name_read(name);
    if (strstr(reading.text, "thumb")) {
        return HEFT_DIGIT_THUMB;
    }
    for (size_t i = 0; i < sizeof fingers / sizeof *fingers; i++) {
        if (strstr(reading.text, fingers[i]) && !strstr(reading.text, "carpal")) {
            return HEFT_DIGIT_FINGER;
        }
    }
    return HEFT_DIGIT_NONE;
}

// The first bone with one of `names`. It must hang from `above` and carry `below`, where given.
static uint32_t name_find(const heft_skeleton *skeleton, const char *names, uint32_t side,
                          uint32_t above, uint32_t below) {
    for (uint32_t bone = 0; bone < skeleton->count; bone++) {
        if ((above != HEFT_NO_BONE &&
             !heft_bone_is_under(skeleton->bones, skeleton->bones[bone].parent, above)) ||
            (below != HEFT_NO_BONE &&
             !heft_bone_is_under(skeleton->bones, skeleton->bones[below].parent, bone))) {
            continue;
        }
        const name_reading reading = name_read(skeleton->bones[bone].name);
        if (reading.side == side && name_is_among(reading.text, names)) {
            return bone;
        }
    }
    return HEFT_NO_BONE;
}

// The middle joint is found first, since its names are the least ambiguous.
static void name_find_limb(const heft_skeleton *skeleton, const char *const names[5], uint32_t side,
                           uint32_t *limb) {
    heft_bone_fill(&limb[1], name_find(skeleton, names[1], side, limb[0], HEFT_NO_BONE));
    if (limb[1] == HEFT_NO_BONE) {
        return;
    }
    heft_bone_fill(&limb[0], name_find(skeleton, names[0], side, HEFT_NO_BONE, limb[1]));
    // A scheme that names joints, not bones, has the elbow hang from the shoulder.
    if (name_is_among(name_read(skeleton->bones[limb[1]].name).text, names[3])) {
        heft_bone_fill(&limb[0], name_find(skeleton, names[4], side, HEFT_NO_BONE, limb[1]));
    }
    heft_bone_fill(&limb[0], skeleton->bones[limb[1]].parent);
    heft_bone_fill(&limb[2], name_find(skeleton, names[2], side, limb[1], HEFT_NO_BONE));
    // Some rigs hang the hands and feet from the root, for their own IK.
    heft_bone_fill(&limb[2], name_find(skeleton, names[2], side, HEFT_NO_BONE, HEFT_NO_BONE));
}

void heft_bones_find_by_name(const heft_skeleton *skeleton, uint32_t *found) {
    static const char *const arm[] = {" upperarm uparm armupper arm shldr ",
                                      " forearm lowerarm lowarm armlower elbow ", " hand wrist ",
                                      " elbow ", " shoulder "};
    static const char *const leg[] = {" thigh upleg upperleg legupper ",
                                      " shin calf lowerleg lowleg leglower knee ", " foot ankle ",
                                      " knee ", " hip "};
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *thigh = &found[heft_leg(side)];
        name_find_limb(skeleton, arm, side, &found[heft_arm(side)]);
        name_find_limb(skeleton, leg, side, thigh);
        // A plain "leg" is the shin only where it hangs from a thigh.
        const uint32_t upper = name_find(skeleton, leg[0], side, HEFT_NO_BONE, HEFT_NO_BONE);
        if (thigh[1] == HEFT_NO_BONE && upper != HEFT_NO_BONE) {
            thigh[1] = name_find(skeleton, " leg ", side, upper, HEFT_NO_BONE);
            name_find_limb(skeleton, leg, side, thigh);
        }
        if (thigh[2] != HEFT_NO_BONE) {
            heft_bone_fill(&thigh[3], name_find(skeleton, " toe toes toebase ball ", side, thigh[2],
                                                HEFT_NO_BONE));
        }
    }
    heft_bone_fill(&found[HEFT_JOINT_HEAD],
                   name_find(skeleton, " head ", NAME_NO_SIDE, HEFT_NO_BONE, HEFT_NO_BONE));
}
