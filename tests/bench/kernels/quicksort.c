// The twin of quicksort.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 200000;

static uint32_t next_random(uint32_t state) { return state * 1664525 + 1013904223; }

static int32_t* random_array(int n) {
  int32_t* a = calloc(n, sizeof *a);
  uint32_t state = 1;
  for (int i = 0; i < n; i++) {
    state = next_random(state);
    a[i] = state >> 8;
  }
  return a;
}

static uint64_t checksum(const int32_t* a, int n) {
  uint64_t sum = 0;
  for (int i = 0; i < n; i++) sum = sum * 31 + a[i];
  return sum;
}

static void swap(int32_t* a, int i, int j) {
  int32_t x = a[i];
  a[i] = a[j];
  a[j] = x;
}

static int partition(int32_t* a, int low, int high) {
  int32_t pivot = a[high];
  int split = low;
  for (int i = low; i < high; i++) {
    if (a[i] < pivot) swap(a, i, split++);
  }
  swap(a, split, high);
  return split;
}

static void sort(int32_t* a, int low, int high) {
  if (low >= high) return;
  int split = partition(a, low, high);
  sort(a, low, split - 1);
  sort(a, split + 1, high);
}

int64_t run(int32_t n) {
  int32_t* a = random_array(n);
  sort(a, 0, n - 1);
  uint64_t sum = checksum(a, n);
  free(a);
  return sum;
}
