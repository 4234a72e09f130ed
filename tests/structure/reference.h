// The undercut wall that stress is judged on, and a second solver to judge it by.
#ifndef TESTS_STRUCTURE_REFERENCE_H
#define TESTS_STRUCTURE_REFERENCE_H

#include <heft/structure.h>

#define REFERENCE_WALL ((heft_vec3){12.0f, 6.6f, 0.3f})

// 880 chunks of stone that never gives way, with the right third of its foot shot out, and its
// stress not yet worked on. `wall` is a box of REFERENCE_WALL that stands on y = 0.
heft_structure *reference_undercut(const heft_solid *wall);

// The highest stresses, with nothing else filled in. It shares only the chunks' shapes with the
// library: springs at points on each bond, unknowns at each chunk's centre, and a banded solve.
heft_structure_info reference_solve(const heft_structure *structure);

// The largest relative difference among the three.
double reference_error(heft_structure_info info, heft_structure_info reference);

#endif
