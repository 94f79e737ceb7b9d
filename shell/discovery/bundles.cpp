#include "shell/discovery/bundles.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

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
    for (SourceFile file : input->content.sources(part.name)) {
      if (seen_.insert(course::codeIn(file.text)).second) sources_.add(std::move(file));
    }
  }

  Candidate finish(const std::string& name) {
    if (sources_.empty())
      return {.name = name, .early = Failure{firstFailure_.empty() ? "it has no program" : firstFailure_}};
    if (sources_.size() > kMostFiles) return {.name = name, .early = tooManyFiles()};
    if (std::optional<Failure> clash = findClash()) return {.name = name, .early = std::move(*clash)};
    return {.name = name, .early = Input{sources_[FileId{}].name, Link::to(sources_)}};
  }

 private:
  // They may be two versions, and only the teacher can tell which is meant. Assembly may have local names.
  std::optional<Failure> findClash() const {
    std::map<std::string_view, FileId> definers;
    for (const course::Item& item : course::itemsOf(sources_)) {
      const bool isOwnToFile = isAssembly(sources_[item.file].language) && (item.isSequel || !item.uses.empty());
      if (!item.isDefinition() || isOwnToFile) continue;
      const FileId first = definers.try_emplace(item.name, item.file).first->second;
      if (first == item.file) continue;
      return Failure{fmt::format("both '{}' and '{}' define {}", sources_[first].name, sources_[item.file].name,
                                 inQuotes(item.name))};
    }
    return std::nullopt;
  }

  Sources sources_;
  std::set<std::string> seen_;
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
