#pragma once

namespace spillway::hardware {

// Each names the parts once, for an archive that writes them or one that reads them. Flow graphs stay behind, since the
// Builder finds them again, and so does what only the compiler and the views ask about.

template <class Archive, class FunctionOrConst>
void transferFunction(Archive& archive, FunctionOrConst& function) {
  archive.values(function.name);
  archive.value(function.position);
  archive.value(function.resultType);
  archive.value(function.parameters);
  archive.value(function.isVariadic);
  archive.value(function.isLocal);
  archive.value(function.resultAggregate);
  archive.length(function.variables);
  for (auto& variable : function.variables) {
    archive.value(variable.type);
    archive.value(variable.isStackArray);
    archive.value(variable.length);
    archive.value(variable.slot);
    archive.value(variable.isAddressTaken);
    archive.value(variable.aggregate);
  }
  archive.length(function.labels);
  for (auto& label : function.labels) {
    archive.value(label.statement);
    archive.value(label.parameters);
  }
  archive.values(function.labelsInOrder);
  archive.values(function.statements);
  archive.values(function.operandPool);
  archive.values(function.targetPool);
  archive.values(function.parameterPool);
  archive.values(function.wideLiterals);
  archive.length(function.strings);
  for (auto& text : function.strings) archive.values(text);
}

/// What the interpreter needs of a program.
template <class Archive, class DraftOrConst>
void transferProgram(Archive& archive, DraftOrConst& draft) {
  archive.length(draft.positions);
  for (auto& position : draft.positions) archive.value(position);
  archive.length(draft.classes);
  archive.length(draft.aggregates);
  for (auto& aggregate : draft.aggregates) {
    archive.value(aggregate.size);
    archive.value(aggregate.alignment);
    archive.values(aggregate.parts);
  }
  archive.length(draft.prototypes);
  for (auto& prototype : draft.prototypes) {
    archive.values(prototype.parameters);
    archive.value(prototype.result);
    archive.value(prototype.isVariadic);
    archive.values(prototype.extras);
  }
  archive.length(draft.functions);
  for (auto& function : draft.functions) transferFunction(archive, function);
}

}  // namespace spillway::hardware
