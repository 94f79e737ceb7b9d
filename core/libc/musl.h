#pragma once

// The functions of musl's libm whose results no standard fixes to the last bit. They are compiled from one source for
// every target, under these names (see cmake/musl.cmake), so that the page and the command line print the same digits.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
double musl_acos(double x);
double musl_acosh(double x);
double musl_asin(double x);
double musl_asinh(double x);
double musl_atan(double x);
double musl_atan2(double y, double x);
double musl_atanh(double x);
double musl_cbrt(double x);
double musl_cos(double x);
double musl_cosh(double x);
double musl_erf(double x);
double musl_erfc(double x);
double musl_exp(double x);
double musl_exp2(double x);
double musl_expm1(double x);
double musl_hypot(double x, double y);
double musl_lgamma_r(double x, int* sign);
double musl_log(double x);
double musl_log10(double x);
double musl_log1p(double x);
double musl_log2(double x);
double musl_pow(double x, double y);
double musl_sin(double x);
double musl_sinh(double x);
double musl_tan(double x);
double musl_tanh(double x);
double musl_tgamma(double x);
}
// NOLINTEND(readability-identifier-naming)
