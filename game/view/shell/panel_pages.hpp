// What the panel shows, apart from the plumbing of Dear ImGui.
#ifndef GAME_VIEW_SHELL_PANEL_PAGES_HPP
#define GAME_VIEW_SHELL_PANEL_PAGES_HPP

#include <SDL.h>
#include <imgui.h>

extern "C" {
#include "view/hud/canvas.h"
#include "view/shell/panel.h"
}

inline ImVec4 panel_colour(uint32_t colour, float opacity = 1) {
    const auto channel = [colour](int shift) { return float((colour >> shift) & 0xFFu) / 255; };
    return {channel(24), channel(16), channel(8), opacity};
}

void panel_show_time(dials *bench);
void panel_show_plots(const dials *bench);
void panel_show_costs(const dials *bench);
void panel_show_tuning(dials *bench, game_tuning *tuning, const tuning_changes *of_level,
                       ImGuiTextFilter *filter);

#endif
