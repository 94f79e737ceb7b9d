#pragma once

#include <string>
#include <string_view>

#include "web/document/function_key.h"
#include "web/document/relatives.h"
#include "web/sheet/sheet.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// A feature that is about the function in view. While the text has errors, that is of the last text that had none.
class FunctionFeature : public Feature {
 public:
  using Feature::Feature;

  bool hasFunction() const;
  bool isStale() const;

  // These need a function.
  FunctionId functionId() const;
  const inspect::FunctionReport& function() const;
  FunctionKey functionKey() const;

 protected:
  /// For a view of the compiler's work: `invitation` while there is no function, `lack` for one in assembly, or
  /// nothing.
  std::string whyNotCompiled(std::string_view invitation, std::string_view lack) const;
  /// Names the function, and says if it is stale.
  void introduce(Sheet& sheet, std::string_view remark) const;
  /// Words that select a subject when they are pressed.
  Phrase selector(const Sheet& sheet, std::string_view id, std::string_view words, const Subject& subject);
};

}  // namespace spillway::web
