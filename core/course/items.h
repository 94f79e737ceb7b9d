#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"

/// A text's top level, read from its tokens alone. So a mistake in a hidden claim or a model does not let it slip out.
namespace spillway::course {

using Names = std::set<std::string_view>;

/// Its names are views into the text.
struct Item {
  enum class Is : uint8_t { Function, Data, Type, Extern, Claim, Exercise, Options };

  Is is;
  Span span;
  std::string_view name = {};   // of a claim, its function's
  Span body = {};               // between a function's braces
  std::vector<Span> uses = {};  // wherever it may name a function or data, its own name included
  std::string_view model = {};  // after a claim's `like`
  bool isHidden = false;
  bool isSequel = false;  // more of the code or data that an earlier item has begun
  FileId file = {};
  std::string_view text = {};  // of that file

  bool isDefinition() const { return is == Is::Function || is == Is::Data; }
  bool isDemand() const { return is == Is::Claim || is == Is::Exercise || is == Is::Options; }
};

/// In the order of the files and their texts.
std::vector<Item> itemsOf(const Sources& sources);
std::vector<Item> itemsOf(std::string_view text, Language language = Language::Sir);

/// Those on all `exercise` lines.
Names exercisesAmong(std::span<const Item> items);

/// The functions and data that `roots` need, with the roots. What any of `ends` needs in turn is not followed.
Names neededBy(const Names& roots, const Names& ends, std::span<const Item> items);

/// A line's tokens, or those of several, run together. Neither spaces nor a comment disguise it.
std::string codeIn(std::string_view text);

}  // namespace spillway::course
