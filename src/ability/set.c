#include "ability/set.h"

static const char *const set_cameras[] = {"none", "follow", "aim", "first_person"};
static const char *const set_guards[] = {"none", "dodge", "parry"};

static const heft_field set_fields[] = {
    HEFT_SWITCH_ROW(heft_ability, held, 0, "Whether it goes on while its button is down"),
    HEFT_COUNT_ROW(heft_ability, charges, 0, 0, 1000000, "Uses between refills; 0 for no limit"),
    HEFT_NUMBER_ROW(heft_ability, duration, 0, 0, 3600, "s", "How long it lasts"),
    HEFT_NUMBER_ROW(heft_ability, cooldown, 0, 0, 3600, "s",
                    "Least time from one start to the next"),
    HEFT_NUMBER_ROW(heft_ability, slow, 0, 0, 1, "",
                    "Share of the running speed that it takes away"),
    HEFT_NUMBER_ROW(heft_ability, speed, 0, -100, 100, "m/s", "Speed at which it carries the body"),
    HEFT_SWITCH_ROW(heft_ability, weightless, 0,
                    "Whether the body stops falling while it is carried"),
    HEFT_NUMBER_ROW(heft_ability, launch_up, 0, -100, 100, "m/s",
                    "Upward speed that it sets at its start"),
    HEFT_NUMBER_ROW(heft_ability, launch_ahead, 0, -100, 100, "m/s",
                    "Level speed that it sets at its start"),
    HEFT_SWITCH_ROW(heft_ability, faces_aim, 0,
                    "Whether the body faces the way that the camera looks"),
    HEFT_CHOICE_ROW(heft_ability, camera, 0, set_cameras, "The camera's mode while it lasts"),
    HEFT_CHOICE_ROW(heft_ability, guard, 0, set_guards, "What happens to a blow that meets it"),
    HEFT_NUMBER_ROW(heft_ability, guard_start, 0, 0, 3600, "s",
                    "Time into it from which it guards"),
    HEFT_NUMBER_ROW(heft_ability, guard_end, 0, 0, 3600, "s",
                    "Time until which it guards; 0 for its end"),
    HEFT_ANGLE_ROW(heft_ability, guard_angle, 0, 0, 180, "deg",
                   "How far to each side it guards; 0 for all round"),
};

static const heft_section set_section =
    HEFT_SECTION("ability", "An action of the host's own", set_fields);

const heft_section *heft_ability_section(void) {
    return &set_section;
}

heft_status heft_ability_set_check(const heft_ability_set *set) {
    if (!set) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = set->count <= HEFT_MAX_ABILITIES ? HEFT_OK : HEFT_ERROR_DEF;
    for (uint32_t i = 0; status == HEFT_OK && i < set->count; i++) {
        status = heft_section_check(&set_section, &set->items[i], NULL);
    }
    return status;
}
