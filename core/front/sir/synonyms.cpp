#include "core/front/sir/synonyms.h"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/ir/op.h"

namespace spillway::sir {
namespace {

struct Synonyms {
  std::string_view words;  // with spaces between them
  std::string_view meaning;
};

// Only those that mean exactly the same.
constexpr Synonyms kSameOperations[] = {
    {"plus", "add"},
    {"minus subtract", "sub"},
    {"mult times multiply umul mulu", "mul"},
    {"smulh mulhi mulhs smulhi mul_high", "mulh"},
    {"mulhu umulhi umul_high", "umulh"},
    {"sadd_overflow add_overflow saddo", "add_overflows"},
    {"ssub_overflow sub_overflow ssubo", "sub_overflows"},
    {"smul_overflow mul_overflow smulo", "mul_overflows"},
    {"paddsb paddsw", "add_sat"},
    {"paddusb paddusw", "uadd_sat"},
    {"psubsb psubsw", "sub_sat"},
    {"psubusb psubusw", "usub_sat"},
    {"fmadd fmaf madd muladd", "fma"},
    {"byteswap rev", "bswap"},
    {"divide quot", "div"},
    {"mod modulo remainder", "rem"},
    {"eor", "xor"},
    {"orr", "or"},
    {"negate", "neg"},
    {"com compl mvn", "not"},
    {"sal sll lsl lshift", "shl"},
    {"sar sra asr ashr", "shr"},
    {"srl lsr lshr", "ushr"},
    {"rol", "rotl"},
    {"ror", "rotr"},
    {"lzcnt ctlz", "clz"},
    {"tzcnt cttz", "ctz"},
    {"popcount ctpop", "popcnt"},
    {"rint roundeven", "nearest"},
    {"equ eql equal equals oeq ueq sete setz", "eq"},
    {"neq noteq notequal une setne setnz", "ne"},
    {"less lss olt setl", "lt"},
    {"lte leq lteq ole setle", "le"},
    {"greater gtr ogt setg", "gt"},
    {"gte geq gteq oge setge", "ge"},
    {"below setb sltu", "ult"},
    {"setbe", "ule"},
    {"above seta", "ugt"},
    {"setae", "uge"},
    {"movsx movsxd sextend", "sext"},
    {"movzx uext uextend", "zext"},
    {"ireduce wrap", "narrow"},
    {"sitofp sitof i2f cvtsi2sd cvtsi2ss", "itof"},
    {"uitofp uitof u2f", "utof"},
    {"fptosi ftosi f2i cvttsd2si cvttss2si", "ftoi"},
    {"fptoui ftoui f2u", "ftou"},
    {"fpext fptrunc fpromote fdemote promote demote", "fconv"},
    {"reinterpret transmute", "bitcast"},
    {"broadcast", "splat"},
    {"extractelement", "extract"},
    {"insertelement", "insert"},
    {"swizzle permute", "shuffle"},
    {"movemask bitmask pmovmskb movmskps movmskpd", "signs"},
    {"cmov csel", "select"},
    {"alloca", "slot"},
    {"alloc", "new"},
    {"peek deref", "read"},
    {"poke", "write"},
    {"musttail return_call tailcall become", "tail"},
    {"ld ldr", "load"},
    {"st str", "store"},
    {"length size", "len"},
    {"getfield", "get"},
    {"putfield setfield", "set"},
    {"invoke", "call"},
    {"goto jmp j", "jump"},
    {"branch brif br_if", "br"},
    {"return", "ret"},
    {"raise", "throw"},
    {"unreachable abort panic ud2", "trap"},
};

constexpr Synonyms kOperationAdvice[] = {
    {"malloc calloc", "raw memory comes from 'p = call malloc(n)', and an object from 'new'"},
    {"memcpy memmove", "write 'copy to, from, bytes', or call the library's function"},
    {"memset", "write 'fill p, byte, bytes'"},
    {"mov move id li", "a copy is written 'x = y'"},
    {"const iconst", "a constant is written 'x = 5'"},
    {"if elif elsif unless", "compare and then branch to labels, as in 'c = lt a, b' and 'br c, yes, no'"},
    {"else then endif end", "'br c, yes, no' names a label for each way"},
    {"while for do loop repeat until", "a loop is a label and a branch back to it, as in 'br c, loop, done'"},
    {"break continue", "'jump' to a label"},
    {"match case default", "'switch x, other, [zero, one]' goes to a label by its number"},
    {"try catch except finally", "a call catches, as in 'call f() catch handler'"},
    {"assert", "branch to a 'trap', or write a 'test' line after the function"},
    {"printf println puts putchar cout std console.log system.out.println fmt.println echo",
     "'print' takes strings and numbers, as in 'print \"x is\", x'"},
    {"pass nop", "leave the line out"},
    {"free delete del", "the collector frees objects, and 'call free(p)' what 'malloc' gave"},
    {"cmp icmp fcmp compare",
     "each comparison is an operation: eq, ne, lt, le, gt, ge, ult, ule, ugt or uge, as in 'c = lt a, b'"},
    {"je jne jeq jz jnz jl jle jlt jg jge jgt jb jbe ja jae beq bne blt ble bgt bge bltu bgeu beqz bnez cbz cbnz",
     "compare and then branch, as in 'c = lt a, b' and 'br c, yes, no'"},
    {"eqz", "write 'c = eq x, 0'"},
    {"nez", "write 'c = ne x, 0'"},
    {"inc incr", "write 'x = add x, 1'"},
    {"dec decr", "write 'x = sub x, 1'"},
    {"rsqrt", "divide 1 by the 'sqrt'"},
    {"sqr square", "write 'y = mul x, x'; the root is 'sqrt'"},
    {"nand nor xnor andn", "combine 'not' with 'and', 'or' or 'xor', each on its own line"},
    {"rshift", "'shr' keeps the sign, and 'ushr' shifts in zeros"},
    {"round", "'nearest' rounds ties to even; there are also 'floor', 'ceil' and 'trunc'"},
    {"pow exp log sin cos tan cbrt fmod frem", "the library has such functions, as in 'y = call pow(x, 2.5)'"},
    {"cast convert conv extend", kHowToConvert},
    {"phi", "assign the variable on each path, or give the label a parameter, as in 'loop(i: i32):'"},
    {"getelementptr gep lea", "'addr x' gives an address, and 'offset p, bytes' moves one"},
    {"push pop", "keep the value in a variable, and the compiler finds it a place"},
};

constexpr Synonyms kSameTypes[] = {
    {"char byte u8 int8 uint8 int8_t uint8_t", "i8"},
    {"short u16 int16 uint16 int16_t uint16_t", "i16"},
    {"int integer unsigned signed uint u32 int32 uint32 int32_t uint32_t bool boolean i1", "i32"},
    {"long ulong u64 int64 uint64 int64_t uint64_t size_t usize isize", "i64"},
    {"float single float32", "f32"},
    {"double real float64", "f64"},
};

constexpr Synonyms kTypeAdvice[] = {
    {"bool boolean i1", "a truth is an i32, 1 or 0"},
    {"void none unit", "a function without a result has no '->'"},
    {"str string", "a string is a ptr to its first byte"},
    {"pointer address", "did you mean 'ptr'?"},
    {"ref", "a reference has the type of its class or array, such as Node or i32[]"},
    {"list array vec", "an array's type is written like i32[]"},
    {"i128 u128", "the widest integer is i64"},
    {"f8 f16 f80 f128 half", "the floats are f32 and f64"},
};

constexpr Synonyms kValueAdvice[] = {
    {"true", "write 1 for it"},
    {"false", "write 0 for it"},
    {"null none nil nullptr", "did you mean 'null'?"},
    {"void", "write 'ret' alone"},
    {"infinity", "did you mean 'inf'?"},
};

constexpr Synonyms kItemAdvice[] = {
    {"fn def fun function proc define void", "did you mean 'func'?"},
    {"record type typedef union",
     "a struct is written like 'struct Node { value: i64, next: ptr }', and so is a class"},
    {"assert assert_eq check", "a test is written like 'test f(1) == 2'"},
    {"import use using include from package", "a program is one file, which imports nothing"},
    {"let var static global", "a global is written like 'data calls: i64 = 0'"},
};

std::string_view meaningOf(std::string_view word, std::span<const Synonyms> table) {
  for (const Synonyms& row : table) {
    for (std::string_view rest = row.words; !rest.empty();) {
      const std::string_view synonym = rest.substr(0, rest.find(' '));
      if (equalsIgnoringCase(word, synonym)) return row.meaning;
      rest.remove_prefix(std::min(synonym.size() + 1, rest.size()));
    }
  }
  return "";
}

std::optional<Op> plainOperation(std::string_view word) {
  const std::optional<Op> op = opNamed(word);
  return op ? op : opNamed(meaningOf(word, kSameOperations));
}

/// The arithmetic that is left when `affix` is taken from either end: `div` of `sdiv` or of `div_s`.
std::optional<Op> operationBeside(std::string_view affix, std::string_view word) {
  if (word.size() <= affix.size()) return std::nullopt;
  const size_t length = word.size() - affix.size();
  std::optional<Op> op;
  if (equalsIgnoringCase(word.substr(length), affix)) op = plainOperation(word.substr(0, length));
  if (!op && equalsIgnoringCase(word.substr(0, affix.size()), affix)) op = plainOperation(word.substr(affix.size()));
  return op && isArithmetic(*op) ? op : std::nullopt;
}

std::optional<Op> unsignedFormOf(Op op) {
  const bool ignoresSign = op == Op::Add || op == Op::Sub || op == Op::Mul || op == Op::Eq || op == Op::Ne ||
                           op == Op::Shl || nameOf(op).starts_with('u');
  return ignoresSign ? op : opNamed(fmt::format("u{}", nameOf(op)));
}

// Other IRs put an operation's type or sign in its name: `i32.lt_u`, `ltu`, `slt`, `fadd`.
std::optional<Op> operationMeantBy(std::string_view word) {
  if (const size_t dot = word.find('.'); dot != std::string_view::npos && typeMeantBy(word.substr(0, dot)))
    word.remove_prefix(dot + 1);
  if (const std::optional<Op> op = plainOperation(word)) return op;
  for (const std::string_view affix : {"_u", "u"}) {
    if (const std::optional<Op> op = operationBeside(affix, word)) return unsignedFormOf(*op);
  }
  for (const std::string_view affix : {"_s", "s", "i", "f"}) {
    if (const std::optional<Op> op = operationBeside(affix, word)) return op;
  }
  return std::nullopt;
}

// Operations have short names, and another letter mostly makes another operation: `sin` is no slip for `min`, nor `adc`
// for `add`. A letter that is dropped, doubled or swapped with its neighbour is one.
bool isSlipFor(std::string_view word, std::string_view name) {
  constexpr size_t kLongEnoughForAnySlip = 5;
  Suggestion suggestion(word);
  suggestion.consider(name);
  if (suggestion.hint().empty()) return false;
  const auto isInName = [&](char letter) { return name.find(asciiLower(letter)) != std::string_view::npos; };
  const auto isSameLetter = [](char a, char b) { return asciiLower(a) == asciiLower(b); };
  if (name.size() >= kLongEnoughForAnySlip || word.size() < name.size()) return true;
  if (word.size() == name.size()) return std::is_permutation(word.begin(), word.end(), name.begin(), isSameLetter);
  return std::all_of(word.begin(), word.end(), isInName);
}

std::string askWhetherMeant(std::span<const std::string_view> names) {
  std::vector<std::string> quoted;
  for (const std::string_view name : names) quoted.push_back(inQuotes(name));
  return names.empty() ? "" : fmt::format("did you mean {}?", fmt::join(quoted, " or "));
}

}  // namespace

std::string hintForForeignOperation(std::string_view word) {
  if (const std::string_view advice = meaningOf(word, kOperationAdvice); !advice.empty()) return std::string(advice);
  const std::optional<Op> op = operationMeantBy(word);
  return op ? fmt::format("did you mean '{}'?", nameOf(*op)) : "";
}

std::string hintForOperation(std::string_view word) {
  if (std::string hint = hintForForeignOperation(word); !hint.empty()) return hint;
  std::vector<std::string_view> names;
  for (const Op op : kOpsThat<hasName>) {
    const OpInfo& info = infoOf(op);
    if (!isSlipFor(word, info.name)) continue;
    // With all of its letters there, as in `ad`, it is the likeliest.
    if (info.name.find_first_not_of(word) == std::string_view::npos) return askWhetherMeant({&info.name, 1});
    names.push_back(info.name);
  }
  return askWhetherMeant(names);
}

std::optional<Type> typeMeantBy(std::string_view word) {
  const auto& scalars = kNamesOfTypesThat<isScalar>;
  std::optional<size_t> index = findWord(word, scalars);
  if (!index) index = findWord(meaningOf(word, kSameTypes), scalars);
  return index ? std::optional(kTypesThat<isScalar>[*index]) : std::nullopt;
}

std::string hintForForeignType(std::string_view word) {
  if (const std::string_view advice = meaningOf(word, kTypeAdvice); !advice.empty()) return std::string(advice);
  const std::optional<Type> type = typeMeantBy(word);
  if (!type) return "";
  const bool isUnsigned = asciiLower(word.front()) == 'u';
  return fmt::format("did you mean '{}'?{}", nameOf(*type),
                     isUnsigned ? " Operations such as udiv and ult read it as unsigned" : "");
}

std::string hintForForeignValue(std::string_view word) { return std::string(meaningOf(word, kValueAdvice)); }

std::string hintForForeignItem(std::string_view word) { return std::string(meaningOf(word, kItemAdvice)); }

}  // namespace spillway::sir
