#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/base/line.h"
#include "core/front/source/exports.h"
#include "core/program/builder.h"

namespace spillway::front {

using Names = std::set<std::string, std::less<>>;

/// Where a file meets the rest of its program.
struct Joint {
  FileId file;
  program::Builder& builder;
  Exports& exports;
  Diagnostics& diagnostics;  // of this file
  const Names& called;       // by a claim or a command line, so that a label of such a name is a function

  /// Adds a name to the exports. If another file has it too, that is an error at `span`.
  void offer(std::string_view name, Span span, const Export& offered) const;
};

/// One file that has been parsed, on its way into a program. Every file declares before any defines, and both happen
/// whatever errors there are, so that all of them are found. The Builder's problems are reported for it.
class Unit {
 public:
  virtual ~Unit() = default;

  /// Gives the builder its functions, each with its types, and its data; and offers them to the other files.
  virtual void declare(const Joint& joint) = 0;

  /// Gives the builder their contents.
  virtual void define(const Joint& joint) = 0;
};

}  // namespace spillway::front
