// The twin of edit_distance.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 2500;

static uint32_t next_random(uint32_t state) { return state * 1664525 + 1013904223; }

static int min(int a, int b) { return a < b ? a : b; }

static int8_t* random_text(int n, uint32_t state) {
  int8_t* text = calloc(n, 1);
  for (int i = 0; i < n; i++) {
    state = next_random(state);
    text[i] = state >> 30;
  }
  return text;
}

static int distance(const int8_t* s, int m, const int8_t* t, int n) {
  int* above = calloc(n + 1, sizeof *above);
  int* row = calloc(n + 1, sizeof *row);
  for (int j = 0; j <= n; j++) above[j] = j;
  for (int i = 0; i < m; i++) {
    row[0] = i + 1;
    for (int j = 0; j < n; j++) row[j + 1] = min(min(above[j + 1], row[j]) + 1, above[j] + (s[i] != t[j]));
    int* old = above;
    above = row;
    row = old;
  }
  int result = above[n];
  free(above);
  free(row);
  return result;
}

int64_t run(int32_t n) {
  int8_t* s = random_text(n, 1);
  int8_t* t = random_text(n, 2);
  int result = distance(s, n, t, n);
  free(s);
  free(t);
  return result;
}
