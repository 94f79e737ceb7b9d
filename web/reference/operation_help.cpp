#include "web/reference/help.h"
#include "web/reference/manual.h"

namespace spillway::web {
namespace {

/// `add`, in `x = add a, b`.
std::string_view operationIn(std::string_view form) {
  constexpr std::string_view kAssignment = " = ";
  if (const size_t at = form.find(kAssignment); at != std::string_view::npos)
    form.remove_prefix(at + kAssignment.size());
  return form.substr(0, form.find(' '));
}

bool isRowOf(Op op, const manual::Block& block) {
  if (block.is != manual::Block::Is::Row || block.cells.size() != 2 || block.cells[0].empty()) return false;
  const manual::Piece& form = block.cells[0].front();
  return form.is == manual::Piece::Is::Code && operationIn(form.text) == nameOf(op);
}

}  // namespace

Help helpOn(Op op) {
  for (const manual::Topic& topic : manual::topics()) {
    for (const manual::Block& block : topic.blocks) {
      if (isRowOf(op, block)) return {manual::textOf(block.cells[0]), manual::textOf(block.cells[1])};
    }
  }
  return {};
}

}  // namespace spillway::web
