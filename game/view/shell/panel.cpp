#include "view/shell/panel_pages.hpp"

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <deque>

struct panel {
    std::deque<SDL_Event> events;
    ImGuiTextFilter filter;
    ImVec2 pointer{-FLT_MAX, -FLT_MAX}; // px
    bool button_down = false;
    const char *font_file = nullptr;
    float scale = 0; // px to a point, that the font and the style were made for
};

namespace {

constexpr float panel_width = 400;   // points
constexpr float least_scale = 0.25f; // Dear ImGui aborts if a size in its style rounds to 0
constexpr float text_size = 15;      // points

void set_colours(ImGuiStyle *style) {
    const struct {
        ImGuiCol part;
        ImVec4 colour;
    } colours[] = {
        {ImGuiCol_Text, panel_colour(THEME_PAPER)},
        {ImGuiCol_TextDisabled, panel_colour(THEME_MUTED, 0.75f)},
        {ImGuiCol_WindowBg, panel_colour(THEME_INK)},
        {ImGuiCol_PopupBg, panel_colour(THEME_INK)},
        {ImGuiCol_FrameBg, panel_colour(THEME_SLATE, 0.6f)},
        {ImGuiCol_FrameBgHovered, panel_colour(THEME_SLATE)},
        {ImGuiCol_FrameBgActive, panel_colour(THEME_SLATE)},
        {ImGuiCol_Button, panel_colour(THEME_SLATE)},
        {ImGuiCol_ButtonHovered, panel_colour(THEME_TEAL, 0.5f)},
        {ImGuiCol_ButtonActive, panel_colour(THEME_TEAL, 0.7f)},
        {ImGuiCol_Header, panel_colour(THEME_TEAL, 0.16f)},
        {ImGuiCol_HeaderHovered, panel_colour(THEME_TEAL, 0.35f)},
        {ImGuiCol_HeaderActive, panel_colour(THEME_TEAL, 0.5f)},
        {ImGuiCol_SliderGrab, panel_colour(THEME_TEAL, 0.35f)},
        {ImGuiCol_SliderGrabActive, panel_colour(THEME_GOLD, 0.45f)},
        {ImGuiCol_CheckMark, panel_colour(THEME_GOLD)},
        {ImGuiCol_Separator, panel_colour(THEME_SLATE)},
        {ImGuiCol_ScrollbarBg, panel_colour(THEME_INK, 0)},
        {ImGuiCol_ScrollbarGrab, panel_colour(THEME_SLATE)},
        {ImGuiCol_PlotHistogram, panel_colour(THEME_TEAL, 0.7f)},
    };
    for (const auto &entry : colours) {
        style->Colors[entry.part] = entry.colour;
    }
}

void fit_to_scale(float scale, const char *font_file) {
    ImGuiStyle style;
    set_colours(&style);
    style.WindowBorderSize = 0;
    style.WindowPadding = {14, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.GrabRounding = 3;
    style.GrabMinSize = 8;
    style.ScrollbarSize = 12;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;

    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    fonts->Clear();
    fonts->AddFontFromFileTTF(font_file, roundf(text_size * scale));
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

// True when the event needs a frame to itself.
bool feed_event(panel *p, const SDL_Event &event, float density) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        p->pointer = {float(event.motion.x) * density, float(event.motion.y) * density};
        return !p->events.empty() && p->events.front().type == SDL_MOUSEBUTTONDOWN;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        p->pointer = {float(event.button.x) * density, float(event.button.y) * density};
        p->button_down =
            event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        ImGui_ImplSDL2_ProcessEvent(&event);
#if !PANEL_QUEUES_INPUT
        // The back end reads the modifiers as they are now, not as they were at the event.
        ImGui::GetIO().KeyCtrl = event.key.keysym.mod & KMOD_CTRL;
        ImGui::GetIO().KeyShift = event.key.keysym.mod & KMOD_SHIFT;
#endif
        return true;
    default:
        ImGui_ImplSDL2_ProcessEvent(&event);
        return false;
    }
}

void feed_events(panel *p, float density) {
    for (bool enough = false; !enough && !p->events.empty();) {
        const SDL_Event event = p->events.front();
        p->events.pop_front();
        enough = feed_event(p, event, density);
    }
}

// Overrides what the back end has found out for itself.
void point(ImVec2 at, bool down) {
    ImGuiIO &io = ImGui::GetIO();
#if PANEL_QUEUES_INPUT
    io.ConfigInputTrickleEventQueue = false; // feed_events paces them
    io.AddMousePosEvent(at.x, at.y);
    io.AddMouseButtonEvent(0, down);
#else
    io.MousePos = at;
    io.MouseDown[0] = down;
    io.MouseDown[1] = io.MouseDown[2] = false;
#endif
}

// Everything is in pixels, so that text is sharp at any density.
void start_frame(panel *p, const window *host, bool has_mouse) {
    const float scale = heft_max(least_scale, canvas_scale(host->width, host->height));
    if (scale != p->scale) {
        p->scale = scale;
        fit_to_scale(scale, p->font_file);
    }
    feed_events(p, host->density);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {float(host->width), float(host->height)};
    io.DisplayFramebufferScale = {1, 1};
    point(has_mouse ? p->pointer : ImVec2{-FLT_MAX, -FLT_MAX}, has_mouse && p->button_down);
    if (!has_mouse) {
        io.ClearInputKeys(); // their releases go to the game
    }
    ImGui::NewFrame();
}

void show_heading(bool has_mouse) {
    ImGui::TextColored(panel_colour(THEME_GOLD), "WORKBENCH");
    ImGui::SameLine();
    ImGui::TextDisabled("%s", has_mouse ? "  Click the scene to play. F1 closes."
                                        : "  Esc frees the mouse. F1 closes.");
}

} // namespace

panel *panel_create(const window *host, const char *font_file) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplSDL2_InitForOpenGL(host->handle, host->context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    panel *p = new panel;
    p->font_file = font_file;
    return p;
}

void panel_destroy(panel *p) {
    if (p) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        delete p;
    }
}

void panel_handle(panel *p, const SDL_Event *event) {
    p->events.push_back(*event);
}

int panel_left(const window *host) {
    return host->width - int(panel_width * canvas_scale(host->width, host->height));
}

bool panel_is_typing(const panel *p) {
    return p && ImGui::GetIO().WantTextInput;
}

void panel_draw(panel *p, const window *host, dials *bench, game_tuning *tuning,
                const tuning_changes *of_level) {
    start_frame(p, host, bench->panel_has_mouse);
    ImGui::SetNextWindowPos({float(host->width), 0}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({float(host->width - panel_left(host)), float(host->height)});
    ImGui::Begin("Workbench", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    show_heading(bench->panel_has_mouse);
    panel_show_time(bench);
    if (ImGui::CollapsingHeader("Measurements")) {
        panel_show_plots(bench);
        panel_show_costs(bench);
    }
    ImGui::Separator();
    panel_show_tuning(bench, tuning, of_level, &p->filter);
    ImGui::End();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
