#pragma once

#include <memory>
#include <span>
#include <utility>

#include "core/runtime/violation.h"
#include "core/runtime/witness.h"
#include "core/stepper/processor.h"

namespace spillway::stepper {

/// Follows every step of a machine, and is a part of its state: a copy of the machine has a copy of this.
class Observer : public guest::Witness {
 public:
  /// What the runtime has done in its part of a step.
  struct Service {
    std::span<const MemoryRange> written;
    bool hasCalled = false;  // and rip is at its callee
    bool isInterpreting = false;
  };

  virtual std::unique_ptr<Observer> clone() const = 0;

  /// It may declare flags defined, so that the run goes on past a use of them that it has reported.
  virtual void beforeInstruction(Processor& cpu, const Instruction& instruction) = 0;
  /// Unless it has raised an exception.
  virtual void afterInstruction(const Processor& cpu) = 0;
  virtual void beforeRuntime(const Processor& cpu) = 0;
  virtual void afterRuntime(const Processor& cpu, const Service& service) = 0;

  /// In the order of their steps.
  virtual std::span<const Violation> violations() const = 0;
  /// The memory that keeping this takes, beyond keeping a copy from another step of the same run.
  virtual size_t bytesBeyond(const Observer& other) const = 0;
};

/// An observer, or none, that is copied with its owner.
class OwnedObserver {
 public:
  explicit OwnedObserver(std::unique_ptr<Observer> observer) : observer_(std::move(observer)) {}
  OwnedObserver(const OwnedObserver& other) : observer_(other.observer_ ? other.observer_->clone() : nullptr) {}
  OwnedObserver(OwnedObserver&&) noexcept = default;
  OwnedObserver& operator=(OwnedObserver other) noexcept {
    observer_.swap(other.observer_);
    return *this;
  }
  ~OwnedObserver() = default;

  Observer* get() const { return observer_.get(); }
  Observer* operator->() const { return get(); }
  explicit operator bool() const { return get() != nullptr; }

 private:
  std::unique_ptr<Observer> observer_;
};

}  // namespace spillway::stepper
