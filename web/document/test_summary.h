#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "web/document/document.h"

namespace spillway::web {

/// How a text stands, in a few words: "2 errors", "3 passed".
struct TestSummary {
  enum class Is : uint8_t { Errors, Running, Failed, Skipped, Passed, None };

  Is is;
  std::string text;
};

TestSummary summaryOf(const Document& document);
std::string_view nameOf(TestSummary::Is summary);

/// Why a claim did not pass, or what a test that states no result returned.
std::string_view detailOf(const ClaimResult& claim);

}  // namespace spillway::web
