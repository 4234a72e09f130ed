// An edge is the outer end of what can be stood on. From a point on a top, a small sphere is sent
// out and swept back just under it, to feel for the face. If walkable ground goes on below that
// face, as on a bevel or a rounded edge, the search slides down to it and feels again.
#include "move/edge.h"

#include <heft/field.h>
#include <heft/query.h>

// All in metres.
#define EDGE_UNDER 0.012f   // below the top, where the sphere feels
#define EDGE_STANDOFF 0.08f // before the face, where it starts
#define EDGE_LIP 0.004f     // behind the face, where the edge's height is read
#define EDGE_FINGERS 0.05f  // of room above, behind and before the edge
#define EDGE_PALM 0.025f    // radius of that room
#define EDGE_SHOULDER 0.1f  // that a top may drop by and still go on outward
#define EDGE_LONGEST_SLIDE 0.36f
#define EDGE_NEAR 0.17f   // from a guess: a stride along a 45 degree edge with a 45 degree top
#define EDGE_AROUND 0.27f // from a guess: a step in the edge, and a bevel

#define EDGE_LEAST_FLAT 0.3f // the level share of a normal that gives a wall a direction
#define EDGE_HALVINGS 4
#define EDGE_MOST_SLIDES 6

heft_edge heft_edge_at_hit(const heft_hit *hit) {
    return (heft_edge){.body = hit->body,
                       .point = hit->point,
                       .normal = heft_heading(hit->normal),
                       .material = hit->material,
                       .flags = hit->flags};
}

bool heft_edge_feel(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *face) {
    const heft_capsule feeler = heft_sphere(heft_raise(from, -EDGE_UNDER), HEFT_EDGE_FEELER);
    if (!heft_probe_sweep(prober, feeler, motion, face) || face->fraction <= 0.0f ||
        heft_length(heft_flatten(face->normal)) < EDGE_LEAST_FLAT) {
        return false;
    }
    face->normal = heft_heading(face->normal);
    return true;
}

// Meshes are hollow and bodies overlap, so a top and a face may both be buried.
static bool edge_is_open(const heft_prober *prober, const heft_edge *edge) {
    const heft_vec3 before = heft_add_scaled(edge->point, edge->normal, EDGE_FINGERS);
    const heft_vec3 above = heft_raise(heft_add_scaled(edge->point, edge->normal, HEFT_EDGE_FEELER),
                                       EDGE_FINGERS + EDGE_PALM);
    const float slope = heft_mover_rise(&prober->mover, edge->top, heft_scale(edge->normal, -1.0f));
    const heft_vec3 inward = heft_raise(heft_scale(edge->normal, -1.0f), heft_max(slope, 0.0f));
    const heft_capsule drop = {
        heft_raise(heft_add_scaled(edge->point, edge->normal, HEFT_EDGE_FEELER), EDGE_UNDER),
        heft_raise(before, -EDGE_UNDER), 0.5f * HEFT_EDGE_FEELER};
    const heft_capsule hand = {above, heft_add_scaled(above, inward, HEFT_EDGE_FEELER + EDGE_PALM),
                               EDGE_PALM};
    heft_hit hit;
    return !heft_probe_touch(prober, hand, &hit) && !heft_probe_touch(prober, drop, &hit);
}

// On a rounded edge the sphere meets the steep part. This closes in on where that ends, between
// `lip` and a walkable top `inset` metres behind it.
static void edge_climb_steep(const heft_prober *prober, heft_vec3 normal, float inset,
                             heft_hit *lip) {
    heft_vec3 steep = lip->point;
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        inset *= 0.5f;
        heft_hit hit;
        if (!heft_probe_down(prober, heft_add_scaled(steep, normal, -inset), steep.y + EDGE_NEAR,
                             steep.y - EDGE_FINGERS, &hit)) {
            return;
        }
        if (heft_mover_can_stand(&prober->mover, &hit)) {
            *lip = hit;
        } else {
            steep = hit.point;
        }
    }
}

// The edge between a face that the sphere felt and the top that it felt from.
static bool edge_of_face(const heft_prober *prober, const heft_hit *face, const heft_hit *top,
                         heft_edge *edge) {
    heft_hit lip;
    if (!heft_probe_down(prober, heft_add_scaled(face->point, face->normal, -EDGE_LIP),
                         face->point.y + EDGE_NEAR, face->point.y - EDGE_FINGERS, &lip)) {
        return false;
    }
    if (!heft_mover_can_stand(&prober->mover, &lip)) {
        edge_climb_steep(prober, face->normal,
                         heft_offset_along(lip.point, top->point, face->normal), &lip);
    }
    *edge = heft_edge_at_hit(&lip);
    edge->point = heft_add_scaled(lip.point, face->normal, EDGE_LIP);
    edge->normal = face->normal;
    edge->top = top->normal;
    return edge_is_open(prober, edge);
}

// Feels back toward a point on a top, from `reach` metres out along its slope. `beyond` gets the
// place just outside the face, or with none, where the sphere started.
static bool edge_feel_back(const heft_prober *prober, const heft_hit *ground, heft_vec3 normal,
                           float reach, heft_hit *face, heft_vec3 *beyond) {
    heft_vec3 outward = heft_scale(normal, reach);
    outward.y = heft_min(heft_mover_rise(&prober->mover, ground->normal, outward), 0.0f);
    *beyond = heft_add(ground->point, outward);
    if (!heft_edge_feel(prober, *beyond, heft_scale(outward, -1.0f), face)) {
        return false;
    }
    *beyond = heft_add_scaled(face->point, face->normal, EDGE_PALM);
    return true;
}

bool heft_edge_of_top(const heft_prober *prober, const heft_hit *top, float inset, heft_vec3 normal,
                      heft_edge *edge) {
    heft_hit faces[EDGE_MOST_SLIDES];
    heft_hit tops[EDGE_MOST_SLIDES];
    uint32_t count = 0;
    heft_hit ground = *top;
    bool goes_on = true;
    for (int slide = 0; goes_on; slide++) {
        if (slide == EDGE_MOST_SLIDES ||
            heft_offset_along(ground.point, top->point, normal) > EDGE_LONGEST_SLIDE) {
            return false;
        }
        const float reach = (slide == 0 ? inset : 0.0f) + EDGE_STANDOFF;
        const heft_hit start = ground;
        heft_vec3 beyond;
        bool felt = edge_feel_back(prober, &start, normal, reach, &faces[count], &beyond);
        goes_on = heft_probe_ground(prober, beyond, beyond.y + EDGE_FINGERS,
                                    beyond.y - EDGE_SHOULDER, &ground);
        // A shallow bend falls away too slowly for the sphere to have started clear of it.
        if (!felt && !goes_on) {
            felt = edge_feel_back(prober, &start, normal, reach + 2.0f * EDGE_STANDOFF,
                                  &faces[count], &beyond);
        }
        if (felt) {
            tops[count++] = start;
        }
    }
    // The outermost may be a sliver with no room for fingers.
    while (count-- > 0) {
        if (edge_of_face(prober, &faces[count], &tops[count], edge)) {
            return true;
        }
    }
    return false;
}

// m behind a guess at which its top is looked for: the usual, thin walls and rails, and then blocks
// that are set back or stand proud.
static const float edge_insets[] = {HEFT_EDGE_INSET, 0.006f, 0.025f, 0.15f, 0.24f, -0.06f};
#define EDGE_NEAR_INSETS 3

static bool edge_from_guess(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal,
                            float inset, float range, heft_edge *edge) {
    heft_hit top;
    return heft_probe_ground(prober, heft_add_scaled(guess, normal, -inset), guess.y + range,
                             guess.y - range, &top) &&
           heft_edge_of_top(prober, &top, heft_clamp(inset, 0.0f, HEFT_EDGE_INSET), normal, edge) &&
           fabsf(heft_offset_along(edge->point, guess, normal)) <= range;
}

bool heft_edge_near(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal, heft_edge *edge) {
    for (uint32_t i = 0; i < EDGE_NEAR_INSETS; i++) {
        if (edge_from_guess(prober, guess, normal, edge_insets[i], EDGE_NEAR, edge)) {
            return !(edge->flags & HEFT_BODY_UNCLIMBABLE);
        }
    }
    return false;
}

bool heft_edge_around(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal,
                      heft_edge *edge) {
    for (uint32_t i = 0; i < HEFT_COUNT_OF(edge_insets); i++) {
        if (edge_from_guess(prober, guess, normal, edge_insets[i], EDGE_AROUND, edge) &&
            heft_dot(edge->normal, normal) >= HEFT_EDGE_STRAIGHT) {
            return !(edge->flags & HEFT_BODY_UNCLIMBABLE);
        }
    }
    return false;
}
