#include "core/front/languages.h"

#include <array>

#include "core/front/assembled/unit.h"
#include "core/front/assembly/colouring.h"
#include "core/front/assembly/recognition.h"
#include "core/front/bril/colouring.h"
#include "core/front/bril/outline.h"
#include "core/front/bril/unit.h"
#include "core/front/sir/colouring.h"
#include "core/front/sir/outline.h"
#include "core/front/sir/pasted_text.h"
#include "core/front/source/claim_comments.h"

namespace spillway::front {
namespace {

template <assembly::Dialect kDialect>
constexpr FrontEnd frontEndFor(Outline (*outlineOf)(std::string_view)) {
  return {assembled::parse, [](std::string_view line) { return assembly::colourLine(line, kDialect); }, outlineOf,
          [](std::string_view text) { return assembly::looksLike(kDialect, text); }};
}

// In the order of kLanguages.
constexpr std::array<FrontEnd, kLanguages.size()> kFrontEnds = {{
    {nullptr, sir::colourLine, sir::outlineOf, sir::recognises},
    frontEndFor<assembly::Dialect::Gas>(assembled::outlineOfGas),
    frontEndFor<assembly::Dialect::Nasm>(assembled::outlineOfNasm),
    {bril::unitOf, bril::colourLine, bril::outlineOf, bril::recognises},
}};

}  // namespace

const FrontEnd& frontEndOf(Language language) { return kFrontEnds[static_cast<size_t>(language)]; }

std::vector<ColouredToken> colourLine(std::string_view line, Language language) {
  const std::optional<std::string_view> claim = claimIn(line, language);
  if (!claim) return frontEndOf(language).colourLine(line);
  const auto start = static_cast<uint32_t>(line.size() - claim->size());
  const auto markSize = static_cast<uint32_t>(infoOf(language).claimMark.size());
  std::vector<ColouredToken> tokens = {{Role::Comment, {start - markSize, markSize}}};
  for (const auto& [role, span] : sir::colourLine(*claim)) tokens.push_back({role, {start + span.offset, span.length}});
  return tokens;
}

std::optional<Language> findTrueLanguage(std::string_view text, Language stated) {
  const auto isIn = [&](Language language) { return frontEndOf(language).recognises(text); };
  if (isIn(stated)) return std::nullopt;
  for (const LanguageInfo& other : kLanguages) {
    if (isIn(other.language)) return other.language;
  }
  return std::nullopt;
}

}  // namespace spillway::front
