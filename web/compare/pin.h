#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/front/compile.h"

namespace spillway::web {

/// A result that is kept, for later ones to be compared with.
class Pin {
 public:
  /// The compilation must have code.
  explicit Pin(std::shared_ptr<const front::CompiledSource> compilation);
  /// Gives nothing for a payload that is damaged, or whose text has errors.
  static std::optional<Pin> fromPayload(std::string_view payload);

  const std::shared_ptr<const front::CompiledSource>& compilation() const { return compilation_; }
  /// Its files, packed as a link packs them, and so without a lesson's solution; empty if it is too large for one.
  const std::string& payload() const { return payload_; }

 private:
  std::shared_ptr<const front::CompiledSource> compilation_;
  std::string payload_;
};

}  // namespace spillway::web
