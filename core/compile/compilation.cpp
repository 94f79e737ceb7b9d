#include "core/compile/compilation.h"

#include <algorithm>

#include "core/claims/listing_claims.h"
#include "core/compile/pipeline.h"
#include "core/front/sir/checker.h"
#include "core/front/sir/parser.h"
#include "core/front/sir/register_requests.h"
#include "core/inspect/code/listing.h"
#include "core/object/linker.h"
#include "core/program/costs.h"

namespace spillway {
namespace {

std::string describeRefusal(const RefusedRequest& refusal, const program::Function& function) {
  if (refusal.rival == kNo<VariableId>) return "a call or another instruction needs that register meanwhile";
  if (refusal.rival == refusal.variable) return "two of its values are needed at once";
  return inQuotes(function.variables[refusal.rival].name) + " is in it meanwhile";
}

void warnOfRefusals(const CompiledFunction& compiled, const program::Function& function, Diagnostics& diagnostics) {
  if (compiled.refusals.empty()) return;
  IdMap<VariableId, const RefusedRequest*> refusalOf(function.variables.size());
  for (const RefusedRequest& refusal : compiled.refusals) refusalOf[refusal.variable] = &refusal;
  for (const program::RegisterRequest& request : function.requests) {
    if (const RefusedRequest* refusal = refusalOf[request.variable])
      sir::warnOfRefusal(function, request, describeRefusal(*refusal, function), diagnostics);
  }
}

}  // namespace

std::shared_ptr<const Compilation> Compilation::of(std::string text, const CompileSettings& settings) {
  return std::make_shared<const Compilation>(std::move(text), settings);
}

Compilation::Compilation(std::string text, const CompileSettings& settings)
    : unit_(std::make_shared<program::Unit>(std::move(text))) {
  Diagnostics diagnostics;
  unit_->program = sir::parse(unit_->text, diagnostics);
  for (const program::Override& setting : settings.overrides)
    setOption(unit_->program.options, *setting.option, setting.value);
  // A parser that has given up has left out functions that the rest would seem to lack.
  if (!diagnostics.full()) sir::check(unit_->program, unit_->text, diagnostics);
  checkListingClaims(unit_->program, settings.keyFunctions, diagnostics);
  if (!diagnostics.hasErrors()) program::checkCosts(unit_->program, diagnostics);
  if (!diagnostics.hasErrors()) compile(settings, diagnostics);
  diagnostics_ = std::move(diagnostics).locatedIn(unit_->text);
}

Compilation::~Compilation() = default;

void Compilation::compile(const CompileSettings& settings, Diagnostics& diagnostics) {
  opt::Context context(unit_->program);
  functions_.reserve(unit_->program.functions.size());
  for (const FunctionId id : unit_->program.functions.ids()) {
    if (diagnostics.hasErrors() && diagnostics.full()) break;
    Result<CompiledFunction> compiled = compileFunction(context, id, settings);
    if (compiled) {
      warnOfRefusals(*compiled, unit_->program.functions[id], diagnostics);
      functions_.push_back(std::move(*compiled));
    } else {
      diagnostics.error(unit_->program.functions[id].span, compiled.error());
    }
  }
  if (!diagnostics.hasErrors()) image_ = std::make_shared<const guest::Image>(linkFunctions(functions_, unit_));
}

const Diagnostic& Compilation::firstError() const {
  return *std::find_if(diagnostics_.begin(), diagnostics_.end(),
                       [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::vector<FunctionId> Compilation::functionsToShow(std::optional<FunctionId> only) const {
  std::vector<FunctionId> shown;
  for (const FunctionId id : unit_->program.functions.ids()) {
    if (ok() && only.value_or(id) == id) shown.push_back(id);
  }
  return shown;
}

const CompiledFunction& Compilation::function(FunctionId id) const { return functions_[indexOf(id)]; }

uint64_t Compilation::addressOf(FunctionId id) const { return guest::kCode + function(id).imageOffset; }

const std::string& Compilation::intelListingOf(FunctionId id) const {
  listings_.resize(functions_.size());
  std::string& listing = listings_[id];
  if (!listing.empty()) return listing;
  for (const decode::Instruction& instruction : decodeFunction(*this, id, decode::Syntax::Intel))
    listing += instruction.text + '\n';
  return listing;
}

std::optional<FunctionId> Compilation::functionAt(uint64_t address) const {
  const auto after = std::partition_point(functions_.begin(), functions_.end(), [&](const CompiledFunction& compiled) {
    return guest::kCode + compiled.imageOffset <= address;
  });
  if (after == functions_.begin()) return std::nullopt;
  const auto id = idAt<FunctionId>(after - functions_.begin() - 1);
  return address - addressOf(id) < function(id).code.machine.code.size() ? std::optional(id) : std::nullopt;
}

uint32_t Compilation::lineAt(uint64_t address) const {
  const std::optional<FunctionId> id = functionAt(address);
  if (!id) return 0;
  const CompiledFunction& compiled = function(*id);
  return compiled.code.lines[compiled.instructionAt(static_cast<uint32_t>(address - addressOf(*id)))];
}

}  // namespace spillway
