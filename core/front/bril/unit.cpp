#include "core/front/bril/unit.h"

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/words.h"
#include "core/front/bril/checker.h"
#include "core/front/bril/file.h"
#include "core/front/bril/translator.h"
#include "core/program/problems.h"

namespace spillway::bril {
namespace {

/// Those that can stand for a type of another file's.
TypeSet typesHeldAs(Type held) {
  TypeSet types;
  for (const ValueType type : TypeSet::all()) {
    if (machineTypeOf(type) == held) types |= type;
  }
  return types;
}

std::optional<Signature> signatureOfExport(const front::Export& offered) {
  Signature signature = {.id = offered.symbol.function(), .isAssembly = offered.isAssembly};
  if (!offered.prototype) {
    signature.isStated = false;
    return signature;
  }
  signature.result = typesHeldAs(offered.prototype->result.type);
  bool fits =
      offered.prototype->isPlain() && (offered.prototype->result.type == Type::None || !signature.result.empty());
  for (const PassedType& parameter : offered.prototype->parameters)
    fits = !signature.parameters.emplace_back(typesHeldAs(parameter.type)).empty() && fits;
  return fits ? std::optional(std::move(signature)) : std::nullopt;
}

class BrilUnit final : public front::Unit {
 public:
  BrilUnit(std::string_view text, Diagnostics& diagnostics) : file_(text) { file_.reportTo(diagnostics); }

  void declare(const front::Joint& joint) override {
    translator_.emplace(joint.builder, [this, &builder = joint.builder, id = joint.file](Span span) {
      return builder.at({id, file_.lineOf(span), file_.columnOf(span)});
    });
    for (const Function& function : file_.functions()) {
      const FunctionId id = translator_->declare(function);
      const Span span = file_.asWritten(function.name.span);
      const Function& first = file_.functions()[file_.find(function.name.text)];
      signatures_.emplace_back(File::signatureOf(function)).id = id;
      if (&first != &function)
        joint.diagnostics.error(
            span, program::describeSecondDefinition(function.name.text, std::to_string(file_.lineOf(first.name.span))));
      joint.offer(function.name.text, span,
                  {.symbol = id,
                   .line = {file_.lineOf(function.name.span), joint.file},
                   .prototype = joint.builder.draft().functions[id].prototype(),
                   .isBroken = !function.hasWholeHeader});
    }
  }

  void define(const front::Joint& joint) override {
    const FindSignature find = [&](const Word& callee) { return findSignature(callee, joint.exports); };
    for (size_t i = 0; i < signatures_.size(); ++i) {
      Function& function = file_.functions()[i];
      if (check(function, find, file_.diagnostics())) translator_->define(function, signatures_[i].id);
      // So that the syntax and the program are never both whole.
      function.blocks = {};
    }
    file_.reportTo(joint.diagnostics);
  }

 private:
  const Signature* findSignature(const Word& callee, const front::Exports& exports) {
    if (const uint32_t own = file_.find(callee.text); own != kNo<uint32_t>)
      return file_.functions()[own].hasWholeHeader ? &signatures_[own] : nullptr;
    if (const auto known = imported_.find(callee.text); known != imported_.end()) return &known->second;
    const front::Export* offered = exports.find(callee.text);
    if (offered == nullptr || !offered->isFunction()) {
      reportMissing(callee, exports);
      return nullptr;
    }
    if (offered->isBroken) return nullptr;
    if (std::optional<Signature> signature = signatureOfExport(*offered))
      return &imported_.emplace(callee.text, std::move(*signature)).first->second;
    file_.diagnostics().error(callee.span, inQuotes(callee.text) + " takes or gives a type that Bril lacks",
                              "an int is an i64, a float an f64, and a bool or a char an i32");
    return nullptr;
  }

  void reportMissing(const Word& callee, const front::Exports& exports) {
    if (file_.diagnostics().full()) return;
    Suggestion suggestion(callee.text);
    for (const auto& [name, offered] : exports.all()) {
      if (offered.isFunction()) suggestion.consider(name);
    }
    file_.diagnostics().error(callee.span, program::describeMissingFunction(callee.text, suggestion));
  }

  File file_;
  std::optional<Translator> translator_;
  std::vector<Signature> signatures_;  // of the file's own functions
  std::map<std::string_view, Signature> imported_;
};

}  // namespace

std::unique_ptr<front::Unit> unitOf(const SourceFile& source, Diagnostics& diagnostics) {
  return std::make_unique<BrilUnit>(source.text, diagnostics);
}

}  // namespace spillway::bril
