#include "web/heap/heap_feature.h"

#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/values.h"
#include "web/document/words.h"
#include "web/heap/heap_rows.h"
#include "web/run/program_traits.h"
#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string extentText(const inspect::RunState& state, const inspect::HeapView& heap) {
  return fmt::format("Objects take {}, from {} up to the top, {}. The TLAB has {} free, and {} lie beyond it.",
                     bytesText(heap.top - heap.start), render::heapAddressText(state, heap.start),
                     render::heapAddressText(state, heap.top), bytesText(heap.tlabEnd - heap.top),
                     bytesText(heap.limit - heap.tlabEnd));
}

void describeRoots(Sheet& sheet, const inspect::RunState& state, const inspect::HeapView& heap) {
  if (heap.roots.empty()) return;
  const auto table = sheet.table("Roots", {"Root", "Place", "Points at"});
  for (const inspect::Root& root : heap.roots) {
    sheet.row({ownerOfRoot(state, root), asCode(render::placeOf(state, root)),
               asCode(render::heapAddressText(state, root.target))});
  }
}

// The class has a column of its own.
std::string fieldsText(const inspect::RunState& state, const inspect::HeapEntry& entry) {
  std::vector<std::string> parts;
  for (const std::vector<inspect::HeapField>* fields : {&entry.header, &entry.fields}) {
    for (const inspect::HeapField& field : *fields) {
      if (field.is == inspect::HeapField::Is::Class) continue;
      parts.push_back(render::nameOf(state.program(), entry.object, field) + ": " + render::textOf(state, field));
    }
  }
  if (entry.hasMoreFields) parts.emplace_back("…");
  return fmt::format("{}", fmt::join(parts, ", "));
}

void describeHeapEntry(Sheet& sheet, const inspect::RunState& state, const inspect::HeapEntry& entry) {
  Phrase address = asCode(render::heapAddressText(state, entry.address));
  if (entry.movedFrom) address += ", moved from " + asCode(render::heapAddressText(state, *entry.movedFrom));
  if (entry.is == inspect::HeapEntry::Is::Object) {
    sheet.row({address, asCode(render::nameOf(state.program(), entry.object)), asCode(fieldsText(state, entry)),
               bytesText(entry.size)});
  } else {
    sheet.row({address, "", wordsForGap(entry), bytesText(entry.size)});
  }
}

}  // namespace

void HeapFeature::describe(Sheet& sheet) {
  if (!whyEmpty().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  const DebugSession& session = *workspace().run().paused();
  const inspect::HeapView& heap = session.heap();
  sheet.text(fmt::format("{}. {}", collectionsText(), extentText(session.state(), heap)));
  describeRoots(sheet, session.state(), heap);
  if (heap.entries.empty()) return sheet.text(kNoObjects, {.tone = Tone::Quiet});
  const auto [first, end] = sheet.page("objects", heap.entries.size(), rowOfInterest(session));
  const auto table = sheet.table("Objects", {"Address", "Class", "Contents", "Size"});
  for (size_t row = first; row < end; ++row) describeHeapEntry(sheet, session.state(), heap.entries[row]);
}

bool HeapFeature::hasSomethingToSay() const { return mayAllocate(workspace().document()); }

void HeapFeature::follow(RunEvent event) {
  if (event == RunEvent::Ended) workspace().panels().close("heap");
}

std::string_view HeapFeature::whyEmpty() const {
  if (!mayAllocate(workspace().document())) return "This program allocates nothing, so it has no heap.";
  return whyNotPaused(workspace().run(), "Step through a call to see the objects that it allocates.");
}

std::string HeapFeature::collectionsText() const {
  return counted(workspace().run().paused()->now().vm().heap().collections(), "collection") + " so far";
}

}  // namespace spillway::web
