#include "core/program/function_limits.h"

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::program {
namespace {

int numberOfLevel(Cpu cpu) { return 2 + static_cast<int>(cpu); }

}  // namespace

bool checkLimits(const Function& function, Problems& problems) {
  bool fits = true;
  const auto limit = [&](size_t count, uint32_t most, PositionId position, std::string_view owner,
                         std::string_view parts) {
    if (count <= most) return;
    problems.error({position}, fmt::format("{} may have at most {} {}", owner, most, parts));
    fits = false;
  };
  limit(function.parameters.count, limits::kParameters, function.position, "a function", "parameters");
  limit(function.statements.size() - 1, limits::kInstructions, function.position, "a function", "instructions");
  for (const Statement& statement : function.statements) {
    if (statement.prototype != kNo<PrototypeId>)
      limit(statement.operands.count - 1, limits::kParameters, statement.position, "a call", "arguments");
    if (statement.targets.count > 0)
      limit(statement.targets.count - 1, limits::kSwitchLabels, statement.position, "a switch", "labels");
  }
  return fits;
}

// One option mends them all, so a function gets one message, about the type that needs the most.
void checkProcessorLevel(const Function& function, const Draft& draft, Cpu cpu, Problems& problems) {
  Type type = function.resultType;
  Problem::Place place = {function.position};
  const auto raises = [&](Type other) { return isVectorOrMask(other) && levelOf(other) > levelOf(type); };
  for (const Variable& variable : function.variables) {
    if (!raises(variable.type)) continue;
    type = variable.type;
    place = {variable.position};
  }
  for (const Operand& operand : function.operandPool) {
    if (!raises(operand.type)) continue;
    type = operand.type;
    place = placeOf(operand, function);
  }
  const auto checkPassed = [&](const Prototype& prototype, PositionId position) {
    for (size_t i = 0; i <= prototype.argumentCount(); ++i) {
      const PassedType& passed = i == 0 ? prototype.result : prototype.argument(i - 1);
      if (!passed.isAggregate()) continue;
      for (const Aggregate::Part& part : draft.aggregates[passed.aggregate].parts) {
        if (raises(part.type)) std::tie(type, place) = std::pair(part.type, Problem::Place{position});
      }
    }
  };
  if (!draft.aggregates.empty()) checkPassed(function.prototype(), function.position);
  for (const Statement& statement : function.statements) {
    if (statement.prototype != kNo<PrototypeId>) checkPassed(draft.prototypes[statement.prototype], statement.position);
  }
  if (levelOf(type) <= cpu) return;
  const int needed = numberOfLevel(levelOf(type));
  problems.error(place,
                 fmt::format("the type {} needs cpu=v{}, but this is compiled for cpu=v{}", nameOf(type), needed,
                             numberOfLevel(cpu)),
                 fmt::format("add the line 'options cpu=v{}'", needed));
}

}  // namespace spillway::program
