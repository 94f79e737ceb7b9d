#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <imgui_internal.h>

/// Where named widgets were last drawn. A canvas has no elements to find, so this is how a script aims a click.
namespace spillway::web::landmarks {

void clear();

/// Notes the part of `area` that the current window shows, if any. What is lit also goes by "lit:NAME".
void add(std::string name, ImRect area, bool isLit = false);
void addLastItem(std::string name);

std::optional<ImRect> find(std::string_view name);

/// Words that were drawn in one go, and the part of them that can be seen.
struct Words {
  std::string text;
  ImRect area;
};

/// Between these two, all that is written is noted too, so that a script can read the screen.
void startTranscript();
std::vector<Words> takeTranscript();
bool isTranscribing();
void addWords(std::string_view text, ImRect area);

}  // namespace spillway::web::landmarks
