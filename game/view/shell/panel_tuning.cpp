// The panel's page of tuning: the presets, the few fields that shape the feel most, then all.
#include "view/shell/panel_pages.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace {

const struct {
    const char *title, *name;
} feel_fields[] = {
    {"Running speed", "motor.run_speed"},
    {"Jump height", "motor.jump_height"},
    {"Throw speed", "axe.speed"},
    {"Longest recall", "axe.return_longest"},
    {"Hit stop", "melee.freeze_time"},
    {"Bow draw", "bow.draw_time"},
    {"Gun kick", "gun.kick"},
    {"Camera distance", "camera.distance"},
    {"Camera shake", "camera.shake_scale"},
};

// What the page edits, and what it compares that with.
struct page {
    game_tuning *tuning;
    game_tuning preset;
    const tuning_changes *of_level;
};

void show_wrapped_note(const char *text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text);
    ImGui::PopTextWrapPos();
}

// A field of one tuning, beside the same field of its preset.
struct field_view {
    const heft_field *field;
    void *def;
    const void *preset_def;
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

void show_field(const field_view &view, const char *title, bool focused) {
    const heft_field *field = view.field;
    double value = heft_field_get(field, view.def);
    const bool edited = value != heft_field_get(field, view.preset_def);
    ImGui::PushID(title);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(panel_colour(edited ? THEME_GOLD : THEME_PAPER), "%s", title);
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
            heft_field_set(field, view.def, heft_field_get(field, view.preset_def));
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

field_view view_of(const page &p, const heft_field *field, size_t offset) {
    return {field, reinterpret_cast<char *>(p.tuning) + offset,
            reinterpret_cast<const char *>(&p.preset) + offset,
            is_among(p.of_level, field, offset)};
}

// A click on the preset in use takes back every edit.
void show_presets(dials *bench, game_tuning *tuning, const tuning_changes *of_level) {
    const heft_preset presets[] = {HEFT_PRESET_CLASSIC, HEFT_PRESET_DEFAULT, HEFT_PRESET_ACTION};
    const float width = share_of_line(IM_ARRAYSIZE(presets));
    for (const heft_preset preset : presets) {
        const bool chosen = bench->preset == preset;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              chosen ? panel_colour(THEME_TEAL, 0.5f) : panel_colour(THEME_SLATE));
        if (ImGui::Button(heft_preset_name(preset), {width, em(1.9f)})) {
            bench->preset = preset;
            *tuning = game_tuning_preset(preset);
            tuning_apply(tuning, of_level);
        }
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void show_feel(const page &p) {
    if (!ImGui::CollapsingHeader("The feel", ImGuiTreeNodeFlags_DefaultOpen)) {
        return;
    }
    for (const auto &entry : feel_fields) {
        tuning_change found;
        failure error;
        if (tuning_change_find(&found, entry.name, &error)) {
            show_field(view_of(p, found.field, found.offset), entry.title, false);
        } else {
            show_wrapped_note(error.text);
        }
    }
}

// The first field shown takes the keyboard if `focus_next` is set, and clears it.
void show_section(const page &p, const heft_section *section, size_t offset,
                  const ImGuiTextFilter *filter, bool *focus_next) {
    bool headed = false;
    ImGui::PushID(section->name);
    for (const heft_field *field = section->fields; field < section->fields + section->field_count;
         field++) {
        const std::string words =
            std::string(section->name) + "." + field->name + " " + field->meaning;
        if (!filter->PassFilter(words.c_str())) {
            continue;
        }
        if (!headed && !ImGui::CollapsingHeader(section->name,
                                                filter->IsActive() ? ImGuiTreeNodeFlags_Leaf : 0)) {
            break;
        }
        headed = true;
        show_field(view_of(p, field, offset), field->name, std::exchange(*focus_next, false));
    }
    ImGui::PopID();
}

} // namespace

void panel_show_tuning(dials *bench, game_tuning *tuning, const tuning_changes *of_level,
                       ImGuiTextFilter *filter) {
    const ImGuiIO &io = ImGui::GetIO();
    show_presets(bench, tuning, of_level);
    if (io.KeyCtrl && ImGui::IsKeyPressed(PANEL_KEY(F), false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-em(4.5f));
    bool focus_next = ImGui::InputTextWithHint(
        "##find", "Find a field  Ctrl+F", filter->InputBuf, sizeof filter->InputBuf,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    filter->Build();
    ImGui::SameLine();
    if (ImGui::Button("Save", {-FLT_MIN, 0}) ||
        (io.KeyCtrl && ImGui::IsKeyPressed(PANEL_KEY(S), false))) {
        bench->save_wanted = true;
    }
    ImGui::BeginChild("fields");
    const page p = {tuning, game_tuning_preset(bench->preset), of_level};
    if (!filter->IsActive()) {
        show_feel(p);
    }
    size_t offset = 0;
    for (uint32_t i = 0; const heft_section *section = game_tuning_section(i, &offset); i++) {
        show_section(p, section, offset, filter, &focus_next);
    }
    ImGui::EndChild();
}
