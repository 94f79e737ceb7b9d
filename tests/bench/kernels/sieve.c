// The twin of sieve.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 300000;

static int count_primes(int8_t* composite, int n) {
  for (int i = 0; i < n; i++) composite[i] = 0;
  int count = 0;
  for (int i = 2; i < n; i++) {
    if (composite[i]) continue;
    count++;
    for (int j = i + i; j < n; j += i) composite[j] = 1;
  }
  return count;
}

int64_t run(int32_t n) {
  int8_t* composite = calloc(n, 1);
  int64_t total = 0;
  for (int round = 0; round < 20; round++) total += count_primes(composite, n);
  free(composite);
  return total;
}
