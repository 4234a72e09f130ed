// Carries the host's vertex data over to the pieces of a slice.
#include "mesh/view.h"

#include <heft/slice.h>

#define CARRY_USUAL_INFLUENCES 4u

typedef struct carry_influence {
    uint32_t joint;
    float weight;
} carry_influence;

static heft_status carry_check(const heft_piece *piece, uint32_t vertex_count) {
    if (!piece->sources) {
        return HEFT_ERROR_STATE;
    }
    for (uint32_t i = 0; i < 3 * piece->vertex_count; i++) {
        if (piece->sources[i / 3].vertices[i % 3] >= vertex_count) {
            return HEFT_ERROR_INDEX;
        }
    }
    return HEFT_OK;
}

// The `place`th value of `size` bytes in a vertex's item of `count` such values.
static const char *carry_value(heft_stream stream, uint32_t vertex, uint32_t place, size_t count,
                               size_t size) {
    return (const char *)stream.data + vertex * (stream.stride ? stream.stride : count * size) +
           place * size;
}

static float carry_float(heft_stream stream, uint32_t vertex, uint32_t place, size_t count) {
    float value;
    memcpy(&value, carry_value(stream, vertex, place, count, sizeof value), sizeof value);
    return value;
}

heft_status heft_slice_carry(const heft_piece *piece, heft_stream data, uint32_t float_count,
                             uint32_t vertex_count, float *carried) {
    if (!piece || !data.data || !carried) {
        return HEFT_ERROR_NULL;
    }
    if (float_count == 0 || !view_stream_fits(data, float_count * sizeof(float))) {
        return HEFT_ERROR_RANGE;
    }
    const heft_status status = carry_check(piece, vertex_count);
    for (uint32_t i = 0; status == HEFT_OK && i < piece->vertex_count; i++) {
        const heft_vertex_source *source = &piece->sources[i];
        for (uint32_t k = 0; k < float_count; k++) {
            // As offsets from the first, so that a value which all three share comes out the same.
            const float a = carry_float(data, source->vertices[0], k, float_count);
            const float b = carry_float(data, source->vertices[1], k, float_count);
            const float c = carry_float(data, source->vertices[2], k, float_count);
            *carried++ = a + (b - a) * source->weights[1] + (c - a) * source->weights[2];
        }
    }
    return status;
}

static uint32_t carry_read_joint(const char *from, uint32_t size) {
    if (size == sizeof(uint8_t)) {
        return (uint8_t)*from;
    }
    if (size == sizeof(uint16_t)) {
        uint16_t narrow;
        memcpy(&narrow, from, sizeof narrow);
        return narrow;
    }
    uint32_t wide;
    memcpy(&wide, from, sizeof wide);
    return wide;
}

static void carry_write_joint(void *to, uint32_t size, uint32_t joint) {
    if (size == sizeof(uint8_t)) {
        *(uint8_t *)to = (uint8_t)joint;
    } else if (size == sizeof(uint16_t)) {
        const uint16_t narrow = (uint16_t)joint;
        memcpy(to, &narrow, sizeof narrow);
    } else {
        memcpy(to, &joint, sizeof joint);
    }
}

// Sums each joint's weight over a source's vertices, and returns how many joints have any.
static uint32_t carry_gather(const heft_bone_weights *skin, const heft_vertex_source *source,
                             carry_influence *sums) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * skin->influences; i++) {
        const uint32_t vertex = source->vertices[i / skin->influences];
        const uint32_t place = i % skin->influences;
        const float weight = source->weights[i / skin->influences] *
                             carry_float(skin->weights, vertex, place, skin->influences);
        if (!(weight > 0.0f)) {
            continue;
        }
        const uint32_t joint = carry_read_joint(
            carry_value(skin->joints, vertex, place, skin->influences, skin->joint_size),
            skin->joint_size);
        uint32_t at = 0;
        while (at < count && sums[at].joint != joint) {
            at++;
        }
        if (at == count) {
            sums[count++] = (carry_influence){joint, 0.0f};
        }
        sums[at].weight += weight;
    }
    return count;
}

// The heaviest first. Ties go to the lower joint, so both sides of a seam keep the same ones.
static void carry_sort(carry_influence *sums, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const carry_influence item = sums[i];
        uint32_t at = i;
        for (; at > 0 && (item.weight > sums[at - 1].weight ||
                          (item.weight == sums[at - 1].weight && item.joint < sums[at - 1].joint));
             at--) {
            sums[at] = sums[at - 1];
        }
        sums[at] = item;
    }
}

static void carry_skin_vertex(const heft_bone_weights *skin, const heft_vertex_source *source,
                              char *joints, float *weights) {
    carry_influence sums[3 * HEFT_MAX_INFLUENCES] = {{0}};
    carry_sort(sums, carry_gather(skin, source, sums));
    float total = 0.0f;
    for (uint32_t i = 0; i < skin->influences; i++) {
        total += sums[i].weight;
    }
    for (uint32_t i = 0; i < skin->influences; i++) {
        carry_write_joint(joints + (size_t)i * skin->joint_size, skin->joint_size, sums[i].joint);
        weights[i] = total > 0.0f ? sums[i].weight / total : 0.0f;
    }
}

heft_status heft_slice_carry_skin(const heft_piece *piece, const heft_bone_weights *skin,
                                  void *joints, float *weights) {
    if (!piece || !skin || !skin->joints.data || !skin->weights.data || !joints || !weights) {
        return HEFT_ERROR_NULL;
    }
    heft_bone_weights view = *skin;
    view.joint_size = skin->joint_size ? skin->joint_size : (uint32_t)sizeof(uint16_t);
    view.influences = skin->influences ? skin->influences : CARRY_USUAL_INFLUENCES;
    const size_t joint_bytes = (size_t)view.influences * view.joint_size;
    if (view.influences > HEFT_MAX_INFLUENCES || (view.joint_size > 2 && view.joint_size != 4) ||
        !view_stream_fits(view.joints, joint_bytes) ||
        !view_stream_fits(view.weights, view.influences * sizeof(float))) {
        return HEFT_ERROR_RANGE;
    }
    const heft_status status = carry_check(piece, view.vertex_count);
    for (size_t i = 0; status == HEFT_OK && i < piece->vertex_count; i++) {
        carry_skin_vertex(&view, &piece->sources[i], (char *)joints + i * joint_bytes,
                          weights + i * view.influences);
    }
    return status;
}
