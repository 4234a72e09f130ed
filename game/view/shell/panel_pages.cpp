#include "view/shell/panel_pages.hpp"

#include <algorithm>
#include <numeric>

namespace {

constexpr float slowest_speed = 0.05f;

float mean_of(const dials *bench, const float *samples) {
    return std::accumulate(samples, samples + DIALS_SAMPLES, 0.0f) / float(bench->sample_count);
}

float peak_of(const float *samples) {
    return *std::max_element(samples, samples + DIALS_SAMPLES);
}

} // namespace

void panel_show_time(dials *bench) {
    ImGui::Checkbox("Lines  F3", &bench->debug_lines);
    ImGui::SameLine();
    ImGui::Checkbox("Fly  F4", &bench->free_camera);
    ImGui::SameLine();
    ImGui::Checkbox("Freeze  F5", &bench->frozen);
    ImGui::SameLine();
    if (ImGui::Button("Step  F6", {-FLT_MIN, 0})) {
        dials_step(bench);
    }
    ImGui::PushItemWidth(share_of_line(2));
    ImGui::SliderFloat("##speed", &bench->speed, slowest_speed, 1, "Speed %.2f  F7",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    if (ImGui::SliderFloat("##rewind", &bench->rewound, DIALS_REWIND_SECONDS, 0,
                           "Rewind %.2f s  F8", ImGuiSliderFlags_NoInput)) {
        bench->frozen = bench->rewind_wanted = true;
    }
    ImGui::PopItemWidth();
}

void panel_show_plots(const dials *bench) {
    const struct {
        dials_plot plot;
        const char *name, *unit;
        float least_top;
        uint32_t colour;
    } plots[] = {{PLOT_SHAKE, "Shake", "\xC2\xB0", 0.5f, THEME_GOLD},
                 {PLOT_RECOIL, "Recoil", "\xC2\xB0", 1, THEME_RED},
                 {PLOT_SPEED, "Speed", " m/s", 8, THEME_TEAL}};
    const ImVec2 size = {share_of_line(IM_ARRAYSIZE(plots)), em(3.2f)};
    for (const auto &entry : plots) {
        const float *samples = bench->plots[entry.plot];
        const float now = samples[(bench->oldest_sample + DIALS_SAMPLES - 1) % DIALS_SAMPLES];
        const float top = 1.5f * heft_max(entry.least_top, peak_of(samples));
        char title[48];
        snprintf(title, sizeof title, "%s %.1f%s", entry.name, double(now), entry.unit);
        ImGui::PushID(entry.name);
        ImGui::PushStyleColor(ImGuiCol_PlotLines, panel_colour(entry.colour));
        ImGui::PlotLines("##plot", samples, DIALS_SAMPLES, int(bench->oldest_sample), title, 0, top,
                         size);
        ImGui::PopStyleColor();
        ImGui::PopID();
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void panel_show_costs(const dials *bench) {
    static const char *const names[] = {"Objects", "Player", "Body", "Rules", "Enemies", "Physics"};
    static_assert(IM_ARRAYSIZE(names) == DIALS_SYSTEMS, "a name for each sim_system");
    float total = 0;
    for (int system = 0; system < DIALS_SYSTEMS; system++) {
        total += mean_of(bench, bench->plots[PLOT_COSTS + system]);
    }
    ImGui::TextDisabled("A tick costs %.3f ms, a frame %.1f ms. Mean and peak:", double(total),
                        double(bench->frame_time) * 1000);
    if (ImGui::BeginTable("costs", 6, ImGuiTableFlags_SizingStretchSame)) {
        for (int system = 0; system < DIALS_SYSTEMS; system++) {
            const float *samples = bench->plots[PLOT_COSTS + system];
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(names[system]);
            ImGui::TableNextColumn();
            ImGui::TextColored(panel_colour(THEME_TEAL), "%.3f", double(mean_of(bench, samples)));
            ImGui::TableNextColumn();
            ImGui::TextDisabled("%.3f", double(peak_of(samples)));
        }
        ImGui::EndTable();
    }
}
