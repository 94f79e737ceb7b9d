#include "web/ui/landmarks.h"

#include <utility>
#include <vector>

namespace spillway::web::landmarks {
namespace {

std::vector<std::pair<std::string, ImRect>> drawn;
std::optional<std::vector<Words>> transcript;

/// Returns whether any of it is left.
bool clipToWindow(ImRect& area) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  area.ClipWithFull(window.ClipRect);
  return !window.Hidden && area.GetArea() > 0;
}

}  // namespace

void clear() {
  drawn.clear();
  if (transcript) transcript->clear();
}

void add(std::string name, ImRect area, bool isLit) {
  if (!clipToWindow(area)) return;
  if (isLit) drawn.emplace_back("lit:" + name, area);
  drawn.emplace_back(std::move(name), area);
}

void addLastItem(std::string name) { add(std::move(name), {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}); }

std::optional<ImRect> find(std::string_view name) {
  for (const auto& [candidate, area] : drawn) {
    if (candidate == name) return area;
  }
  return std::nullopt;
}

void startTranscript() { transcript.emplace(); }

std::vector<Words> takeTranscript() { return std::exchange(transcript, std::nullopt).value_or(std::vector<Words>()); }

bool isTranscribing() { return transcript.has_value(); }

void addWords(std::string_view text, ImRect area) {
  if (transcript && clipToWindow(area)) transcript->push_back({std::string(text), area});
}

}  // namespace spillway::web::landmarks
