#pragma once

#include <stdint.h>

// The loops of vectors.sir in C, with the same operations in the same order, and no bounds checks.
#ifdef __cplusplus
extern "C" {
#endif

float dotInC(const float* a, const float* b, int length);
void saxpyInC(float factor, const float* a, float* b, int length);
int countInC(const int8_t* a, int8_t byte, int length);

#ifdef __cplusplus
}
#endif
