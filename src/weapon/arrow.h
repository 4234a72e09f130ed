#ifndef HEFT_WEAPON_ARROW_H
#define HEFT_WEAPON_ARROW_H

#include <heft/bow.h>

// `flight` starts at the nock. The arrow keeps all that it needs of the def.
heft_arrow heft_arrow_loose(const heft_bow_def *def, heft_flight flight, float speed,
                            uint32_t serial, uint32_t weapon);

void heft_arrow_advance(heft_arrow *arrow, const heft_context *context);

#endif
