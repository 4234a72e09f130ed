// Breakables that are too large to burst, which in format 2 take local damage.
#ifndef GAME_SIM_STRUCTURES_H
#define GAME_SIM_STRUCTURES_H

#include "sim/sim.h"

#include <heft/structure.h>

// A piece that the library still has the chunks of.
typedef struct structure_fallen {
    heft_body_id body;
    uint32_t id;
    heft_vec3 velocity, spin; // before its last landing, or else a tick ago
    float shock;              // m/s that it lost in a landing for which it has yet to break
} structure_fallen;

typedef struct sim_structure {
    uint32_t object;
    heft_structure *library; // null until it is needed
    heft_body_id *bodies;    // by section; while it is whole, each is the object's own
    LIST(structure_fallen) fallen;
    uint32_t section_count;
    float whole, standing; // m^3
    bool shaken;           // what it stands on may have gone
    bool unsettled;        // its stress is not up to date
    bool used;             // it is not as it was made
} sim_structure;

// structures.c

// Makes an object a structure, if it should be one.
void structures_note(sim *s, uint32_t index);

// Undoes all damage but to the object's own body, which the caller then puts back.
void structures_reset(sim *s, sim_object *object);

// Divides those that are not yet, once every object has its body.
void structures_prepare(sim *s);
void structures_free(sim *s);

// `cause` is a hit on what stands, or a blast. With a `radius` of 0, the weapon decides it.
void structures_strike(sim *s, const sim_event *cause, float radius);

// The same for a piece. False when it is not one that a structure keeps.
bool structures_strike_piece(sim *s, const sim_piece *piece, const sim_event *cause, float radius);

// Has the structures that touch a place check their anchors.
void structures_shake(sim *s, mesh_bounds place);

void structures_step(sim *s);

// sections.c

// Gives a section its new mesh and collider.
void sections_replace(sim *s, sim_object *object, const heft_section_mesh *changed);

// Turns a whole object into its sections, as they are now.
void sections_split(sim *s, sim_object *object);

// Carries them along with the object's pose, or removes them if it has gone.
void sections_move(sim *s, const sim_object *object);

// Makes the player let go of a hold that no longer stands.
void sections_check_grip(sim *s, const sim_object *object);

// Whether a support of any kind still holds an object that rests on it. In format 2, one that has
// fallen or been cut short does not.
bool sections_hold_up(const sim *s, const sim_object *support, const sim_object *object);

// loads.c

// Tells a damaged structure what rests on it now.
void loads_update(sim *s, sim_object *support);

// fallen.c

// Makes the changes' pieces and crumbs, and hands on the weapons that are stuck in `old_bodies`.
void fallen_add(sim *s, sim_structure *structure, const heft_structure_changes *changes,
                heft_breakage breakage, const heft_body_id *old_bodies, uint32_t old_count);

// Replaces one of `structure->fallen` with what a blow leaves of it.
void fallen_break(sim *s, sim_structure *structure, uint32_t index, const sim_event *cause,
                  heft_structure_hit_input blow);

// Forgets the pieces that have gone, and notes those that have just landed hard.
void fallen_watch(sim *s, sim_structure *structure);

// Breaks one that has landed hard. False when there is none.
bool fallen_break_landed(sim *s, sim_structure *structure);

// Adds a break or a collapse to the events, and shakes the view by its size.
void fallen_tell(sim *s, const sim_event *cause, uint32_t type, float volume, uint32_t pieces);

#endif
