#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/front/sir/function_parser.h"
#include "core/meta/registers.h"
#include "core/meta/view.h"
#include "core/program/options.h"
#include "web/source/aids.h"
#include "web/source/completion_context.h"

namespace spillway::web {
namespace {

using front::Outline;
using front::Role;
using Wants = CompletionContext::Wants;

class IrCompletions : private CompletionList {
 public:
  IrCompletions(const Document& document, size_t caret, CompletionContext context)
      : CompletionList(document, caret, context.word), context_(std::move(context)) {
    if (!context_.function.empty()) function_ = functionNamed(context_.function, outline());
  }

  Completions run() {
    gather();
    return take();
  }

 private:
  void gather() {
    switch (context_.wants) {
      case Wants::Nothing:
        return;
      case Wants::Item:
        return offerAll(sir::kItemKeywords, Role::Keyword);
      case Wants::Statement:
      case Wants::Expression:
        offerOperations(context_.wants == Wants::Expression);
        return offerVariables();
      case Wants::Variable:
        return offerVariables();
      case Wants::Label:
        if (function_) offerLabels(*function_);
        return;
      case Wants::Function:
        return offerFunctions();
      case Wants::Callee:
        offerFunctions();
        return offerLibraryFunctions();
      case Wants::Address:
        offerVariables();
        for (const Outline::Field& item : outline().data) offer(item.name, Role::Variable, item.type);
        return offerFunctions();
      case Wants::Type:
        return offerTypes();
      case Wants::Field:
        return offerFields();
      case Wants::Register:
        return offerRegisters();
      case Wants::Option:
        return offerOptions();
      case Wants::OptionValue:
        return offerOptionValues();
      case Wants::Measure:
        return offerMeasures();
      case Wants::Avoided:
        offerOperations(true);
        offerOperations(false);
        offerFunctions();
        return offerLibraryFunctions();
      case Wants::Keyword:
        return offerAll(context_.keywords, Role::Keyword);
    }
  }

  static const Outline::Function* functionNamed(std::string_view name, const Outline& in) {
    for (const Outline::Function& function : in.functions) {
      if (function.name == name) return &function;
    }
    return nullptr;
  }

  bool isFunction(std::string_view name) const {
    for (const FileId file : compiled().sources().ids()) {
      if (functionNamed(name, compiled().outline(file)) != nullptr) return true;
    }
    return false;
  }

  void offerOperations(bool withResult) {
    for (const Op op : kOpsThat<hasName>) {
      Help help = helpOn(op);
      const bool givesResult = help.heading.find('=') != std::string::npos;
      if (givesResult == withResult || op == Op::Call)
        offer(nameOf(op), Role::Operation, std::move(help.heading), std::move(help.text));
    }
  }

  void offerVariables() {
    if (!function_) return;
    for (const Outline::Variable& variable : function_->variables) {
      if (fits(variable.name)) offer(variable.name, Role::Variable, variable.type);
    }
    offerOffsets();
  }

  void offerOffsets() {
    for (const Outline::Class& declared : outline().structs) {
      if (typed().empty() || !declared.name.starts_with(typed().substr(0, typed().find('.')))) continue;
      for (const Outline::Field& field : declared.fields)
        offer(declared.name + '.' + field.name, Role::Number, field.type);
    }
  }

  void offerMeasures() {
    offerFunctions();
    const std::string_view name = typed().substr(0, typed().rfind('.'));
    const auto offerPart = [&](std::string_view part, const char* detail) {
      offer(fmt::format("{}.{}", name, part), Role::Keyword, detail);
    };
    if (isFunction(name)) {
      for (const std::string_view metric : claims::kMetricNames) offerPart(metric, "");
      for (const std::string_view view : render::kViewNames) offerPart(view, "a view to search");
    }
    if (isFunction(name) || isFunction(name.substr(0, name.rfind('.')))) offerPart("count", "lines with a text");
  }

  void offerTypes() {
    offerAll(kNamesOfTypesThat<isScalarOrPointer>, Role::Type);
    for (const Outline::Class& declared : outline().structs) offer(declared.name, Role::Type, "struct");
    for (const Outline::Class& declared : outline().classes) offer(declared.name, Role::Type, "class");
    offerAll(kNamesOfTypesThat<isVectorOrMask>, Role::Type);
  }

  const Outline::Class* classOfOwner() const {
    if (!function_) return nullptr;
    for (const Outline::Variable& variable : function_->variables) {
      if (variable.name != context_.owner) continue;
      for (const Outline::Class& declared : outline().classes) {
        if (declared.name == variable.type) return &declared;
      }
    }
    return nullptr;
  }

  // An error may have kept the object's class from being inferred, and then any will do.
  void offerFields() {
    const Outline::Class* known = classOfOwner();
    for (const Outline::Class& declared : outline().classes) {
      if (known && known != &declared) continue;
      for (const Outline::Field& field : declared.fields)
        offer(field.name, Role::Variable, fmt::format("{} in {}", field.type, declared.name));
    }
  }

  void offerRegisters() {
    for (const Reg reg : registersAt(compiled().options().cpu) - RegisterSet{Reg::Rsp, kThreadRegister, Reg::K0})
      offer(nameOf(reg), Role::Keyword);
  }

  void offerOptions() {
    for (const program::OptionInfo& option : program::optionTable())
      offer(option.name, Role::Keyword, "now " + option.textIn(compiled().options()));
  }

  void offerOptionValues() {
    if (const Result<const program::OptionInfo*> option = program::optionNamed(context_.owner))
      offerAll((*option)->words, Role::Keyword);
  }

  CompletionContext context_;
  const Outline::Function* function_ = nullptr;
};

}  // namespace

Completions completeIr(const Document& document, size_t caret) {
  CompletionContext context = CompletionContext::at(document.editor().buffer(), caret);
  return context.wants == Wants::Nothing ? Completions() : IrCompletions(document, caret, std::move(context)).run();
}

Completions completeClaim(const Document& document, size_t caret, size_t start) {
  const TextBuffer& whole = document.editor().buffer();
  TextBuffer claim;
  claim.replace({}, whole.slice({start, whole.lineRange(whole.lineAt(caret)).end}));
  CompletionContext context = CompletionContext::at(claim, caret - start);
  if (context.wants == Wants::Nothing) return {};
  context.word = {start + context.word.begin, start + context.word.end};
  if (context.wants == Wants::Item) {
    context.wants = Wants::Keyword;
    context.keywords = {"test", "expect", "options", "exercise"};
    if (isAssembly(document.language())) context.keywords.emplace_back("func");
  }
  return IrCompletions(document, caret, std::move(context)).run();
}

std::optional<Help> helpInIr(const Document&, const SourceWord& word) {
  return word.role == Role::Operation ? std::optional(helpOn(*opNamed(word.text))) : std::nullopt;
}

}  // namespace spillway::web
