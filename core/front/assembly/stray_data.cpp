#include "core/front/assembly/stray_data.h"

#include <optional>
#include <vector>

#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {
namespace {

using Does = GasDirective::Does;

class StrayDataFinder {
 public:
  std::set<uint32_t> run(Lexer lexer) {
    for (Statement statement; statement.readFrom(lexer);) {
      for (; statement.peek(1).isSign(":"); statement.take()) noteLabel(statement.take());
      if (statement.atEnd()) continue;
      const GasDirective* directive = findGasDirective(statement.peek().text);
      const Does does = directive != nullptr ? directive->does : Does::Refuse;
      if (does == Does::UsualSection || does == Does::Section || does == Does::PushSection || does == Does::Global)
        return {};
      const bool isData =
          does == Does::Integers || does == Does::Floats || does == Does::Strings || does == Does::Space;
      hasData_ |= isData;
      if (!isData && does != Does::Nothing) candidate_.reset();
      noteNames(statement);
    }
    noteLabel({});
    std::set<uint32_t> offsets;
    for (const Token& label : found_) {
      if (used_.contains(label.text) && !pinned_.contains(label.text)) offsets.insert(label.span.offset);
    }
    return offsets;
  }

 private:
  void noteLabel(const Token& label) {
    if (candidate_ && hasData_) found_.push_back(*candidate_);
    // Two names for one variable stay together. A label of code may be left over after a call that does not return.
    const bool isSecondName = candidate_ && !hasData_ && !candidate_->text.starts_with(".L");
    candidate_ = label;
    hasData_ = false;
    if (isSecondName) pinned_.insert(label.text);
  }

  void noteNames(Statement& statement) {
    const std::string_view first = statement.take().text;
    if ((first.starts_with('j') || first.starts_with("call")) && statement.peek(1).is == Token::Is::End)
      pinned_.insert(statement.peek().text);
    while (!statement.atEnd()) {
      const Token token = statement.take();
      if (token.is != Token::Is::Name) continue;
      used_.insert(token.text);
      if (!statement.peek().isSign("-") || statement.peek(1).is != Token::Is::Name) continue;
      pinned_.insert(token.text);
      pinned_.insert(statement.peek(1).text);
    }
  }

  std::optional<Token> candidate_;  // the last label, if only data has followed it
  bool hasData_ = false;
  std::vector<Token> found_;
  std::set<std::string_view> used_;
  std::set<std::string_view> pinned_;
};

}  // namespace

std::set<uint32_t> findStrayData(std::string_view text, const DemangledNames& demangled) {
  return StrayDataFinder().run(Lexer(text, Dialect::Gas, &demangled));
}

}  // namespace spillway::assembly
