// Four floats at once, in SSE2, NEON, WebAssembly's vectors or plain C. Each operation rounds each
// lane just as plain C does, and none sums across lanes, so all four give the same bits.
#ifndef HEFT_MESH_WIDE_H
#define HEFT_MESH_WIDE_H

#include <heft/math.h>

// wide_load and wide_store need no alignment. wide_min is `a < b ? a : b`, and wide_max
// `a > b ? a : b`. wide_zip_low gives a0 b0 a1 b1, and wide_zip_high a2 b2 a3 b3. wide_at_most has
// bit i set where lane i of `a` is at most that of `b`. wide_label puts `bits` in
// place of the bits of each lane that `mask` has.
// clang-format off
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
typedef __m128 wide_float;
static inline wide_float wide_load(const float *from) { return _mm_loadu_ps(from); }
static inline void wide_store(float *to, wide_float a) { _mm_storeu_ps(to, a); }
static inline wide_float wide_all(float value) { return _mm_set1_ps(value); }
static inline wide_float wide_add(wide_float a, wide_float b) { return _mm_add_ps(a, b); }
static inline wide_float wide_subtract(wide_float a, wide_float b) { return _mm_sub_ps(a, b); }
static inline wide_float wide_multiply(wide_float a, wide_float b) { return _mm_mul_ps(a, b); }
static inline wide_float wide_min(wide_float a, wide_float b) { return _mm_min_ps(a, b); }
static inline wide_float wide_max(wide_float a, wide_float b) { return _mm_max_ps(a, b); }
static inline wide_float wide_zip_low(wide_float a, wide_float b) { return _mm_unpacklo_ps(a, b); }
static inline wide_float wide_zip_high(wide_float a, wide_float b) { return _mm_unpackhi_ps(a, b); }
static inline uint32_t wide_at_most(wide_float a, wide_float b) { return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b)); }
static inline wide_float wide_label(wide_float a, uint32_t mask, uint32_t bits) {
    return _mm_or_ps(_mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32((int)~mask))), _mm_castsi128_ps(_mm_set1_epi32((int)bits)));
}
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
typedef float32x4_t wide_float;
static inline wide_float wide_load(const float *from) { return vld1q_f32(from); }
static inline void wide_store(float *to, wide_float a) { vst1q_f32(to, a); }
static inline wide_float wide_all(float value) { return vdupq_n_f32(value); }
static inline wide_float wide_add(wide_float a, wide_float b) { return vaddq_f32(a, b); }
static inline wide_float wide_subtract(wide_float a, wide_float b) { return vsubq_f32(a, b); }
static inline wide_float wide_multiply(wide_float a, wide_float b) { return vmulq_f32(a, b); }
static inline wide_float wide_min(wide_float a, wide_float b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
static inline wide_float wide_max(wide_float a, wide_float b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
static inline wide_float wide_zip_low(wide_float a, wide_float b) { return vzip1q_f32(a, b); }
static inline wide_float wide_zip_high(wide_float a, wide_float b) { return vzip2q_f32(a, b); }
static inline uint32_t wide_at_most(wide_float a, wide_float b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}
static inline wide_float wide_label(wide_float a, uint32_t mask, uint32_t bits) {
    return vbslq_f32(vdupq_n_u32(mask), vreinterpretq_f32_u32(vdupq_n_u32(bits)), a);
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef v128_t wide_float;
static inline wide_float wide_load(const float *from) { return wasm_v128_load(from); }
static inline void wide_store(float *to, wide_float a) { wasm_v128_store(to, a); }
static inline wide_float wide_all(float value) { return wasm_f32x4_splat(value); }
static inline wide_float wide_add(wide_float a, wide_float b) { return wasm_f32x4_add(a, b); }
static inline wide_float wide_subtract(wide_float a, wide_float b) { return wasm_f32x4_sub(a, b); }
static inline wide_float wide_multiply(wide_float a, wide_float b) { return wasm_f32x4_mul(a, b); }
static inline wide_float wide_min(wide_float a, wide_float b) { return wasm_f32x4_pmin(b, a); }
static inline wide_float wide_max(wide_float a, wide_float b) { return wasm_f32x4_pmax(b, a); }
static inline wide_float wide_zip_low(wide_float a, wide_float b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
static inline wide_float wide_zip_high(wide_float a, wide_float b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
static inline uint32_t wide_at_most(wide_float a, wide_float b) { return (uint32_t)wasm_i32x4_bitmask(wasm_f32x4_le(a, b)); }
static inline wide_float wide_label(wide_float a, uint32_t mask, uint32_t bits) {
    return wasm_v128_bitselect(wasm_i32x4_splat((int32_t)bits), a, wasm_i32x4_splat((int32_t)mask));
}
#else
#include <string.h>
typedef struct wide_float { float x, y, z, w; } wide_float;
static inline wide_float wide_load(const float *from) { wide_float a; memcpy(&a, from, sizeof a); return a; }
static inline void wide_store(float *to, wide_float a) { memcpy(to, &a, sizeof a); }
static inline wide_float wide_all(float value) { return (wide_float){value, value, value, value}; }
static inline wide_float wide_add(wide_float a, wide_float b) { return (wide_float){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
static inline wide_float wide_subtract(wide_float a, wide_float b) { return (wide_float){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
static inline wide_float wide_multiply(wide_float a, wide_float b) { return (wide_float){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
static inline wide_float wide_min(wide_float a, wide_float b) {
    return (wide_float){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z, a.w < b.w ? a.w : b.w};
}
static inline wide_float wide_max(wide_float a, wide_float b) {
    return (wide_float){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z, a.w > b.w ? a.w : b.w};
}
static inline wide_float wide_zip_low(wide_float a, wide_float b) { return (wide_float){a.x, b.x, a.y, b.y}; }
static inline wide_float wide_zip_high(wide_float a, wide_float b) { return (wide_float){a.z, b.z, a.w, b.w}; }
static inline uint32_t wide_at_most(wide_float a, wide_float b) {
    return (a.x <= b.x ? 1u : 0u) | (a.y <= b.y ? 2u : 0u) | (a.z <= b.z ? 4u : 0u) | (a.w <= b.w ? 8u : 0u);
}
static inline wide_float wide_label(wide_float a, uint32_t mask, uint32_t bits) {
    uint32_t lanes[4];
    memcpy(lanes, &a, sizeof a);
    for (int i = 0; i < 4; i++) { lanes[i] = (lanes[i] & ~mask) | bits; }
    memcpy(&a, lanes, sizeof a);
    return a;
}
#endif
// clang-format on

static inline wide_float wide_add_product(wide_float sum, wide_float a, wide_float b) {
    return wide_add(sum, wide_multiply(a, b));
}

// Four vectors, a lane each.
typedef struct wide_vec {
    wide_float x, y, z;
} wide_vec;

// From the first three lanes of each.
static inline wide_vec wide_transpose(wide_float a, wide_float b, wide_float c, wide_float d) {
    const wide_float ac = wide_zip_low(a, c);
    const wide_float bd = wide_zip_low(b, d);
    return (wide_vec){wide_zip_low(ac, bd), wide_zip_high(ac, bd),
                      wide_zip_low(wide_zip_high(a, c), wide_zip_high(b, d))};
}

static inline wide_vec wide_vec_all(heft_vec3 v) {
    return (wide_vec){wide_all(v.x), wide_all(v.y), wide_all(v.z)};
}

static inline wide_vec wide_vec_add(wide_vec a, wide_vec b) {
    return (wide_vec){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

static inline wide_vec wide_vec_subtract(wide_vec a, wide_vec b) {
    return (wide_vec){wide_subtract(a.x, b.x), wide_subtract(a.y, b.y), wide_subtract(a.z, b.z)};
}

static inline wide_float wide_dot(wide_vec a, wide_vec b) {
    return wide_add_product(wide_add_product(wide_multiply(a.x, b.x), a.y, b.y), a.z, b.z);
}

static inline wide_vec wide_cross(wide_vec a, wide_vec b) {
    return (wide_vec){wide_subtract(wide_multiply(a.y, b.z), wide_multiply(a.z, b.y)),
                      wide_subtract(wide_multiply(a.z, b.x), wide_multiply(a.x, b.z)),
                      wide_subtract(wide_multiply(a.x, b.y), wide_multiply(a.y, b.x))};
}

// The lowest lane that is set in an answer of wide_at_most, which is not 0.
static inline uint32_t wide_first_lane(uint32_t lanes) {
    return 0x12131210u >> (2 * lanes) & 3u;
}

#endif
