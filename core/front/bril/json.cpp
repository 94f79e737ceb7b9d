#include "core/front/bril/json.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/front/bril/extensions.h"
#include "core/front/bril/json_tree.h"
#include "core/front/bril/lexer.h"
#include "core/ir/character_literal.h"

namespace spillway::bril {
namespace {

bool isName(std::string_view word) {
  return !word.empty() && startsName(word[0]) && std::all_of(word.begin(), word.end(), continuesName);
}

/// JSON allows any string for a name. One that the text does not is given a like one, which nothing else has.
class Spellings {
 public:
  explicit Spellings(const JsonValue& program) : program_(program) {}

  std::string of(const std::string& name) {
    if (isName(name)) return name;
    const auto [entry, isNew] = changed_.try_emplace(name);
    if (isNew) entry->second = invent(name);
    return entry->second;
  }

 private:
  void noteStringsIn(const JsonValue& value) {
    if (value.is == JsonValue::Is::String) taken_.insert(value.text);
    for (const JsonValue& part : value.parts) noteStringsIn(part);
  }

  std::string invent(std::string stem) {
    if (taken_.empty()) noteStringsIn(program_);
    std::replace_if(
        stem.begin(), stem.end(), [](char c) { return !continuesName(c); }, '_');
    if (!isName(stem)) stem.insert(0, "_");
    std::string name = stem;
    while (!taken_.insert(name).second) name = fmt::format("{}.{}", stem, ++clashes_);
    return name;
  }

  const JsonValue& program_;
  std::map<std::string, std::string> changed_;
  std::set<std::string> taken_;
  size_t clashes_ = 0;
};

class TextWriter {
 public:
  TextWriter(const JsonValue& program, Diagnostics& diagnostics)
      : program_(program), diagnostics_(diagnostics), spellings_(program) {}

  std::optional<Conversion> run() {
    for (const JsonValue& member : program_.parts) {
      if (const auto refusal = refusalOf(member.key, Usage::Item); refusal && !member.parts.empty())
        refuse(member, *refusal);
    }
    if (program_.member("functions") == nullptr) refuse(program_, R"(a Bril program is an object with "functions")");
    for (const JsonValue& function : listIn(program_, "functions")) writeFunction(function);
    return isWhole_ ? std::optional(Conversion{std::move(text_), std::move(origins_)}) : std::nullopt;
  }

 private:
  using Is = JsonValue::Is;

  void refuse(const JsonValue& value, std::string message) {
    diagnostics_.error(value.span, std::move(message));
    isWhole_ = false;
  }

  void startWriting(const JsonValue& object) { origins_.push_back({static_cast<uint32_t>(text_.size()), object.span}); }

  std::span<const JsonValue> listIn(const JsonValue& object, std::string_view key) {
    const JsonValue* list = object.member(key);
    if (list == nullptr) return {};
    if (list->is == Is::Array) return list->parts;
    refuse(*list, fmt::format(R"("{}" must be a list)", key));
    return {};
  }

  void writeName(std::string_view prefix, const JsonValue& name) {
    if (name.is != Is::String) return refuse(name, "a name must be a string");
    text_.append(prefix).append(spellings_.of(name.text));
  }

  const JsonValue* required(const JsonValue& object, std::string_view key, std::string_view owner) {
    const JsonValue* member = object.member(key);
    if (member == nullptr) refuse(object, fmt::format(R"({} must be an object with "{}")", owner, key));
    return member;
  }

  void writeTypeOf(const JsonValue& owner) {
    const JsonValue* type = owner.member("type");
    if (type == nullptr) return;
    text_ += ": ";
    size_t depth = 0;
    for (; type->is == Is::Object && type->parts.size() == 1 && isName(type->parts[0].key); ++depth) {
      type = &type->parts.front();
      text_ += type->key + '<';
    }
    if (type->is != Is::String || !isName(type->text))
      return refuse(*type, R"(a type is written like "int" or {"ptr": "int"})");
    text_.append(type->text).append(depth, '>');
  }

  void writeFunction(const JsonValue& function) {
    const JsonValue* name = required(function, "name", "a function");
    if (name == nullptr) return;
    startWriting(function);
    writeName(text_.empty() ? "@" : "\n@", *name);
    const std::span<const JsonValue> parameters = listIn(function, "args");
    for (const JsonValue& parameter : parameters) {
      if (const JsonValue* own = required(parameter, "name", "a parameter"))
        writeName(&parameter == parameters.data() ? "(" : ", ", *own);
      writeTypeOf(parameter);
    }
    if (!parameters.empty()) text_ += ')';
    writeTypeOf(function);
    text_ += " {\n";
    for (const JsonValue& line : listIn(function, "instrs")) writeLine(line);
    startWriting(function);
    text_ += "}\n";
  }

  void writeLine(const JsonValue& line) {
    startWriting(line);
    const JsonValue* operation = line.member("op");
    const JsonValue* label = line.member("label");
    if (operation != nullptr) return writeInstruction(line, *operation);
    if (label == nullptr) return refuse(line, R"(an instruction must be an object with "op" or "label")");
    writeName(".", *label);
    text_ += ":\n";
  }

  void writeInstruction(const JsonValue& instruction, const JsonValue& operation) {
    if (operation.is != Is::String || !isName(operation.text))
      return refuse(operation, "no operation is called " + inQuotes(operation.text));
    text_ += "  ";
    if (const JsonValue* result = instruction.member("dest")) {
      writeName("", *result);
      writeTypeOf(instruction);
      text_ += " = ";
    }
    text_ += operation.text;
    operation.text == "const" ? writeLiteral(instruction) : writeOperands(instruction, operation.text == "phi");
    text_ += ";\n";
  }

  void writeOperands(const JsonValue& instruction, bool isInPairs) {
    for (const JsonValue& function : listIn(instruction, "funcs")) writeName(" @", function);
    const std::span<const JsonValue> labels = listIn(instruction, "labels");
    size_t written = 0;
    for (const JsonValue& argument : listIn(instruction, "args")) {
      writeName(" ", argument);
      if (isInPairs && written < labels.size()) writeName(" .", labels[written++]);
    }
    for (const JsonValue& label : labels.subspan(written)) writeName(" .", label);
  }

  void writeLiteral(const JsonValue& constant) {
    const JsonValue* value = required(constant, "value", "a const");
    if (value == nullptr) return;
    if (value->is == Is::Number || value->is == Is::Truth) {
      text_ += ' ' + (value->text == "-0" ? "-0.0" : value->text);
    } else if (value->is == Is::String && countCharacters(value->text) == 1) {
      text_ += ' ' + characterLiteral(firstCharacter(value->text).code);
    } else {
      refuse(*value, "a const's value is a number, true, false or a string of one character");
    }
  }

  const JsonValue& program_;
  Diagnostics& diagnostics_;
  Spellings spellings_;
  std::string text_;
  std::vector<Origin> origins_;
  bool isWhole_ = true;
};

}  // namespace

bool isJson(std::string_view text) {
  const std::string_view start = withoutLeading(text, " \t\r\n");
  return start.starts_with('{') || start.starts_with('[');
}

std::optional<Conversion> convertJson(std::string_view json, Diagnostics& diagnostics) {
  const std::optional<JsonValue> program = parseJson(json, diagnostics);
  return program ? TextWriter(*program, diagnostics).run() : std::nullopt;
}

std::optional<std::string> textOfJson(std::string_view json) {
  Diagnostics ignored;
  std::optional<Conversion> conversion = isJson(json) ? convertJson(json, ignored) : std::nullopt;
  return conversion ? std::optional(std::move(conversion->text)) : std::nullopt;
}

}  // namespace spillway::bril
