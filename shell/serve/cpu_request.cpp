#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/utf8.h"
#include "shell/serve/cpu_run.h"

namespace spillway::shell {
namespace {

Failure misfit() {
  return {R"(The body must be {"files": [{"name": NAME, "lang": LANGUAGE, "text": SOURCE}]}, and may have "pinned" )"
          "in the same form."};
}

bool hasOnlyStrings(const nlohmann::json& file) {
  const auto isFit = [&](const char* key) { return !file.contains(key) || file[key].is_string(); };
  return file.is_object() && file.contains("text") && isFit("text") && isFit("name") && isFit("lang");
}

Result<Sources> sourcesIn(const nlohmann::json& files) {
  if (!files.is_array() || files.empty() || !std::all_of(files.begin(), files.end(), hasOnlyStrings)) return misfit();
  if (files.size() > kMostFiles) return tooManyFiles();
  Sources sources;
  for (const nlohmann::json& file : files) {
    const std::string name = printable(file.value("name", ""));
    const Result<Language> language = file.contains("lang") ? languageNamed(file["lang"].get<std::string>())
                                                            : languageOfFile(name).value_or(Language::Sir);
    if (!language) return language.failure();
    sources.add(
        {name.empty() ? defaultFileName(*language) : name, *language, decodeText(file["text"].get<std::string>())});
  }
  return sources;
}

}  // namespace

Result<CpuRequest> CpuRequest::fromJson(std::string_view body) {
  const nlohmann::json json = nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  Result<Sources> sources = json.contains("files") ? sourcesIn(json["files"]) : misfit();
  if (!sources) return sources.failure();
  if (!json.contains("pinned")) return CpuRequest{std::move(*sources)};
  Result<Sources> pinned = sourcesIn(json["pinned"]);
  return pinned ? Result(CpuRequest{std::move(*sources), std::move(*pinned)}) : pinned.failure();
}

}  // namespace spillway::shell
