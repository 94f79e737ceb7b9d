#include "web/examples/example.h"

#include <string>

#include "core/base/text.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

std::string_view takeComment(std::string_view& text, Language language) {
  return trimmed(withoutLeading(takeLine(text), infoOf(language).comment));
}

}  // namespace

std::vector<Example> Example::all() {
  std::vector<Example> examples;
  for (const EmbeddedFile& file : exampleFiles()) {
    if (examples.empty() || examples.back().name != file.name) {
      std::string_view rest = file.contents;
      const std::string_view title = takeComment(rest, file.language());
      examples.push_back({file.name, title, takeComment(rest, file.language())});
    }
    const bool isAlone = file.fileName.starts_with(file.name);
    const std::string name = isAlone ? defaultFileName(file.language()) : std::string(file.fileName);
    examples.back().sources.add({name, file.language(), std::string(file.contents)});
  }
  return examples;
}

}  // namespace spillway::web
