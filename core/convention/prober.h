#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/convention/effects.h"
#include "core/convention/leftovers.h"
#include "core/stepper/processor.h"

namespace spillway::convention {

/// Finds where leftovers go in one instruction, by trying it on a spare processor with other bits in their place.
///
/// A bit of a result is a leftover only if it is seen to change. So no instruction needs a rule of its own, and
/// `xor r, r`, `sbb r, r`, `and` with a mask or the unused lanes of a vector accuse nobody.
class Prober {
 public:
  explicit Prober(std::shared_ptr<const guest::Image> image) : image_(std::move(image)) {}

  /// Moves the leftovers on as the instruction is about to. Gives the origin of one that decides where it goes next.
  std::optional<Origin> follow(const stepper::Processor& cpu, const stepper::Instruction& instruction,
                               const Effects& effects, Leftovers& leftovers);

 private:
  struct Place {
    enum class Is : uint8_t { Register, Memory, Flags, Target };

    Is is = Is::Register;
    Part part;
    MemoryRange range;
  };

  struct Input {
    Place place;
    WideBits actual{};
    Leftover leftover;
    WideBits tried{};
  };

  struct Output {
    Place place;
    WideBits actual{};
    Leftover leftover;
  };

  static WideBits read(const Place& place, const stepper::Processor& cpu);
  void write(const Place& place, const WideBits& bits);

  void gather(const stepper::Processor& cpu, const Effects& effects, const Leftovers& leftovers);
  bool execute();
  void tryAlone(Input& input, const WideBits& other);
  void tryTogether(uint64_t word);
  void noteChanges(const Origin& origin);
  void vary();
  std::optional<Origin> store(const Effects& effects, Leftovers& leftovers) const;

  std::shared_ptr<const guest::Image> image_;
  std::optional<stepper::Processor> spare_;  // most runs never need it

  // Of the present instruction.
  const stepper::Processor* cpu_ = nullptr;
  stepper::Instruction instruction_;
  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
};

}  // namespace spillway::convention
