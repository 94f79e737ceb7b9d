#include "tests/docs/page.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <sstream>
#include <utility>

#include <md4c.h>

namespace spillway::docs {
namespace {

std::string textOf(const MD_ATTRIBUTE& attribute) { return {attribute.text, attribute.text + attribute.size}; }

std::string anchorOf(std::string_view heading) {
  std::string anchor;
  for (const unsigned char letter : heading) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') anchor += static_cast<char>(std::tolower(letter));
  }
  return anchor;
}

class PageReader {
 public:
  void enterBlock() { block_.clear(); }
  void enterSpan() { spanStart_ = block_.size(); }
  void add(std::string_view text) { block_ += text; }

  void leaveBlock(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_H) page.anchors.push_back(anchorOf(block_));
    if (type == MD_BLOCK_CODE) addFence(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail));
    comment_ = type == MD_BLOCK_HTML ? block_ : "";
  }

  void enterLink() { code_.clear(); }

  void leaveSpan(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_CODE) code_ = page.codeSpans.emplace_back(block_.substr(spanStart_));
    if (type == MD_SPAN_A) page.links.push_back({textOf(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href), code_});
    if (type == MD_SPAN_IMG) page.links.push_back({textOf(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src), ""});
  }

  Page page;

 private:
  void addFence(const MD_BLOCK_CODE_DETAIL& detail) {
    Fence fence = {.comment = comment_, .text = block_};
    std::istringstream(textOf(detail.info)) >> fence.language >> fence.file;
    page.fences.push_back(std::move(fence));
  }

  std::string block_;  // its text so far
  size_t spanStart_ = 0;
  std::string code_;
  std::string comment_;
};

PageReader& readerOf(void* data) { return *static_cast<PageReader*>(data); }

}  // namespace

Page parsePage(std::string_view markdown) {
  MD_PARSER parser = {.flags = MD_FLAG_TABLES};
  parser.enter_block = [](MD_BLOCKTYPE, void*, void* data) {
    readerOf(data).enterBlock();
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE type, void* detail, void* data) {
    readerOf(data).leaveBlock(type, detail);
    return 0;
  };
  parser.enter_span = [](MD_SPANTYPE type, void*, void* data) {
    if (type == MD_SPAN_A) readerOf(data).enterLink();
    readerOf(data).enterSpan();
    return 0;
  };
  parser.leave_span = [](MD_SPANTYPE type, void* detail, void* data) {
    readerOf(data).leaveSpan(type, detail);
    return 0;
  };
  parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* data) {
    readerOf(data).add({text, size});
    return 0;
  };
  PageReader reader;
  md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &reader);
  return std::move(reader.page);
}

std::string contentOf(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file).rdbuf();
  return content.str();
}

std::vector<std::string> allPages() {
  const std::filesystem::path root = SPILLWAY_SOURCE_DIR;
  std::vector<std::string> pages = {"README.md", "CHANGELOG.md"};
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(root / "docs")) {
    if (file.extension() == ".md") pages.push_back(file.lexically_relative(root));
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

}  // namespace spillway::docs
