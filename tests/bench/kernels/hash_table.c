// The twin of hash_table.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 2000000;

typedef struct {
  uint32_t* keys;
  int32_t* counts;
  uint32_t mask;
} Table;

static uint32_t next_random(uint32_t state) { return state * 1664525 + 1013904223; }

static uint32_t hash(uint32_t key) {
  uint32_t h = key * 0x85ebca6b;
  h = (h ^ h >> 13) * 0xc2b2ae35;
  return h ^ h >> 16;
}

static int increment(Table* table, uint32_t key) {
  uint32_t at = hash(key) & table->mask;
  while (table->keys[at] != key) {
    if (table->keys[at] == 0) {
      table->keys[at] = key;
      break;
    }
    at = (at + 1) & table->mask;
  }
  return ++table->counts[at];
}

int64_t run(int32_t n) {
  Table table = {calloc(32768, sizeof(uint32_t)), calloc(32768, sizeof(int32_t)), 32767};
  uint32_t state = 1;
  int64_t total = 0;
  for (int i = 0; i < n; i++) {
    state = next_random(state);
    total += increment(&table, state % 15013 + 1);
  }
  free(table.keys);
  free(table.counts);
  return total;
}
