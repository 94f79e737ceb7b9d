#include "web/passes/pass_history.h"

#include <algorithm>
#include <cctype>

#include "core/base/text.h"

namespace spillway::web {
namespace {

/// The printer numbers values in order, so one new value renames all that follow: `a.4` becomes `a.7`.
std::string withoutNumbering(std::string_view text) {
  const auto isDigit = [](char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; };
  std::string plain;
  bool isInName = false;
  bool isInSuffix = false;
  for (const char letter : text) {
    if (isInSuffix && isDigit(letter)) continue;
    isInSuffix = isInName && letter == '.';
    if (!isDigit(letter) && letter != '.')
      isInName = std::isalpha(static_cast<unsigned char>(letter)) != 0 || letter == '_' || (letter & 0x80) != 0;
    plain += letter;
  }
  return plain;
}

// A pass that only puts one value in place of another of the same name would otherwise seem to do nothing.
std::vector<DiffLine> differenceOf(std::string_view before, std::string_view after) {
  const std::string plainBefore = withoutNumbering(before);
  const std::string plainAfter = withoutNumbering(after);
  const std::vector<std::string_view> oldLines = linesOf(before);
  const std::vector<std::string_view> newLines = linesOf(after);
  if (plainBefore == plainAfter) return diffLines(oldLines, newLines);

  std::vector<DiffLine> diff = diffLines(linesOf(plainBefore), linesOf(plainAfter));
  auto oldLine = oldLines.begin();
  auto newLine = newLines.begin();
  for (DiffLine& line : diff) {
    if (line.is != DiffLine::Is::Added) line.text = *oldLine++;
    if (line.is != DiffLine::Is::Removed) line.text = *newLine++;
  }
  return diff;
}

}  // namespace

void PassHistory::follow(const std::shared_ptr<const Compilation>& compilation, FunctionId function) {
  if (compilation == compilation_ && function == function_) return;
  const std::string name = steps_.empty() ? "" : steps_[chosen_].name;
  compilation_ = compilation;
  function_ = function;
  steps_.clear();
  idlePasses_.clear();
  for (PassReport& pass : compilation->reportOnPasses(function)) {
    if (steps_.empty() || pass.hasChanged) {
      steps_.push_back(std::move(pass));
    } else {
      idlePasses_.push_back(std::move(pass.name));
    }
  }
  const auto same =
      std::find_if(steps_.begin(), steps_.end(), [&](const PassReport& pass) { return pass.name == name; });
  choose(same != steps_.end() ? same - steps_.begin() : std::min<size_t>(1, steps_.size() - 1));
}

void PassHistory::chooseByName(std::string_view name) {
  const auto named =
      std::find_if(steps_.begin(), steps_.end(), [&](const PassReport& pass) { return pass.name == name; });
  if (named != steps_.end() && steps_[chosen_].name != name) choose(named - steps_.begin());
}

size_t PassHistory::firstChange() const {
  const auto isChange = [](const DiffLine& line) { return line.is != DiffLine::Is::Kept; };
  const auto change = std::find_if(diff_.begin(), diff_.end(), isChange);
  return change == diff_.end() ? 0 : change - diff_.begin();
}

void PassHistory::choose(size_t step) {
  chosen_ = step;
  diff_ = differenceOf(steps_[step == 0 ? 0 : step - 1].text, steps_[step].text);
  ++revision_;
}

}  // namespace spillway::web
