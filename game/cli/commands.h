// Each command gets its own name as argv[0], and returns the exit status.
#ifndef GAME_CLI_COMMANDS_H
#define GAME_CLI_COMMANDS_H

#include "base/failure.h"

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};

int command_play(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_render(int argc, char **argv);
int command_fracture(int argc, char **argv);
int command_export(int argc, char **argv);
int command_tuning(int argc, char **argv);
int command_poses(int argc, char **argv);
int command_bot(int argc, char **argv);

// Prints the error and returns EXIT_FAILED.
int command_fail(const failure *error);

#endif
