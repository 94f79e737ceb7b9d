#include <clocale>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/render/json.h"
#include "tests/shell/scratch.h"
#include "tests/support/compile.h"

/// A program that links the library may have set any locale.
namespace spillway {
namespace {

std::string allThatFloatsGive() {
  const auto compilation = testing_support::compile(
      "func f(x: f32) -> f32 {\n  print 2.5, 1234567.25, 1234567, x\n  x = mul x, 0.5\n  ret x\n}\ntest f(1.5) == "
      "0.75");
  JsonWriter json;
  render::writeReport(json, *compilation, compilation->diagnostics());
  const Call call = compilation->claims().tests[0].call;
  return testing_support::behaviourOf(Engine::Stepper, compilation, call) + json.take();
}

TEST(Locale, WithADecimalCommaChangesNothing) {
  const std::string expected = allThatFloatsGive();
  ASSERT_THAT(expected, testing::HasSubstr("2.5 1234567.25 1234567 1.5\n"));

  const testing_support::Scratch scratch;
  scratch.write("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  // It fails for the categories that are left out, and writes the one that is there.
  const int status =
      std::system(fmt::format("cd '{}' && localedef -c -i ./source ./comma 2>log", scratch.path()).c_str());
  setenv("LOCPATH", scratch.path().c_str(), 1);
  const bool isSet = std::setlocale(LC_NUMERIC, "comma") != nullptr;
  unsetenv("LOCPATH");
  if (!isSet) GTEST_SKIP() << "localedef, which needs Debian's locales, gave " << status << ": " << scratch.read("log");
  EXPECT_EQ(std::strtod("2.5", nullptr), 2);
  EXPECT_EQ(allThatFloatsGive(), expected);
  std::setlocale(LC_NUMERIC, "C");
}

TEST(Locale, IsConsultedNowhereInTheCore) {
  const std::filesystem::path top = SPILLWAY_SOURCE_DIR;
  for (const auto& file : std::filesystem::recursive_directory_iterator(top / "core")) {
    // The guest's library has functions of these names, which are its own.
    const bool isGuests = file.path().filename() == "library_table.h" || file.path().filename() == "printing.cpp";
    if (!file.is_regular_file() || isGuests) continue;
    const std::string text = testing_support::readProjectFile(file.path().lexically_relative(top));
    for (const char* use :
         {"<cctype>", "<cwctype>", "<locale>", "<regex>", "<sstream>", "strtod(", "strtof(", "atof(", "stod(", "stof(",
          "scanf(", "snprintf(", "strcasecmp(", "tolower(", "toupper(", "std::isal", "std::isspace", "std::isprint"})
      EXPECT_EQ(text.find(use), std::string::npos) << file << " has " << use;
  }
}

}  // namespace
}  // namespace spillway
