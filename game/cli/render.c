#include "base/meter.h"
#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "files/output.h"
#include "sim/game.h"
#include "view/hud/hud.h"
#include "view/render/offscreen.h"
#include "view/render/picture.h"
#include "view/scene/stage.h"

#include <string.h>

#define MOST_PICTURES 100000
#define LATEST_TIME 86400.0 // s
#define USUAL_FPS 2.0

// What the command line asks for.
typedef struct request {
    const char *level, *folder, *tuning;
    sim_options sim;
    uint32_t size[2];
    render_quality quality;
    bool debug, no_hud;
    double fps, from, to;
    LIST(double) times; // s, rising

    bool orbits, stands;
    double camera[6]; // of --orbit or --camera
} request;

typedef struct studio {
    offscreen *screen;
    renderer *renderer;
    hud *hud;
    stage *stage;
} studio;

static int compare_times(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool read_times(request *q, const char *text) {
    const size_t room = strlen(text) / 2 + 1;
    q->times.items = memory_take(room, sizeof *q->times.items);
    q->times.count = (uint32_t)options_read_numbers(text, q->times.items, room);
    qsort(q->times.items, q->times.count, sizeof *q->times.items, compare_times);
    return q->times.count > 0 && q->times.items[0] >= 0.0 &&
           q->times.items[q->times.count - 1] <= LATEST_TIME;
}

static bool read_camera(request *q, const char *text, size_t count) {
    bool good = options_read_numbers(text, q->camera, count) == count;
    for (size_t i = 0; good && i < count; i++) {
        good = fabs(q->camera[i]) <= 1e5;
    }
    return good;
}

static int check_request(request *q, const char *times, const char *orbit, const char *camera) {
    if (times && (q->fps > 0.0 || q->from > 0.0 || q->to >= 0.0)) {
        return options_misuse("render", "--times does not go with --fps, --from or --to");
    }
    if (times && !read_times(q, times)) {
        return options_misuse("render",
                              "--times takes seconds from 0 to %g, such as 0.5,1,2; not '%s'",
                              LATEST_TIME, times);
    }
    if (orbit && camera) {
        return options_misuse("render", "--orbit does not go with --camera");
    }
    if (orbit && !(read_camera(q, orbit, 3) && q->camera[2] > 0.0)) {
        return options_misuse(
            "render", "--orbit takes a yaw, a pitch and a distance, such as 90,-10,4; not '%s'",
            orbit);
    }
    if (camera && !read_camera(q, camera, 6)) {
        return options_misuse("render", "--camera takes two points, such as 5,2,0,0,1,-8; not '%s'",
                              camera);
    }
    q->orbits = orbit != NULL;
    q->stands = camera != NULL;
    return EXIT_DONE;
}

static bool read_request(request *q, int argc, char **argv, int *status) {
    const char *times = NULL, *orbit = NULL, *camera = NULL;
    uint32_t quality = RENDER_HIGH;
    sim_flags flags = {0};
    const option options[] = {
        {"LEVEL", NULL, "a level file, or a model to stand on", .required = true,
         .text = &q->level},
        {"-o", "DIR", "the folder for frame_0000.png and on", .required = true, .text = &q->folder},
        {"--times", "T,T,...", "a picture at each of these seconds", .text = &times},
        {"--fps", "N", "pictures a second (2)", .number = &q->fps, .low = 0.001, .high = 1000},
        {"--from", "T", "the second that --fps starts at (0)", .number = &q->from,
         .high = LATEST_TIME},
        {"--to", "T", "the second that it ends at (the level's)", .number = &q->to,
         .high = LATEST_TIME},
        {"--size", "WxH", "in pixels (960x540)", .size = q->size, .low = 1, .high = 8192},
        {"--debug", NULL, "draw the probes, curves and arcs, as F3 does", .on = &q->debug},
        {"--quality", "low|medium|high", "of the graphics (high)", .choice = &quality},
        {"--no-hud", NULL, "leave out the reticle, bars and prompts", .on = &q->no_hud},
        {"--orbit", "YAW,PITCH,M", "watch the player along these angles, from this far",
         .text = &orbit},
        {"--camera", "X,Y,Z,X,Y,Z", "watch from the first point toward the second",
         .text = &camera},
        SIM_FLAG_ROWS(&flags),
    };
    if (!options_parse(argc, argv,
                       "Runs a level's script with no display, and saves pictures of it.", options,
                       COUNT_OF(options), status)) {
        return false;
    }
    q->sim = sim_flags_options(&flags);
    q->tuning = flags.tuning;
    q->quality = (render_quality)quality;
    *status = check_request(q, times, orbit, camera);
    return *status == EXIT_DONE;
}

// Each picture shows the end of its own share of the run, as each line of the trace does.
static bool list_regular_times(request *q, const level *l, failure *error) {
    const double fps = q->fps > 0.0 ? q->fps : USUAL_FPS;
    const double to = q->to >= 0.0 ? q->to : l->seconds;
    const double count = fmax(floor((to - q->from) * fps + 1e-6), 1.0);
    if (to < q->from) {
        return FAIL(error, "%s: --from %g is after the end, at %g s", q->level, q->from, to);
    }
    if (count > MOST_PICTURES) {
        return FAIL(error, "%s: that is %.0f pictures, and the limit is %d", q->level, count,
                    MOST_PICTURES);
    }
    for (uint32_t i = 1; i <= (uint32_t)count; i++) {
        *LIST_APPEND(q->times) = fmin(q->from + i / fps, to);
    }
    return true;
}

static bool open_studio(studio *st, const request *q, const sim *s, failure *error) {
    st->screen = offscreen_open(q->size[0], q->size[1], error);
    st->renderer = st->screen ? renderer_create(error) : NULL;
    st->hud = st->renderer ? hud_create(error) : NULL;
    st->stage = st->hud ? stage_create(st->renderer, s) : NULL;
    return st->stage != NULL;
}

static void close_studio(studio *st) {
    stage_destroy(st->stage);
    if (st->hud) {
        hud_destroy(st->hud);
    }
    renderer_destroy(st->renderer);
    offscreen_close(st->screen);
}

static heft_transform detached_camera(const request *q, const sim *s, float blend) {
    const double *c = q->camera;
    heft_vec3 eye = heft_v3((float)c[0], (float)c[1], (float)c[2]);
    heft_vec3 ahead = heft_subtract(heft_v3((float)c[3], (float)c[4], (float)c[5]), eye);
    if (q->orbits) {
        heft_vec3 chest = heft_lerp(s->previous_player.motor.feet, s->player.motor.feet, blend);
        chest.y += 1.2f;
        ahead = heft_direction((float)c[0] * HEFT_DEGREE, (float)c[1] * HEFT_DEGREE);
        eye = heft_add_scaled(chest, ahead, -(float)c[2]);
    }
    return (heft_transform){eye, heft_quat_from_angles(heft_direction_angles(ahead))};
}

static void draw_picture(const studio *st, const request *q, const sim *s, float blend) {
    const heft_view view = sim_view(
        s, (heft_view_input){.blend = blend, .aspect = (float)q->size[0] / (float)q->size[1]});
    const bool detached = q->orbits || q->stands;
    const stage_shot shot = {.width = q->size[0],
                             .height = q->size[1],
                             .blend = blend,
                             .camera = detached ? detached_camera(q, s, blend) : view.camera,
                             .field_of_view = detached ? 45.0f * HEFT_DEGREE : view.field_of_view,
                             .near_plane = detached ? 0.0f : view.near_plane,
                             .quality = q->quality,
                             .detached = detached};
    stage_draw(st->stage, &shot);
    if (!q->no_hud && !detached) {
        hud_draw(st->hud, s,
                 &(hud_frame){.width = shot.width,
                              .height = shot.height,
                              .blend = blend,
                              .camera = shot.camera,
                              .field_of_view = shot.field_of_view});
    }
}

static bool save_picture(const request *q, uint32_t index, failure *error) {
    const size_t room = strlen(q->folder) + 32;
    char *path = memory_take(room, 1);
    snprintf(path, room, q->times.count > 10000 ? "%s/frame_%06u.png" : "%s/frame_%04u.png",
             q->folder, index);
    const picture image = picture_read(q->size[0], q->size[1]);
    const bool saved = picture_save(&image, path, error);
    free(image.rgb);
    free(path);
    return saved;
}

static bool take_pictures(const studio *st, const request *q, sim *s, failure *error) {
    meter bar = meter_start("rendering", q->times.count);
    bool good = true;
    for (uint32_t i = 0; good && i < q->times.count; i++) {
        const double time = q->times.items[i];
        while (s->tick == 0 || s->tick < level_tick_at(time, s->hz)) {
            sim_step_script(s);
            stage_observe(st->stage);
            hud_observe(st->hud, s);
            meter_update(&bar, i);
        }
        // Before the first tick the camera has no place yet.
        const float early = s->tick > 1 ? (float)((sim_time(s) - time) * s->hz) : 0.0f;
        draw_picture(st, q, s, heft_clamp(1.0f - early, 0.0f, 1.0f));
        good = save_picture(q, i, error);
    }
    meter_finish(&bar);
    return good;
}

static bool render_level(request *q, failure *error) {
    game g;
    if (!game_open(&g, q->level, q->tuning, &q->sim, error)) {
        return false;
    }
    g.sim->debug = q->debug;
    studio st = {0};
    const bool good = (q->times.count > 0 || list_regular_times(q, &g.level, error)) &&
                      open_studio(&st, q, g.sim, error) && output_make_folder(q->folder, error) &&
                      take_pictures(&st, q, g.sim, error);
    close_studio(&st);
    game_close(&g);
    return good;
}

int command_render(int argc, char **argv) {
    request q = {.size = {960, 540}, .to = -1.0};
    int status = EXIT_DONE;
    failure error;
    if (read_request(&q, argc, argv, &status)) {
        if (render_level(&q, &error)) {
            printf("saved %u picture%s in %s\n", q.times.count, q.times.count == 1 ? "" : "s",
                   q.folder);
        } else {
            status = command_fail(&error);
        }
    }
    free(q.times.items);
    return status;
}
