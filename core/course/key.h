#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/front/compile.h"

namespace spillway::course {

/// What a piece of homework is held to: the options, tests and expectations of a text that compiles.
class Key {
 public:
  explicit Key(const Compilation& compilation);

  struct Claim {
    uint32_t line;  // in the key
    std::string title;
    std::string text;
  };
  const std::vector<Claim>& claims() const { return claims_; }

  /// A submission under this key.
  struct Entry {
    /// Has the submission's lines where they were, and then the key's claims, less those that do not fit it.
    std::shared_ptr<const Compilation> compilation;
    uint32_t firstClaimLine = 0;
    /// For each of the key's claims, why it does not fit, as when it names a function that is missing; or nothing.
    std::vector<std::string> misfits;
  };
  Entry enter(std::string_view submission, front::Settings settings) const;

  /// What a text would have to change to be under this key already: "set regs back to 4". Nothing if it is.
  std::optional<std::string> findDeparture(const Compilation& attempt) const;

 private:
  Options options_;
  std::vector<Claim> claims_;
  std::vector<std::string> functions_;
};

}  // namespace spillway::course
