#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/result.h"
#include "core/claims/claims.h"
#include "core/front/compile.h"

namespace spillway::course {

/// What a piece of homework is held to: the options, tests and expectations.
class Key {
 public:
  Key(const Options& options, const claims::Stated& stated);
  /// It must have no errors.
  explicit Key(const front::CompiledSource& compiled);

  /// In the order of the key's text.
  const std::vector<claims::Claim>& claims() const { return claims_; }

  /// One of the key's claims, bound to a submission; or why it cannot be, as when its function is missing.
  using Demand = std::variant<claims::Test, claims::Expectation, Failure>;

  /// A submission under this key.
  struct Entry {
    /// Its code alone, under the key's options.
    std::shared_ptr<const front::CompiledSource> compilation;
    std::vector<Demand> demands;  // one for each of the key's claims
  };
  Entry enter(std::string submission, front::Settings settings) const;

  /// What a text would have to change to be under this key already: "set regs back to 4". Nothing if it is.
  std::optional<std::string> findDeparture(const front::CompiledSource& attempt) const;

 private:
  using Stated = std::variant<claims::StatedTest, claims::StatedExpectation>;

  Options options_;
  std::vector<Stated> stated_;
  std::vector<claims::Claim> claims_;
};

}  // namespace spillway::course
