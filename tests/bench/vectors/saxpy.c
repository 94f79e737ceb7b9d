// The twin of saxpy.sir.
#include <immintrin.h>
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 100000;

// Not inlined, nor analysed as pure, so that every round is made.
__attribute__((noipa)) static void saxpy(float factor, const float* a, float* b, int length) {
  const __m256 factors = _mm256_set1_ps(factor);
  for (int i = 0; i <= length - 8; i += 8) {
    _mm256_storeu_ps(b + i, _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(a + i), factors), _mm256_loadu_ps(b + i)));
  }
}

static float* floats(int length, int period) {
  float* a = malloc(length * sizeof *a);
  for (int i = 0; i < length; ++i) a[i] = (float)(i % period);
  return a;
}

uint64_t run(int32_t rounds) {
  float* a = floats(2048, 4);
  float* b = floats(2048, 3);
  for (int round = 0; round < rounds; ++round) saxpy(0.5f, a, b, 2048);
  const float result = b[7];
  free(a);
  free(b);
  return (uint64_t)result;
}
