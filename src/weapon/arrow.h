#ifndef HEFT_WEAPON_ARROW_H
#define HEFT_WEAPON_ARROW_H

#include <heft/bow.h>

// `arc` starts at the nock.
heft_arrow heft_arrow_loose(const heft_bow_def *def, heft_arc arc, float speed, uint32_t serial);

void heft_arrow_advance(heft_arrow *arrow, const heft_bow_def *def, const heft_context *context);

#endif
