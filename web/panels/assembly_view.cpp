#include "web/panels/assembly_view.h"

#include <algorithm>
#include <cctype>

#include "web/panels/colours.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

bool isWordByte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) || byte == '_' || byte < 0; }

ImU32 inkOf(std::string_view word, bool isFirst) {
  if (isFirst) return colourOf(source::Role::Operation);
  if (!isWordByte(word.front())) return colourOf(source::Role::Symbol);
  if (std::isdigit(static_cast<unsigned char>(word.front()))) return colourOf(source::Role::Number);
  return word == "ptr" || word == "byte" || word.ends_with("word") ? palette().faint : palette().text;
}

}  // namespace

float drawAssembly(ImFont* font, ImVec2 at, std::string_view text) {
  for (bool isFirst = true; !text.empty(); isFirst = false) {
    const auto end =
        std::find_if(text.begin(), text.end(), [&](char byte) { return isWordByte(byte) != isWordByte(text[0]); });
    const std::string_view word = text.substr(0, end - text.begin());
    at.x = draw::text({font, inkOf(word, isFirst)}, at, word);
    text.remove_prefix(word.size());
  }
  return at.x;
}

}  // namespace spillway::web
