#include "core/program/builder.h"

#include <utility>

#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/base/name_table.h"
#include "core/program/costs.h"
#include "core/program/flow.h"
#include "core/program/register_request.h"
#include "core/program/type_rules.h"

namespace spillway::program {

Builder::Builder(Draft draft, const Options& options) : draft_(std::move(draft)), options_(options) {
  for (Function& function : draft_.functions) checkFlow(function, draft_, problems_);
}

SourceTypeId Builder::addType(SourceType type) {
  require(isWellFormed(type, draft_.sourceTypes), "a source type's parts do not fit it");
  return draft_.sourceTypes.add(std::move(type));
}

Type Builder::declareClass(std::string name) {
  require(draft_.classes.size() < limits::kClasses, "there are more classes than types can tell apart");
  return typeOf(draft_.classes.add({std::move(name)}));
}

void Builder::defineClass(Type type, std::vector<Field> fields) {
  Class& declared = draft_.classes[classIdOf(type)];
  declared.fields = std::move(fields);
  for (Field& field : declared.fields) {
    require(isScalar(field.type) || isReference(field.type), "a field is neither a scalar nor a reference");
    field.declarer = classIdOf(type);
  }
  declared.layOut();
}

FunctionId Builder::declare(std::string name, Type result, PositionId position, Inlining inlining) {
  return draft_.functions.add({std::move(name), position, result, inlining});
}

// Each step relies on those before it.
std::shared_ptr<const Program> Builder::finish() {
  checkDefinitions();
  if (problems_.hasErrors()) return nullptr;
  for (const Function& function : draft_.functions) checkTypeRules(function, draft_, problems_);
  if (problems_.hasErrors()) return nullptr;
  for (Function& function : draft_.functions) dropImpossibleRequests(function, options_, problems_);
  const Costs costs = checkCosts(draft_, options_, problems_);
  if (problems_.hasErrors()) return nullptr;

  draft_.positions.trim();
  Program program(std::exchange(draft_, {}));
  program.affordsWholeFrames = costs.affordsWholeFrames;
  return std::make_shared<const Program>(std::move(program));
}

void Builder::checkDefinitions() {
  NameTable<FunctionId> byName;
  for (const FunctionId id : draft_.functions.ids()) {
    const Function& function = draft_.functions[id];
    const FunctionId first = byName.findOrAdd(function.name, [&] { return id; });
    if (first != id) {
      problems_.error({function.position},
                      describeSecondDefinition(function.name, draft_.lineOf(draft_.functions[first].position)));
    } else if (function.flow.blocks.empty() && !problems_.hasErrors()) {
      problems_.error({function.position}, inQuotes(function.name) + " is declared, but never defined");
    }
  }
}

}  // namespace spillway::program
