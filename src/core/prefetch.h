// A hint to fetch memory that will soon be read. It changes no result.
#ifndef HEFT_CORE_PREFETCH_H
#define HEFT_CORE_PREFETCH_H

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

#endif
