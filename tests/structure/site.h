// A host in miniature. It knows a structure only by the changes that it is told of, and fails the
// test when one of them breaks a promise.
#ifndef TESTS_STRUCTURE_SITE_H
#define TESTS_STRUCTURE_SITE_H

#include "fracture/smash.h"

#include <heft/structure.h>

#define SITE_TICK (1.0f / 60.0f)
#define SITE_STONE 2400.0f // kg/m^3

typedef struct site {
    heft_structure *structure;
    const heft_structure_changes *changes; // the last
    mesh *sections;
    uint32_t section_count;
    double whole;            // m^3 at first
    double freed, collapsed; // m^3 that have left what stands
} site;

// With no stress.
heft_structure_def site_rigid_def(void);

// Releases the solid. `anchors` may be null.
site site_make(heft_solid *solid, const heft_structure_def *def, const heft_anchors *anchors);

// A box that stands on y = 0.
heft_solid *site_block(heft_vec3 size);

void site_free(site *s);

void site_hit(site *s, heft_structure_hit_input hit);
void site_shoot(site *s, heft_vec3 point, float radius, uint64_t seed);

// Takes in `changes`, which are about what stands.
void site_apply(site *s);

// Steps until it is settled, and returns how many ticks that took.
uint32_t site_settle(site *s);

// m^3 in the pieces and crumbs, each of which must be sound.
double site_rubble(const heft_structure_changes *changes);

// m^3 inside the sections, which together must be closed.
double site_volume(const site *s);

bool site_holds(const site *s, heft_vec3 point);

// m^2 of the sections that has material in front of it.
double site_hidden_area(const site *s);

// How many connected surfaces with material in them do not reach down to `ground`.
uint32_t site_floating_parts(const site *s, float ground);

// Of the saved bytes.
uint64_t site_hash(const heft_structure *structure);

#endif
