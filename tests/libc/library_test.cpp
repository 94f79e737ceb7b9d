#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "tests/libc/host_caller.h"
#include "tests/support/compile.h"

namespace spillway::libc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class... Values>
std::string complaintOf(std::string_view name, Values... values) {
  HostCaller host("7");
  host.start(name, values...);
  return host.complaints.empty() ? "" : host.complaints.front();
}

template <class... Values>
Outcome endingOf(std::string_view name, Values... values) {
  HostCaller host("a long line\n");
  EXPECT_EQ(host.start(name, values...).is, Reply::Is::Ended) << name;
  return host.library.ending();
}

TEST(LibraryCatalogue, ReadsTypesOutOfDeclarations) {
  const auto named = [](std::string_view name) { return symbolOf(librarySymbolNamed(name).value()); };
  EXPECT_THAT(named("qsort").parameters, ElementsAre(Type::Ptr, Type::I64, Type::I64, Type::Ptr));
  EXPECT_EQ(named("qsort").result, Type::None);
  EXPECT_THAT(named("rand").parameters, IsEmpty());
  EXPECT_EQ(named("frexpf").declaration, "float frexpf(float x, int *exponent)");
  EXPECT_EQ(named("lroundf").result, Type::I64);
  EXPECT_TRUE(named("__isoc99_scanf").isVariadic);
  EXPECT_EQ(symbolOf(named("__isoc99_scanf").original).name, "scanf");
  EXPECT_FALSE(named("vprintf").isVariadic);
  EXPECT_EQ(symbolOf(named("stdout").pointsAt).name, "_IO_2_1_stdout_");
  EXPECT_FALSE(librarySymbolNamed("fopen"));
}

TEST(LibraryCatalogue, IsAllInTheManual) {
  const std::string manual = testing_support::readProjectFile("docs/reference/library.md");
  for (const LibrarySymbol& symbol : librarySymbols()) {
    std::string name = symbol.name;
    if (symbol.header.empty() || name.starts_with("_IO_")) continue;
    if (name.starts_with('v')) name.erase(0, 1);
    if (symbol.declaration.find("float ") != std::string::npos && symbol.header == "math.h") name.pop_back();
    EXPECT_NE(manual.find('`' + name + '`'), std::string::npos) << symbol.name;
  }
}

TEST(LibraryComplaints, NameWhatIsWrongWithAFormatsArguments) {
  EXPECT_EQ(complaintOf("printf", "%s %5d", "a", 1.5),
            "printf needs an int (i32) for '%5d', but argument 2 after the format is a double (f64)");
  EXPECT_EQ(complaintOf("printf", "%ld"),
            "printf needs a long (i64) for '%ld', but argument 1 after the format is missing");
  EXPECT_EQ(complaintOf("scanf", "%d", 0),
            "scanf needs a pointer for '%d', but argument 1 after the format is an int (i32)");
  EXPECT_EQ(complaintOf("printf", "%s", nullptr), "printf needs a string for '%s', but is given null");
  EXPECT_THAT(complaintOf("printf", "100%!"), HasSubstr("'%!' in its format, which is no conversion"));
  EXPECT_THAT(complaintOf("scanf", "%[a"), HasSubstr("no conversion"));
  EXPECT_EQ(complaintOf("abs", 1.0), "abs takes an int (i32) as argument 1, but that is a double (f64)");
  EXPECT_EQ(complaintOf("printf", "%hhu %c %zu %p", 1, 'a', size_t{1}, nullptr, "one too many"), "");
}

TEST(LibraryComplaints, FindOverlapsAndNoOthers) {
  std::array<char, 16> buffer = {"abc"};
  char* text = buffer.data();
  EXPECT_EQ(complaintOf("memmove", text + 1, text, size_t{3}), "");
  EXPECT_EQ(complaintOf("memcpy", text + 8, text, size_t{8}), "");
  EXPECT_EQ(complaintOf("memcpy", nullptr, nullptr, size_t{0}), "");
  EXPECT_EQ(complaintOf("strncat", text, text, size_t{1}), "");
  EXPECT_THAT(complaintOf("memcpy", text + 1, text, size_t{2}), HasSubstr("memcpy writes to bytes that it also reads"));
  EXPECT_THAT(complaintOf("strcpy", text, text + 1), HasSubstr("overlap"));
  EXPECT_THAT(complaintOf("strcat", text, text), HasSubstr("overlap"));
  EXPECT_THAT(complaintOf("sprintf", text, "%s!", text), HasSubstr("overlap"));
}

TEST(LibraryComplaints, CoverArgumentsOutOfRange) {
  EXPECT_EQ(complaintOf("isalpha", 256), "isalpha is given 256, which is no character");
  EXPECT_THAT(complaintOf("abs", INT32_MIN), HasSubstr("does not fit"));
  EXPECT_THAT(complaintOf("strtok", nullptr, ","), HasSubstr("no string to go on in"));
  EXPECT_THAT(complaintOf("fputc", 'a', nullptr), HasSubstr("stdin, stdout or stderr"));
}

TEST(LibraryEndings, SayWhy) {
  const Outcome exited = endingOf("exit", 3);
  EXPECT_TRUE(exited.hasExited && exited.status == Status::Returned && exited.value == 3);
  EXPECT_EQ(endingOf("abort").trap, Trap::Abort);
  EXPECT_EQ(endingOf("assert", 0).trap, Trap::Abort);
  EXPECT_EQ(endingOf("__assert_fail", "n > 0", "a.c", 7, "f").message,
            "the assertion 'n > 0' has failed in 'f', on line 7 of 'a.c'");
  EXPECT_EQ(endingOf("raise", 11).message, "the program has raised signal 11 (SIGSEGV)");
  EXPECT_THAT(endingOf("__stack_chk_fail").message, HasSubstr("stack smashing"));
  EXPECT_EQ(endingOf("printf", "%Lf").message, "printf cannot do '%Lf': this C library has no long double");
  EXPECT_THAT(endingOf("scanf", "%ms").message, HasSubstr("cannot do '%m'"));
  EXPECT_EQ(endingOf("printf", "%2000000000d", 1).status, Status::OutputLimit);
  EXPECT_EQ(HostCaller().call("raise", 0), 0);
}

TEST(LibraryEndings, ComeBeforeACheckedFunctionOverflows) {
  std::array<char, 4> buffer{};
  char* to = buffer.data();
  const size_t room = buffer.size();
  for (const Outcome& outcome :
       {endingOf("__strcpy_chk", to, "abcd", room), endingOf("__gets_chk", to, room),
        endingOf("__sprintf_chk", to, 1, room, "%d", 1234), endingOf("__memset_chk", to, 1, room + 1, room)})
    EXPECT_THAT(outcome.message, HasSubstr("buffer overflow detected"));
  EXPECT_THAT(buffer, testing::Each(0));
  EXPECT_EQ(HostCaller().call("__sprintf_chk", to, 1, room, "%d", 123), 3);
}

TEST(LibraryStreams, ShareOnePositionInTheInput) {
  HostCaller host("12 ab\nsecond line\nthird\nfourth\nend");
  void* in = host.stream("stdin");
  int number = 0;
  std::array<char, 8> buffer{};
  EXPECT_EQ(host.call("scanf", "%d", &number), 1);
  EXPECT_EQ(host.call("getchar"), ' ');
  EXPECT_EQ(host.call("ungetc", 'x', in), 'x');
  EXPECT_STREQ(host.call<char*>("fgets", buffer.data(), 8, in), "xab\n");
  EXPECT_STREQ(host.call<char*>("fgets", buffer.data(), 8, in), "second ");
  EXPECT_STREQ(host.call<char*>("gets", buffer.data()), "line");

  const Library earlier = host.library;
  char* line = nullptr;
  size_t size = 0;
  EXPECT_EQ(host.call("getline", &line, &size, in), 6);
  EXPECT_STREQ(line, "third\n");
  host.library = earlier;
  EXPECT_EQ(host.call("fread", buffer.data(), size_t{2}, size_t{3}, in), 3);
  EXPECT_EQ(host.call("fscanf", in, "%*s %s", buffer.data()), 1);
  EXPECT_STREQ(buffer.data(), "end");
  EXPECT_EQ(host.call("feof", in), 1);
  EXPECT_EQ(host.call("scanf", "%d", &number), -1);
  EXPECT_EQ(host.call<char*>("fgets", buffer.data(), 8, in), nullptr);
}

TEST(LibraryStreams, AskForNoInputThatTheyDoNotNeed) {
  HostCaller host;
  int asked = 0;
  host.library = Library(Input("", [&] { return ++asked == 1 ? "1 2\n" : "text\n"; }));
  int number = 0;
  std::array<char, 8> line{};
  EXPECT_EQ(host.call("scanf", "%*d %d%c", &number, line.data()), 2);
  EXPECT_EQ(asked, 1);
  EXPECT_STREQ(host.call<char*>("fgets", line.data(), 8, host.stream("stdin")), "text\n");
  EXPECT_EQ(asked, 2);
}

TEST(LibraryStreams, KeepErrorsApartFromOutput) {
  HostCaller host;
  host.call("puts", "a");
  host.call("fprintf", host.stream("stderr"), "%s", "b");
  host.call("fwrite", "cde", size_t{1}, size_t{2}, host.stream("stdout"));
  host.call("perror", "f");
  EXPECT_EQ(host.call("fputs", "g", host.stream("stdin")), -1);
  EXPECT_EQ(host.call("ferror", host.stream("stdin")), 1);
  EXPECT_EQ(host.output.text(), "a\ncd");
  EXPECT_EQ(host.library.errors(), "bf: Success\n");
}

TEST(LibraryPrinting, CountsWhatItNeedNotWrite) {
  HostCaller host;
  EXPECT_EQ(host.call("snprintf", nullptr, size_t{0}, "%.2000000000f", 1.0), 2'000'000'002);
  EXPECT_EQ(host.call("snprintf", nullptr, size_t{0}, "%2000000000d%2000000000d", 1, 2), -1);
  EXPECT_EQ(host.error(), EOVERFLOW);
}

TEST(LibraryBlocks, RunOutAtTheLimitAndComeBack) {
  HostCaller host;
  const size_t half = limits::kMallocBytes / 2;
  EXPECT_EQ(host.call<void*>("calloc", size_t{1} << 32, size_t{1} << 32), nullptr);
  EXPECT_EQ(host.error(), ENOMEM);
  EXPECT_EQ(host.call<void*>("aligned_alloc", size_t{24}, size_t{8}), nullptr);
  void* small = host.call<void*>("malloc", size_t{1});
  void* large = host.call<void*>("malloc", half);
  EXPECT_EQ(host.call<void*>("malloc", half), nullptr);
  EXPECT_EQ(host.call<void*>("realloc", small, half + 1), nullptr);
  host.call("free", large);
  EXPECT_EQ(host.start("free", large).is, Reply::Is::Refused);
  EXPECT_NE(host.call<void*>("realloc", small, half + 1), nullptr);
}

/// Answers each comparison by the first ints of the two elements.
Reply finishComparing(HostCaller& host, Reply reply) {
  while (reply.is == Reply::Is::Compares) {
    const auto keyOf = [&](size_t side) { return *reinterpret_cast<int*>(HostCaller::at(reply.compared[side])); };
    reply = host.library.resume(keyOf(0) - keyOf(1), host, host.output);
  }
  return reply;
}

TEST(LibrarySorting, IsStableAndFindsWhatIsThere) {
  Random random(1);
  for (size_t count = 0; count < 70; ++count) {
    using Element = std::array<int, 3>;
    std::vector<Element> array(count);
    for (size_t i = 0; i < count; ++i) array[i] = {static_cast<int>(random.below(20)), 0, static_cast<int>(i)};
    std::vector<Element> sorted = array;
    std::sort(sorted.begin(), sorted.end());
    HostCaller host;
    finishComparing(host, host.start("qsort", array.data(), count, sizeof(Element), nullptr));
    EXPECT_EQ(array, sorted);
    for (int key = -1; key <= 20; ++key) {
      const Reply reply =
          finishComparing(host, host.start("bsearch", &key, array.data(), count, sizeof(Element), nullptr));
      const bool isThere = std::any_of(array.begin(), array.end(), [&](const Element& each) { return each[0] == key; });
      EXPECT_EQ(reply.value != 0 && *reinterpret_cast<int*>(HostCaller::at(reply.value)) == key, isThere);
    }
    EXPECT_EQ(host.library.waitingCount(), 0);
    EXPECT_THAT(host.blocks, IsEmpty());
  }
}

TEST(LibraryMath, StoresAndRoundsInTheFunctionsOwnType) {
  HostCaller host;
  std::array<float, 2> floats{};
  int integer = 0;
  host.call("sincosf", 0.0F, &floats[0], &floats[1]);
  EXPECT_THAT(floats, ElementsAre(0, 1));
  EXPECT_EQ(host.call<float>("modff", -2.75F, &floats[0]), -0.75F);
  EXPECT_THAT(floats, ElementsAre(-2, 1));
  EXPECT_EQ(host.call<double>("frexp", 48.0, &integer), 0.75);
  EXPECT_EQ(integer, 6);
  EXPECT_EQ(host.call<double>("remquo", -29.0, 3.0, &integer), 1);
  EXPECT_EQ(integer, -2);
  EXPECT_EQ(host.call<float>("fmaf", 1 + 0x1p-23F, 1 - 0x1p-23F, -1.0F), -0x1p-46F);
  EXPECT_EQ(host.call<int64_t>("lround", -2.5), -3);
  EXPECT_EQ(host.call<int64_t>("lrint", 1e300), INT64_MIN);
  EXPECT_EQ(host.call("ilogb", 48.0), 5);
  EXPECT_EQ(host.call("isinf", -HUGE_VAL), -1);
  EXPECT_EQ(host.call("isnanf", NAN), 1);
  EXPECT_EQ(host.call("__popcountdi2", uint64_t{0x8000'0000'0000'0103}), 4);
  EXPECT_EQ(host.call("__fpclassifyf", 0x1p-140F), 3);
}

}  // namespace
}  // namespace spillway::libc
