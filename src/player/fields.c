#include "core/fields.h"

#include <heft/tuning.h>

static const heft_field player_fields[] = {
    HEFT_NUMBER(heft_player_def, health, 100, 1, 1e6, "", "Health at the start"),
    HEFT_NUMBER(heft_player_def, poise, 50, 1, 1e6, "", "Poise damage taken before a stagger"),
};

const heft_section heft_player_section =
    HEFT_SECTION("player", "How the mechanics combine in the player", player_fields);
