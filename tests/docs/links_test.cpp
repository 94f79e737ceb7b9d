// All that the manual points at is there: pages, headings, files, and the functions that it names in them.

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "tests/docs/page.h"

namespace spillway::docs {
namespace {

using std::filesystem::path;

path inProject(const path& name) { return SPILLWAY_SOURCE_DIR / name; }

/// Whether it is there as a whole name, and not just as the start of a longer one.
bool mentions(const std::string& source, const std::string& name) {
  return testing::Value(source, testing::ContainsRegex("[^A-Za-z]" + name + "[^A-Za-z]"));
}

bool leadsSomewhere(const Link& link, const path& from) {
  if (link.address.find("://") != std::string::npos) return true;
  const size_t hash = link.address.find('#');
  const path target = hash == 0 ? from : from.parent_path() / link.address.substr(0, hash);
  if (!exists(target)) return false;
  if (hash != std::string::npos)
    return testing::Value(parsePage(contentOf(target)).anchors, testing::Contains(link.address.substr(hash + 1)));
  const bool namesCode = !link.code.empty() && (target.extension() == ".cpp" || target.extension() == ".h");
  return !namesCode || mentions(contentOf(target), link.code);
}

std::vector<std::string> brokenLinksOf(const Page& page, const path& file) {
  std::vector<std::string> broken;
  for (const Link& link : page.links) {
    if (!leadsSomewhere(link, file)) broken.push_back(link.address);
  }
  return broken;
}

/// A name in capitals, as in `web/FEATURE`, stands for any.
std::vector<std::string> missingPathsOf(const Page& page) {
  std::vector<std::string> missing;
  for (const std::string& code : page.codeSpans) {
    const bool isPath = testing::Value(code, testing::MatchesRegex("(assets|cmake|core|shell|tests|web)/[a-z0-9_./]*"));
    if (isPath && !exists(inProject(code))) missing.push_back(code);
  }
  return missing;
}

TEST(ManualLinks, AllLeadSomewhere) {
  for (const std::string& name : allPages())
    EXPECT_THAT(brokenLinksOf(parsePage(contentOf(inProject(name))), inProject(name)), testing::IsEmpty()) << name;
}

TEST(ManualLinks, ThePathsThatItGivesMaintainersExist) {
  for (const char* name : {"docs/architecture.md", "docs/internals/walk.md", "docs/internals/extending.md"}) {
    const Page page = parsePage(contentOf(inProject(name)));
    EXPECT_FALSE(page.codeSpans.empty()) << name;
    EXPECT_THAT(missingPathsOf(page), testing::IsEmpty()) << name;
  }
}

TEST(ManualLinks, WhatHasGoneIsNoticed) {
  const Page page = parsePage(
      "[here](#tutorial), [not here](#gone), [a page](gone.md), ![a picture](gone.png), [a heading](glossary.md#gone)\n"
      "\n| A table |\n|---|\n| [`kStages`](../core/compile/pipeline.cpp) [`kStage`](../core/compile/./pipeline.cpp) |\n"
      "\n`core/opt` and `core/gone.h`\n");
  EXPECT_THAT(
      brokenLinksOf(page, inProject("docs/tutorial.md")),
      testing::ElementsAre("#gone", "gone.md", "gone.png", "glossary.md#gone", "../core/compile/./pipeline.cpp"));
  EXPECT_THAT(missingPathsOf(page), testing::ElementsAre("core/gone.h"));
}

}  // namespace
}  // namespace spillway::docs
