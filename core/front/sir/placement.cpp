#include "core/front/sir/placement.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::sir {
namespace {

template <class Id, class Named>
std::map<std::string, Id, std::less<>> indexByName(const IdMap<Id, Named>& all) {
  std::map<std::string, Id, std::less<>> byName;
  for (const Id id : all.ids()) byName.emplace(all[id].name, id);
  return byName;
}

template <class Id>
Id findOwn(const IdMap<Id, Id>& placed, Id id) {
  const auto found = std::find(placed.begin(), placed.end(), id);
  return found == placed.end() ? kNo<Id> : idAt<Id>(found - placed.begin());
}

}  // namespace

Placement::Placement(const Tree& tree, const front::Joint& joint)
    : joint_(joint),
      firstFunction_(joint.builder.draft().functions.size()),
      firstData_(joint.builder.draft().data.size()) {
  addClasses(tree.classes);
  addAggregates(tree.shapes);
}

void Placement::addClasses(const Classes& classes) {
  const program::Classes& all = joint_.builder.draft().classes;
  const auto earlier = indexByName(all);
  for (const Class& own : classes) {
    const auto found = earlier.find(own.name);
    const bool isNew = found == earlier.end();
    if (isNew && all.size() == limits::kClasses) {
      joint_.diagnostics.error(own.span, fmt::format("a program may have at most {} classes", limits::kClasses));
      return classes_.resize(classes.size());
    }
    classes_.add(isNew ? classIdOf(joint_.builder.declareClass(std::string(own.name))) : found->second);
  }
  const auto isAlike = [](const program::Field& a, const program::Field& b) {
    return a.name == b.name && a.type == b.type;
  };
  for (const ClassId id : classes.ids()) {
    std::vector<program::Field> fields;
    for (const Field& field : classes[id].fields) fields.push_back({std::string(field.name), placed(field.type)});
    const std::vector<program::Field>& known = all[classes_[id]].fields;
    if (!earlier.contains(classes[id].name)) {
      joint_.builder.defineClass(typeOf(classes_[id]), std::move(fields));
    } else if (!std::equal(fields.begin(), fields.end(), known.begin(), known.end(), isAlike)) {
      joint_.diagnostics.error(classes[id].span,
                               "another file declares " + program::declarationOf(all[classes_[id]], all),
                               "files that share a class must declare it alike");
      // What this file's code does with the fields is still checked, against its own.
      joint_.builder.defineClass(typeOf(classes_[id]), std::move(fields));
    }
  }
}

void Placement::addAggregates(const Shapes& shapes) {
  const Aggregates& all = joint_.builder.draft().aggregates;
  const auto earlier = indexByName(all);
  for (const ShapeId id : shapes.named()) {
    const Shape& shape = shapes[id];
    Aggregate own = {std::string(shape.name), static_cast<uint32_t>(shape.size), shape.alignment, shape.parts};
    const auto found = earlier.find(shape.name);
    const bool isShared = found != earlier.end() && travelAlike(all[found->second], own);
    aggregates_.add(isShared ? found->second : joint_.builder.addAggregate(std::move(own)));
  }
}

Type Placement::placed(Type own) const {
  return isClass(innermostOf(own)) ? withClass(own, classes_[classIdOf(innermostOf(own))]) : own;
}

Prototype Placement::placed(Prototype own) const {
  const auto place = [&](PassedType& passed) { passed = {placed(passed.type), placed(passed.aggregate)}; };
  place(own.result);
  std::for_each(own.parameters.begin(), own.parameters.end(), place);
  std::for_each(own.extras.begin(), own.extras.end(), place);
  return own;
}

bool Placement::makeOwn(PassedType& others) const {
  if (others.isAggregate()) {
    const AggregateId own = findOwn(aggregates_, others.aggregate);
    if (own != kNo<AggregateId>) others.aggregate = own;
    return own != kNo<AggregateId>;
  }
  if (!isClass(innermostOf(others.type))) return true;
  const ClassId own = findOwn(classes_, classIdOf(innermostOf(others.type)));
  if (own != kNo<ClassId>) others.type = withClass(others.type, own);
  return own != kNo<ClassId>;
}

Result<Prototype> Placement::ownFor(Prototype others) const {
  if (!makeOwn(others.result)) return Failure{joint_.builder.draft().nameOf(others.result)};
  for (PassedType& parameter : others.parameters) {
    if (!makeOwn(parameter)) return Failure{joint_.builder.draft().nameOf(parameter)};
  }
  return others;
}

}  // namespace spillway::sir
