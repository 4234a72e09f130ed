#include "support/scratch.h"

#include "base/memory.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[PATH_MAX];
static char earlier_folder[PATH_MAX];

int scratch_enter(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/heft-test-XXXXXX", temporary ? temporary : "/tmp");
    return getcwd(earlier_folder, sizeof earlier_folder) && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    return chdir(earlier_folder) == 0 ? nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

void scratch_write_bytes(const char *path, const void *bytes, size_t size) {
    // Some file systems wait for the disk when a file is emptied and written again.
    remove(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void scratch_write(const char *path, const char *text) {
    scratch_write_bytes(path, text, strlen(text));
}

char *scratch_read(const char *path, size_t *size) {
    struct stat facts = {0};
    if (stat(path, &facts) != 0) {
        fail_msg("there is no file %s", path);
    }
    char *bytes = memory_take((size_t)facts.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t count = fread(bytes, 1, (size_t)facts.st_size, file);
    fclose(file);
    if (size) {
        *size = count;
    }
    return bytes;
}

static void collect(FILE *file, char *text, size_t room) {
    rewind(file);
    text[fread(text, 1, room - 1, file)] = '\0';
    fclose(file);
}

const command_result *scratch_run(const char *format, ...) {
    static command_result result;
    char command[4 * PATH_MAX] = "PATH=\"${0%/*}:$PATH\"; ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    assert_true(out && err);
    const pid_t child = fork();
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execlp("sh", "sh", "-c", command, HEFT_PROGRAM, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    collect(out, result.out, sizeof result.out);
    collect(err, result.err, sizeof result.err);
    return &result;
}

void expect_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%.2000s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}
