// The twin of byte_count.sir.
#include <immintrin.h>
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 100000;

// Not inlined, nor analysed as pure, so that every round is made.
__attribute__((noipa)) static int count(const int8_t* a, int8_t byte, int length) {
  const __m256i wanted = _mm256_set1_epi8(byte);
  int total = 0;
  for (int i = 0; i <= length - 32; i += 32) {
    const __m256i found = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i*)(a + i)), wanted);
    const __m128i half = _mm_add_epi8(_mm256_extracti128_si256(found, 1), _mm256_castsi256_si128(found));
    const __m128i quarter = _mm_add_epi8(_mm_srli_si128(half, 8), half);
    total -= (int8_t)_mm_cvtsi128_si32(_mm_sad_epu8(quarter, _mm_setzero_si128()));
  }
  return total;
}

static int8_t* bytes(int length, int period) {
  int8_t* a = malloc(length * sizeof *a);
  for (int i = 0; i < length; ++i) a[i] = (int8_t)(i % period);
  return a;
}

uint64_t run(int32_t rounds) {
  int8_t* a = bytes(8192, 7);
  int result = 0;
  for (int round = 0; round < rounds; ++round) result = count(a, 3, 8192);
  free(a);
  return (uint64_t)result;
}
