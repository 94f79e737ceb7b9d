#include "core/front/reading.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/front/languages.h"
#include "core/front/sir/parser.h"
#include "core/front/sir/translation.h"
#include "core/front/source/claim_comments.h"
#include "core/front/source/problem_reporter.h"
#include "core/program/builder.h"

namespace spillway::front {
namespace {

/// A file after parsing.
struct Parsed {
  std::unique_ptr<Unit> unit;
  claims::Stated claims;
};

/// A claim that is passed over in silence would look as if it held.
void warnOfClaimsAfterCode(const SourceFile& source, Diagnostics& diagnostics) {
  for (const std::string_view line : linesOf(source.text)) {
    if (line.find(infoOf(source.language).claimMark) == std::string_view::npos || claimIn(line, source.language))
      continue;
    const std::vector<ColouredToken> tokens = colourLine(line, source.language);
    if (tokens.size() < 2 || tokens.back().role != Role::Comment) continue;
    const Span comment = tokens.back().span;
    if (!claimIn(comment.of(line), source.language)) continue;
    diagnostics.warn({static_cast<uint32_t>(line.data() - source.text.data()) + comment.offset, comment.length},
                     "this is passed over, since a claim needs a line to itself");
  }
}

class ProgramReader {
 public:
  ProgramReader(const Sources& sources, const std::optional<Options>& imposed, std::span<const std::string> called)
      : sources_(sources), readsClaims_(!imposed), called_(called.begin(), called.end()) {
    reading_.options = imposed.value_or(Options());
    reading_.diagnostics.resize(sources.size());
  }

  Reading read(std::span<const program::Override> overrides) && {
    for (const FileId file : sources_.ids()) parsed_.add(parse(file));
    for (const program::Override& setting : overrides) setOption(reading_.options, *setting.option, setting.value);
    // A parser that has given up has left out functions that the rest would seem to lack.
    const auto lacksUnit = [](const Parsed& each) { return each.unit == nullptr; };
    if (std::none_of(parsed_.begin(), parsed_.end(), lacksUnit)) build();
    return std::move(reading_);
  }

 private:
  Parsed parse(FileId file) {
    Diagnostics& diagnostics = reading_.diagnostics[file];
    if (sources_[file].text.size() > limits::kSourceBytes) {
      diagnostics.error(
          {}, fmt::format("the source is larger than the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
      return {};
    }
    Parsed parsed = sources_[file].language == Language::Sir ? parseOurs(file) : parseOther(file);
    return diagnostics.hasErrors() && (blameLanguage(file) || diagnostics.full()) ? Parsed() : std::move(parsed);
  }

  Parsed parseOurs(FileId file) {
    const sir::Items items = readsClaims_ ? sir::Items::All : sir::Items::Code;
    sir::Tree tree = sir::parse(sources_[file].text, reading_.diagnostics[file], items);
    adoptSettings(tree, file);
    claims::Stated claims = std::move(tree.claims);
    return {sir::unitOf(std::move(tree)), std::move(claims)};
  }

  Parsed parseOther(FileId file) {
    const SourceFile& source = sources_[file];
    Parsed parsed = {frontEndOf(source.language).parse(source, reading_.diagnostics[file])};
    if (!readsClaims_) return parsed;
    warnOfClaimsAfterCode(source, reading_.diagnostics[file]);
    const std::string comments = claimsOf(source.text, source.language);
    sir::Tree tree = sir::parse(comments, reading_.diagnostics[file], sir::Items::Claims);
    adoptSettings(tree, file);
    parsed.claims = std::move(tree.claims);
    return parsed;
  }

  /// Where a text is in another language altogether, one message takes the place of all that follow from that.
  bool blameLanguage(FileId file) {
    const SourceFile& source = sources_[file];
    const std::optional<Language> meant = findTrueLanguage(source.text, source.language);
    if (!meant) return false;
    std::string_view rest = withoutLeading(source.text, " \t\r\n");
    const std::string_view first = takeLine(rest);
    reading_.diagnostics[file] = {};
    reading_.diagnostics[file].error(
        {static_cast<uint32_t>(first.data() - source.text.data()), static_cast<uint32_t>(first.size())},
        fmt::format("this looks like {}, but is being read as {}", infoOf(*meant).title, infoOf(source.language).title),
        fmt::format("choose '{}' with the language menu or --lang, or end the file's name in '{}'", nameOf(*meant),
                    infoOf(*meant).endings[0]));
    reading_.meantLanguages.emplace(file, *meant);
    return true;
  }

  // Options are the whole program's, so files may not disagree on one.
  void adoptSettings(const sir::Tree& tree, FileId file) {
    for (const sir::Setting& setting : tree.settings) {
      const program::OptionInfo& option = **program::optionNamed(setting.key.of(tree.text));
      const std::string value = option.textIn(tree.options);
      const FileId first = firstSetters_.try_emplace(&option, file).first->second;
      if (first != file && value != option.textIn(reading_.options)) {
        reading_.diagnostics[file].error(
            setting.key.through(setting.value),
            fmt::format("{} has {}={}", sources_[first].name, option.name, option.textIn(reading_.options)),
            "all files of a program share their options");
      }
      setOption(reading_.options, option, value);
    }
  }

  void noteCalledNames(const claims::Stated& stated) {
    for (const claims::StatedTest& test : stated.tests) {
      called_.insert(test.functionName);
      if (test.model) called_.insert(test.model->text);
    }
    for (const claims::Claim& expectation : stated.expectations) called_.insert(expectation.functionName);
    for (const claims::Name& exercise : stated.exercises) called_.insert(exercise.text);
  }

  void build() {
    for (const Parsed& each : parsed_) noteCalledNames(each.claims);
    program::Builder builder(reading_.options);
    for (const SourceFile& source : sources_) builder.addFile(source.name);
    for (const auto stage : {&Unit::declare, &Unit::define}) {
      for (const FileId file : sources_.ids()) {
        (parsed_[file].unit.get()->*stage)({file, builder, exports_, reading_.diagnostics[file], called_});
        reading_.report(builder.problems().take(), builder.draft(), sources_);
      }
    }
    for (Parsed& each : parsed_) each.unit.reset();
    if (!reading_.hasErrors()) reading_.program = builder.finish();
    const program::Draft& declared = reading_.program ? *reading_.program : builder.draft();
    reading_.report(builder.problems().take(), declared, sources_);
    const claims::Binder binder(declared);
    for (const FileId file : sources_.ids()) bindClaims(file, binder);
    if (reading_.hasErrors()) reading_.program.reset();
  }

  void bindClaims(FileId file, const claims::Binder& binder) {
    claims::Stated& stated = parsed_[file].claims;
    const auto isBeyondUse = [&](const claims::Claim& claim) {
      const Export* function = exports_.find(claim.functionName);
      return function != nullptr && function->isBroken;
    };
    std::erase_if(stated.tests, isBeyondUse);
    std::erase_if(stated.expectations, isBeyondUse);
    stated.placeIn(file);
    claims::append(reading_.claims, binder.bindAll(std::move(stated), reading_.diagnostics[file]));
  }

  const Sources& sources_;
  bool readsClaims_;
  Names called_;
  Reading reading_;
  IdMap<FileId, Parsed> parsed_;
  std::map<const program::OptionInfo*, FileId> firstSetters_;
  Exports exports_;
};

}  // namespace

bool Reading::hasErrors() const {
  return std::any_of(diagnostics.begin(), diagnostics.end(), [](const Diagnostics& each) { return each.hasErrors(); });
}

void Reading::report(const std::vector<program::Problem>& problems, const program::Draft& draft,
                     const Sources& sources) {
  for (const FileId file : sources.ids()) {
    ProblemReporter reporter(sources[file].text, diagnostics[file]);
    for (const program::Problem& problem : problems) {
      const program::Position& position = draft.positions[problem.place.position];
      if (position.file == file) reporter.report(problem, reporter.spanAt(position));
    }
  }
}

Reading read(const Sources& sources, std::span<const program::Override> overrides,
             const std::optional<Options>& imposed, std::span<const std::string> called) {
  return ProgramReader(sources, imposed, called).read(overrides);
}

}  // namespace spillway::front
