// Lock-on: which character the camera keeps in view, and the look that does so.
#ifndef HEFT_CAMERA_LOCK_H
#define HEFT_CAMERA_LOCK_H

#include <heft/camera.h>

// Where the rig will put its pivot.
typedef struct heft_lock_view {
    heft_vec3 centre; // on the character's axis, at the pivot's height
    float offset;     // m to the right of that
    float tilt;       // rad that the rig looks down of itself
    float risen;      // share of its whole rise
} heft_lock_view;

// Sets the camera's `lock`, `lock_point` and `steering`, and with that its `look`.
void heft_lock_step(heft_camera *camera, const heft_camera_def *def, const heft_camera_input *input,
                    const heft_lock_view *view, const heft_context *context);

#endif
