#include "base/memory.h"
#include "cli/commands.h"

#include <heft/base.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *meaning;
} commands[] = {
    {"play", command_play, "play the built-in level, a level file or a model"},
    {"sim", command_sim, "run a level with no display, and print a trace of each tick"},
    {"render", command_render, "save pictures of a level as it runs"},
    {"fracture", command_fracture, "break a model into pieces"},
    {"export", command_export, "write a level or a built-in model as glTF"},
    {"tuning", command_tuning, "print every field as a commented tuning file"},
    {"poses", command_poses, "save a contact sheet of a character's moves"},
    {"bot", command_bot, "play at random, and check the player on every tick"},
};

static void print_help(FILE *out) {
    fputs("Heft: the mechanics of a third-person action game.\n\nusage: heft COMMAND [ARGS]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].meaning);
    }
    fputs("\nheft COMMAND --help lists a command's flags, and heft --version prints the version.\n",
          out);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("heft %s\n", heft_version());
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    failure error;
    failure_set(&error, "unknown %s '%s'; heft --help lists the commands",
                argv[1][0] == '-' ? "flag" : "command", argv[1]);
    command_fail(&error);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    const int status = dispatch(argc, argv);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        perror("heft: cannot write to standard output");
        return EXIT_FAILED;
    }
    return status;
}
