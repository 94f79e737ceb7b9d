#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/front/sir/mismatches.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Checks each statement against its variables' types, and gives each operand its type and each literal its bits.
///
/// A type that is not known always stems from an error that is reported elsewhere, so nothing is said against it.
class TypeChecker {
 public:
  TypeChecker(Function& function, const Tree& tree, Diagnostics& diagnostics)
      : function_(function), tree_(tree), text_(tree.text), diagnostics_(diagnostics) {}

  void run();

 private:
  // type_checker.cpp
  void check(const Statement& statement);
  void checkSwitch(std::span<Operand> operands);
  void checkTarget(const Statement& statement, const Target& target);
  void checkPrint(std::span<Operand> items);
  /// `giver` is the operand that has the type, if it is one that decides.
  void checkResult(const Statement& statement, Type type, VariableId giver = kNo<VariableId>);
  void demand(Operand& operand, Type type, std::string_view role, VariableId giver = kNo<VariableId>);
  void demandInteger(Operand& operand, std::string_view role);
  void demandReference(Operand& operand, Op op);
  /// Where nothing demands a type.
  void typeByItself(Operand& operand);
  bool standsForAddress(const Operand& operand) const;
  void read(Operand& literal, Type type);
  std::string written(Type type) const;
  /// Whether a variable holds a value of a known type. It is an error to use an array as one.
  bool isValue(const Operand& operand);

  // arithmetic_checker.cpp
  void checkArithmetic(const Statement& statement, std::span<Operand> operands);
  void demandShared(Operand& operand, Mismatch::Side wanted);
  void checkCount(Operand& count, Type shifted);
  void warnIfReadAsNegative(const Operand& literal);
  Type typeSharedBy(const Statement& statement, std::span<const Operand> operands) const;
  void rejectDomain(const Statement& statement, Type type, const Operand& first);
  void checkConversion(const Statement& statement, Operand& operand);

  // vector_checker.cpp
  void checkCondition(Operand& condition, Type chosen);
  void checkTruths(const Statement& statement, Type compared);
  void checkSplat(const Statement& statement, Operand& lane);
  void checkLaneOperation(const Statement& statement, std::span<Operand> operands);
  void checkShuffle(Operand& numbers, Type vector);
  /// The result has another number of lanes, or none, so it cannot tell a literal's type.
  void checkReshaping(const Statement& statement, std::span<Operand> operands);
  /// One number, or a vector of them.
  void checkLaneNumbers(Operand& numbers, Type type, Type vector);
  bool isLiteralVector(const Operand& operand) const;
  void rejectUntypedVector(const Operand& operand);

  // memory_checker.cpp
  void checkArrayAccess(const Statement& statement, std::span<Operand> operands);
  Type elementTypeOf(const Operand& array);
  void rejectHolder(const Operand& holder, std::string_view complaint, std::string_view hint);
  void checkFieldAccess(const Statement& statement, std::span<Operand> operands);
  void rejectField(const Class& declared, Span name);
  void checkRawAccess(const Statement& statement, std::span<Operand> operands);
  void checkRead(const Statement& statement, const Operand& address);
  void checkWrite(const Operand& address, Operand& value);
  bool checkFieldIsValue(const Operand& address);
  void demandRaw(Type type, Span place);
  void checkLifetime(const Statement& statement, std::span<Operand> operands);

  // call_checker.cpp
  void checkCall(const Statement& statement, std::span<Operand> operands);
  void checkCallsResult(const Statement& call, const PassedType& given, std::span<Operand> operands);
  void checkTailsResult(const Statement& call, const PassedType& given);
  void checkIndirectCall(const Statement& call, std::span<Operand> operands);
  void checkExtraArgument(Operand& extra);
  void demandPassed(Operand& operand, const PassedType& wanted, std::string_view role);
  void demandStruct(Operand& destination);
  void checkVariadicAccess(const Statement& statement, std::span<Operand> operands);
  void checkHandler(const Target& target, const Label& label);
  void checkReturn(const Statement& statement, std::span<Operand> operands);
  PassedType ownResult() const;

  Function& function_;
  const Tree& tree_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  std::vector<Mismatch> mismatches_;
};

void demandStatedType(const Statement& statement, std::string_view text, Diagnostics& diagnostics);

/// Reports the first variable that nothing has given a type.
void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
