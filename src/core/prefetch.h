// Hints to fetch memory that will soon be read. They change no result. What is fetched once is the
// first to leave the cache again.
#ifndef HEFT_CORE_PREFETCH_H
#define HEFT_CORE_PREFETCH_H

#define PREFETCH_LINE 64u // bytes that one hint fetches

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_ONCE(address) __builtin_prefetch(address, 0, 0)
#else
#define PREFETCH_ONCE(address) ((void)(address))
#define PREFETCH(address) ((void)(address))
#endif

#endif
