#pragma once

#include <string>
#include <vector>

#include "core/meta/prototype.h"
#include "shell/fuzz/random_code.h"
#include "shell/fuzz/random_memory.h"
#include "shell/fuzz/random_structs.h"

namespace spillway::fuzz {

/// How a call is made, which decides what must be spelt out and which pointers it may be given.
struct CallManner {
  bool isIndirect = false;
  bool isTail = false;
};

/// What functions take and give besides plain values: pointers, structs and variadic arguments. Each function has a
/// Prototype of just those, whose extras are what it reads, and so what every call passes.
class RandomPrototypes {
 public:
  RandomPrototypes(RandomCode& code, RandomMemory& memory);

  std::string declarations() const;
  std::string nameOf(const PassedType& passed) const;

  /// A test can call only a plain function.
  Prototype startFunction(bool isTested);
  std::vector<std::string> parametersOf(const Prototype& own);
  /// Each comes before any statement, and after them all.
  void addBeginning(const Prototype& own);
  void addEnding(const Prototype& own);
  /// What a function returns whose result is a struct.
  std::string addResult(const Prototype& own);

  std::vector<std::string> argumentsFor(const Prototype& callee, CallManner manner);
  std::vector<std::string> extrasFor(const Prototype& callee, CallManner manner);
  /// Makes a slot for a struct, and gives a pointer to it.
  std::string addSlotFor(const PassedType& passed);
  void printParts(const PassedType& passed, const std::string& pointer);

 private:
  const Aggregate& layoutOf(const PassedType& passed) const { return structs_[indexOf(passed.aggregate)].layout; }
  PassedType anyStruct() { return {Type::Ptr, AggregateId{random_.below(structs_.size())}}; }
  std::string argumentFor(const PassedType& passed, bool statesType, CallManner manner);
  std::string placeOf(const Aggregate::Part& part, const std::string& pointer);
  void changeAPart(const PassedType& passed, const std::string& pointer);
  void readExtras(const Prototype& own, size_t end);

  RandomCode& code_;
  Random& random_;
  RandomMemory& memory_;
  std::vector<RandomStruct> structs_;
  size_t extrasRead_ = 0;
};

}  // namespace spillway::fuzz
