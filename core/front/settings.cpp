#include "core/front/settings.h"

#include <utility>

#include "core/front/sir/settings.h"
#include "core/front/source/claim_comments.h"

namespace spillway::front {

FileId writeSetting(Sources& sources, std::string_view key, std::string_view value) {
  using Is = sir::SettingEdit::Is;
  const auto editIn = [&](FileId file) {
    return sir::editForSetting(claimsOf(sources[file].text, sources[file].language), key, value);
  };
  FileId chosen{};
  for (const FileId file : sources.ids()) {
    if (file != chosen && editIn(file).is == Is::Change) chosen = file;
  }
  sir::SettingEdit edit = editIn(chosen);
  if (edit.is == Is::NewLine) edit.text = asClaimComment(edit.text, sources[chosen].language);
  sources[chosen].text.replace(edit.span.offset, edit.span.length, edit.text);
  return chosen;
}

}  // namespace spillway::front
