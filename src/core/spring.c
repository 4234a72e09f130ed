#include <heft/math.h>
#include <heft/spring.h>

float heft_decay(float value, float target, float rate, float dt) {
    const float gap = (value - target) * heft_exp(-rate * dt);
    // Denormals are slow, and hosts differ on whether they are flushed.
    return fabsf(gap) < 1e-12f ? target : target + gap;
}

heft_spring heft_spring_advance(heft_spring spring, float target, float frequency, float damping,
                                float dt) {
    const float ratio = heft_clamp(damping, 0.0f, 1.0f);
    const float loss = ratio * frequency;
    const float ring = frequency * sqrtf(1.0f - ratio * ratio);
    const float fade = heft_exp(-loss * dt);
    const float cosine = ring > 0.0f ? heft_cos(ring * dt) : 1.0f;
    const float sine = ring > 0.0f ? heft_sin(ring * dt) / ring : dt;
    const float gap = spring.value - target;
    if (fabsf(gap) < 1e-12f && fabsf(spring.velocity) < 1e-12f) {
        return (heft_spring){target, 0.0f};
    }
    const float pull = frequency * frequency * gap + loss * spring.velocity;
    return (heft_spring){target + fade * (gap * cosine + (spring.velocity + loss * gap) * sine),
                         fade * (spring.velocity * cosine - pull * sine)};
}
