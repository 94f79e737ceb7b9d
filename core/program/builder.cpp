#include "core/program/builder.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/base/name_table.h"
#include "core/program/costs.h"
#include "core/program/flow.h"
#include "core/program/register_request.h"
#include "core/program/type_rules.h"

namespace spillway::program {
namespace {

std::vector<uint32_t> keyOf(const Prototype& prototype) {
  std::vector<uint32_t> key = {prototype.isVariadic ? 1U : 0U, static_cast<uint32_t>(prototype.parameters.size())};
  const auto add = [&](const PassedType& passed) {
    key.insert(key.end(), {static_cast<uint32_t>(passed.type), indexOf(passed.aggregate)});
  };
  add(prototype.result);
  for (size_t i = 0; i < prototype.argumentCount(); ++i) add(prototype.argument(i));
  return key;
}

void noteTailPrototypes(Draft& draft) {
  for (const Function& function : draft.functions) {
    for (const Statement& statement : function.statements) {
      if (statement.op == Op::Tail) draft.tailPrototypes.insert(statement.prototype);
    }
  }
}

}  // namespace

Builder::Builder(Draft draft, const Options& options) : draft_(std::move(draft)), options_(options) {
  for (Function& function : draft_.functions) {
    if (!function.statements.empty()) {
      checkFlow(function, draft_, problems_);
    } else if (!function.isAssembly()) {
      // The interpreter calls assembly in the image, so its bytes have stayed behind.
      function.machineCode = std::make_shared<const MachineCode>();
    }
  }
}

void Builder::addUpstream(std::vector<Upstream> marks, FileId file) {
  for (Upstream& mark : marks) {
    mark.firstLine = {mark.firstLine.number(), file};
    draft_.upstream.push_back(std::move(mark));
  }
}

SourceTypeId Builder::addType(SourceType type) {
  require(isWellFormed(type, draft_.sourceTypes), "a source type's parts do not fit it");
  return draft_.sourceTypes.add(std::move(type));
}

AggregateId Builder::addAggregate(Aggregate aggregate) {
  require(isAlignment(aggregate.alignment), "an aggregate's alignment is no power of two, or too great");
  for (const Aggregate::Part& part : aggregate.parts)
    require(isRaw(part.type) && part.offset + sizeOf(part.type) <= aggregate.size, "an aggregate's part is outside it");
  return draft_.aggregates.add(std::move(aggregate));
}

PrototypeId Builder::addPrototype(const Prototype& prototype) {
  const auto [entry, isNew] = prototypeIds_.try_emplace(keyOf(prototype));
  if (isNew) entry->second = draft_.prototypes.add(prototype);
  return entry->second;
}

void Builder::defineData(DataId id, Data data) {
  require(isAlignment(data.alignment) && data.bytes.size() <= data.size, "an item of data is malformed");
  for (const Data::Address& address : data.addresses)
    require(uint64_t{address.offset} + sizeOf(Type::Ptr) <= data.size, "an address is outside its item of data");
  draft_.data[id] = std::move(data);
}

Type Builder::declareClass(std::string name) {
  require(draft_.classes.size() < limits::kClasses, "there are more classes than types can tell apart");
  return typeOf(draft_.classes.add({std::move(name)}));
}

void Builder::defineClass(Type type, std::vector<Field> fields) {
  Class& declared = draft_.classes[classIdOf(type)];
  declared.fields = std::move(fields);
  for (Field& field : declared.fields) {
    require(isScalarOrPointer(field.type) || isReference(field.type), "no field can have that type");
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
  checkSizeOfData();
  noteTailPrototypes(draft_);
  if (problems_.hasErrors()) return nullptr;
  for (const Function& function : draft_.functions) {
    if (!function.isAssembly()) checkTypeRules(function, draft_, problems_);
  }
  if (problems_.hasErrors()) return nullptr;
  for (Function& function : draft_.functions) dropImpossibleRequests(function, options_, problems_);
  const Costs costs = checkCosts(draft_, options_, problems_);
  if (problems_.hasErrors()) return nullptr;

  draft_.positions.trim();
  Program program(std::exchange(draft_, {}));
  program.affordsWholeFrames = costs.affordsWholeFrames;
  return std::make_shared<const Program>(std::move(program));
}

void Builder::checkSizeOfData() {
  uint64_t total = 0;
  for (const Data& item : draft_.data) {
    total = roundUp<uint64_t>(total, item.alignment) + item.size;
    if (total <= limits::kDataBytes) continue;
    return problems_.error({item.position}, fmt::format("this takes the program past the limit of {} MiB of data",
                                                        limits::kDataBytes / limits::kMebibyte));
  }
}

void Builder::checkDefinitions() {
  NameTable<FunctionId> byName;
  for (const FunctionId id : draft_.functions.ids()) {
    const Function& function = draft_.functions[id];
    const FunctionId first = function.isLocal ? id : byName.findOrAdd(function.name, [&] { return id; });
    if (first != id) {
      problems_.error(
          {function.position},
          describeSecondDefinition(function.name, draft_.nameOf(draft_.lineOf(draft_.functions[first].position))));
    } else if (function.flow.blocks.empty() && !function.isAssembly() && !problems_.hasErrors()) {
      problems_.error({function.position}, inQuotes(function.name) + " is declared, but never defined");
    }
  }
}

}  // namespace spillway::program
