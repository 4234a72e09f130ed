// No tuning file gives a def that the library refuses.
#include "files/tuning_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    game_tuning tuning = game_tuning_default();
    failure error;
    tuning_parse(&tuning, (const char *)bytes, size, "tuning.ini", &error);
    if (heft_tuning_check(&tuning.heft, NULL, NULL) != HEFT_OK) {
        abort();
    }
    return 0;
}
