#pragma once

#include <string>
#include <vector>

#include "shell/fuzz/random_code.h"

namespace spillway::fuzz {

/// Statements that allocate, link, lock, guard, throw and catch, and loops over arrays.
class RandomObjects {
 public:
  explicit RandomObjects(RandomCode& code) : code_(code), random_(code.random()) {}

  static std::string classes();

  /// Forgets the last function's variables, and gives the declarations of some parameters that are references.
  std::vector<std::string> startFunction(bool takesReferences);
  /// The arguments for what startFunction gave in an earlier function.
  std::vector<std::string> argumentsFor(size_t count);

  void addLocals();
  void addStatement();
  /// A call, which may catch.
  void addCall(const std::string& text);
  /// Prints what the references lead to.
  void addEnding();

 private:
  struct Reference {
    std::string name;
    std::string type;
  };

  std::string any(const std::string& type);
  std::string anyReference() { return random_.pick(references_).name; }
  std::string assign(const std::string& expression);
  std::string index(const std::string& array);
  std::string length();
  void assignUnlessNull(const std::string& type, const std::string& expression);
  void addNested();
  void addAllocation();
  void addFieldAccess();
  void addLink();
  void addElementAccess();
  void addLocked();
  void addGuard();
  void addThrow();
  void addLocalObjects();
  void addLoop();
  void addColdPath(const std::string& label, const std::string& firstLine);

  RandomCode& code_;
  Random& random_;
  std::vector<Reference> references_;
  int depth_ = 0;
  bool throwsOften_ = false;
};

}  // namespace spillway::fuzz
