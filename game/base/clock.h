// For measuring only: the simulation never reads a clock.
#ifndef GAME_BASE_CLOCK_H
#define GAME_BASE_CLOCK_H

double clock_seconds(void); // steady wall time
double
clock_cpu_seconds(void); // time that this thread has run, which other programs do not disturb

#endif
