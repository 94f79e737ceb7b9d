// The twin of heapsort.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 150000;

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

static void sift_down(int32_t* a, int root, int end) {
  for (int child = 2 * root + 1; child < end; child = 2 * root + 1) {
    if (child + 1 < end && a[child] < a[child + 1]) child++;
    if (a[root] >= a[child]) return;
    swap(a, root, child);
    root = child;
  }
}

static void sort(int32_t* a, int n) {
  for (int root = n / 2; root >= 0; root--) sift_down(a, root, n);
  for (int end = n - 1; end > 0; end--) {
    swap(a, 0, end);
    sift_down(a, 0, end);
  }
}

int64_t run(int32_t n) {
  int32_t* a = random_array(n);
  sort(a, n);
  uint64_t sum = checksum(a, n);
  free(a);
  return sum;
}
