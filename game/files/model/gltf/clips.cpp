// Turns glTF's animations into clips, whose keys are all joined by straight lines: a step gets a
// second key just before the next, and a spline is sampled.
#include "files/model/gltf/source.hpp"

namespace gltf {
namespace {

constexpr float spline_samples_a_second = 60;
constexpr float fewest_spline_samples = 4; // between two keys
constexpr float most_spline_samples = 256;

model_key key_at(float time, const accessor &values, size_t element) {
    return {time,
            {values.real(element, 0), values.real(element, 1), values.real(element, 2),
             values.real(element, 3)}};
}

// A spline has three values a key: the tangent in, the value and the tangent out.
void sample_spline(const accessor &times, const accessor &values, size_t i,
                   std::vector<model_key> &keys) {
    const float start = times.real(i, 0);
    const float span = times.real(i + 1, 0) - start;
    const auto samples = static_cast<int>(std::fmin(
        std::fmax(span * spline_samples_a_second, fewest_spline_samples), most_spline_samples));
    for (int n = 1; n < samples; n++) {
        const float t = static_cast<float>(n) / static_cast<float>(samples);
        const float rise = t * t * (3 - 2 * t);
        model_key key = {start + t * span, {}};
        for (size_t k = 0; k < 4; k++) {
            key.value[k] =
                (1 - rise) * values.real(3 * i + 1, k) + rise * values.real(3 * i + 4, k) +
                span * t * (1 - t) *
                    ((1 - t) * values.real(3 * i + 2, k) - t * values.real(3 * i + 3, k));
        }
        keys.push_back(key);
    }
}

model_curve read_curve(source &from, const tinygltf::AnimationSampler &sampler, bool rotation) {
    const accessor times = from.read(sampler.input);
    const accessor values = from.read(sampler.output);
    const bool spline = sampler.interpolation == "CUBICSPLINE";
    if (values.count < times.count * (spline ? 3 : 1)) {
        throw std::runtime_error("the file is damaged: a clip has fewer values than times");
    }
    std::vector<model_key> keys;
    for (size_t i = 0; i < times.count; i++) {
        keys.push_back(key_at(times.real(i, 0), values, spline ? 3 * i + 1 : i));
        if (i + 1 < times.count && spline) {
            sample_spline(times, values, i, keys);
        } else if (i + 1 < times.count && sampler.interpolation == "STEP") {
            keys.push_back(key_at(std::nextafter(times.real(i + 1, 0), -INFINITY), values, i));
        }
    }
    model_curve curve = {static_cast<model_key *>(memory_take(keys.size(), sizeof(model_key))), 0};
    for (model_key key : keys) {
        if (rotation) {
            const float *v = key.value;
            const heft_quat q = heft_quat_normalize({v[0], v[1], v[2], v[3]});
            key = {key.time, {q.x, q.y, q.z, q.w}};
        }
        import_add_key(&curve, key);
    }
    return curve;
}

model_clip read_clip(source &from, const tinygltf::Animation &animation,
                     const std::vector<uint32_t> &numbers) {
    static const std::map<std::string, model_curve model_track::*> curves = {
        {"translation", &model_track::position},
        {"rotation", &model_track::rotation},
        {"scale", &model_track::scale}};
    model_clip clip = {};
    std::map<uint32_t, model_track> tracks;
    for (const tinygltf::AnimationChannel &channel : animation.channels) {
        const auto &sampler = item(animation.samplers, channel.sampler, "animation sampler");
        const accessor times = from.read(sampler.input);
        const float end = times.count ? times.real(times.count - 1, 0) : 0;
        clip.duration = std::isfinite(end) ? std::max(clip.duration, end) : clip.duration;
        if (channel.target_node < 0 || !curves.count(channel.target_path)) {
            continue;
        }
        const uint32_t node = item(numbers, channel.target_node, "node");
        if (node != MODEL_NONE) {
            tracks[node].node = node;
            tracks[node].*curves.at(channel.target_path) =
                read_curve(from, sampler, channel.target_path == "rotation");
        }
    }
    clip.name = memory_copy_text(animation.name.c_str());
    clip.tracks = static_cast<model_track *>(memory_take(tracks.size(), sizeof(model_track)));
    for (const auto &[node, track] : tracks) {
        clip.tracks[clip.track_count++] = track;
    }
    return clip;
}

} // namespace

void add_clips(source &from, const std::vector<uint32_t> &numbers) {
    auto &clips = from.im->model->clips;
    clips.items =
        static_cast<model_clip *>(memory_take(from.file.animations.size(), sizeof(model_clip)));
    for (const tinygltf::Animation &animation : from.file.animations) {
        clips.items[clips.count++] = read_clip(from, animation, numbers);
    }
}

} // namespace gltf
