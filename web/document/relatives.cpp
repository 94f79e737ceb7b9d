#include "web/document/relatives.h"

#include <algorithm>
#include <variant>

#include "web/document/listing.h"

namespace spillway::web {
namespace {

bool contains(const std::vector<LocalId>& variables, LocalId variable) {
  return std::find(variables.begin(), variables.end(), variable) != variables.end();
}

bool isOwner(LocalId variable, const inspect::SlotReport& slot) {
  const std::vector<inspect::VariableName> owners = slot.variables();
  return std::any_of(owners.begin(), owners.end(), [&](const auto& owner) { return owner.id == variable; });
}

class RelativesGatherer {
 public:
  RelativesGatherer(FunctionId function, const Listing& listing) : listing_(listing), report_(listing[function]) {
    found_.function = function;
  }

  void gatherLines(Line first, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) found_.lines.emplace(first.number() + index, first.file());
    if (count == 1) found_.wholeLine = first;
    addInstructions(
        [&](const inspect::InstructionReport& instruction) { return found_.lines.contains(instruction.line); });
    for (const uint32_t index : found_.instructions) addSlotOf(index);
  }

  void gatherVariable(LocalId variable) {
    addMentions(variable);
    addInstructions([variable](const inspect::InstructionReport& instruction) {
      return contains(instruction.variables, variable);
    });
    for (uint32_t slot = 0; slot < slotCount(report_.frame); ++slot) {
      if (isOwner(variable, slotAt(report_.frame, slot))) found_.slots.insert(slot);
    }
  }

  void gatherInstruction(uint32_t index) {
    found_.instructions.insert(index);
    found_.lines.insert(report_.instructions[index].line);
    addSlotOf(index);
    for (const LocalId variable : report_.instructions[index].variables) addMentions(variable);
    if (const auto safepoint = report_.instructions[index].safepoint) addReferences(report_.safepoints[*safepoint]);
  }

  void gatherBlock(Slice block) {
    for (uint32_t index = block.first; index < block.end(); ++index) {
      found_.instructions.insert(index);
      found_.lines.insert(report_.instructions[index].line);
    }
  }

  void gatherSlot(uint32_t slot) {
    found_.slots.insert(slot);
    addInstructions([&](const inspect::InstructionReport& instruction) {
      return slotTouchedBy(instruction, report_.frame) == slot;
    });
    const std::vector<inspect::VariableName> owners = slotAt(report_.frame, slot).variables();
    for (const inspect::VariableName& variable : owners) addMentions(variable.id);
    if (!owners.empty()) return;
    for (const uint32_t index : found_.instructions) found_.lines.insert(report_.instructions[index].line);
  }

  Relatives take() { return std::move(found_); }

 private:
  template <class Predicate>
  void addInstructions(Predicate isRelated) {
    for (uint32_t index = 0; index < report_.instructions.size(); ++index) {
      if (isRelated(report_.instructions[index])) found_.instructions.insert(index);
    }
  }

  void addSlotOf(uint32_t instruction) {
    if (const auto slot = slotTouchedBy(report_.instructions[instruction], report_.frame)) found_.slots.insert(*slot);
  }

  void addReferences(const inspect::SafepointReport& safepoint) {
    for (const inspect::Location& reference : safepoint.references) {
      if (const auto* in = std::get_if<inspect::InRegister>(&reference)) found_.referenceRegisters.add(in->reg);
      const auto* in = std::get_if<inspect::InFrame>(&reference);
      for (uint32_t slot = 0; in != nullptr && slot < slotCount(report_.frame); ++slot) {
        if (slotAt(report_.frame, slot).holds(in->offset)) found_.referenceSlots.insert(slot);
      }
    }
  }

  void addMentions(LocalId variable) {
    for (const Span mention : listing_.mentionsOf(report_.variables[variable])) found_.mentions.insert(mention.offset);
  }

  const Listing& listing_;
  const inspect::FunctionReport& report_;
  Relatives found_;
};

}  // namespace

Relatives Relatives::of(const Subject& subject, const Listing& listing) {
  RelativesGatherer gatherer(subject.function, listing);
  switch (subject.is) {
    case Subject::Is::Line:
      gatherer.gatherLines(subject.lineIn(listing), subject.count);
      break;
    case Subject::Is::Variable:
      gatherer.gatherVariable(idAt<LocalId>(subject.index));
      break;
    case Subject::Is::Instruction:
      gatherer.gatherInstruction(subject.index);
      break;
    case Subject::Is::Slot:
      gatherer.gatherSlot(subject.index);
      break;
    case Subject::Is::Block:
      gatherer.gatherBlock({subject.index, subject.count});
      break;
  }
  return gatherer.take();
}

std::optional<LocalId> variableAt(const Listing& listing, FunctionId function, uint32_t offset) {
  const inspect::FunctionReport& report = listing[function];
  for (const LocalId variable : report.variables.ids()) {
    for (const Span mention : listing.mentionsOf(report.variables[variable])) {
      if (mention.offset <= offset && offset < mention.end()) return variable;
    }
  }
  return std::nullopt;
}

}  // namespace spillway::web
