// The exported copies of the headers' inline functions, which bindings cannot inline.
#ifndef HEFT_EXPORTING_INLINE
#define HEFT_EXPORTING_INLINE
#endif

#include <heft/heft.h>
