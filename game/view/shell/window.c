#include "view/shell/window.h"

#include <math.h>

#define USUAL_WIDTH 1280
#define USUAL_HEIGHT 720
#define SHARE_OF_LARGE_SCREEN (2.0 / 3)

// Without a display SDL falls back to drivers that show nothing. That is only right when asked for.
static bool start_video(failure *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return FAIL(error, "cannot open a window: %s", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    const bool blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                       strcmp(driver, "evdev") == 0;
    if (blind && !(asked && *asked)) {
        return FAIL(error, "cannot open a window: there is no display; heft sim and heft render "
                           "need none");
    }
    return true;
}

static SDL_Point suitable_size(void) {
    SDL_Rect screen = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    const double fit = fmin((double)screen.w / USUAL_WIDTH, (double)screen.h / USUAL_HEIGHT);
    const double scale = fmin(fit, fmax(1, fit * SHARE_OF_LARGE_SCREEN));
    return (SDL_Point){(int)(USUAL_WIDTH * scale), (int)(USUAL_HEIGHT * scale)};
}

static bool create_window(window *w, SDL_Point size, failure *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    w->handle =
        SDL_CreateWindow("Heft", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    w->context = w->handle ? SDL_GL_CreateContext(w->handle) : NULL;
    if (!w->context) {
        return FAIL(error, "no usable OpenGL: the game needs version 3.3 (%s)", SDL_GetError());
    }
    // Adaptive where the driver has it: a late frame tears instead of waiting for the next.
    if (SDL_GL_SetSwapInterval(-1) != 0) {
        SDL_GL_SetSwapInterval(1);
    }
    return true;
}

bool window_open(window *w, uint32_t width, uint32_t height, failure *error) {
    *w = (window){0};
    if (!start_video(error) ||
        !create_window(w, width ? (SDL_Point){(int)width, (int)height} : suitable_size(), error)) {
        window_close(w);
        return false;
    }
    // Face buttons go by position, so that jump is the lowest one on a Switch pad too.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // the game goes on without pads if this fails
    window_measure(w);
    return true;
}

void window_close(window *w) {
    if (w->context) {
        SDL_GL_DeleteContext(w->context);
    }
    if (w->handle) {
        SDL_DestroyWindow(w->handle);
    }
    SDL_Quit();
    *w = (window){0};
}

void window_measure(window *w) {
    int units = 0;
    SDL_GetWindowSize(w->handle, &units, NULL);
    SDL_GL_GetDrawableSize(w->handle, &w->width, &w->height);
    w->width = SDL_max(w->width, 1);
    w->height = SDL_max(w->height, 1);
    w->density = (float)w->width / (float)SDL_max(units, 1);
}

int window_refresh_rate(const window *w) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(w->handle), &mode);
    return mode.refresh_rate;
}

void window_set_full_screen(window *w, bool full_screen) {
    if (w->full_screen != full_screen) {
        w->full_screen = full_screen;
        SDL_SetWindowFullscreen(w->handle, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void window_capture_mouse(bool captured) {
    if ((SDL_GetRelativeMouseMode() == SDL_TRUE) != captured) {
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void window_take_text(bool taken) {
    if ((SDL_IsTextInputActive() == SDL_TRUE) != taken) {
        (taken ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}
