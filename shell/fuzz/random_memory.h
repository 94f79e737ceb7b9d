#pragma once

#include <string>
#include <vector>

#include "shell/fuzz/random_code.h"

namespace spillway::fuzz {

/// Statements on raw memory, none of which is undefined or shows an address.
///
/// That rests on one rule: every pointer that it hands out has kReach bytes before it that are alive, writable and
/// set, and that hold no pointer. Several lead into one object, so they alias in every way.
class RandomMemory {
 public:
  static constexpr uint32_t kReach = 96;

  explicit RandomMemory(RandomCode& code) : code_(code), random_(code.random()) {}

  /// The data and the helper functions.
  std::string declarations();

  /// Forgets the last function's variables.
  void startFunction();
  /// A variable that the function has been given, and that keeps to the rule.
  void adopt(const std::string& pointer) { pointers_.push_back(pointer); }
  void addLocals();
  void addStatement();
  /// Prints what the pointers lead to, and frees the function's blocks.
  void addEnding();

  /// It is good until the present statement ends.
  std::string pointer();
  /// It is good to the end of the run.
  std::string lastingPointer();
  /// A number from 0 to `most`, as a literal or of this type.
  std::string numberUpTo(uint32_t most, Type type);

 private:
  struct Region {
    std::string name;
    uint32_t size;
  };

  std::string pointerInto(const Region& region);
  std::string ownPointer();
  std::string placeFor(uint32_t size);
  std::string readablePlaceFor(uint32_t size);
  std::string qualifier() { return random_.oneIn(10) ? "volatile " : ""; }
  Region addSlot(const std::string& length, Type element);
  Region addBlock();
  void addNested();
  void lend(const Region& region);

  void addRead();
  void addWrite();
  void addUpdate();
  void addBlockOperation();
  void addPointerChange();
  void addPointerQuestion();
  void addPrivateSlot();
  void addUnsetSlot();
  void addUnsetVariable();
  void addPassingRegion();
  void addWalk();

  RandomCode& code_;
  Random& random_;
  std::vector<Region> data_;
  std::vector<Region> own_;            // slots and blocks that last as long as the function
  std::vector<std::string> blocks_;    // those of them that are to be freed
  std::vector<std::string> pointers_;  // variables, which lead only to what lasts that long
  std::vector<std::string> borrowed_;  // variables that lead to what ends sooner, and are never copied
  int depth_ = 0;
};

}  // namespace spillway::fuzz
