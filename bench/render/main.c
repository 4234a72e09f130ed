// What a frame of the built-in level costs at each quality, on whatever OpenGL is at hand.
#include "base/clock.h"
#include "sim/game.h"
#include "view/render/offscreen.h"
#include "view/scene/stage.h"

#include <epoxy/gl.h>

#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    TRIES = 8,
    SETTLING_TICKS = 30
};

static void time_frames(stage *st, const sim *s, render_quality quality, const char *name) {
    const heft_view view = sim_view(s, (heft_view_input){.blend = 1.0f});
    double wall = INFINITY, processor = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        const double started = clock_seconds();
        const clock_t used = clock(); // of all threads, since a software renderer has several
        stage_draw(st, &(stage_shot){.width = WIDTH,
                                     .height = HEIGHT,
                                     .blend = 1.0f,
                                     .camera = view.camera,
                                     .field_of_view = view.field_of_view,
                                     .quality = quality});
        glFinish();
        wall = fmin(wall, clock_seconds() - started);
        processor = fmin(processor, (double)(clock() - used) / CLOCKS_PER_SEC);
    }
    printf("%-8s %10.1f %14.1f %16.0f\n", name, 1e3 * wall, 1e3 * processor, 1.0 / wall);
}

int main(int argc, char **argv) {
    game g;
    failure error;
    offscreen *screen = offscreen_open(WIDTH, HEIGHT, &error);
    renderer *r = screen ? renderer_create(&error) : NULL;
    if (!r || !game_open(&g, argc > 1 ? argv[1] : NULL, NULL, &(sim_options){0}, &error)) {
        fprintf(stderr, "bench_render: %s\n", error.text);
        return 1;
    }
    stage *st = stage_create(r, g.sim);
    for (int i = 0; i < SETTLING_TICKS; i++) {
        sim_step(g.sim);
        stage_observe(st);
    }
    printf("The level's first view at %dx%d on %s, best of %d\n", WIDTH, HEIGHT, renderer_device(),
           TRIES);
    printf("%-8s %10s %14s %16s\n", "quality", "frame ms", "processor ms", "frames a second");
    time_frames(st, g.sim, RENDER_LOW, "low");
    time_frames(st, g.sim, RENDER_MEDIUM, "medium");
    time_frames(st, g.sim, RENDER_HIGH, "high");
    stage_destroy(st);
    game_close(&g);
    renderer_destroy(r);
    offscreen_close(screen);
    return 0;
}
