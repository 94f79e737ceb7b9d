#include "core/front/bril/file.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/front/bril/parser.h"

namespace spillway::bril {
namespace {

bool usesResultOf(std::string_view callee, const Function& caller) {
  const auto uses = [&](const Instruction& each) { return each.callee.text == callee && each.result.exists(); };
  return std::any_of(caller.blocks.begin(), caller.blocks.end(), [&](const Block& block) {
    return std::any_of(block.instructions.begin(), block.instructions.end(), uses);
  });
}

}  // namespace

File::File(std::string_view written) : lineStarts_{0} {
  for (std::string_view rest = written; !rest.empty();) {
    takeLine(rest);
    if (!rest.empty()) lineStarts_.push_back(static_cast<uint32_t>(written.size() - rest.size()));
  }
  if (!bril::isJson(written)) {
    functions_ = parse(written, diagnostics_);
  } else if (std::optional<Conversion> conversion = convertJson(written, diagnostics_)) {
    converted_ = std::move(conversion->text);
    origins_ = std::move(conversion->origins);
    functions_ = parse(converted_, diagnostics_);
  }
  indexFunctions();
  dropResultOfMain();
}

void File::indexFunctions() {
  for (uint32_t i = 0; i < functions_.size(); ++i) places_.findOrAdd(functions_[i].name.text, [&] { return i; });
}

// brili neither prints it nor exits with it.
void File::dropResultOfMain() {
  if (find("main") == kNo<uint32_t>) return;
  Function& main = functions_[find("main")];
  const auto usesIt = [](const Function& caller) { return usesResultOf("main", caller); };
  if (!main.resultType || std::any_of(functions_.begin(), functions_.end(), usesIt)) return;
  main.resultType.reset();
  diagnostics_.warn(main.name.span, "in Bril, 'main' has no result, so what it returns is ignored");
}

Signature File::signatureOf(const Function& function) {
  Signature signature = {.result = function.resultType ? *function.resultType : TypeSet()};
  for (const Mention& parameter : function.parameters) signature.parameters.push_back(parameter.types);
  return signature;
}

Span File::asWritten(Span span) const {
  const auto later = std::partition_point(origins_.begin(), origins_.end(),
                                          [&](const Origin& each) { return each.offset <= span.offset; });
  return later == origins_.begin() ? span : later[-1].inJson;
}

uint32_t File::lineOf(Span span) const {
  const auto later = std::upper_bound(lineStarts_.begin(), lineStarts_.end(), asWritten(span).offset);
  return static_cast<uint32_t>(later - lineStarts_.begin());
}

uint32_t File::columnOf(Span span) const { return asWritten(span).offset - lineStarts_[lineOf(span) - 1] + 1; }

void File::reportTo(Diagnostics& diagnostics) {
  for (Diagnostic& each : std::exchange(diagnostics_, {}).take()) {
    each.severity == Severity::Error ? diagnostics.error(asWritten(each.span), std::move(each.message))
                                     : diagnostics.warn(asWritten(each.span), std::move(each.message));
  }
}

}  // namespace spillway::bril
