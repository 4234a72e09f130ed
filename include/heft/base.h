// What every header needs: the version, statuses and the allocator.
#ifndef HEFT_BASE_H
#define HEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HEFT_VERSION_MAJOR 1
#define HEFT_VERSION_MINOR 1
#define HEFT_VERSION_PATCH 0

#if defined(HEFT_SHARED) && defined(_WIN32) && defined(HEFT_EXPORTING)
#define HEFT_VISIBLE __declspec(dllexport)
#elif defined(HEFT_SHARED) && defined(_WIN32)
#define HEFT_VISIBLE __declspec(dllimport)
#elif defined(HEFT_SHARED) && defined(__GNUC__)
#define HEFT_VISIBLE __attribute__((visibility("default")))
#else
#define HEFT_VISIBLE
#endif

#ifdef __cplusplus
#define HEFT_API extern "C" HEFT_VISIBLE
#else
#define HEFT_API HEFT_VISIBLE
#endif

// A function that is inline in C. The library exports it too, for other languages.
#ifdef HEFT_EXPORTING_INLINE
#define HEFT_INLINE HEFT_API
#else
#define HEFT_INLINE static inline
#endif

// A call that fails leaves its state untouched. Numbers never change.
typedef enum heft_status {
    HEFT_OK = 0,
    HEFT_ERROR_NULL = 1,
    HEFT_ERROR_NOT_FINITE = 2,
    HEFT_ERROR_RANGE = 3,
    HEFT_ERROR_DEF = 4,
    HEFT_ERROR_DT = 5,
    HEFT_ERROR_WORLD = 6,
    HEFT_ERROR_STATE = 7,
    HEFT_ERROR_MEMORY = 8,
    HEFT_ERROR_LIMIT = 9,
    HEFT_ERROR_EMPTY_MESH = 10,
    HEFT_ERROR_INDEX = 11,
    HEFT_ERROR_NOT_HUMANOID = 12,
} heft_status;

// A sentence that names the cause. Never null.
HEFT_API const char *heft_status_text(heft_status status);

// The version of the linked library, as "major.minor.patch".
HEFT_API const char *heft_version(void);

// Where a call takes an allocator, null means malloc and free.
typedef struct heft_allocator {
    void *user;
    void *(*allocate)(void *user, size_t size); // aligned like malloc; null when exhausted
    void (*release)(void *user, void *memory);
} heft_allocator;

// Hashes plain data, such as any state struct. Start with `seed` 0; pass a hash to chain.
HEFT_API uint64_t heft_hash(uint64_t seed, const void *data, size_t size);

#endif
