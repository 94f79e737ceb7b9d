#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/libc/caller.h"
#include "core/runtime/input.h"
#include "core/runtime/outcome.h"
#include "core/runtime/output.h"

/// The C library, written once for all engines. core/meta/library.h has its catalogue.
namespace spillway::libc {

/// How a call of the library comes back.
struct Reply {
  enum class Is : uint8_t {
    Returned,  // `value`, in the bits of the function's result type
    Compares,  // call the program's function at `value`, as (ptr, ptr) -> i32, and give Library::resume its result
    Ended,     // the run is over, as Library::ending says: by `exit`, `abort` or too much output
    Refused,   // the Caller has refused something, and knows how the run ends
  };

  Is is = Is::Returned;
  uint64_t value = 0;
  std::array<Address, 2> compared{};
};

struct State;

/// The library's side of one run. It can be copied, and costs nothing until it is first called.
class Library {
 public:
  explicit Library(Input input = {}) : input_(std::move(input)) {}

  /// Standard output is the one that `print` writes too.
  Reply call(LibraryId function, Caller& caller, Output& output);

  /// Goes on with the innermost `qsort` or `bsearch`, whose comparison has given `order`. It asks for no argument.
  Reply resume(int32_t order, Caller& caller, Output& output);
  /// Forgets the innermost one, because a throw has left its comparison.
  void abandon();
  /// How many calls are waiting for a comparison, and which function each is of; the outermost is number 0.
  size_t waitingCount() const;
  LibraryId waitingAt(size_t depth) const;

  /// Only after Reply::Is::Ended. It has no place and no output yet.
  const Outcome& ending() const;

  /// What has been printed to standard error. Valid until this or any copy of it is called.
  std::string_view errors() const;
  /// The streams themselves, which system calls share with the library.
  Input& standardInput();
  Output& standardError();
  /// The memory that a copy takes, once it has been called.
  size_t bytesUsed() const;

 private:
  State& ownState();

  Input input_;                   // as it is at the start
  std::shared_ptr<State> state_;  // copies share it until one of them is called
};

}  // namespace spillway::libc
