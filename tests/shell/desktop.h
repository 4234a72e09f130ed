// Runs the real program on a display of its own, and works it with real keys and a real mouse.
// Every wait is for something that the game shows in its trace or its files, never for a time.
#ifndef TESTS_SHELL_DESKTOP_H
#define TESTS_SHELL_DESKTOP_H

#include "shell/sandbox.h"

#include <jansson.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool desktop_is_installed(void);

// cmocka's set-up and tear-down for a group: they start and stop Xvfb, and point DISPLAY at it.
int desktop_open(void **state);
int desktop_close(void **state);

// Starts `heft play WORDS` with its trace in trace.txt, and waits for its first tick.
void desktop_play(const char *const *words);

// Sends a signal to the game, if one is running. Returns its exit status, or minus the signal
// that killed it.
int desktop_stop(int signal_number);
int desktop_await_exit(void);

void desktop_xdotool(const char *const *words);

// Reads on in the trace until a tick passes `test`. The tick lasts until the next call.
const json_t *desktop_await(bool (*test)(const json_t *tick, const void *wanted),
                            const void *wanted, const char *what);
const json_t *desktop_await_event(const char *type);
void desktop_await_text(const char *path, const char *text);

#endif
