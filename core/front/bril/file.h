#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/name_table.h"
#include "core/front/bril/json.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// A file of either kind, parsed. JSON is mostly turned into text before it comes here. Where it is not, that is done
/// here, and each instruction is said to be where its object starts.
class File {
 public:
  /// The text must outlive it.
  explicit File(std::string_view written);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  Functions& functions() { return functions_; }
  /// The place of the first function of that name, or kNo.
  uint32_t find(std::string_view name) const { return places_.find(name); }
  static Signature signatureOf(const Function& function);

  bool isJson() const { return !origins_.empty(); }
  /// Where one of the functions' spans is in what was written.
  Span asWritten(Span span) const;
  uint32_t lineOf(Span span) const;
  uint32_t columnOf(Span span) const;

  /// They take the functions' spans.
  Diagnostics& diagnostics() { return diagnostics_; }
  /// Hands over those that are new, with the spans of what was written.
  void reportTo(Diagnostics& diagnostics);

 private:
  void indexFunctions();
  void dropResultOfMain();

  std::vector<uint32_t> lineStarts_;
  std::string converted_;
  std::vector<Origin> origins_;
  Diagnostics diagnostics_;
  Functions functions_;
  NameTable<uint32_t> places_;
};

}  // namespace spillway::bril
