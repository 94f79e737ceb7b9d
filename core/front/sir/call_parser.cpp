#include "core/front/sir/call_parser.h"

#include <optional>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::sir {
namespace {

bool parseCallee(Reader& reader, OperandParser& operands, Statement& statement) {
  statement.isIndirect = reader.text() == "*";
  if (statement.isIndirect) {
    reader.take();
    return operands.parseOperand();
  }
  const std::optional<Span> callee = reader.expectName("the name of a function");
  if (callee) statement.span = *callee;
  return callee.has_value();
}

// Only a declaration or a `...` can tell where a variadic function's own parameters end.
bool parseArgument(Reader& reader, OperandParser& operands, Statement& statement) {
  const bool mayBeMarked = statement.isIndirect && statement.fixedCount == Statement::kNotVariadic;
  if (!mayBeMarked || !reader.acceptEllipsis()) return operands.parseOperand();
  if (operands.count() > limits::kParameters)
    return reader.fail(reader.lastTaken(), fmt::format("a call may have at most {} arguments", limits::kParameters));
  statement.fixedCount = static_cast<uint8_t>(operands.count() - 1);
  return true;
}

bool parseCatch(Body& body, OperandParser& operands, const Statement& statement) {
  Reader& reader = body.reader;
  if (!reader.acceptWord("catch")) return true;
  if (statement.op == Op::Tail)
    return reader.fail(reader.lastTaken(), "a tail call cannot catch", "this function's frame is gone by then");
  if (body.depth > 0) return reader.fail(reader.lastTaken(), "a call that catches stands on a line of its own");
  if (reader.followedBy("("))
    return reader.fail(reader.following().span, "'catch' passes no arguments", "its label gets the exception");
  return operands.parseLabel();
}

}  // namespace

bool parseCall(Body& body, OperandParser& operands, Statement& statement) {
  Reader& reader = body.reader;
  return parseCallee(reader, operands, statement) && reader.expect("(", "and the arguments") &&
         reader.readList(")", [&] { return parseArgument(reader, operands, statement); }) &&
         (statement.op == Op::Tail || parseDestination(reader, operands, statement)) &&
         parseCatch(body, operands, statement);
}

bool parseDestination(Reader& reader, OperandParser& operands, Statement& statement) {
  statement.hasDestination = reader.acceptWord("into");
  if (!statement.hasDestination) return true;
  if (statement.result.exists()) return reader.fail(reader.lastTaken(), "with 'into' there is no result to assign");
  return operands.parseOperand();
}

}  // namespace spillway::sir
