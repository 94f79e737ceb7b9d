#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// What can be checked of a page of Markdown.
namespace spillway::docs {

struct Link {
  std::string address;  // images have one too
  std::string code;     // the part of its text that is set as code
};

struct Fence {
  std::string language;
  std::string file;     // the word after the language, as in ```sir sum.sir
  std::string comment;  // the HTML just before it
  std::string text;
};

struct Page {
  std::vector<std::string> anchors;  // of its headings, as GitHub makes them
  std::vector<Link> links;
  std::vector<std::string> codeSpans;
  std::vector<Fence> fences;
};

Page parsePage(std::string_view markdown);

std::string contentOf(const std::filesystem::path& file);

/// The README, the changelog and all pages under docs, from the root of the project.
std::vector<std::string> allPages();

}  // namespace spillway::docs
