#include "web/platform/source_values.h"

#include <string>
#include <utility>

namespace spillway::web {

emscripten::val valueOf(const Sources& sources) {
  emscripten::val files = emscripten::val::array();
  for (const auto& [name, language, text] : sources) {
    emscripten::val file = emscripten::val::object();
    file.set("name", name);
    file.set("lang", std::string(nameOf(language)));
    file.set("text", text);
    files.call<void>("push", file);
  }
  return files;
}

Sources sourcesFrom(const emscripten::val& files) {
  Sources sources;
  for (const emscripten::val& file : emscripten::vecFromJSArray<emscripten::val>(files)) {
    if (sources.size() == kMostFiles) break;
    auto name = file["name"].as<std::string>();
    const Result<Language> named = languageNamed(file["lang"].as<std::string>());
    const Language language = named ? *named : languageOfFile(name).value_or(Language::Sir);
    sources.add({name.empty() ? defaultFileName(language) : std::move(name), language, file["text"].as<std::string>()});
  }
  return sources;
}

}  // namespace spillway::web
