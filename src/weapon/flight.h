// The path of a thrown or loosed weapon, from the hand to what the crosshair shows.
#ifndef HEFT_WEAPON_FLIGHT_H
#define HEFT_WEAPON_FLIGHT_H

#include <heft/ballistics.h>

typedef struct heft_shot {
    heft_vec3 feet, held, target;
    heft_vec3 eye;   // on the crosshair's line, or zero
    heft_vec3 carry; // m/s of what carries the shooter
    heft_vec3 drift; // m/s of the target, from heft_sighting_watch
    float speed;     // m/s, relative to `carry`
    float gravity;   // m/s^2
    float most_loft; // rad
    bool straight;   // gravity waits until it is past the target
    bool sighted;    // the target is known to be on a body
} heft_shot;

// Call on each tick that may end in a shot, and zero `sighting` on the others. Its `drift` is then
// the velocity of the frame in which to aim: the target's, as far as it rides with the shooter.
void heft_sighting_watch(heft_sighting *sighting, const heft_context *context, heft_vec3 eye,
                         heft_vec3 held, heft_vec3 target, heft_vec3 carry);

// The flight never starts beyond a surface. With an eye, it arrives wherever the eye's line does.
// `reaches` is false when gravity brings it down short of the target.
heft_flight heft_flight_launch(const heft_context *context, const heft_shot *shot, bool *reaches);

heft_vec3 heft_flight_point(const heft_flight *flight, float time);
heft_vec3 heft_flight_velocity(const heft_flight *flight, float time); // in the world

// The first body on the path between two times. A `radius` of 0 casts rays.
bool heft_flight_cast(const heft_flight *flight, const heft_context *context, float from, float to,
                      float radius, const heft_query *query, heft_arc_end *end);

// Carries the path along for one step: call it first in each step after the launch's. True when
// that has taken the weapon into a body.
bool heft_flight_drift(heft_flight *flight, const heft_context *context, const heft_query *query,
                       heft_arc_end *end);
// Call last in each step of a flight that goes on.
void heft_flight_look_aside(heft_flight *flight, const heft_context *context,
                            const heft_query *query);

// Goes on from a body that it has broken at `time`, with a `share` of its speed. If that was its
// target, it turns onto the crosshair's line. The flight's time then counts from that body.
void heft_flight_pass(heft_flight *flight, const heft_context *context, const heft_query *query,
                      float time, float share, float most_loft);

void heft_flight_draw(const heft_flight *flight, const heft_context *context, uint32_t rgb);

#endif
