#pragma once

namespace spillway {

/// `a * b + c`, rounded once. That is `std::fma`, but musl's, which the page has, can be wrong where a result
/// underflows.
float fusedMultiplyAdd(float a, float b, float c);
double fusedMultiplyAdd(double a, double b, double c);

}  // namespace spillway
