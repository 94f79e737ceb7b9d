#include "core/front/sir/outline.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/front/sir/checker.h"
#include "core/front/sir/parser.h"

namespace spillway::sir {
namespace {

using front::Outline;

std::string typeNameOf(const Variable& variable, const Tree& tree) {
  if (variable.holdsStructs()) return tree.shapes.nameOf(variable.shape);
  if (variable.type == Type::None) return "";
  if (variable.slot.hasRunTimeLength) return tree.nameOf(variable.type) + "[*]";
  return tree.nameOf(variable.type) + (variable.isStackArray ? fmt::format("[{}]", variable.length) : "");
}

IdMap<VariableId, std::vector<Span>> findMentions(const Function& function) {
  IdMap<VariableId, std::vector<Span>> mentions(function.variables.size());
  for (const Assignee& parameter : function.parameterPool) mentions[parameter.variable].push_back(parameter.span);
  for (const Statement& statement : function.statements) {
    if (statement.result.exists()) mentions[statement.result.variable].push_back(statement.result.span);
  }
  for (const Operand& operand : function.operandPool) {
    if (operand.isVariable()) mentions[operand.variable].push_back(operand.span);
  }
  for (std::vector<Span>& spans : mentions)
    std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.offset < b.offset; });
  return mentions;
}

// Half a name is a variable too, to the parser, but one that nothing assigns.
Outline::Function outlineOfFunction(const Function& function, const Tree& tree) {
  Outline::Function outline = {std::string(function.name), tree.nameOf(function.prototype())};
  IdMap<VariableId, std::vector<Span>> mentions = findMentions(function);
  for (const VariableId id : function.variables.ids()) {
    const Variable& variable = function.variables[id];
    if (!variable.isAssigned) continue;
    outline.variables.add({std::string(variable.name), typeNameOf(variable, tree), std::move(mentions[id])});
  }
  for (const Label& label : function.labels) {
    if (label.isDefined && !label.name.empty()) outline.labels.push_back({std::string(label.name), label.line.number});
  }
  return outline;
}

Outline::Class outlineOfClass(const Class& declared, const Tree& tree) {
  Outline::Class outline = {std::string(declared.name)};
  for (const Field& field : declared.fields)
    outline.fields.push_back({std::string(field.name), tree.nameOf(field.type)});
  return outline;
}

Outline::Class outlineOfStruct(const Shape& declared, const Shapes& shapes) {
  Outline::Class outline = {std::string(declared.name)};
  for (const Shape::Member& member : declared.members)
    outline.fields.push_back({std::string(member.name), shapes.nameOf(member.shape)});
  return outline;
}

}  // namespace

Outline outlineOf(std::string_view text) {
  Diagnostics ignored;
  Tree tree = parse(text, ignored);
  Globals globals(tree, ignored);
  Checker checker(tree, globals, ignored);
  Outline outline;
  for (Function& function : tree.functions) {
    checker.check(function);
    outline.functions.add(outlineOfFunction(function, tree));
  }
  for (const Class& declared : tree.classes) outline.classes.push_back(outlineOfClass(declared, tree));
  for (const ShapeId id : tree.shapes.named()) outline.structs.push_back(outlineOfStruct(tree.shapes[id], tree.shapes));
  for (const DataItem& item : tree.data)
    outline.data.push_back({std::string(item.name), tree.shapes.nameOf(item.shape)});
  return outline;
}

}  // namespace spillway::sir
