#include "web/model/pass_history.h"

#include <algorithm>

#include "web/model/words.h"

namespace spillway::web {
namespace {

std::vector<std::string_view> linesIn(const PassReport& pass) {
  std::string_view text = pass.text;
  if (text.ends_with('\n')) text.remove_suffix(1);
  return linesOf(text);
}

}  // namespace

void PassHistory::follow(const std::shared_ptr<const Compilation>& compilation, FunctionId function) {
  if (compilation == compilation_ && function == function_) return;
  const std::string name = steps_.empty() ? "" : steps_[chosen_].name;
  compilation_ = compilation;
  function_ = function;
  steps_.clear();
  idlePasses_.clear();
  for (PassReport& pass : reportOnPasses(*compilation, function)) {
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

void PassHistory::choose(size_t step) {
  chosen_ = step;
  diff_ = diffLines(linesIn(steps_[step == 0 ? 0 : step - 1]), linesIn(steps_[step]));
  ++revision_;
}

}  // namespace spillway::web
