#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "web/document/attention.h"
#include "web/document/listing.h"

namespace spillway::web {

/// What is selected, in terms that outlast compiling the same functions under other options.
class Foothold {
 public:
  /// Something must be selected.
  Foothold(const Attention& attention, const Listing& listing);

  /// Selects the same thing in the new listing or, if that is gone, its line.
  void regain(Attention& attention, const Listing& listing) const;

 private:
  std::optional<Subject> find(const Listing& listing, Line line) const;

  FunctionId function_;
  FunctionId inView_;
  Subject::Is kind_;
  Line headerLine_;  // of the function, which shows how far all lines have moved
  Line line_;
  std::string name_;  // a variable's, or an instruction's text
};

}  // namespace spillway::web
