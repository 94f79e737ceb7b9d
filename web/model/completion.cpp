#include "web/model/completion.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/front/sir/function_parser.h"
#include "core/meta/registers.h"
#include "core/program/options.h"
#include "web/model/completion_context.h"
#include "web/model/help.h"

namespace spillway::web {
namespace {

using sir::Role;
using Wants = CompletionContext::Wants;

class CompletionGatherer {
 public:
  CompletionGatherer(const TextBuffer& buffer, size_t caret, const program::Program& program)
      : context_(CompletionContext::at(buffer, caret)), program_(program), result_{context_.word} {
    if (context_.wants == Wants::Nothing) return;
    typed_ = buffer.slice({context_.word.begin, caret});
    whole_ = buffer.slice(context_.word);
    if (const std::optional<FunctionId> id = program.functionNamed(context_.function))
      function_ = &program.functions[*id];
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

  std::string typeText(Type type) const { return type == Type::None ? "" : program_.nameOf(type); }

  void offerOperations(bool withResult) {
    for (const Op op : kOpsThat<hasName>) {
      Help help = helpOn(op);
      const bool givesResult = help.heading.find('=') != std::string::npos;
      if (givesResult == withResult || op == Op::Call)
        offer(nameOf(op), Role::Operation, std::move(help.heading), std::move(help.text));
    }
  }

  // Half a name is a variable too, to the parser, but one that nothing assigns.
  void offerVariables() {
    if (!function_) return;
    for (const program::Variable& variable : function_->variables) {
      if (variable.isAssigned && fits(variable.name)) offer(variable.name, Role::Variable, typeText(variable.type));
    }
  }

  void offerLabels() {
    if (!function_) return;
    for (const program::Label& label : function_->labels) {
      if (label.isDefined && fits(label.name)) offer(label.name, Role::Label, fmt::format("line {}", label.line));
    }
  }

  void offerFunctions() {
    for (const program::Function& function : program_.functions) {
      if (!fits(function.name)) continue;
      std::vector<std::string> types;
      for (const program::Assignee& parameter : function.ownParameters())
        types.push_back(typeText(function.typeOf(parameter)));
      const std::string result = typeText(function.resultType);
      offer(function.name, Role::Function,
            fmt::format("({}){}{}", fmt::join(types, ", "), result.empty() ? "" : " -> ", result));
    }
  }

  void offerMeasures() {
    offerFunctions();
    const std::string_view name = typed_.substr(0, typed_.rfind('.'));
    if (!program_.functionNamed(name)) return;
    for (const std::string_view metric : program::kMetricNames)
      offer(fmt::format("{}.{}", name, metric), Role::Keyword);
  }

  void offerTypes() {
    offerAll(kNamesOfTypesThat<isScalar>, Role::Type);
    for (const program::Class& declared : program_.classes) offer(declared.name, Role::Type, "class");
    offerAll(kNamesOfTypesThat<isVectorOrMask>, Role::Type);
  }

  const program::Class* classOfOwner() const {
    if (!function_) return nullptr;
    for (const program::Variable& variable : function_->variables) {
      if (variable.name == context_.owner && isClass(variable.type)) return &program_.classOf(variable.type);
    }
    return nullptr;
  }

  // An error may have kept the object's class from being inferred, and then any will do.
  void offerFields() {
    const program::Class* known = classOfOwner();
    for (const program::Class& declared : program_.classes) {
      if (known && known != &declared) continue;
      for (const program::Field& field : declared.fields)
        offer(field.name, Role::Variable, fmt::format("{} in {}", typeText(field.type), declared.name));
    }
  }

  void offerRegisters() {
    for (const Reg reg : registersAt(program_.options.cpu) - RegisterSet{Reg::Rsp, kThreadRegister, Reg::K0})
      offer(nameOf(reg), Role::Keyword);
  }

  void offerOptions() {
    for (const program::OptionInfo& option : program::optionTable())
      offer(option.name, Role::Keyword, "now " + option.textIn(program_.options));
  }

  void offerOptionValues() {
    if (const Result<const program::OptionInfo*> option = program::optionNamed(context_.owner))
      offerAll((*option)->words, Role::Keyword);
  }

  CompletionContext context_;
  const program::Program& program_;
  const program::Function* function_ = nullptr;
  std::string_view typed_;
  std::string_view whole_;
  Completions result_;
};

}  // namespace

Completions completionsAt(const TextBuffer& buffer, size_t caret, const program::Program& program) {
  return CompletionGatherer(buffer, caret, program).run();
}

}  // namespace spillway::web
