#include "web/frame/frame_feature.h"

#include <utility>

#include <fmt/format.h>

#include "core/render/slots.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

std::string FrameFeature::whyEmpty() const {
  return whyNotCompiled("A function's stack frame is shown here.",
                        "no compiler has laid out its frame. Step a call, and the stack is labelled from the run.");
}

void FrameFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  const inspect::FrameReport& frame = function().frame;
  introduce(sheet, counted(frame.totalFrameSize, "byte") + " with the return address");
  const auto [first, end] = sheet.page("slots", slotCount(frame));
  if (const auto table = sheet.table("The slots, from the highest address down", {"Address", "Holds", "Size", "Why"})) {
    for (size_t row = first; row < end; ++row) describeSlot(sheet, slotCount(frame) - 1 - static_cast<uint32_t>(row));
  }
  sheet.text(render::sumOf(frame), {.name = "sum"});
  describeCommands(sheet);
}

void FrameFeature::describeCommands(Sheet& sheet) {
  if (sheet.button({"svg", "SVG", "Save this map as a picture"})) savePicture({});
  const auto menu = sheet.menu({"svg:for", "For", "Save it as a picture for a slide or an exam"});
  if (!menu) return;
  if (sheet.item({"svg:compact", "A slide", "Compact, without the reasons"})) savePicture({.isCompact = true});
  if (sheet.item({"svg:blank", "An exam", "Only addresses and sizes"})) savePicture({.isBlank = true});
}

void FrameFeature::savePicture(render::FrameStyle style) {
  const std::string name = fmt::format("{}-frame{}{}.svg", function().name, style.isCompact ? "-compact" : "",
                                       style.isBlank ? "-blank" : "");
  workspace().host().download({name, "image/svg+xml", render::frameSvg({&function(), 1}, style)});
}

// During a run the stack takes its place.
bool FrameFeature::hasSomethingToSay() const { return workspace().run().session() == nullptr; }

const std::vector<SlotWords>& FrameFeature::words() {
  if (std::exchange(key_, functionKey()) != functionKey()) words_ = wordsForSlots(function().frame);
  return words_;
}

std::optional<uint32_t> FrameFeature::selectedSlot() const {
  const std::optional<Subject>& selected = workspace().attention().selected();
  if (!selected || selected->function != functionId()) return std::nullopt;
  if (selected->is == Subject::Is::Slot) return selected->index;
  if (selected->is != Subject::Is::Instruction) return std::nullopt;
  return slotTouchedBy(function().instructions[selected->index], function().frame);
}

void FrameFeature::describeSlot(Sheet& sheet, uint32_t index) {
  const SlotWords& slot = words()[index];
  const Relatives& lit = workspace().attention().lit();
  const std::string name = fmt::format("slot:{}", slotAt(function().frame, index).offset);
  Phrase holds = slot.owners.empty() ? Phrase(slot.role) : asCode(slot.owners) + " " + slot.role;
  if (index >= function().frame.slots.size()) holds += ", in the caller's frame";
  if (lit.hasReference(functionId(), index)) holds += toned(Tone::Good, ", a reference at this safepoint");
  const bool isLit = lit.hasSlot(functionId(), index);
  sheet.row({selector(sheet, name, slot.address, {Subject::Is::Slot, functionId(), index}), holds, slot.kindAndSize,
             slot.reasons},
            {.name = name, .isCurrent = isLit});
}

}  // namespace spillway::web
