#include "core/front/assembly/operators.h"

#include "core/front/assembly/value.h"

namespace spillway::assembly {
namespace {

struct OperatorRow {
  std::string_view sign;
  std::string_view word;  // in GNU's Intel syntax
  Operation operation;
  uint8_t gnuRank;  // 0 where the dialect lacks it
  uint8_t nasmRank;
};

constexpr OperatorRow kOperators[] = {
    {"+", "", Operation::Add, 4, 9},
    {"-", "", Operation::Subtract, 4, 9},
    {"*", "", Operation::Multiply, 6, 10},
    {"/", "", Operation::Divide, 6, 0},
    {"%", "mod", Operation::Remainder, 6, 0},
    {"//", "", Operation::Divide, 0, 10},
    {"%%", "", Operation::Remainder, 0, 10},
    {"/", "", Operation::DivideUnsigned, 0, 10},
    {"%", "", Operation::RemainderUnsigned, 0, 10},
    {"<<", "shl", Operation::ShiftLeft, 6, 8},
    {"<<<", "", Operation::ShiftLeft, 0, 8},
    {">>", "shr", Operation::ShiftRight, 6, 8},
    {">>>", "", Operation::ShiftRightSigned, 0, 8},
    {"&", "and", Operation::And, 5, 7},
    {"^", "xor", Operation::Xor, 5, 6},
    {"|", "or", Operation::Or, 5, 5},
    {"!", "", Operation::OrNot, 5, 0},
    {"==", "eq", Operation::Equal, 3, 4},
    {"=", "", Operation::Equal, 0, 4},
    {"!=", "ne", Operation::Unequal, 3, 4},
    {"<>", "", Operation::Unequal, 3, 4},
    {"<", "lt", Operation::Less, 3, 4},
    {"<=", "le", Operation::LessOrEqual, 3, 4},
    {">", "gt", Operation::Greater, 3, 4},
    {">=", "ge", Operation::GreaterOrEqual, 3, 4},
    {"&&", "", Operation::Both, 2, 3},
    {"^^", "", Operation::JustOne, 0, 2},
    {"||", "", Operation::Either, 1, 1},
};

}  // namespace

std::optional<Operator> operatorFor(const Token& token, Syntax syntax) {
  if (token.is == Token::Is::End || token.isSign(",")) return std::nullopt;
  for (const OperatorRow& row : kOperators) {
    const unsigned rank = syntax == Syntax::Nasm ? row.nasmRank : row.gnuRank;
    if (rank != 0 && (token.isSign(row.sign) || (syntax == Syntax::Intel && token.isWord(row.word))))
      return Operator{row.operation, rank};
  }
  return std::nullopt;
}

std::optional<int64_t> calculate(Operation operation, int64_t a, int64_t b, Syntax syntax) {
  const auto left = static_cast<uint64_t>(a);
  const auto right = static_cast<uint64_t>(b);
  const int64_t truth = syntax == Syntax::Nasm ? 1 : -1;
  const bool divides = operation == Operation::Divide || operation == Operation::Remainder ||
                       operation == Operation::DivideUnsigned || operation == Operation::RemainderUnsigned;
  if (divides && b == 0) return std::nullopt;
  switch (operation) {
    case Operation::Add:
      return wrappingSum(a, b);
    case Operation::Subtract:
      return wrappingDifference(a, b);
    case Operation::Multiply:
      return wrappingProduct(a, b);
    case Operation::Divide:
      return b == -1 ? wrappingProduct(a, b) : a / b;
    case Operation::Remainder:
      return b == -1 ? 0 : a % b;
    case Operation::DivideUnsigned:
      return static_cast<int64_t>(left / right);
    case Operation::RemainderUnsigned:
      return static_cast<int64_t>(left % right);
    case Operation::ShiftLeft:
      return static_cast<int64_t>(right < 64 ? left << right : 0);
    case Operation::ShiftRight:
      return static_cast<int64_t>(right < 64 ? left >> right : 0);
    case Operation::ShiftRightSigned:
      return a >> (right < 64 ? right : 63);
    case Operation::And:
      return a & b;
    case Operation::Or:
      return a | b;
    case Operation::Xor:
      return a ^ b;
    case Operation::OrNot:
      return a | ~b;
    case Operation::Equal:
      return a == b ? truth : 0;
    case Operation::Unequal:
      return a != b ? truth : 0;
    case Operation::Less:
      return a < b ? truth : 0;
    case Operation::LessOrEqual:
      return a <= b ? truth : 0;
    case Operation::Greater:
      return a > b ? truth : 0;
    case Operation::GreaterOrEqual:
      return a >= b ? truth : 0;
    case Operation::Both:
      return a != 0 && b != 0 ? 1 : 0;
    case Operation::Either:
      return a != 0 || b != 0 ? 1 : 0;
    case Operation::JustOne:
      return (a != 0) != (b != 0) ? 1 : 0;
  }
  return std::nullopt;
}

}  // namespace spillway::assembly
