// An allocator that keeps accounts, and can be made to fail.
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include <heft/base.h>

typedef struct ledger {
    size_t requests;
    size_t failing; // the request that is refused, from 1; 0 for none
    size_t blocks, bytes, most_bytes;
} ledger;

heft_allocator ledger_allocator(ledger *accounts);

#endif
