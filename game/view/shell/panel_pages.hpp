// What the panel shows, apart from the plumbing of Dear ImGui.
#ifndef GAME_VIEW_SHELL_PANEL_PAGES_HPP
#define GAME_VIEW_SHELL_PANEL_PAGES_HPP

#include <SDL.h>
#include <imgui.h>

// Dear ImGui 1.87 brought a queue of input events, and its own names for keys.
#define PANEL_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#if PANEL_QUEUES_INPUT
#define PANEL_KEY(letter) ImGuiKey_##letter
#else
#define PANEL_KEY(letter) SDL_SCANCODE_##letter
#endif

extern "C" {
#include "view/hud/canvas.h"
#include "view/shell/panel.h"
}

inline ImVec4 panel_colour(uint32_t colour, float opacity = 1) {
    const auto channel = [colour](int shift) { return float((colour >> shift) & 0xFFu) / 255; };
    return {channel(24), channel(16), channel(8), opacity};
}

inline float em(float count) {
    return count * ImGui::GetFontSize();
}

// The width of each of `count` things that share a line.
inline float share_of_line(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * float(count - 1);
    return (ImGui::GetContentRegionAvail().x - gaps) / float(count);
}

void panel_show_time(dials *bench);
void panel_show_plots(const dials *bench);
void panel_show_costs(const dials *bench);
void panel_show_tuning(dials *bench, game_tuning *tuning, const tuning_changes *of_level,
                       ImGuiTextFilter *filter);

#endif
