// The twin of crc32.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 60000;

static uint32_t table_entry(uint32_t c) {
  for (int bit = 0; bit < 8; bit++) c = c & 1 ? c >> 1 ^ 0xedb88320 : c >> 1;
  return c;
}

static uint32_t update(uint32_t crc, const uint32_t* table, const uint8_t* data, int n) {
  for (int i = 0; i < n; i++) crc = crc >> 8 ^ table[(data[i] ^ crc) & 255];
  return crc;
}

int64_t run(int32_t n) {
  uint32_t* table = calloc(256, sizeof *table);
  for (int i = 0; i < 256; i++) table[i] = table_entry(i);
  uint8_t* data = calloc(n, 1);
  for (int i = 0; i < n; i++) data[i] = i * 7;
  uint32_t crc = -1;
  for (int i = 0; i < 100; i++) crc = update(crc, table, data, n);
  free(table);
  free(data);
  return ~crc;
}
