#include "core/program/graft.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "core/program/reach.h"

namespace spillway::program {
namespace {

/// The class that a type is, or is an array of.
std::optional<ClassId> classWithin(Type type) {
  return isClass(innermostOf(type)) ? std::optional(classIdOf(innermostOf(type))) : std::nullopt;
}

/// For each of the donor's classes the stock's that is declared alike, as are those of its fields; or none.
IdMap<ClassId, ClassId> findTwins(const Classes& stock, const Classes& donor) {
  std::map<std::string, ClassId> byDeclaration;
  for (const ClassId id : stock.ids()) byDeclaration.emplace(declarationOf(stock[id], stock), id);
  IdMap<ClassId, ClassId> twins(donor.size(), kNo<ClassId>);
  IdMap<ClassId, std::vector<ClassId>> users(donor.size());
  std::vector<ClassId> unlike;
  for (const ClassId id : donor.ids()) {
    const auto found = byDeclaration.find(declarationOf(donor[id], donor));
    twins[id] = found == byDeclaration.end() ? kNo<ClassId> : found->second;
    if (twins[id] == kNo<ClassId>) unlike.push_back(id);
    for (const Field& field : donor[id].fields) {
      if (const std::optional<ClassId> used = classWithin(field.type)) users[*used].push_back(id);
    }
  }
  for (size_t i = 0; i < unlike.size(); ++i) {
    for (const ClassId user : users[unlike[i]]) {
      if (std::exchange(twins[user], kNo<ClassId>) != kNo<ClassId>) unlike.push_back(user);
    }
  }
  return twins;
}

bool travelsAlike(const Draft& a, const PassedType& ofA, const Draft& b, const PassedType& ofB) {
  if (!ofA.isAggregate() || !ofB.isAggregate())
    return ofA.isAggregate() == ofB.isAggregate() && a.nameOf(ofA.type) == b.nameOf(ofB.type);
  return travelAlike(a.aggregates[ofA.aggregate], b.aggregates[ofB.aggregate]);
}

/// Where an id of the donor's is, if its whole table now follows `count` entries of the stock's.
template <class Id>
Id placedAfter(uint32_t count, Id id) {
  return id == kNo<Id> ? id : idAt<Id>(count + indexOf(id));
}

class Grafter {
 public:
  Grafter(const Draft& stock, const Draft& donor)
      : stock_(stock),
        donor_(donor),
        whole_(stock),
        classes_(findTwins(stock.classes, donor.classes)),
        aggregates_(donor.aggregates.size(), kNo<AggregateId>),
        data_(donor.data.size(), kNo<DataId>),
        functions_(donor.functions.size(), kNo<FunctionId>) {}

  Draft join(std::span<const FunctionId> roots, std::span<const Substitution> substitutions) {
    std::vector<FunctionId> ends;
    for (const Substitution& each : substitutions) {
      substitute(each);
      ends.push_back(each.donors);
    }
    addTables();
    const Reach reach = reachFrom(donor_, roots, ends);
    addFunctions(reach);
    addData(reach);
    for (size_t i = stock_.functions.size(); i < whole_.functions.size(); ++i)
      renumber(whole_.functions[idAt<FunctionId>(i)]);
    for (size_t i = stock_.data.size(); i < whole_.data.size(); ++i) renumber(whole_.data[idAt<DataId>(i)]);
    keepNamesApart();
    return std::move(whole_);
  }

 private:
  void substitute(const Substitution& substitution) {
    functions_[substitution.donors] = substitution.stocks;
    const Prototype donors = donor_.functions[substitution.donors].prototype();
    const Prototype stocks = stock_.functions[substitution.stocks].prototype();
    const auto identify = [&](const PassedType& from, const PassedType& to) {
      if (from.isAggregate()) aggregates_[from.aggregate] = to.aggregate;
    };
    identify(donors.result, stocks.result);
    for (size_t i = 0; i < std::min(donors.parameters.size(), stocks.parameters.size()); ++i)
      identify(donors.parameters[i], stocks.parameters[i]);
  }

  void addFunctions(const Reach& reach) {
    bool isSectionOpen = false;
    for (const FunctionId id : donor_.functions.ids()) {
      const MachineCode* code = donor_.functions[id].machineCode.get();
      isSectionOpen = isSectionOpen && code != nullptr && code->followsPrevious;
      if (!reach.functions[id] || functions_[id] != kNo<FunctionId>) continue;
      functions_[id] = whole_.functions.add(donor_.functions[id]);
      if (code == nullptr) continue;
      MachineCode copy = *code;
      copy.followsPrevious = std::exchange(isSectionOpen, true);
      const FunctionId next{indexOf(id) + 1};
      copy.runsIntoNext = code->runsIntoNext && functions_[next] == kNo<FunctionId>;
      whole_.functions[functions_[id]].machineCode = std::make_shared<const MachineCode>(std::move(copy));
    }
  }

  // Assembly may count its way from one label to another, so a section comes whole, less what nothing needs to reach.
  void addData(const Reach& reach) {
    for (uint32_t first = 0, end = 0; first < donor_.data.size(); first = end) {
      bool isNeeded = reach.data[DataId{end}];
      while (++end < donor_.data.size() && donor_.data[DataId{end}].followsPrevious)
        isNeeded = isNeeded || reach.data[DataId{end}];
      for (uint32_t index = first; isNeeded && index < end; ++index) {
        const DataId id{index};
        data_[id] = whole_.data.add(donor_.data[id]);
        if (reach.data[id]) continue;
        whole_.data[data_[id]].addresses.clear();
        whole_.data[data_[id]].relocations.clear();
      }
    }
  }

  void addTables() {
    // The donor's files have no lines here, and so no names either.
    whole_.files.resize(stock_.files.size() + donor_.files.size());
    for (const Position& position : donor_.positions)
      whole_.positions.add({.file = placedAfter(stock_.files.size(), position.file)});
    addClasses();
    for (SourceType type : donor_.sourceTypes) {
      renumber(type.element);
      for (SourceType::Member& member : type.members) renumber(member.type);
      whole_.sourceTypes.add(std::move(type));
    }
    for (const AggregateId id : donor_.aggregates.ids()) {
      if (aggregates_[id] == kNo<AggregateId>) aggregates_[id] = whole_.aggregates.add(donor_.aggregates[id]);
    }
    for (const Prototype& prototype : donor_.prototypes) addPrototype(prototype);
  }

  void addClasses() {
    for (const ClassId id : donor_.classes.ids()) {
      if (classes_[id] == kNo<ClassId>) classes_[id] = whole_.classes.add(donor_.classes[id]);
    }
    for (size_t i = stock_.classes.size(); i < whole_.classes.size(); ++i) {
      for (Field& field : whole_.classes[idAt<ClassId>(i)].fields) {
        renumber(field.type);
        field.declarer = classes_[field.declarer];
      }
    }
  }

  // Equal ones have the same id.
  void addPrototype(Prototype prototype) {
    renumber(prototype.result);
    for (PassedType& passed : prototype.parameters) renumber(passed);
    for (PassedType& passed : prototype.extras) renumber(passed);
    const auto same = std::find(whole_.prototypes.begin(), whole_.prototypes.end(), prototype);
    prototypes_.add(same == whole_.prototypes.end() ? whole_.prototypes.add(std::move(prototype))
                                                    : idAt<PrototypeId>(same - whole_.prototypes.begin()));
  }

  void renumber(PositionId& id) const { id = placedAfter(stock_.positions.size(), id); }
  void renumber(SourceTypeId& id) const { id = placedAfter(stock_.sourceTypes.size(), id); }

  void renumber(AggregateId& id) const {
    if (id != kNo<AggregateId>) id = aggregates_[id];
  }

  void renumber(Type& type) const {
    if (const std::optional<ClassId> id = classWithin(type)) type = withClass(type, classes_[*id]);
  }

  void renumber(PassedType& passed) const {
    renumber(passed.type);
    renumber(passed.aggregate);
  }

  Symbol renumbered(Symbol symbol) const {
    if (symbol.is() == Symbol::Is::Function) return functions_[symbol.function()];
    return symbol.is() == Symbol::Is::Data ? Symbol(data_[symbol.data()]) : symbol;
  }

  void renumber(Data& item) const {
    renumber(item.position);
    renumber(item.sourceType);
    for (Data::Address& address : item.addresses) address.symbol = renumbered(address.symbol);
    for (Relocation& relocation : item.relocations) relocation.target = renumbered(relocation.target);
  }

  MachineCode renumbered(MachineCode code) const {
    for (MachineCode::Piece& piece : code.pieces) renumber(piece.position);
    for (Relocation& relocation : code.relocations) relocation.target = renumbered(relocation.target);
    return code;
  }

  void renumber(Variable& variable) const {
    renumber(variable.type);
    renumber(variable.sourceType);
    renumber(variable.position);
    renumber(variable.aggregate);
  }

  void renumber(Statement& statement) {
    renumber(statement.position);
    if (statement.callee != kNo<FunctionId>) statement.callee = functions_[statement.callee];
    if (statement.prototype != kNo<PrototypeId>) statement.prototype = prototypes_[statement.prototype];
    if (statement.op == Op::Tail) whole_.tailPrototypes.insert(statement.prototype);
  }

  void renumber(Function& function) {
    renumber(function.position);
    renumber(function.resultType);
    renumber(function.resultAggregate);
    renumber(function.resultSourceType);
    if (function.isAssembly())
      function.machineCode = std::make_shared<const MachineCode>(renumbered(*function.machineCode));
    for (Variable& variable : function.variables) renumber(variable);
    for (Label& label : function.labels) renumber(label.position);
    for (RegisterRequest& request : function.requests) renumber(request.position);
    for (Statement& statement : function.statements) renumber(statement);
    for (Operand& operand : function.operandPool) {
      renumber(operand.type);
      if (operand.isSymbol()) operand.bits = renumbered(operand.symbol()).bits();
    }
  }

  // No language has a prime in its names.
  void keepNamesApart() {
    std::set<std::string_view> donors;
    for (size_t i = stock_.functions.size(); i < whole_.functions.size(); ++i)
      donors.insert(whole_.functions[idAt<FunctionId>(i)].name);
    for (const FunctionId id : stock_.functions.ids()) {
      if (donors.contains(whole_.functions[id].name)) whole_.functions[id].name += '\'';
    }
  }

  const Draft& stock_;
  const Draft& donor_;
  Draft whole_;

  // The whole's ids for the donor's.
  IdMap<ClassId, ClassId> classes_;
  IdMap<AggregateId, AggregateId> aggregates_;
  IdMap<PrototypeId, PrototypeId> prototypes_;
  IdMap<DataId, DataId> data_;
  IdMap<FunctionId, FunctionId> functions_;
};

/// Gives an untyped function the parameters and the result of `model`, which is a function of `key`.
void adoptTypes(Function& function, Draft& draft, const Function& model, const Draft& key) {
  const auto adopted = [&](AggregateId id) {
    return id == kNo<AggregateId> ? id : draft.aggregates.add(key.aggregates[id]);
  };
  function.resultType = model.resultType;
  function.resultAggregate = adopted(model.resultAggregate);
  function.isVariadic = model.isVariadic;
  for (const Assignee& parameter : model.ownParameters()) {
    const Variable& variable = model.variables[parameter.variable];
    function.parameterPool.push_back({function.variables.add({.name = variable.name,
                                                              .type = variable.type,
                                                              .isStackArray = variable.isStackArray,
                                                              .length = variable.length,
                                                              .position = function.position,
                                                              .slot = variable.slot,
                                                              .aggregate = adopted(variable.aggregate)})});
  }
  function.parameters = Slice::since(0, function.parameterPool);
  MachineCode code = *function.machineCode;
  code.hasStatedTypes = true;
  function.machineCode = std::make_shared<const MachineCode>(std::move(code));
}

bool mentionsClass(const Prototype& prototype) {
  const auto isOfClass = [](const PassedType& passed) { return classWithin(passed.type).has_value(); };
  return isOfClass(prototype.result) ||
         std::any_of(prototype.parameters.begin(), prototype.parameters.end(), isOfClass);
}

}  // namespace

bool imposeTypes(Draft& draft, const Draft& key) {
  // Classes go by their numbers, so only a program that has none of its own can take the key's.
  const bool canTakeClasses = draft.classes.empty();
  bool hasChanged = false;
  for (Function& function : draft.functions) {
    const std::optional<FunctionId> id = function.isUntyped() ? key.functionNamed(function.name) : std::nullopt;
    if (!id || key.functions[*id].isUntyped()) continue;
    if (mentionsClass(key.functions[*id].prototype())) {
      if (!canTakeClasses) continue;
      draft.classes = key.classes;
    }
    adoptTypes(function, draft, key.functions[*id], key);
    hasChanged = true;
  }
  return hasChanged;
}

bool haveSameSignature(const Draft& a, FunctionId ofA, const Draft& b, FunctionId ofB) {
  const Prototype one = a.functions[ofA].prototype();
  const Prototype other = b.functions[ofB].prototype();
  const auto isAlike = [&](const PassedType& x, const PassedType& y) { return travelsAlike(a, x, b, y); };
  return one.isVariadic == other.isVariadic && isAlike(one.result, other.result) &&
         std::equal(one.parameters.begin(), one.parameters.end(), other.parameters.begin(), other.parameters.end(),
                    isAlike);
}

std::optional<ClassId> findUnsharedClass(const Draft& stock, const Draft& donor, FunctionId donors) {
  std::set<std::string> declared;
  for (const Class& each : stock.classes) declared.insert(declarationOf(each, stock.classes));
  const Prototype prototype = donor.functions[donors].prototype();
  std::vector<Type> pending = {prototype.result.type};
  for (const PassedType& parameter : prototype.parameters) pending.push_back(parameter.type);
  std::set<ClassId> seen;
  while (!pending.empty()) {
    const std::optional<ClassId> id = classWithin(pending.back());
    pending.pop_back();
    if (!id || !seen.insert(*id).second) continue;
    if (!declared.contains(declarationOf(donor.classes[*id], donor.classes))) return id;
    for (const Field& field : donor.classes[*id].fields) pending.push_back(field.type);
  }
  return std::nullopt;
}

Draft graft(const Draft& stock, const Draft& donor, std::span<const FunctionId> roots,
            std::span<const Substitution> substitutions) {
  return Grafter(stock, donor).join(roots, substitutions);
}

}  // namespace spillway::program
