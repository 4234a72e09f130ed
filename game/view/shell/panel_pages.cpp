#include "view/shell/panel_pages.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace {

constexpr float slowest_speed = 0.05f;

float em(float count) {
    return count * ImGui::GetFontSize();
}

// The width of each of `count` things that share a line.
float share_of_line(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * float(count - 1);
    return (ImGui::GetContentRegionAvail().x - gaps) / float(count);
}

void show_wrapped_note(const char *text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text);
    ImGui::PopTextWrapPos();
}

// A field of one tuning, beside the same field of the defaults.
struct field_view {
    const heft_field *field;
    void *def;
    const void *initial_def;
    bool set_by_level;
};

bool show_slider(const heft_field *field, double *value) {
    const bool whole = field->kind == HEFT_FIELD_COUNT;
    const double span = field->maximum - field->minimum;
    // Wide ranges would otherwise leave the useful values within a few pixels.
    const bool logarithmic = !whole && field->minimum >= 0 && span > 8 * field->initial;
    const int decimals = whole ? 0 : 1 + (field->initial < 100) + (field->initial < 1);
    std::string format = "%." + std::to_string(decimals) + "f ";
    for (const char *letter = field->unit; *letter; letter++) {
        format.append(*letter == '%' ? 2 : 1, *letter);
    }
    return ImGui::SliderScalar(
        "##value", ImGuiDataType_Double, value, &field->minimum, &field->maximum, format.c_str(),
        ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

bool show_value(const heft_field *field, double *value) {
    if (field->kind == HEFT_FIELD_SWITCH) {
        bool on = *value != 0;
        const bool changed = ImGui::Checkbox("##value", &on);
        *value = on;
        return changed;
    }
    if (field->kind == HEFT_FIELD_CHOICE) {
        int index = int(*value);
        const bool changed =
            ImGui::Combo("##value", &index, field->choices, int(field->maximum) + 1);
        *value = index;
        return changed;
    }
    return show_slider(field, value);
}

void show_field(const field_view &view, bool focused) {
    const heft_field *field = view.field;
    double value = heft_field_get(field, view.def);
    const bool edited = value != heft_field_get(field, view.initial_def);
    ImGui::PushID(field->name);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(panel_colour(edited ? THEME_GOLD : THEME_PAPER), "%s", field->name);
    ImGui::SameLine(em(9.5f));
    ImGui::SetNextItemWidth(-em(3.6f));
    if (focused) {
        ImGui::SetKeyboardFocusHere();
    }
    if (show_value(field, &value)) {
        heft_field_set(field, view.def, field->kind == HEFT_FIELD_COUNT ? round(value) : value);
    }
    if (edited) {
        ImGui::SameLine(ImGui::GetContentRegionMax().x - em(3.2f));
        if (ImGui::Button("Reset", {em(3.2f), 0})) {
            heft_field_set(field, view.def, field->initial);
        }
    }
    show_wrapped_note(field->meaning);
    if (view.set_by_level) {
        ImGui::TextColored(panel_colour(THEME_ICE), "The level sets this, over any tuning file");
    }
    ImGui::Spacing();
    ImGui::PopID();
}

bool is_among(const tuning_changes *changes, const heft_field *field, size_t offset) {
    return std::any_of(
        changes->items, changes->items + changes->count,
        [=](const tuning_change &c) { return c.field == field && c.offset == offset; });
}

// The first field shown takes the keyboard if `focus_next` is set, and clears it.
void show_section(game_tuning *tuning, const tuning_changes *of_level, const heft_section *section,
                  size_t offset, const ImGuiTextFilter *filter, bool *focus_next) {
    static const game_tuning defaults = game_tuning_default();
    bool headed = false;
    ImGui::PushID(section->name);
    for (const heft_field *field = section->fields; field < section->fields + section->field_count;
         field++) {
        const std::string words =
            std::string(section->name) + "." + field->name + " " + field->meaning;
        if (!filter->PassFilter(words.c_str())) {
            continue;
        }
        if (!headed) {
            const ImGuiTreeNodeFlags first =
                strcmp(section->name, "axe") == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0;
            if (!ImGui::CollapsingHeader(section->name,
                                         filter->IsActive() ? ImGuiTreeNodeFlags_Leaf : first)) {
                break;
            }
            headed = true;
        }
        show_field({field, reinterpret_cast<char *>(tuning) + offset,
                    reinterpret_cast<const char *>(&defaults) + offset,
                    is_among(of_level, field, offset)},
                   std::exchange(*focus_next, false));
    }
    ImGui::PopID();
}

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

void panel_show_tuning(dials *bench, game_tuning *tuning, const tuning_changes *of_level,
                       ImGuiTextFilter *filter) {
    const ImGuiIO &io = ImGui::GetIO();
    if (io.KeyCtrl && ImGui::IsKeyPressed(PANEL_KEY(F), false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-em(9));
    bool focus_next = ImGui::InputTextWithHint(
        "##find", "Find a field  Ctrl+F", filter->InputBuf, sizeof filter->InputBuf,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    filter->Build();
    ImGui::SameLine();
    if (ImGui::Button("Reset all")) {
        *tuning = game_tuning_default();
    }
    ImGui::SameLine();
    if (ImGui::Button("Save", {-FLT_MIN, 0}) ||
        (io.KeyCtrl && ImGui::IsKeyPressed(PANEL_KEY(S), false))) {
        bench->save_wanted = true;
    }
    ImGui::BeginChild("fields");
    size_t offset = 0;
    for (uint32_t i = 0; const heft_section *section = game_tuning_section(i, &offset); i++) {
        show_section(tuning, of_level, section, offset, filter, &focus_next);
    }
    ImGui::EndChild();
}
