// The twin of dot.sir.
#include <immintrin.h>
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 100000;

// Not inlined, nor analysed as pure, so that every round is made.
__attribute__((noipa)) static float dot(const float* a, const float* b, int length) {
  __m256 sums = _mm256_setzero_ps();
  for (int i = 0; i <= length - 8; i += 8) {
    sums = _mm256_add_ps(sums, _mm256_mul_ps(_mm256_loadu_ps(a + i), _mm256_loadu_ps(b + i)));
  }
  sums = _mm256_add_ps(sums, _mm256_permute2f128_ps(sums, sums, 1));
  sums = _mm256_add_ps(sums, _mm256_permute_ps(sums, 0x4e));
  sums = _mm256_add_ps(sums, _mm256_permute_ps(sums, 0xb1));
  return _mm256_cvtss_f32(sums);
}

static float* floats(int length, int period) {
  float* a = malloc(length * sizeof *a);
  for (int i = 0; i < length; ++i) a[i] = (float)(i % period);
  return a;
}

uint64_t run(int32_t rounds) {
  float* a = floats(2048, 4);
  float* b = floats(2048, 3);
  float result = 0;
  for (int round = 0; round < rounds; ++round) result = dot(a, b, 2048);
  free(a);
  free(b);
  return (uint64_t)result;
}
