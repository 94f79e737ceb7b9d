// The twin of chacha.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 120000;

static uint32_t rotl(uint32_t x, int count) { return x << count | x >> (32 - count); }

#define STEP(a, b, c, count) (a += b, c = rotl(c ^ a, count))
#define QUARTER(a, b, c, d) (STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7))

static void block(uint32_t* state) {
  uint32_t x0 = state[0];
  uint32_t x1 = state[1];
  uint32_t x2 = state[2];
  uint32_t x3 = state[3];
  uint32_t x4 = state[4];
  uint32_t x5 = state[5];
  uint32_t x6 = state[6];
  uint32_t x7 = state[7];
  uint32_t x8 = state[8];
  uint32_t x9 = state[9];
  uint32_t x10 = state[10];
  uint32_t x11 = state[11];
  uint32_t x12 = state[12];
  uint32_t x13 = state[13];
  uint32_t x14 = state[14];
  uint32_t x15 = state[15];
  for (int round = 0; round < 10; round++) {
    QUARTER(x0, x4, x8, x12);
    QUARTER(x1, x5, x9, x13);
    QUARTER(x2, x6, x10, x14);
    QUARTER(x3, x7, x11, x15);
    QUARTER(x0, x5, x10, x15);
    QUARTER(x1, x6, x11, x12);
    QUARTER(x2, x7, x8, x13);
    QUARTER(x3, x4, x9, x14);
  }
  state[0] += x0;
  state[1] += x1;
  state[2] += x2;
  state[3] += x3;
  state[4] += x4;
  state[5] += x5;
  state[6] += x6;
  state[7] += x7;
  state[8] += x8;
  state[9] += x9;
  state[10] += x10;
  state[11] += x11;
  state[12] += x12;
  state[13] += x13;
  state[14] += x14;
  state[15] += x15;
}

int64_t run(int32_t n) {
  uint32_t* state = calloc(16, sizeof *state);
  for (int i = 0; i < 16; i++) state[i] = i;
  for (int i = 0; i < n; i++) block(state);
  uint32_t first = state[0];
  free(state);
  return first;
}
