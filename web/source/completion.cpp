#include "web/source/completion.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/front/sir/function_parser.h"
#include "core/meta/library.h"
#include "core/meta/registers.h"
#include "core/meta/view.h"
#include "core/program/options.h"
#include "web/reference/help.h"
#include "web/source/completion_context.h"

namespace spillway::web {
namespace {

using front::Outline;
using front::Role;
using Wants = CompletionContext::Wants;

class CompletionGatherer {
 public:
  CompletionGatherer(const TextBuffer& buffer, size_t caret, const front::CompiledSource& compiled)
      : context_(CompletionContext::at(buffer, caret)), compiled_(compiled), result_{context_.word} {
    if (context_.wants == Wants::Nothing) return;
    typed_ = buffer.slice({context_.word.begin, caret});
    whole_ = buffer.slice(context_.word);
    function_ = functionNamed(context_.function);
  }

  Completions run() {
    gather();
    return std::move(result_);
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
        return offerLabels();
      case Wants::Function:
        return offerFunctions();
      case Wants::Callee:
        offerFunctions();
        return offerLibrary();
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
        return offerLibrary();
      case Wants::Keyword:
        return offerAll(context_.keywords, Role::Keyword);
    }
  }

  bool fits(std::string_view word) const { return equalsIgnoringCase(word.substr(0, typed_.size()), typed_); }

  void offer(std::string_view word, Role role, std::string detail = "", std::string help = "") {
    result_.isAlreadyWhole |= word == whole_;
    if (word.empty() || !fits(word) || result_.choices.size() == Completions::kMost) return;
    const auto isSame = [&](const Completion& other) { return other.word == word && other.role == role; };
    if (std::none_of(result_.choices.begin(), result_.choices.end(), isSame))
      result_.choices.push_back({std::string(word), role, std::move(detail), std::move(help)});
  }

  void offerAll(std::span<const std::string_view> words, Role role) {
    for (const std::string_view word : words) offer(word, role);
  }

  const Outline& outline() const { return compiled_.outline(); }

  const Outline::Function* functionNamed(std::string_view name) const {
    for (const Outline::Function& function : outline().functions) {
      if (function.name == name) return &function;
    }
    return nullptr;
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
      if (typed_.empty() || !declared.name.starts_with(typed_.substr(0, typed_.find('.')))) continue;
      for (const Outline::Field& field : declared.fields)
        offer(declared.name + '.' + field.name, Role::Number, field.type);
    }
  }

  void offerLibrary() {
    for (const LibrarySymbol& symbol : librarySymbols()) {
      if (!typed_.empty() && symbol.isFunction && !symbol.header.empty() && fits(symbol.name))
        offer(symbol.name, Role::Function, symbol.declaration, std::string(symbol.summary));
    }
  }

  void offerLabels() {
    if (!function_) return;
    for (const Outline::Label& label : function_->labels) {
      if (fits(label.name)) offer(label.name, Role::Label, fmt::format("line {}", label.line));
    }
  }

  void offerFunctions() {
    for (const Outline::Function& function : outline().functions) {
      if (fits(function.name)) offer(function.name, Role::Function, function.signature);
    }
  }

  void offerMeasures() {
    offerFunctions();
    const std::string_view name = typed_.substr(0, typed_.rfind('.'));
    const auto offerPart = [&](std::string_view part, const char* detail) {
      offer(fmt::format("{}.{}", name, part), Role::Keyword, detail);
    };
    if (functionNamed(name)) {
      for (const std::string_view metric : claims::kMetricNames) offerPart(metric, "");
      for (const std::string_view view : render::kViewNames) offerPart(view, "a view to search");
    }
    if (functionNamed(name) || functionNamed(name.substr(0, name.rfind('.')))) offerPart("count", "lines with a text");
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
    for (const Reg reg : registersAt(compiled_.options().cpu) - RegisterSet{Reg::Rsp, kThreadRegister, Reg::K0})
      offer(nameOf(reg), Role::Keyword);
  }

  void offerOptions() {
    for (const program::OptionInfo& option : program::optionTable())
      offer(option.name, Role::Keyword, "now " + option.textIn(compiled_.options()));
  }

  void offerOptionValues() {
    if (const Result<const program::OptionInfo*> option = program::optionNamed(context_.owner))
      offerAll((*option)->words, Role::Keyword);
  }

  CompletionContext context_;
  const front::CompiledSource& compiled_;
  const Outline::Function* function_ = nullptr;
  std::string_view typed_;
  std::string_view whole_;
  Completions result_;
};

}  // namespace

Completions completionsAt(const TextBuffer& buffer, size_t caret, const front::CompiledSource& compiled) {
  return CompletionGatherer(buffer, caret, compiled).run();
}

}  // namespace spillway::web
