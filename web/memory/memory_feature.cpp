#include "web/memory/memory_feature.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/ir/literal.h"
#include "web/document/words.h"
#include "web/run/program_traits.h"
#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void MemoryFeature::describe(Sheet& sheet) {
  if (!whyEmpty().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  sheet.text(blocksText());
  describePointers(sheet);
  const std::vector<MemoryRow>& all = rows().all();
  if (all.empty()) return sheet.text(kNothingYet, {.tone = Tone::Quiet});
  const auto [first, end] = sheet.page("bytes", all.size(), rowOfInterest());
  std::optional<MemoryRow> pressed;
  const auto table = sheet.table("Raw memory. An offset goes back to the step that last wrote its bytes.",
                                 {"Owner", "Offset", "Bytes", "Meaning"});
  for (size_t row = first; row < end; ++row) describeRow(sheet, all[row], pressed);
  if (pressed) act(*pressed);
}

void MemoryFeature::describePointers(Sheet& sheet) {
  if (rows().map().pointers().empty()) return;
  const auto table = sheet.table("Pointers", {"Pointer", "Address", "Points at"});
  for (const inspect::PointerVariable& pointer : rows().map().pointers()) {
    sheet.row({asCode(words().nameOf(pointer)), asCode(literalText(pointer.address(), Type::Ptr)),
               words().targetOf(pointer.address())});
  }
}

void MemoryFeature::describeRow(Sheet& sheet, const MemoryRow& row, std::optional<MemoryRow>& pressed) {
  const MemoryWords say = words();
  const inspect::Region& region = rows().regionOf(row);
  if (row.is == MemoryRow::Is::Heading) {
    sheet.row(
        {strong(say.nameOf(region)), "", asCode(literalText(region.range.address, Type::Ptr)), say.accountOf(region)});
    return;
  }
  const std::string id = fmt::format("memory:{:x}", row.range.address);
  if (sheet.pressed() == id) pressed = row;
  if (row.is == MemoryRow::Is::Gap) {
    sheet.row({"", say.offsetOf(row), action(id, MemoryWords::wordsForGap(row)), ""});
    return;
  }
  sheet.row({"", action(id, say.offsetOf(row)), asCode(fmt::format("{}", fmt::join(say.bytesOf(row), " "))),
             asCode(say.meaningOf(row))});
}

bool MemoryFeature::hasSomethingToSay() const { return mayUsePointers(workspace().document()); }

void MemoryFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) openedGaps_.clear();
  // In assembly, the registers are what one watches.
  if (event == RunEvent::Started && hasSomethingToSay() && !workspace().document().listed()->program().hasAssembly())
    workspace().panels().open("memory");
  if (event == RunEvent::Ended) workspace().panels().close("memory");
}

std::string_view MemoryFeature::whyEmpty() const {
  if (!hasSomethingToSay()) return "This program has no pointers and no data.";
  return whyNotPaused(workspace().run(), "Step through a call to see its slots, data and blocks.");
}

const MemoryRows& MemoryFeature::rows() {
  const Runner& run = workspace().run();
  if (!rows_ || revision_ != run.revision()) rows_.emplace(run.paused()->state(), openedGaps_);
  revision_ = run.revision();
  return *rows_;
}

MemoryWords MemoryFeature::words() { return {workspace().run().paused()->state(), rows()}; }

std::optional<size_t> MemoryFeature::rowOfInterest() {
  const std::vector<MemoryRow>& all = rows().all();
  for (size_t row = 0; row < all.size(); ++row) {
    if (all[row].is != MemoryRow::Is::Heading && workspace().run().paused()->now().hasJustWritten(all[row].range))
      return row;
  }
  for (const inspect::PointerVariable& pointer : rows().map().pointers()) {
    if (const std::optional<size_t> row = rows().rowOf(pointer.address())) return row;
  }
  return std::nullopt;
}

std::string MemoryFeature::blocksText() {
  const std::vector<inspect::Region>& regions = rows().map().regions();
  const auto count = [&](inspect::Region::Is is) {
    return static_cast<size_t>(
        std::count_if(regions.begin(), regions.end(), [is](const inspect::Region& each) { return each.is == is; }));
  };
  const size_t live = count(inspect::Region::Is::Block);
  const size_t freed = count(inspect::Region::Is::FreedBlock);
  const size_t omitted = rows().map().omittedBlockCount();
  if (omitted > 0) return fmt::format("{} of {} blocks shown", live + freed, withCommas(live + freed + omitted));
  return live + freed == 0 ? "" : fmt::format("{} live, {} freed", counted(live, "block"), freed);
}

void MemoryFeature::act(MemoryRow row) {
  if (row.is == MemoryRow::Is::Gap) {
    openedGaps_.insert(row.range.address);
    return rows_.reset();
  }
  const std::string name = words().nameOf(rows().regionOf(row)) + words().offsetOf(row);
  workspace().run().steer().seekLastWrite(row.range, name);
}

}  // namespace spillway::web
