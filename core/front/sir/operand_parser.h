#pragma once

#include <cstdint>
#include <vector>

#include "core/front/sir/reader.h"
#include "core/front/sir/scope.h"

namespace spillway::sir {

/// The function whose lines are being read.
struct Body {
  Reader& reader;
  Scope& scope;
  Function& function;
  /// The operands of the statements that are still open. Those in parentheses end first, and so come first.
  std::vector<Operand> pending;
  uint32_t depth = 0;  // of those parentheses

  bool atStatementEnd() const { return reader.atStatementEnd() || (depth > 0 && reader.at(")")); }
};

/// Reads the operands and the labels of one statement, and at last adds it to the function.
class OperandParser {
 public:
  OperandParser(Body& body, Statement& statement);
  OperandParser(const OperandParser&) = delete;
  OperandParser& operator=(const OperandParser&) = delete;
  ~OperandParser() { body_.pending.resize(first_); }

  bool parseOperand();
  bool parseField();
  /// Reads a label, but no arguments for it.
  bool parseLabel();
  /// Reads a label and its arguments, which follow all of the statement's own operands.
  bool parseTarget();

  void add(const Operand& operand) { body_.pending.push_back(operand); }
  Operand takeLast();
  /// Puts in the place of the first two operands the result of an operation on them.
  void nestFirstTwo(Op op);
  uint32_t count() const { return static_cast<uint32_t>(body_.pending.size() - first_); }

  void finish();

 private:
  bool parseString();
  bool parseParenthesised();
  bool parseSize(Span opening);
  bool parseTemporary(Span opening);

  Body& body_;
  Reader& reader_;
  Statement& statement_;
  size_t first_;
  uint32_t argumentCount_ = 0;  // for its labels
};

/// Reads `Point`, just after `sizeof`.
bool parseSizeOperand(Reader& reader, Operand& size);

}  // namespace spillway::sir
