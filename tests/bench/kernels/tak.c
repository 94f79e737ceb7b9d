// The twin of tak.sir.
#include <stdint.h>

const int32_t size = 9;

static int tak(int x, int y, int z) {
  if (y >= x) return z;
  return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
}

int64_t run(int32_t n) { return tak(3 * n, 2 * n, n); }
