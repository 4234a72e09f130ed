#ifndef BENCH_WORLDS_SHAPES_H
#define BENCH_WORLDS_SHAPES_H

// Prints what a step costs in the simple world, by the kind of shape and the number of bodies.
void shapes_report(void);

#endif
