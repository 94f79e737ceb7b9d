# musl's libm, for the functions of <math.h> that programs can call. The host's would give other last bits in the page
# than natively. Its names get the prefix musl_, so that it neither displaces the host's nor is displaced.

set(musl_functions
  acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf exp exp2 expm1 hypot lgamma_r log log10 log1p log2 pow sin sinh
  tan tanh tgamma __cos __sin __tan __expo2 __rem_pio2 __rem_pio2_large
  __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow)
set(musl_tables exp_data log_data log2_data pow_data)
set(musl_sources ${musl_functions} ${musl_tables})
list(TRANSFORM musl_sources REPLACE ".+" "src/math/\\0.c")

spillway_fetch(musl VERSION 1.2.5
  DEBIAN musl a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  UPSTREAM https://musl.libc.org/releases/musl-1.2.5.tar.gz
  FILES ${musl_sources} src/math/*_data.h src/internal/libm.h
  DIGEST 1f1f6f1218fe005bc97cc7347bc0298f54dad567a8b230e24e3f66c656ea57d6)

# It is compiled against the host's headers. These stand for the few of its own that it needs, whose folders also have
# headers that would hide the host's.
function(_spillway_write_musl_headers directory)
  set(renamed ${musl_functions} erfc __cosl __sinl __tanl __exp_data __log_data __log2_data __pow_log_data)
  list(REMOVE_ITEM renamed lgamma_r)
  list(TRANSFORM renamed REPLACE ".+" "#define \\0 musl_\\0\n")
  list(JOIN renamed "" renamed)
  file(CONFIGURE OUTPUT ${directory}/prelude.h @ONLY CONTENT [[
#include <float.h>
#include <math.h>
#include <stdint.h>
#define hidden
#define weak_alias(old, new)
#undef __FP_FAST_FMA
#ifndef __BYTE_ORDER
#define __LITTLE_ENDIAN 1234
#define __BYTE_ORDER __LITTLE_ENDIAN
#endif
#define __lgamma_r musl_lgamma_r
@renamed@
double atan(double), exp(double), expm1(double), log(double), log1p(double), pow(double, double);
]])
  file(CONFIGURE OUTPUT ${directory}/libm.h CONTENT "#include \"${musl_SOURCE}/src/internal/libm.h\"\n")
  file(CONFIGURE OUTPUT ${directory}/fp_arch.h CONTENT "")
  foreach(header endian.h features.h)
    file(CONFIGURE OUTPUT ${directory}/if_lacking/${header} CONTENT "")
  endforeach()
endfunction()

list(TRANSFORM musl_sources PREPEND ${musl_SOURCE}/)
_spillway_write_musl_headers(${PROJECT_BINARY_DIR}/musl)
spillway_library(spillway_musl SOURCES ${musl_sources})
target_include_directories(spillway_musl PRIVATE ${PROJECT_BINARY_DIR}/musl)
target_compile_options(spillway_musl PRIVATE -std=c99 -ffp-contract=off -fno-math-errno
                                             "SHELL:-include ${PROJECT_BINARY_DIR}/musl/prelude.h"
                                             "SHELL:-idirafter ${PROJECT_BINARY_DIR}/musl/if_lacking")
