#include "view/render/offscreen.h"

#include "base/memory.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#define MOST_DEVICES 8

struct offscreen {
    EGLDisplay display;
    EGLContext context;
};

static bool start_context(offscreen *screen, EGLDisplay display) {
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLConfig config = NULL;
    EGLint found = 0;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display, wanted, &config, 1, &found) &&
        found > 0) {
        *screen = (offscreen){display, eglCreateContext(display, config, EGL_NO_CONTEXT, version)};
        if (screen->context != EGL_NO_CONTEXT &&
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, screen->context)) {
            return true;
        }
    }
    eglTerminate(display);
    return false;
}

static bool has_extension(const char *name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

// Mesa's platform for no display, then each device (as NVIDIA's driver needs), then the default.
static bool start_any_context(offscreen *screen) {
    if (has_extension("EGL_MESA_platform_surfaceless") &&
        start_context(screen,
                      eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL))) {
        return true;
    }
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (has_extension("EGL_EXT_platform_device")) {
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (start_context(screen,
                          eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) {
            return true;
        }
    }
    return start_context(screen, eglGetDisplay(EGL_DEFAULT_DISPLAY));
}

// The context owns it.
static bool bind_new_framebuffer(uint32_t width, uint32_t height) {
    GLuint framebuffer = 0, colour = 0;
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, (GLsizei)width, (GLsizei)height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

offscreen *offscreen_open(uint32_t width, uint32_t height, failure *error) {
    // Mesa would print a warning for each driver that it tries.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    offscreen opened = {0};
    if (!epoxy_has_egl() || !start_any_context(&opened)) {
        failure_set(error, "no usable OpenGL: EGL gave no OpenGL 3.3 context; install a driver, "
                           "such as Debian's libegl1 and libgl1-mesa-dri");
        return NULL;
    }
    offscreen *screen = memory_copy(&opened, 1, sizeof opened);
    if (!bind_new_framebuffer(width, height)) {
        failure_set(error, "OpenGL cannot draw a picture of %ux%u here", width, height);
        offscreen_close(screen);
        return NULL;
    }
    return screen;
}

void offscreen_close(offscreen *screen) {
    if (!screen) {
        return;
    }
    eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(screen->display, screen->context);
    free(screen);
}
