// Every def in one struct, and the table that describes it.
#ifndef HEFT_TUNING_H
#define HEFT_TUNING_H

#include "ability.h"
#include "animator.h"
#include "axe.h"
#include "bow.h"
#include "camera.h"
#include "climb.h"
#include "damage.h"
#include "field.h"
#include "fracture.h"
#include "gun.h"
#include "melee.h"
#include "shake.h"
#include "structure.h"

// What belongs to no single mechanic.
typedef struct heft_player_def {
    float aim_speed;           // share of the running speed with the axe or the sights raised
    float draw_speed;          // the same with the bow drawn
    float swing_speed;         // the same in a swing
    uint32_t aim_while_moving; // 0: the axe cannot be raised while the stick is pushed
    float stow_time;           // s for the axe to go between the hand and the back
    float dodge_start;         // s into a roll from which blows miss
    float dodge_end;           // s into a roll until which they do
    float stagger_push;        // m/s at which a staggering blow throws the player back
    float aim_range;           // m to the crosshair's point when it is on nothing
    float sights_zoom;         // share of the field of view that is left with the sights up
    float draw_zoom;           // the same at a full draw
    uint32_t no_axe;           // 1 leaves the tuning's own axe out
    uint32_t no_bow;           // likewise
    uint32_t no_gun;           // likewise
    uint32_t no_camera;        // 1 for an enemy or a remote player: it aims from its head
    uint32_t melee; // 1 attacks with the tuning's `melee`, in place of the axe's one swing
} heft_player_def;

#define HEFT_MAX_EXTRA_WEAPONS 3 // of each kind

// Names one of a player's weapons, in its input, its state and its events. `index` is 0 for the
// tuning's own `axe`, `bow` or `gun`, and from 1 for those of the loadout.
#define HEFT_WEAPON_NUMBER(kind, index) ((uint32_t)(kind) + 16u * (uint32_t)(index))

// The weapons that a player carries besides the tuning's own. For more than fit here, step
// further ones yourself, or build a hero from the mechanics.
typedef struct heft_loadout {
    uint32_t axe_count, bow_count, gun_count;
    uint32_t unused; // 0
    heft_axe_def axes[HEFT_MAX_EXTRA_WEAPONS];
    heft_bow_def bows[HEFT_MAX_EXTRA_WEAPONS];
    heft_gun_def guns[HEFT_MAX_EXTRA_WEAPONS];
} heft_loadout;

typedef struct heft_tuning {
    heft_player_def player;
    heft_motor_def motor;
    heft_climb_def climb;
    heft_camera_def camera;
    heft_axe_def axe;
    heft_bow_def bow;
    heft_gun_def gun;
    heft_shake_def shake;
    heft_stats stats;       // the player's, for the host to pass to heft_damage_roll
    heft_vitals_def vitals; // the player's
    heft_fracture_def fracture;
    heft_animator_def animator;
    heft_melee_def melee;
    heft_structure_def structure;

    // These two are no sections of the table, and are empty in every preset.
    heft_loadout loadout;
    heft_ability_set abilities;
} heft_tuning;

HEFT_API heft_tuning heft_tuning_default(void);

// Every def as a heft_preset has it. An unknown one gives the default.
HEFT_API heft_tuning heft_tuning_preset(uint32_t preset);

// By a name such as "motor.run_speed", with angles in degrees. HEFT_ERROR_INDEX when no field has
// that name, and otherwise as heft_field_set.
HEFT_API heft_status heft_tuning_set(heft_tuning *tuning, const char *name, double value);
HEFT_API heft_status heft_tuning_get(const heft_tuning *tuning, const char *name, double *value);

// The sections in order, then null. `offset`, if not null, gets the place of the section's def in
// a heft_tuning, in bytes.
HEFT_API const heft_section *heft_tuning_section(uint32_t index, size_t *offset);

// The section of this name, such as "axe", or null. It describes any def of that type.
HEFT_API const heft_section *heft_tuning_find_section(const char *name);

// HEFT_ERROR_DEF when a field is out of range. `section` and `field`, if not null, then name it.
// They are null for a count of weapons or abilities that is past its limit.
HEFT_API heft_status heft_tuning_check(const heft_tuning *tuning, const heft_section **section,
                                       const heft_field **field);

#endif
