// Holds the library to the host's, if that is glibc, on seeded random arguments.

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/libc/host_caller.h"

#ifdef __GLIBC__
#include <dlfcn.h>

namespace spillway::libc {
namespace {

/// By name, so that neither a header, nor the compiler, nor a sanitiser puts another function in its place.
template <class Function>
Function* glibcFunction(const std::string& name) {
  static void* const kLibrary = dlopen("libm.so.6", RTLD_NOW);
  void* function = dlsym(kLibrary, name.c_str());
  require(function != nullptr, "glibc lacks a function");
  return reinterpret_cast<Function*>(function);
}

class LikeGlibc : public testing::Test {
 protected:
  std::string oneOf(std::initializer_list<const char*> texts) { return texts.begin()[random.below(texts.size())]; }

  std::string someOf(std::string_view characters, uint32_t most) {
    std::string text(random.between(0, most), '\0');
    for (char& c : text) c = random.pick(characters);
    return text;
  }

  uint64_t anyInteger() {
    const uint64_t magnitude = random.oneIn(8) ? 0 : random.bits() >> random.below(64);
    return random.oneIn(3) ? 0 - magnitude : magnitude;
  }

  double anyDouble() {
    constexpr std::array kEdges = {0.0, 0.5, 1.0, 2.0, 2.5, 0.1, 9.5, 999999.5, 1e-5, 1e15, 1e300, 5e-324, HUGE_VAL};
    const double sign = random.oneIn(3) ? -1 : 1;
    if (random.oneIn(30)) return std::copysign(NAN, sign);
    if (random.oneIn(4)) return sign * random.pick(kEdges);
    if (random.oneIn(3)) return sign * bitCast<double>(random.bits() % bitCast<uint64_t>(HUGE_VAL));
    return sign * random.below(100'000) / (random.oneIn(2) ? 64.0 : 1000.0);
  }

  std::string anyNumeral() {
    if (random.oneIn(4)) return fmt::format("{}", anyDouble());
    if (random.oneIn(8)) return fmt::format("{:.{}e}", anyDouble(), random.below(900));
    if (random.oneIn(10)) return oneOf({"inf", "-Infinity", "NaN", "9223372036854775808", "-9223372036854775808"});
    std::string text = oneOf({"", "", " \t", "-", "+"});
    text += oneOf({"", "", "0", "0x1", "0XA"});
    text += someOf("0123456789", random.oneIn(4) ? 22 : 4);
    return text + oneOf({"", "", ".", ".5", "e3", ".25E-2", "e400", "e-400", "p-3", "fz"});
  }

  template <class... Values>
  void expectSamePrinting(const std::string& format, Values... values) {
    const size_t size = random.oneIn(8) ? random.below(8) : 1500;
    std::string theirs(1500, '~');
    std::string mine = theirs;
    const auto print = glibcFunction<int(char*, size_t, const char*, ...)>("snprintf");
    const int count = print(theirs.data(), size, format.c_str(), values...);
    EXPECT_EQ(ours.call("snprintf", mine.data(), size, format.c_str(), values...), count) << format;
    EXPECT_STREQ(mine.c_str(), theirs.c_str()) << format;
  }

  template <class Value, class... Values>
  void expectSameReading(const char* name, const std::string& text, Values... base) {
    char* theirEnd = nullptr;
    char* myEnd = nullptr;
    const auto read = glibcFunction<Value(const char*, char**, Values...)>(name);
    errno = 0;
    const Value theirs = read(text.c_str(), &theirEnd, base...);
    const int error = errno;
    using Bits = std::conditional_t<sizeof(Value) == 4, uint32_t, uint64_t>;
    EXPECT_EQ(ours.call<Bits>(name, text.c_str(), &myEnd, base...), bitCast<Bits>(theirs)) << name << ' ' << text;
    EXPECT_EQ(myEnd - text.c_str(), theirEnd - text.c_str()) << name << ' ' << text;
    // C leaves it open whether a subnormal number is out of range.
    if (std::is_floating_point_v<Value> && std::fpclassify(theirs) == FP_SUBNORMAL) return;
    EXPECT_EQ(ours.error(), error) << name << ' ' << text;
  }

  /// For a function that changes nothing.
  template <class Value, class... Values>
  void expectSameResult(const char* name, Values... values) {
    EXPECT_EQ(ours.call<Value>(name, values...), glibcFunction<Value(Values...)>(name)(values...))
        << name << testing::PrintToString(std::tuple(values...));
  }

  /// For one that changes its first argument, and gives a pointer into that.
  template <class... Values>
  void expectSameChange(const char* name, const std::string& start, Values... values) {
    std::string theirs = start + '\0' + std::string(40, '~');
    std::string mine = theirs;
    const char* result = glibcFunction<char*(char*, Values...)>(name)(theirs.data(), values...);
    EXPECT_EQ(ours.call<char*>(name, mine.data(), values...) - mine.data(), result - theirs.data()) << name;
    EXPECT_EQ(mine, theirs) << name;
  }

  template <class Float, class... Values>
  void expectCloseResult(const std::string& name, uint64_t ulps, Values... values) {
    using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
    const auto function = glibcFunction<Float(Values...)>(name);
    errno = 0;
    const Float theirs = function(values...);
    const int error = errno;
    const auto mine = ours.call<Float>(name, values...);
    const auto [low, high] = std::minmax({bitCast<Bits>(mine), bitCast<Bits>(theirs)});
    const std::string call = name + testing::PrintToString(std::tuple(values...));
    // Which sign a NaN keeps on its way through a function of two arguments is left open.
    if (sizeof...(values) > 1 && (std::isnan(static_cast<double>(values)) || ...) && std::isnan(mine) &&
        std::isnan(theirs))
      return;
    EXPECT_LE(high - low, ulps) << call << " is " << mine << ", not " << theirs;
    // C leaves it open whether a result that is nearly lost sets errno.
    if (std::fpclassify(theirs) != FP_SUBNORMAL && theirs != 0) {
      EXPECT_EQ(ours.error(), error) << call;
    }
  }

  /// How often to try, which is not at all after a difference.
  static int rounds(int count) { return HasFailure() ? 0 : count; }

  Random random{1};
  HostCaller ours;
};

TEST_F(LikeGlibc, Printf) {
  for (int i = 0; i < rounds(3000); ++i) {
    std::string start = "a%%%" + someOf("-+ #0", 3);
    start += oneOf({"", "", "1", "7", "24"});
    start += oneOf({"", "", "", ".", ".0", ".1", ".3", ".12", ".17", ".40", ".400", ".401", ".766", ".900", ".1100"});
    const std::string letter = oneOf({"d", "i", "u", "o", "x", "X"});
    const uint64_t integer = anyInteger();
    expectSamePrinting(start + oneOf({"", "h", "hh"}) + letter + "z", static_cast<int>(integer));
    expectSamePrinting(start + oneOf({"l", "ll", "z", "j", "t"}) + letter, integer);
    const double number = anyDouble();
    expectSamePrinting(start + oneOf({"f", "lf", "F", "e", "E", "a", "A"}), number);
    // Where "%#g" rounds up to the next power of ten, glibc drops the zeros that C asks for.
    if (start.find('#') == std::string::npos || !fmt::format("{:e}", std::fabs(number)).starts_with("9.9"))
      expectSamePrinting(start + oneOf({"g", "G"}), number);
    const std::string text = someOf("abc", 9);
    expectSamePrinting(start + "s", random.oneIn(9) ? nullptr : text.c_str());
    expectSamePrinting(start + "c", 'q');
    expectSamePrinting(start + "p", HostCaller::at(integer));
    const int width = static_cast<int>(random.below(30)) - 15;
    const int precision = static_cast<int>(random.below(12)) - 3;
    expectSamePrinting("%0*.*d|%*.*f", width, precision, static_cast<int>(integer), width, precision, number);
  }
}

TEST_F(LikeGlibc, Scanf) {
  const auto scan = glibcFunction<int(const char*, const char*, ...)>("__isoc99_sscanf");
  std::set<int> results;
  for (int i = 0; i < rounds(3000); ++i) {
    std::string format;
    std::string text;
    for (int field = 0; field < 3; ++field) {
      const std::string separator = oneOf({" ", " ", "", ",", " , ", "%%"});
      const bool isFloat = random.oneIn(3);
      // Releases of glibc differ in what they make of a number that is cut off in a prefix or an exponent.
      format += isFloat ? oneOf({"%f", "%lf", "%le", "%*g"})
                        : oneOf({"%d", "%2d", "%*d", "%hhd", "%hu", "%ld",    "%lu",     "%i",     "%lx",    "%o",
                                 "%s", "%3s", "%c",  "%2c",  " %c", "%[0-9]", "%4[^.e]", "%[]+-]", "%*[^ ]", "%n"});
      format += separator;
      text += random.oneIn(6) ? "" : anyNumeral();
      text += separator == "%%" ? "%" : separator;
      if (separator.empty()) text += ' ';
    }
    using Targets = std::array<std::array<char, 3000>, 4>;
    Targets theirs{};
    Targets mine{};
    format += "%n";
    const int count = scan(text.c_str(), format.c_str(), &theirs[0], &theirs[1], &theirs[2], &theirs[3]);
    EXPECT_EQ(ours.call("sscanf", text.c_str(), format.c_str(), &mine[0], &mine[1], &mine[2], &mine[3]), count)
        << text << " by " << format;
    EXPECT_TRUE(mine == theirs) << text << " by " << format;
    results.insert(count);
  }
  EXPECT_THAT(results, testing::ElementsAre(-1, 0, 1, 2, 3));
}

TEST_F(LikeGlibc, Numbers) {
  for (int i = 0; i < rounds(3000); ++i) {
    const std::string text = random.oneIn(4) ? someOf("0019xXeEp.+- infaty()", 7) : anyNumeral();
    const int base = random.pick(std::array{0, 0, 10, 16, 8, 2, 36});
    expectSameReading<int64_t>("strtol", text, base);
    expectSameReading<uint64_t>("strtoul", text, base);
    expectSameReading<double>("strtod", text);
    expectSameReading<float>("strtof", text);
    expectSameResult<int>("atoi", text.c_str());
  }
  for (const char* text :
       {"0x", "0x.p1", "0x.8", "1e+", ".e1", "infinit", "nan()", "nan(", "-", "0x1p-1074", "0x1p1024"})
    expectSameReading<double>("strtod", text);
}

TEST_F(LikeGlibc, Strings) {
  const auto signOf = [](int n) { return (n > 0) - (n < 0); };
  for (int i = 0; i < rounds(2000); ++i) {
    const std::string first = someOf("aabAB \xe9", random.oneIn(9) ? 200 : 8);
    const std::string second = someOf("aabAB \xe9", 3);
    const char* a = first.c_str();
    const char* b = second.c_str();
    const size_t most = random.below(10);
    const size_t shared = std::min({most, first.size(), second.size()});
    for (const char* name : {"strstr", "strpbrk"}) expectSameResult<const void*>(name, a, b);
    for (const char* name : {"strspn", "strcspn"}) expectSameResult<size_t>(name, a, b);
    for (const char* name : {"strchr", "strrchr"}) expectSameResult<const void*>(name, a, int{*b});
    expectSameResult<const void*>("memchr", a, int{*b}, first.size());
    expectSameResult<size_t>("strlen", a);
    expectSameResult<size_t>("strnlen", a, most);
    EXPECT_EQ(signOf(ours.call("strcmp", a, b)), signOf(std::strcmp(a, b)));
    EXPECT_EQ(signOf(ours.call("strncmp", a, b, most)), signOf(std::strncmp(a, b, most)));
    EXPECT_EQ(signOf(ours.call("strcasecmp", a, b)), signOf(strcasecmp(a, b)));
    EXPECT_EQ(signOf(ours.call("strncasecmp", a, b, most)), signOf(strncasecmp(a, b, most)));
    EXPECT_EQ(signOf(ours.call("memcmp", a, b, shared)), signOf(std::memcmp(a, b, shared)));
    for (const char* name : {"strcpy", "stpcpy", "strcat"}) expectSameChange(name, first, b);
    for (const char* name : {"strncpy", "strncat"}) expectSameChange(name, first, b, most);
    for (const char* name : {"memcpy", "mempcpy", "memmove"}) expectSameChange(name, first, b, shared);
    expectSameChange("memset", first, int{*b}, most);
    EXPECT_EQ(ours.call<char*>("strndup", a, most), first.substr(0, most));
  }
  EXPECT_THAT(ours.complaints, testing::IsEmpty());
}

TEST_F(LikeGlibc, Tokens) {
  for (int i = 0; i < rounds(500); ++i) {
    const std::string text = someOf("ab,, ", 12);
    std::array<std::string, 5> copies = {text, text, text, text, text};
    char* theirRest = nullptr;
    char* myRest = nullptr;
    char* theirFields = copies[3].data();
    char* myFields = copies[4].data();
    for (int call = 0; call < 8; ++call) {
      const auto start = [&](size_t copy) { return call == 0 ? copies[copy].data() : nullptr; };
      const char* token = strtok_r(start(0), ", ", &theirRest);
      EXPECT_STREQ(ours.call<char*>("strtok", start(1), ", "), token);
      EXPECT_STREQ(ours.call<char*>("strtok_r", start(2), ", ", &myRest), token);
      EXPECT_STREQ(ours.call<char*>("strsep", &myFields, ","), strsep(&theirFields, ","));
    }
  }
}

TEST_F(LikeGlibc, Characters) {
  const uint16_t* classes = *ours.call<const uint16_t**>("__ctype_b_loc");
  const int32_t* lower = *ours.call<const int32_t**>("__ctype_tolower_loc");
  const int32_t* upper = *ours.call<const int32_t**>("__ctype_toupper_loc");
  for (int c = -128; c < 256; ++c) {
    for (const LibrarySymbol& symbol : librarySymbols()) {
      if (symbol.header == "ctype.h") expectSameResult<int>(symbol.name.c_str(), c);
    }
    EXPECT_EQ(classes[c], (*__ctype_b_loc())[c]) << c;
    EXPECT_EQ(lower[c], (*__ctype_tolower_loc())[c]) << c;
    EXPECT_EQ(upper[c], (*__ctype_toupper_loc())[c]) << c;
  }
}

TEST_F(LikeGlibc, Rand) {
  EXPECT_EQ(ours.call("rand"), 1804289383);
  for (const unsigned seed : {0U, 1U, 42U, 0x7fff'ffffU, 0x8000'0000U, 0xffff'ffffU}) {
    std::srand(seed);
    ours.call("srand", seed);
    for (int i = 0; i < 100; ++i) expectSameResult<int>("rand");
  }
}

TEST_F(LikeGlibc, Strerror) {
  for (const int number : {0, ENOMEM, EINVAL, EDOM, ERANGE, EOVERFLOW, EBADF, -1, 9999})
    EXPECT_STREQ(ours.call<char*>("strerror", number), std::strerror(number));
}

TEST_F(LikeGlibc, Math) {
  const std::set<std::string> inexact = {"sin",   "cos",   "tan",   "asin",  "acos",  "atan",   "atan2",
                                         "sinh",  "cosh",  "tanh",  "asinh", "acosh", "atanh",  "exp",
                                         "exp2",  "exp10", "expm1", "log",   "log2",  "pow",    "log10",
                                         "log1p", "cbrt",  "hypot", "erf",   "erfc",  "tgamma", "lgamma"};
  for (const LibrarySymbol& symbol : librarySymbols()) {
    if (symbol.header != "math.h" || symbol.result != Type::F64) continue;
    const std::string& name = symbol.name;
    const uint64_t ulps = inexact.contains(name) ? 8 : 0;
    for (int i = 0; i < 300; ++i) {
      const std::array x = {anyDouble(), anyDouble()};
      const std::array y = {static_cast<float>(x[0]), static_cast<float>(x[1])};
      // Near its zeros lgamma has no precise digit, in any library.
      if (name == "lgamma" && x[0] < 0) continue;
      if (symbol.parameters == std::vector{Type::F64}) {
        expectCloseResult<double>(name, ulps, x[0]);
        expectCloseResult<float>(name + 'f', ulps, y[0]);
      } else if (symbol.parameters == std::vector{Type::F64, Type::F64}) {
        expectCloseResult<double>(name, ulps, x[0], x[1]);
        expectCloseResult<float>(name + 'f', ulps, y[0], y[1]);
      } else if (symbol.parameters == std::vector{Type::F64, Type::I32}) {
        const int exponent = static_cast<int>(random.below(600)) - 300;
        expectCloseResult<double>(name, ulps, x[0], exponent);
        expectCloseResult<float>(name + 'f', ulps, y[0], exponent);
      }
    }
  }
}

}  // namespace
}  // namespace spillway::libc
#endif
