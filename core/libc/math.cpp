// <math.h>. What IEEE 754 fixes to the last bit is the host's, and the rest musl's. A function of floats is computed in
// doubles, and rounded once more. NaNs and errno are settled here, since hosts differ in both.

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "core/libc/binding.h"
#include "core/libc/musl.h"

namespace spillway::libc {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// How a function differs from most, in glibc.
enum class Quirk : uint8_t {
  None,
  PositiveNan,  // an argument outside its domain gives nan, and not the processor's -nan
  Underflows,   // a result of 0 has been lost to rounding, unless an argument is 0
};

bool isOfFloats(const Call& call) { return call.symbol().parameters[0] == Type::F32; }

double settle(Call& call, double result, std::initializer_list<double> arguments, Quirk quirk = Quirk::None) {
  const auto any = [&](auto holds) { return std::any_of(arguments.begin(), arguments.end(), holds); };
  if (std::isnan(result)) {
    for (const double argument : arguments) {
      if (std::isnan(argument)) return std::copysign(kNan, argument);
    }
    call.setError(Error::Domain);
    return quirk == Quirk::PositiveNan ? kNan : -kNan;
  }
  const double rounded = isOfFloats(call) ? static_cast<float>(result) : result;
  const bool isLost = rounded == 0 && quirk == Quirk::Underflows && !any([](double x) { return x == 0; });
  if ((std::isinf(rounded) || isLost) && !any([](double x) { return std::isinf(x); })) call.setError(Error::Range);
  return rounded;
}

template <double (*Function)(double), Quirk ItsQuirk = Quirk::None>
double unary(Call& call, double x) {
  return settle(call, Function(x), {x}, ItsQuirk);
}

template <double (*Function)(double, double), Quirk ItsQuirk = Quirk::None>
double binary(Call& call, double x, double y) {
  return settle(call, Function(x, y), {x, y}, ItsQuirk);
}

void storeFloat(Call& call, Address to, double value) {
  const Type type = call.symbol().parameters[0];
  call.write(to, sizeOf(type), bitsOfFloat(value, type));
}

void storeInt(Call& call, Address to, int32_t value) { call.write(to, sizeof value, static_cast<uint32_t>(value)); }

double logOfGamma(double x) {
  int sign = 0;
  return musl_lgamma_r(x, &sign);
}

double powerOf10(double x) { return musl_pow(10, x); }

void sineAndCosine(Call& call, double x, Address sine, Address cosine) {
  storeFloat(call, sine, unary<musl_sin>(call, x));
  storeFloat(call, cosine, unary<musl_cos>(call, x));
}

double absolute(Call&, double x) { return std::fabs(x); }

double withSignOf(Call&, double x, double y) { return std::copysign(x, y); }

double notANumber(Call&, Address /*tag*/) { return kNan; }

/// Out of range, it gives what the processor's conversion does.
template <double (*Round)(double)>
int64_t roundToInteger(Call&, double x) {
  const double rounded = Round(x);
  return std::fabs(rounded) < 0x1p63 ? static_cast<int64_t>(rounded) : INT64_MIN;
}

// Of two zeros, each gives the second.
double lesser(double x, double y) { return x < y || std::isnan(y) ? x : y; }
double greater(double x, double y) { return x > y || std::isnan(y) ? x : y; }

double excess(double x, double y) { return x <= y ? 0 : x - y; }

double fusedMultiplyAdd(Call& call, double x, double y, double z) {
  const auto narrow = [](double value) { return static_cast<float>(value); };
  const double result = isOfFloats(call) ? std::fma(narrow(x), narrow(y), narrow(z)) : std::fma(x, y, z);
  return settle(call, result, {x, y, z});
}

double neighbour(Call& call, double x, double y) {
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return settle(call, isOfFloats(call) ? std::nextafter(narrow(x), narrow(y)) : std::nextafter(x, y), {x, y});
}

double remainderAndQuotient(Call& call, double x, double y, Address quotient) {
  int bits = 0;
  const double result = std::remquo(x, y, &bits);
  // C promises three bits, and hosts differ in the rest.
  storeInt(call, quotient, std::isnan(result) ? 0 : bits % 8);
  return settle(call, result, {x, y});
}

double splitAtPoint(Call& call, double x, Address whole) {
  double integer = 0;
  const double fraction = std::modf(x, &integer);
  storeFloat(call, whole, settle(call, integer, {x}));
  return settle(call, fraction, {x});
}

double splitOffExponent(Call& call, double x, Address exponent) {
  int power = 0;
  const double fraction = std::frexp(x, &power);
  storeInt(call, exponent, std::isfinite(x) ? power : 0);
  return settle(call, fraction, {x});
}

template <class Integer>
double scale(Call& call, double x, Integer exponent) {
  constexpr Integer kBeyondAll = 10'000;
  return settle(call, std::ldexp(x, static_cast<int>(std::clamp(exponent, -kBeyondAll, kBeyondAll))), {x},
                Quirk::Underflows);
}

double exponentAsFloat(Call& call, double x) { return x == 0 ? -HUGE_VAL : unary<::logb>(call, x); }

int32_t exponentOf(Call& call, double x) {
  if (std::isfinite(x) && x != 0) return std::ilogb(x);
  call.setError(Error::Domain);
  return std::isinf(x) ? INT32_MAX : INT32_MIN;
}

bool isNotANumber(Call&, double x) { return std::isnan(x); }

int32_t signOfInfinity(Call&, double x) { return std::isinf(x) ? static_cast<int32_t>(std::copysign(1, x)) : 0; }

/// The numbers are those of glibc's FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL and FP_NORMAL.
int32_t classify(Call& call, double x) {
  if (!std::isfinite(x)) return std::isnan(x) ? 0 : 1;
  if (x == 0) return 2;
  return (isOfFloats(call) ? std::isnormal(static_cast<float>(x)) : std::isnormal(x)) ? 4 : 3;
}

constexpr Binding kMathBindings[] = {
    bind<unary<musl_sin>>("sin"),
    bind<unary<musl_cos>>("cos"),
    bind<unary<musl_tan>>("tan"),
    bind<sineAndCosine>("sincos"),
    bind<unary<musl_asin, Quirk::PositiveNan>>("asin"),
    bind<unary<musl_acos, Quirk::PositiveNan>>("acos"),
    bind<unary<musl_atan>>("atan"),
    bind<binary<musl_atan2, Quirk::Underflows>>("atan2"),
    bind<unary<musl_sinh>>("sinh"),
    bind<unary<musl_cosh>>("cosh"),
    bind<unary<musl_tanh>>("tanh"),
    bind<unary<musl_asinh>>("asinh"),
    bind<unary<musl_acosh>>("acosh"),
    bind<unary<musl_atanh>>("atanh"),
    bind<unary<musl_exp, Quirk::Underflows>>("exp"),
    bind<unary<musl_exp2, Quirk::Underflows>>("exp2"),
    bind<unary<powerOf10, Quirk::Underflows>>("exp10"),
    bind<unary<musl_expm1>>("expm1"),
    bind<unary<musl_log>>("log"),
    bind<unary<musl_log2>>("log2"),
    bind<unary<musl_log10, Quirk::PositiveNan>>("log10"),
    bind<unary<musl_log1p>>("log1p"),
    bind<binary<musl_pow, Quirk::Underflows>>("pow"),
    bind<unary<::sqrt>>("sqrt"),
    bind<unary<musl_cbrt>>("cbrt"),
    bind<binary<musl_hypot>>("hypot"),
    bind<unary<musl_erf>>("erf"),
    bind<unary<musl_erfc, Quirk::Underflows>>("erfc"),
    bind<unary<musl_tgamma, Quirk::PositiveNan>>("tgamma"),
    bind<unary<logOfGamma>>("lgamma"),
    bind<absolute>("fabs"),
    bind<unary<::ceil>>("ceil"),
    bind<unary<::floor>>("floor"),
    bind<unary<::trunc>>("trunc"),
    bind<unary<::round>>("round"),
    bind<unary<::rint>>("rint"),
    bind<roundToInteger<::round>>("lround"),
    bind<roundToInteger<::rint>>("lrint"),
    bind<binary<::fmod>>("fmod"),
    bind<binary<::remainder>>("remainder"),
    bind<remainderAndQuotient>("remquo"),
    bind<binary<lesser>>("fmin"),
    bind<binary<greater>>("fmax"),
    bind<binary<excess>>("fdim"),
    bind<fusedMultiplyAdd>("fma"),
    bind<withSignOf>("copysign"),
    bind<neighbour>("nextafter"),
    bind<notANumber>("nan"),
    bind<splitAtPoint>("modf"),
    bind<splitOffExponent>("frexp"),
    bind<scale<int32_t>>("ldexp"),
    bind<scale<int64_t>>("scalbln"),
    bind<exponentAsFloat>("logb"),
    bind<exponentOf>("ilogb"),
    bind<isNotANumber>("isnan"),
    bind<signOfInfinity>("isinf"),
    bind<classify>("__fpclassify"),
};

}  // namespace

std::span<const Binding> mathBindings() { return kMathBindings; }

}  // namespace spillway::libc
