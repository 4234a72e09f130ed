// The methods of HeftPlayer.
#ifndef HEFT_GODOT_COMMANDS_H
#define HEFT_GODOT_COMMANDS_H

#include "state.h"

extern const gd_method player_commands[];

#endif
