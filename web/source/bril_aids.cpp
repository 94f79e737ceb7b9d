#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/front/bril/operations.h"
#include "web/source/aids.h"

namespace spillway::web {
namespace {

constexpr std::string_view kBrilTypes[] = {"int", "bool", "float", "char", "ptr"};
constexpr std::string_view kBrilTruths[] = {"true", "false"};

/// The last whose header is on this line or above.
const front::Outline::Function* brilFunctionAt(const TextBuffer& buffer, size_t line, const front::Outline& outline) {
  for (++line; line-- > 0;) {
    const std::string_view text = trimmed(buffer.line(line));
    if (!text.starts_with('@')) continue;
    const std::string_view name = text.substr(1, text.find_first_of("(:{ \t") - 1);
    const auto hasName = [name](const front::Outline::Function& function) { return function.name == name; };
    const auto found = std::find_if(outline.functions.begin(), outline.functions.end(), hasName);
    return found == outline.functions.end() ? nullptr : &*found;
  }
  return nullptr;
}

void offerBrilOperations(CompletionList& list, bool givesValue) {
  for (const bril::OperationInfo& operation : bril::operations()) {
    if (operation.givesValue() == givesValue || operation.form == bril::Form::Call)
      list.offer(operation.name, front::Role::Operation, std::string(operation.usage), std::string(operation.summary));
  }
}

void offerBrilVariables(CompletionList& list, const front::Outline::Function& function) {
  for (const front::Outline::Variable& variable : function.variables)
    list.offer(variable.name, front::Role::Variable, variable.type);
}

/// `before` is the instruction so far.
void gatherBril(CompletionList& list, std::string_view before, const front::Outline::Function* function) {
  const std::string_view operation = trimmed(before.substr(before.find('=') + 1));
  if (before.ends_with(':') || before.ends_with('<')) return list.offerAll(kBrilTypes, front::Role::Type);
  if (operation == "call") return list.offerFunctions("@");
  if (operation == "const") return list.offerAll(kBrilTruths, front::Role::Number);
  if (operation.empty()) offerBrilOperations(list, !before.empty());
  if (function == nullptr || before.starts_with('@') || before.ends_with('=')) return;
  if (operation != "jmp") offerBrilVariables(list, *function);
  if (operation == "jmp" || (!before.empty() && list.typed().starts_with('.'))) list.offerLabels(*function, ".");
}

}  // namespace

Completions completeBril(const Document& document, size_t caret) {
  const std::optional<TextRange> word = wordToComplete(document, caret, "_.%@");
  if (!word) return {};
  const TextBuffer& buffer = document.editor().buffer();
  const size_t line = buffer.lineAt(caret);
  std::string_view before = buffer.slice({buffer.lineRange(line).begin, word->begin});
  before = trimmed(before.substr(before.find_last_of(";{") + 1));
  if (before.starts_with('.')) before = trimmed(before.substr(before.find(':') + 1));
  CompletionList list(document, caret, *word);
  gatherBril(list, before, brilFunctionAt(buffer, line, list.outline()));
  return list.take();
}

std::optional<Help> helpInBril(const Document&, const SourceWord& word) {
  const bool isOperation = word.role == front::Role::Operation || word.role == front::Role::Keyword;
  const bril::OperationInfo* operation = isOperation ? bril::operationNamed(word.text) : nullptr;
  if (operation == nullptr) return std::nullopt;
  return Help{std::string(operation->usage), std::string(operation->summary)};
}

}  // namespace spillway::web
