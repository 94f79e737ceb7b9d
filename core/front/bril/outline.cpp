#include "core/front/bril/outline.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/front/bril/checker.h"
#include "core/front/bril/file.h"
#include "core/front/bril/variants.h"

namespace spillway::bril {
namespace {

using front::Outline;

/// `(int, bool): int`
std::string signatureTextOf(const Function& function) {
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const Mention& parameter : function.parameters) types.push_back(nameOf(parameter.types.first()));
  return fmt::format("({}){}", fmt::join(types, ", "), function.resultType ? ": " + nameOf(*function.resultType) : "");
}

// A function with errors has no inferred types to go by.
void trustStatedTypes(Function& function) {
  for (const Mention& parameter : function.parameters) function.names[parameter.name].types |= parameter.types;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.statedType) function.names[instruction.result.name].types |= *instruction.statedType;
    }
  }
}

IdMap<NameId, std::vector<Mention>> findMentions(const Function& function) {
  IdMap<NameId, std::vector<Mention>> mentions(function.names.size());
  for (const Mention& parameter : function.parameters) mentions[parameter.name].push_back(parameter);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.result.exists()) mentions[instruction.result.name].push_back(instruction.result);
      for (const Mention& argument : instruction.arguments) mentions[argument.name].push_back(argument);
    }
  }
  // A phi's arguments have moved to other blocks.
  for (std::vector<Mention>& list : mentions)
    std::sort(list.begin(), list.end(),
              [](const Mention& a, const Mention& b) { return a.span.offset < b.span.offset; });
  return mentions;
}

Outline::Function outlineOfFunction(const Function& function, const File& file) {
  Outline::Function outline = {std::string(function.name.text), signatureTextOf(function)};
  const IdMap<NameId, std::vector<Mention>> mentions = findMentions(function);
  for (const auto& [name, type] : variantsOf(function)) {
    if (function.names[name].isShadow) break;
    Outline::Variable variable = {std::string(function.names[name].text), nameOf(type)};
    for (const Mention& mention : mentions[name]) {
      const bool isOfIt = mention.types.empty() || mention.types.has(type);
      if (isOfIt && !file.isJson()) variable.mentions.push_back(mention.span);
    }
    outline.variables.add(std::move(variable));
  }
  for (const Block& block : function.blocks) {
    if (!block.label.text.empty())
      outline.labels.push_back({std::string(block.label.text), file.lineOf(block.label.span)});
  }
  return outline;
}

}  // namespace

Outline outlineOf(std::string_view text) {
  File file(text);
  std::vector<Signature> signatures;
  for (const Function& function : file.functions()) signatures.push_back(File::signatureOf(function));
  const Signature ofOtherFile = {.isStated = false};
  const FindSignature find = [&](const Word& callee) {
    const uint32_t own = file.find(callee.text);
    return own == kNo<uint32_t> ? &ofOtherFile : &signatures[own];
  };
  Outline outline;
  for (Function& function : file.functions()) {
    if (!check(function, find, file.diagnostics())) trustStatedTypes(function);
    outline.functions.add(outlineOfFunction(function, file));
  }
  return outline;
}

}  // namespace spillway::bril
