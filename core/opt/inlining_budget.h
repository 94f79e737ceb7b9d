#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/opt/context.h"

namespace spillway::opt {

/// The frames that a call is made from: its function's own, and one for each callee that has been inlined around it.
struct CallChain {
  uint32_t length = 0;
  uint32_t recursion = 0;  // how many are of the callee
  uint64_t bulk = 0;       // of their states
  bool hasLocals = true;
};

/// What one function may still grow by through inlining.
class InliningBudget {
 public:
  /// Graal's.
  static constexpr uint32_t kLargestInlined = 300;

  struct Decision {
    bool inlines = false;
    std::string reason;  // "size 20, budget 0, as recursive calls have spent 300 of their 300"
  };

  InliningBudget(const ssa::Function& function, Context& context);

  /// It pays for the callee if it can. `isForced` is for one that is marked `inline`.
  Decision decide(const InlineBody& callee, bool isForced, const CallChain& chain);

 private:
  /// Node size that some calls may add between them.
  struct Allowance {
    std::string_view spenders;
    uint32_t total;
    uint32_t spent = 0;
  };

  /// The largest callee that one call may have, and why that is not larger, if something has taken from it.
  struct Cap {
    uint32_t size;
    const Allowance* allowance = nullptr;
    bool isTooDeep = false;

    Cap within(const Allowance& other) const;
    std::string cause() const;
  };

  Cap capFor(bool isForced, const CallChain& chain) const;

  Context& context_;
  uint32_t ownSize_;
  Allowance usual_;
  Allowance recursive_;
  Allowance utmost_;
  uint64_t share_;  // the bulk that it may add before it draws on the program's reserve
};

}  // namespace spillway::opt
