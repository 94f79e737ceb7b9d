#include "web/compare/compare_feature.h"

#include <utility>

#include <fmt/format.h>

#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

Phrase changeIn(const Comparison::Row& row) {
  if (!row.differs) return "";
  return row.after ? toned(Tone::Good, "added") : toned(Tone::Bad, "removed");
}

std::string withOptions(std::string_view side, const std::string& options) {
  return fmt::format("{}{}{}", side, options.empty() ? "" : " with ", options);
}

}  // namespace

void CompareFeature::describe(Sheet& sheet) {
  describeCommands(sheet);
  // In one column, what has not changed is read out only once.
  const Comparison* compared = comparison(true);
  if (!compared) return sheet.text(whyEmpty());
  introduce(sheet, fmt::format("{}, and {}", withOptions("as it was pinned", pinnedOptions()),
                               withOptions("as it is now", presentOptions())));
  if (const auto list = sheet.list({.name = "measures"})) {
    for (const Comparison::Measure& measure : compared->measures)
      sheet.text(fmt::format("{} {}", measure.name, measure.change()));
  }
  describeTimes(sheet);
  describeRows(sheet, "compared:code", "Its code", compared->code);
  if (!compared->frame.empty()) describeRows(sheet, "compared:frame", "Its frame", compared->frame);
}

void CompareFeature::describeCommands(Sheet& sheet) {
  if (pin_ && sheet.button({"unpin", "Unpin"})) pin_.reset();
}

void CompareFeature::describeTimes(Sheet& sheet) {
  if (pin_ && hasFunction()) times_.describe(sheet, workspace(), functionId(), pin_->compilation()->sources());
}

const Comparison* CompareFeature::comparison(bool isOneColumn) {
  if (!pin_ || !hasFunction()) return nullptr;
  const Key key{functionKey(), pin_->compilation(), workspace().document().syntax(), isOneColumn};
  if (std::exchange(key_, key) != key) {
    comparison_.reset();
    if (const std::optional<FunctionId> pinned = key.pinned->program().functionNamed(function().name))
      comparison_ = Comparison::of(inspect::reportOn(*key.pinned, *pinned, key.syntax), function());
    if (comparison_ && isOneColumn) comparison_->foldIntoOneColumn();
  }
  return comparison_ ? &*comparison_ : nullptr;
}

std::string CompareFeature::whyEmpty() const {
  if (pin_ && hasFunction())
    return fmt::format("The pinned text has no function called {}.", inQuotes(function().name));
  return "Press Pin, above the machine code. Then edit, or change an option, and see here what that did.";
}

std::string CompareFeature::pinnedOptions() const {
  return differingOptions(key_.pinned->options(), key_.now.compilation->options());
}

std::string CompareFeature::presentOptions() const {
  return differingOptions(key_.now.compilation->options(), key_.pinned->options());
}

void CompareFeature::pinListing() {
  pin_.emplace(workspace().document().listed());
  workspace().panels().open("compare");
}

Sources CompareFeature::pinnedSources() const { return pin_ ? pin_->compilation()->sources() : Sources(); }

void CompareFeature::writeKeys(ViewKeys& keys) const {
  if (pin_ && !pin_->payload().empty()) keys.emplace_back("pin", pin_->payload());
}

void CompareFeature::readKeys(const Link& link) { pin_ = Pin::fromPayload(link["pin"]); }

void CompareFeature::describeRows(Sheet& sheet, std::string_view id, std::string_view title,
                                  std::span<const Comparison::Row> rows) {
  sheet.heading(title);
  const auto [first, end] = sheet.page(id, rows.size());
  const auto table = sheet.table(title, {"Change", "What", "Bytes"}, {.name = id});
  for (const Comparison::Row& row : rows.subspan(first, end - first)) {
    const Comparison::Cell& cell = row.after ? *row.after : *row.before;
    sheet.row({changeIn(row), asCode(cell.text), asCode(cell.detail)});
  }
}

}  // namespace spillway::web
