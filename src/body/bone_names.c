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
    heft_bone_role role; // where a whole word gives it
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
    if (name_is_among(word, " ik fk mch org ctrl ctl control pole target tweak widget wgt ")) {
        reading->role = HEFT_ROLE_CONTROL;
    } else if (reading->role == HEFT_ROLE_NONE && name_is_among(word, " twist roll ")) {
        reading->role = HEFT_ROLE_TWIST;
    } else if (name_is_among(word, " weapon sword axe shield bow gun pistol rifle staff wand spear "
                                   "dagger knife mace hammer club ")) {
        reading->role = HEFT_ROLE_WEAPON;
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

heft_bone_role heft_bone_role_of(const char *name) {
    static const char *const fingers[] = {"index", "mid", "ring", "pinky", "little", "finger"};
    const name_reading reading = name_read(name);
    if (reading.role != HEFT_ROLE_NONE) {
        return reading.role;
    }
    if (strstr(reading.text, "thumb")) {
        return HEFT_ROLE_THUMB;
    }
    for (size_t i = 0; i < sizeof fingers / sizeof *fingers; i++) {
        if (strstr(reading.text, fingers[i]) && !strstr(reading.text, "carpal")) {
            return HEFT_ROLE_FINGER;
        }
    }
    return HEFT_ROLE_NONE;
}

// The first bone with one of `names`. It must hang from `above` and carry `below`, where given, and
// be real unless it hangs from `above`.
static uint32_t name_find(const heft_bone_tree *tree, const char *names, uint32_t side,
                          uint32_t above, uint32_t below) {
    uint32_t unreal = HEFT_NO_BONE;
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        if ((above != HEFT_NO_BONE &&
             !heft_bone_is_under(tree->bones, tree->bones[bone].parent, above)) ||
            (below != HEFT_NO_BONE &&
             !heft_bone_is_under(tree->bones, tree->bones[below].parent, bone))) {
            continue;
        }
        const name_reading reading = name_read(tree->bones[bone].name);
        if (reading.side == side && name_is_among(reading.text, names)) {
            if (tree->flags[bone] & HEFT_BONE_REAL) {
                return bone;
            }
            heft_bone_fill(&unreal, bone);
        }
    }
    return above == HEFT_NO_BONE ? HEFT_NO_BONE : unreal;
}

typedef struct name_limb {
    const char *upper, *lower, *end;
    const char *middle_joint, *top_joint; // in a scheme that names joints, not bones
} name_limb;

// The middle joint is found first, since its names are the least ambiguous.
static void name_find_limb(const heft_bone_tree *tree, const name_limb *names, uint32_t side,
                           uint32_t *limb) {
    heft_bone_fill(&limb[1], name_find(tree, names->lower, side, limb[0], HEFT_NO_BONE));
    if (limb[1] == HEFT_NO_BONE) {
        return;
    }
    heft_bone_fill(&limb[0], name_find(tree, names->upper, side, HEFT_NO_BONE, limb[1]));
    if (name_is_among(name_read(tree->bones[limb[1]].name).text, names->middle_joint)) {
        heft_bone_fill(&limb[0], name_find(tree, names->top_joint, side, HEFT_NO_BONE, limb[1]));
    }
    // Some exporters hang every bone from the root.
    const uint32_t parent = tree->bones[limb[1]].parent;
    const uint32_t loose = name_find(tree, names->upper, side, HEFT_NO_BONE, HEFT_NO_BONE);
    const bool beside = loose != HEFT_NO_BONE && tree->bones[loose].parent == parent;
    heft_bone_fill(&limb[0], beside ? loose : parent);
    if (limb[0] == HEFT_NO_BONE) {
        return;
    }
    heft_bone_fill(&limb[2], name_find(tree, names->end, side, limb[1], HEFT_NO_BONE));
    // Some rigs hang the hands and feet from the root, for their own IK. With no skin to go by,
    // such a bone is only a control if the limb goes on by itself.
    const uint32_t end = name_find(tree, names->end, side, HEFT_NO_BONE, HEFT_NO_BONE);
    if (end != HEFT_NO_BONE && heft_bone_can_end(tree, limb, end) &&
        (tree->skinned || heft_bone_next(tree, limb[1]) == HEFT_NO_BONE)) {
        heft_bone_fill(&limb[2], end);
    }
}

void heft_bones_find_by_name(const heft_bone_tree *tree, uint32_t *found) {
    static const name_limb arm = {" upperarm uparm armupper arm shldr ",
                                  " forearm lowerarm lowarm armlower elbow ", " hand wrist fist ",
                                  " elbow ", " shoulder "};
    static const name_limb leg = {" thigh upleg upperleg legupper ",
                                  " shin calf lowerleg lowleg leglower knee ", " foot ankle ",
                                  " knee ", " hip "};
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *thigh = &found[heft_leg(side)];
        name_find_limb(tree, &arm, side, &found[heft_arm(side)]);
        name_find_limb(tree, &leg, side, thigh);
        // A plain "leg" is the shin only where it hangs from a thigh.
        const uint32_t upper = name_find(tree, leg.upper, side, HEFT_NO_BONE, HEFT_NO_BONE);
        if (thigh[1] == HEFT_NO_BONE && upper != HEFT_NO_BONE) {
            thigh[1] = name_find(tree, " leg ", side, upper, HEFT_NO_BONE);
            name_find_limb(tree, &leg, side, thigh);
        }
        if (thigh[2] != HEFT_NO_BONE) {
            heft_bone_fill(&thigh[3], name_find(tree, " toe toes toebase ball ", side, thigh[2],
                                                HEFT_NO_BONE));
        }
    }
    heft_bone_fill(&found[HEFT_JOINT_HEAD],
                   name_find(tree, " head ", NAME_NO_SIDE, HEFT_NO_BONE, HEFT_NO_BONE));
}
