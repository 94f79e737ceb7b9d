// The twin of fib.sir.
#include <stdint.h>

const int32_t size = 35;

static int64_t fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

int64_t run(int32_t n) { return fib(n); }
