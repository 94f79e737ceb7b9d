#include "shell/discovery/bundles.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/items.h"

namespace spillway::shell {
namespace {

/// The folder just below an input that a candidate is in, or stands for.
std::optional<std::string> subfolderOf(const Candidate& candidate, std::span<const std::string> inputs) {
  const std::string& path = candidate.file.empty() ? candidate.name : candidate.file;
  for (const std::string& input : inputs) {
    const std::string top = input.ends_with('/') ? input : input + '/';
    if (!path.starts_with(top)) continue;
    const std::string below = path.substr(0, path.find('/', top.size()));
    std::error_code ignored;
    if (std::filesystem::is_directory(below, ignored)) return below;
  }
  return std::nullopt;
}

/// The IR has no modules, so its files make a program by following each other.
class Bundle {
 public:
  void add(const Candidate& part) {
    std::error_code ignored;
    // Only a worker, which has a deadline, may wait for a pipe.
    if (!part.early && part.isFile() && !std::filesystem::is_regular_file(part.file, ignored)) return;
    const Result<Input> input = part.read();
    if (!input) {
      if (firstFailure_.empty()) firstFailure_ = input.error();
      return;
    }
    const std::string& source = input->content.source;
    if (!seen_.insert(course::codeIn(source)).second) return;
    noteDefinitions(part.name, source);
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
    parts_.push_back({part.name, static_cast<uint32_t>(linesOf(text_).size() + 1)});
    text_ += source;
  }

  Candidate finish(const std::string& name) {
    if (!clash_.empty()) return {.name = name, .early = Failure{clash_}};
    if (parts_.empty())
      return {.name = name, .early = Failure{firstFailure_.empty() ? "it has no program" : firstFailure_}};
    return {.name = name, .early = Input{name, {std::move(text_)}}, .parts = std::move(parts_)};
  }

 private:
  // They may be two versions, and only the teacher can tell which is meant.
  void noteDefinitions(const std::string& part, const std::string& source) {
    for (const course::Item& item : course::itemsOf(source)) {
      if (!item.isDefinition()) continue;
      const std::string& first = definers_.try_emplace(std::string(item.name), part).first->second;
      if (first != part && clash_.empty())
        clash_ = fmt::format("both '{}' and '{}' define {}", first, part, inQuotes(item.name));
    }
  }

  std::string text_;
  std::vector<Candidate::Part> parts_;
  std::set<std::string> seen_;
  std::map<std::string, std::string> definers_;
  std::string clash_;
  std::string firstFailure_;
};

}  // namespace

Candidate bundleOf(const std::string& name, std::span<const Candidate> parts) {
  Bundle bundle;
  for (const Candidate& part : parts) bundle.add(part);
  return bundle.finish(name);
}

std::vector<Candidate> bundledByFolder(std::span<const Candidate> candidates, std::span<const std::string> inputs) {
  std::vector<Candidate> all;
  std::map<std::string, std::pair<size_t, Bundle>> bundles;  // each with its place among all
  for (const Candidate& candidate : candidates) {
    const std::optional<std::string> folder = subfolderOf(candidate, inputs);
    if (!folder) {
      all.push_back(candidate);
      continue;
    }
    const auto [entry, isNew] = bundles.try_emplace(*folder, all.size(), Bundle());
    if (isNew) all.emplace_back();
    entry->second.second.add(candidate);
  }
  for (auto& [folder, placed] : bundles) all[placed.first] = placed.second.finish(folder);
  return all;
}

}  // namespace spillway::shell
