#include <heft/base.h>

#define VERSION_QUOTE(x) #x
#define VERSION_TEXT(a, b, c) VERSION_QUOTE(a) "." VERSION_QUOTE(b) "." VERSION_QUOTE(c)

const char *heft_version(void) {
    return VERSION_TEXT(HEFT_VERSION_MAJOR, HEFT_VERSION_MINOR, HEFT_VERSION_PATCH);
}

const char *heft_status_text(heft_status status) {
    switch (status) {
    case HEFT_OK:
        return "no error";
    case HEFT_ERROR_NULL:
        return "a required pointer is null";
    case HEFT_ERROR_NOT_FINITE:
        return "a number is NaN or infinite";
    case HEFT_ERROR_RANGE:
        return "an argument is out of range";
    case HEFT_ERROR_DEF:
        return "a field of the def is out of range; start from its default function, and ask "
               "heft_tuning_check which field it is";
    case HEFT_ERROR_DT:
        return "dt must be above 0 and at most 0.25 seconds";
    case HEFT_ERROR_WORLD:
        return "the world lacks a callback, or does not answer as it must";
    case HEFT_ERROR_STATE:
        return "the state is not initialised, or does not allow this call now";
    case HEFT_ERROR_MEMORY:
        return "out of memory";
    case HEFT_ERROR_LIMIT:
        return "the input is past a documented limit";
    case HEFT_ERROR_EMPTY_MESH:
        return "the mesh has no triangle with any area";
    case HEFT_ERROR_INDEX:
        return "an index, id or name refers to nothing that exists";
    case HEFT_ERROR_NOT_HUMANOID:
        return "the skeleton lacks bones that a humanoid needs";
    }
    return "unknown status";
}

// FNV-1a.
uint64_t heft_hash(uint64_t seed, const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t hash = seed ^ 0xcbf29ce484222325u;
    for (size_t i = 0; bytes && i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3u;
    }
    return hash;
}
