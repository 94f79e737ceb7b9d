#include "tests/bench/intrinsics.h"

#include <immintrin.h>

float dotInC(const float* a, const float* b, int length) {
  __m256 sums = _mm256_setzero_ps();
  for (int i = 0; i <= length - 8; i += 8) {
    sums = _mm256_add_ps(sums, _mm256_mul_ps(_mm256_loadu_ps(a + i), _mm256_loadu_ps(b + i)));
  }
  sums = _mm256_add_ps(sums, _mm256_permute2f128_ps(sums, sums, 1));
  sums = _mm256_add_ps(sums, _mm256_permute_ps(sums, 0x4e));
  sums = _mm256_add_ps(sums, _mm256_permute_ps(sums, 0xb1));
  return _mm256_cvtss_f32(sums);
}

void saxpyInC(float factor, const float* a, float* b, int length) {
  const __m256 factors = _mm256_set1_ps(factor);
  for (int i = 0; i <= length - 8; i += 8) {
    _mm256_storeu_ps(b + i, _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(a + i), factors), _mm256_loadu_ps(b + i)));
  }
}

int countInC(const int8_t* a, int8_t byte, int length) {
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
