// Prints the seconds that the tick of a break takes, in the break_scene of the number given.
#include "../breaks.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const long scene = argc == 2 ? strtol(argv[1], NULL, 10) : -1;
    break_times times = {0};
    failure error = {"give the number of a scene"};
    if (scene < 0 || scene >= BREAK_SCENE_COUNT ||
        !breaks_time((break_scene)scene, &times, &error)) {
        (void)fprintf(stderr, "release 1.0: %s\n", error.text);
        return 1;
    }
    printf("%.9g\n", times.ticks[times.first]);
    return 0;
}
