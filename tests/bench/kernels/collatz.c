// The twin of collatz.sir.
#include <stdint.h>

const int32_t size = 60000;

static int64_t steps_from(int64_t x) {
  int64_t steps = 0;
  for (; x != 1; steps++) x = x % 2 ? 3 * x + 1 : x / 2;
  return steps;
}

int64_t run(int32_t n) {
  int64_t total = 0;
  for (int i = 1; i <= n; i++) total += steps_from(i);
  return total;
}
