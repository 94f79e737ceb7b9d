#include "core/claims/arguments.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/engines/arrays.h"
#include "core/ir/character_literal.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/ir/written_literal.h"

namespace spillway::claims {
namespace {

/// A claim that was written for Bril may be held against a function in any language.
std::optional<uint64_t> brilsLiteralIn(std::string_view text, Type integer) {
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  const bool mayBeCharacter = text.starts_with('\'') && sizeOf(integer) >= sizeof(char32_t);
  return mayBeCharacter ? parseCharacter(text) : std::nullopt;
}

class ArgumentReader {
 public:
  ArgumentReader(const Claim& test, Type type, program::SourceTypeId stated, const program::Draft& program,
                 std::vector<Mistake>& misfits)
      : test_(test), program_(program), misfits_(misfits), argument_{type} {
    if (isScalar(type) && stated != kNo<program::SourceTypeId>) stated_ = &program.sourceTypes[stated];
  }

  Argument read(const Literal& literal) {
    if (literal.isOpen()) {
      readOpen(literal);
    } else if (literal.is == Literal::Is::Array || literal.is == Literal::Is::String) {
      readArray(literal);
    } else if (literal.findOpenValue()) {
      readOpenLanes(literal);
    } else {
      readValue(literal);
    }
    return std::move(argument_);
  }

 private:
  Type type() const { return argument_.type; }
  void refuse(Span span, std::string message, std::string hint = {}) {
    misfits_.push_back({span, std::move(message), std::move(hint)});
  }

  void readValue(const Literal& literal) {
    const std::string_view text = test_.textOf(literal.span);
    if (stated_ != nullptr) {
      argument_.bits = {numberOf(literal, type())};
      return;
    }
    if (const std::optional<uint64_t> bits = isInteger(type()) ? brilsLiteralIn(text, type()) : std::nullopt) {
      argument_.bits = {*bits};
      return;
    }
    if (takesArrays(type()) && text != kNull) return refuse(literal.span, describeMissingArray(text, type()));
    std::vector<Span> lanes;
    lanes.reserve(literal.parts.size());
    for (const Literal& lane : literal.parts) lanes.push_back(lane.span);
    if (std::optional<Mistake> misfit = WrittenLiteral{text, literal.span, lanes}.read(type(), argument_.bits))
      misfits_.push_back(std::move(*misfit));
  }

  uint64_t numberOf(const Literal& literal, Type scalar) {
    const std::string_view text = test_.textOf(literal.span);
    const Result<uint64_t> bits =
        stated_ != nullptr ? program::parseScalar(text, *stated_) : parseLiteral(text, scalar);
    if (!bits) refuse(literal.span, bits.error());
    return bits ? *bits : 0;
  }

  Choice anyOf(Type scalar) const {
    using Is = program::SourceType::Is;
    if (stated_ != nullptr && stated_->is == Is::Truth) return *Choice::between(scalar, "0", "1");
    if (stated_ != nullptr && stated_->is == Is::Character) return *Choice::between(scalar, "' '", "'~'");
    return Choice::any(scalar);
  }

  Choice choiceOf(const Literal& literal, Type scalar) {
    if (literal.is == Literal::Is::Any) return anyOf(scalar);
    if (literal.is != Literal::Is::Range) return Choice::only(scalar, numberOf(literal, scalar));
    const Result<Choice> range =
        Choice::between(scalar, test_.textOf(literal.parts[0].span), test_.textOf(literal.parts[1].span));
    if (!range) refuse(literal.span, range.error());
    return range ? *range : Choice::any(scalar);
  }

  void readOpen(const Literal& literal) {
    if (isNumeric(type())) return argument_.choices.assign(laneCountOf(type()), choiceOf(literal, laneTypeOf(type())));
    if (!takesArrays(type())) {
      return refuse(literal.span, fmt::format("nothing can make a random {}", program_.nameOf(type())),
                    "test a function that builds one from numbers");
    }
    const bool isString = isPointer(type());
    argument_.hasOpenLength = true;
    argument_.array = {.element = isString ? Type::I8 : elementOf(type()), .isString = isString, .isRaw = isString};
    const bool isAnyText = isString && literal.is == Literal::Is::Any;
    argument_.choices = {isAnyText ? *Choice::between(Type::I8, "32", "126")
                                   : choiceOf(literal, argument_.array->element)};
  }

  void readOpenLanes(const Literal& literal) {
    if (!isVector(type())) return readValue(literal);
    if (literal.parts.size() != laneCountOf(type()))
      return refuse(literal.span, describeLaneCount(literal.parts.size(), type()));
    for (const Literal& lane : literal.parts) argument_.choices.push_back(choiceOf(lane, laneTypeOf(type())));
  }

  void readArray(const Literal& literal) {
    constexpr size_t kMostOpenElements = 256;
    const bool isString = literal.is == Literal::Is::String;
    LentArray array = {isString ? Type::I8 : literal.elementType, literal.characters, isString, isPointer(type())};
    if (const std::optional<Failure> failure = whyUnfit(array, type(), program_.nameOf(type())))
      return refuse(literal.span, failure->message);
    const bool isOpen = literal.findOpenValue().has_value();
    if (isOpen && literal.parts.size() > kMostOpenElements)
      return refuse(literal.span, fmt::format("an array with random elements has at most {}", kMostOpenElements));
    for (const Literal& element : literal.parts) {
      if (element.is == Literal::Is::String) {
        array.strings.push_back(element.characters);
      } else if (isOpen) {
        argument_.choices.push_back(choiceOf(element, array.element));
      } else {
        appendElement(array, numberOf(element, array.element));
      }
    }
    argument_.array = std::move(array);
  }

  const Claim& test_;
  const program::Draft& program_;
  std::vector<Mistake>& misfits_;
  const program::SourceType* stated_ = nullptr;  // of a scalar whose source has types of its own
  Argument argument_;
};

}  // namespace

Argument readArgument(const Claim& test, const Literal& literal, Type type, program::SourceTypeId stated,
                      const program::Draft& program, std::vector<Mistake>& misfits) {
  return ArgumentReader(test, type, stated, program, misfits).read(literal);
}

Sample plainestSampleOf(std::span<const Argument> arguments) {
  Sample sample;
  for (const Argument& argument : arguments) {
    std::vector<uint64_t>& numbers = sample.emplace_back();
    if (argument.hasOpenLength) continue;
    for (const Choice& choice : argument.choices) numbers.push_back(choice.edges().front());
  }
  return sample;
}

Call callWith(Call like, std::span<const Argument> arguments, const Sample& sample) {
  like.arguments.clear();
  like.arrays.clear();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (argument.array) {
      LentArray array = *argument.array;
      for (const uint64_t element : sample[i]) appendElement(array, element);
      lend(like, std::move(array));
      continue;
    }
    WideBits bits = argument.bits;
    for (size_t lane = 0; lane < sample[i].size(); ++lane)
      setLane(bits, laneTypeOf(argument.type), lane, sample[i][lane]);
    for (const uint64_t word : wordsOf(bits, argument.type)) like.arguments.push_back(word);
  }
  return like;
}

}  // namespace spillway::claims
