#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/id.h"
#include "core/front/bril/operations.h"
#include "core/front/bril/types.h"
#include "core/meta/ids.h"

/// A file of Bril, which points into its text. The parser makes it, and each later stage fills in a little.
namespace spillway::bril {

enum class NameId : uint32_t {};
enum class BlockId : uint32_t {};

/// A variable, or the shadow that a `set` writes and a `get` reads.
struct Name {
  std::string_view text;
  bool isShadow = false;
  bool isAssigned = false;  // anywhere

  // These are found with the types.
  TypeSet types;
  bool mayBeUnassigned = false;  // where it is read
  bool needsTag = false;         // somewhere only the run can tell which of its types it has
};

struct Mention {
  NameId name = kNo<NameId>;
  Span span;
  TypeSet types;  // that it may have here

  bool exists() const { return name != kNo<NameId>; }
};

/// A function's or a label's name, which is without the @ or the dot that its span has.
struct Word {
  std::string_view text;
  Span span;
};

struct Target {
  Word label;
  BlockId block = kNo<BlockId>;
};

/// What a call needs to know of a function, which may be of another language.
struct Signature {
  FunctionId id{};
  std::vector<TypeSet> parameters;
  TypeSet result;  // empty if it has none
  bool isAssembly = false;
  bool isStated = true;  // else any call will do
};

/// A `set` has its shadow for a result, and a `get` for an argument, so both are copies.
struct Instruction {
  const OperationInfo* operation = nullptr;
  Span start;  // its first word
  Span operationSpan;
  Mention result;
  std::optional<ValueType> statedType;
  std::vector<Mention> arguments;
  std::vector<Target> targets;
  Word callee;
  const Signature* signature = nullptr;  // the callee's
  ValueType literalType = ValueType::Int;
  uint64_t literalBits = 0;
  bool isImplied = false;  // by a phi. It is not in the text

  Form form() const { return operation->form; }
};

struct Block {
  Word label;  // the entry has none, and nor has what follows a jump directly
  std::vector<Instruction> instructions;
  std::vector<BlockId> successors;
  bool isReachable = false;

  bool fallsThrough() const { return instructions.empty() || !instructions.back().operation->endsBlock(); }
};

struct Function {
  Word name;
  std::vector<Mention> parameters;
  std::optional<ValueType> resultType;
  IdMap<NameId, Name> names;
  IdMap<BlockId, Block> blocks;
  Span end;
  bool hasWholeHeader = false;
  bool isBroken = false;  // some of it could not be read

  bool isMain() const { return name.text == "main"; }
};

constexpr BlockId kEntry{0};

using Functions = std::vector<Function>;

}  // namespace spillway::bril
