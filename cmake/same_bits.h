// Results must not depend on the compiler, so each operation is rounded on its own. This comes
// before every source file of the library.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile Heft without fast math: it checks for NaN, and gives the same bits everywhere."
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
// GCC's vectoriser fuses alternating sums and differences even with contraction off, and drops the
// rounding where a double goes to a float and back.
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
