#include "core/libc/library.h"

#include <vector>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/libc/binding.h"

namespace spillway::libc {
namespace {

const Binding* findBinding(std::string_view name) {
  for (const auto bindings :
       {brilBindings, characterBindings, errorBindings, mathBindings, numberBindings, printingBindings,
        scanningBindings, sortingBindings, streamBindings, stringBindings, utilityBindings}) {
    for (const Binding& binding : bindings()) {
      if (binding.name == name) return &binding;
    }
  }
  return nullptr;
}

const Binding* bindingFor(const LibrarySymbol& function) {
  const std::string_view name = symbolOf(function.original).name;
  const Binding* binding = findBinding(name);
  if (binding == nullptr && name.ends_with('f')) binding = findBinding(name.substr(0, name.size() - 1));
  require(binding != nullptr && binding->parameterCount == function.parameters.size(),
          "a function of the library differs from its declaration");
  return binding;
}

const Binding& bindingOf(LibraryId function) {
  static const std::vector<const Binding*> kBindings = [] {
    std::vector<const Binding*> bindings;
    for (const LibrarySymbol& symbol : librarySymbols())
      bindings.push_back(symbol.isFunction ? bindingFor(symbol) : nullptr);
    return bindings;
  }();
  return *kBindings[indexOf(function)];
}

}  // namespace

State& Library::ownState() {
  if (!state_) state_ = std::make_shared<State>(State{input_});
  if (state_.use_count() > 1) state_ = std::make_shared<State>(*state_);
  return *state_;
}

Reply Library::call(LibraryId function, Caller& caller, Output& output) {
  Call call(function, caller, ownState(), output);
  call.takeFixedArguments();
  const uint64_t result = call.hasStopped() ? 0 : bindingOf(function).run(call);
  return call.replyWith(zeroExtend(result, widthOf(call.symbol().result)));
}

Reply Library::resume(int32_t order, Caller& caller, Output& output) {
  Call call(state_->waiting.back().function, caller, ownState(), output);
  const Address found = resumeComparing(call, order);
  return call.replyWith(found);
}

void Library::abandon() { ownState().waiting.pop_back(); }

size_t Library::waitingCount() const { return state_ ? state_->waiting.size() : 0; }

LibraryId Library::waitingAt(size_t depth) const { return state_->waiting[depth].function; }

const Outcome& Library::ending() const { return state_->ending; }

std::string_view Library::errors() const { return state_ ? state_->errors.view() : std::string_view(); }

Input& Library::standardInput() { return ownState().input; }

Output& Library::standardError() { return ownState().errors; }

size_t Library::bytesUsed() const {
  return state_ ? sizeof(State) + state_->putBack.size() + sizeof(Comparing) * state_->waiting.size() : 0;
}

}  // namespace spillway::libc
