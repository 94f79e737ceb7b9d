#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/sources.h"
#include "core/front/source/colours.h"
#include "core/front/source/outline.h"
#include "core/front/source/unit.h"

namespace spillway::front {

/// What reads one language. Each function takes any text, however wrong.
struct FrontEnd {
  /// The file outlives the unit. Our own language has none, since its claims come out of the same parse.
  std::unique_ptr<Unit> (*parse)(const SourceFile& file, Diagnostics& diagnostics) = nullptr;
  std::vector<ColouredToken> (*colourLine)(std::string_view line) = nullptr;
  Outline (*outlineOf)(std::string_view text) = nullptr;
  /// Whether a text is in this language beyond reasonable doubt.
  bool (*recognises)(std::string_view text) = nullptr;
};

const FrontEnd& frontEndOf(Language language);

/// The tokens of one line, with those of a claim in a comment.
std::vector<ColouredToken> colourLine(std::string_view line, Language language);

/// The language that a text seems to be in, if that is not the one that it is said to be in.
std::optional<Language> findTrueLanguage(std::string_view text, Language stated);

}  // namespace spillway::front
