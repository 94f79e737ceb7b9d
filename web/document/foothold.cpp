#include "web/document/foothold.h"

namespace spillway::web {

Foothold::Foothold(const Attention& attention, const Listing& listing)
    : function_(attention.selectedInstruction().function),
      inView_(attention.chosenFunction()),
      kind_(attention.selected()->is),
      headerLine_(listing[function_].firstLine),
      line_(kind_ == Subject::Is::Line ? attention.selected()->lineIn(listing)
                                       : listing[attention.selectedInstruction()].line),
      name_(kind_ == Subject::Is::Variable
                ? listing[function_].variables[idAt<LocalId>(attention.selected()->index)].name
                : listing[attention.selectedInstruction()].text) {}

void Foothold::regain(Attention& attention, const Listing& listing) const {
  const Line headerLine = listing[function_].firstLine;
  const uint32_t distance = line_.exists() ? line_.number() - headerLine_.number() : 0;
  const Line line(headerLine.number() + distance, headerLine.file());
  attention.select(find(listing, line).value_or(Subject{Subject::Is::Line, function_, line.number()}));
  attention.turnTo(inView_);
}

std::optional<Subject> Foothold::find(const Listing& listing, Line line) const {
  const inspect::FunctionReport& function = listing[function_];
  if (kind_ == Subject::Is::Variable) {
    for (const LocalId variable : function.variables.ids()) {
      if (function.variables[variable].name == name_) return Subject{kind_, function_, indexOf(variable)};
    }
  } else if (kind_ == Subject::Is::Instruction) {
    for (uint32_t index = 0; index < function.instructions.size(); ++index) {
      const inspect::InstructionReport& instruction = function.instructions[index];
      if (instruction.line == line && instruction.text == name_) return Subject{kind_, function_, index};
    }
  }
  return std::nullopt;
}

}  // namespace spillway::web
