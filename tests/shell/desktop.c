#include "shell/desktop.h"

#include "base/clock.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE 180.0 // s; only a failing test waits this long
#define MOST_WORDS 32

extern char **environ;

static pid_t server, player;
static FILE *trace;
static json_t *last_tick;

// 0 when the program is not installed. A null path keeps the test's own stream.
static pid_t start(const char *const *first, const char *const *more, const char *out,
                   const char *err) {
    const char *words[MOST_WORDS] = {0};
    size_t count = 0;
    for (; *first; first++) {
        words[count++] = *first;
    }
    for (; more && *more && count < MOST_WORDS - 1; more++) {
        words[count++] = *more;
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    const char *const paths[] = {[STDOUT_FILENO] = out, [STDERR_FILENO] = err};
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (paths[stream]) {
            posix_spawn_file_actions_addopen(&files, stream, paths[stream],
                                             O_WRONLY | O_CREAT | O_TRUNC, 0600);
        }
    }
    pid_t child = 0;
    const int failed =
        words[0] ? posix_spawnp(&child, words[0], &files, NULL, (char *const *)words, environ) : 1;
    posix_spawn_file_actions_destroy(&files);
    return failed ? 0 : child;
}

static int status_of(pid_t child) {
    int status = 0;
    if (child <= 0 || waitpid(child, &status, 0) != child) {
        return INT32_MIN;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

bool desktop_is_installed(void) {
    return scratch_run("command -v Xvfb && command -v xdotool")->status == 0;
}

int desktop_open(void **state) {
    (void)state;
    int ends[2];
    if (pipe(ends) != 0) {
        return -1;
    }
    // -r turns key repeat off, or a stall would type a letter twice.
    char pipe_name[16], display[16] = ":";
    snprintf(pipe_name, sizeof pipe_name, "%d", ends[1]);
    server = start(WORDS("Xvfb", "-displayfd", pipe_name, "-screen", "0", "320x180x24", "-nolisten",
                         "tcp", "-noreset", "-r"),
                   NULL, NULL, "/dev/null");
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    const bool ready = answer && fscanf(answer, "%10[0-9]\n", display + 1) == 1;
    if (answer) {
        fclose(answer);
    }
    // The OpenGL driver loses its caches as it unloads. test_frames.c checks the shell for leaks.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    return ready ? setenv("DISPLAY", display, 1) | setenv("SDL_VIDEODRIVER", "x11", 1) : -1;
}

int desktop_close(void **state) {
    (void)state;
    return server && kill(server, SIGTERM) == 0 ? status_of(server) : -1;
}

void desktop_xdotool(const char *const *words) {
    assert_int_equal(status_of(start(WORDS("xdotool"), words, "/dev/null", NULL)), 0);
}

static bool has_ended(void) {
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)player, &ending, WEXITED | WNOHANG | WNOWAIT);
    return ending.si_pid != 0;
}

static void wait_a_moment(double since, const char *what) {
    if (has_ended() || clock_seconds() - since > PATIENCE) {
        status_of(start(WORDS("cat", "err.txt"), NULL, NULL, NULL));
        fail_msg("the game %s before: %s", has_ended() ? "ended" : "was given up on", what);
    }
    nanosleep(&(struct timespec){.tv_nsec = 10 * 1000 * 1000}, NULL);
}

void desktop_await_text(const char *path, const char *text) {
    for (const double since = clock_seconds(); !sandbox_holds(path, text);) {
        wait_a_moment(since, text);
    }
}

void desktop_play(const char *const *words) {
    remove("trace.txt");
    player = start(WORDS(HEFT_PROGRAM, "play", "--size", "320x180", "--quality", "low", "--trace",
                         "trace.txt"),
                   words, "out.txt", "err.txt");
    assert_int_not_equal(player, 0);
    desktop_await_text("trace.txt", "\n");
    trace = fopen("trace.txt", "r");
    assert_non_null(trace);
}

int desktop_await_exit(void) {
    for (const double since = clock_seconds();
         !has_ended() && clock_seconds() - since < PATIENCE;) {
        nanosleep(&(struct timespec){.tv_nsec = 10 * 1000 * 1000}, NULL);
    }
    return desktop_stop(SIGKILL);
}

int desktop_stop(int signal_number) {
    if (player) {
        kill(player, signal_number);
    }
    const int status = status_of(player);
    if (trace) {
        fclose(trace);
    }
    json_decref(last_tick);
    player = 0;
    trace = NULL;
    last_tick = NULL;
    return status;
}

// False when the game has not yet written a whole line more.
static bool read_tick(void) {
    const long place = ftell(trace);
    char *line = NULL;
    size_t capacity = 0;
    const ssize_t length = getline(&line, &capacity, trace);
    const bool whole = length > 0 && line[length - 1] == '\n';
    if (whole) {
        json_decref(last_tick);
        last_tick = json_loads(line, 0, NULL);
    } else {
        fseek(trace, place, SEEK_SET);
    }
    free(line);
    return whole;
}

const json_t *desktop_await(bool (*test)(const json_t *tick, const void *wanted),
                            const void *wanted, const char *what) {
    for (const double since = clock_seconds();;) {
        if (!read_tick()) {
            wait_a_moment(since, what);
        } else if (test(last_tick, wanted)) {
            return last_tick;
        }
    }
}

static bool has_event(const json_t *tick, const void *type) {
    const json_t *events = json_object_get(tick, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (strcmp(json_string_value(json_object_get(json_array_get(events, i), "type")), type) ==
            0) {
            return true;
        }
    }
    return false;
}

const json_t *desktop_await_event(const char *type) {
    return desktop_await(has_event, type, type);
}
