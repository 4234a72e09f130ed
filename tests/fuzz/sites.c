// Sites that read are finite.
#include "files/pieces.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    heft_vec3 *sites = NULL;
    uint32_t count = 0;
    failure error;
    pieces_parse_sites((const char *)bytes, size, "a.sites", &sites, &count, &error);
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(heft_length(sites[i]))) {
            abort();
        }
    }
    free(sites);
    return 0;
}
