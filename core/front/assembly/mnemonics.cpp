#include "core/front/assembly/mnemonics.h"

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "core/base/check.h"
#include "core/base/name_table.h"
#include "core/base/utf8.h"
#include "core/decode/corrections.h"
#include "core/front/assembly/lexer.h"

// Zydis has no public way to ask which forms a mnemonic has.
extern "C" {
#include <Zydis/Internal/EncoderData.h>
}

namespace spillway::assembly {
namespace {

std::span<const ZydisEncodableInstruction> encodableFormsOf(ZydisMnemonic id) {
  const ZydisEncodableInstruction* forms = nullptr;
  const size_t count = ZydisGetEncodableInstructions(id, &forms);
  return {forms, count};
}

/// Some of that processor's names mean something else on all others, as `vpcmpltd` does.
bool isOnlyOfXeonPhi(ZydisMnemonic id) {
  const std::span<const ZydisEncodableInstruction> forms = encodableFormsOf(id);
  return std::all_of(forms.begin(), forms.end(),
                     [](const auto& form) { return form.encoding == ZYDIS_INSTRUCTION_ENCODING_MVEX; }) ||
         isAmong(
             id,
             "clevict0 clevict1 delay spflt tzcnti jknzd jkzd kand kandn kandnr kconcath kconcatl kextract kmerge2l1h "
             "kmerge2l1l kmov knot kor kortest kxnor kxor");
}

// In each list of pairs, a name is followed by the one that it stands for.
constexpr std::string_view kOtherNames =
    "sal shl wait fwait loopz loope loopnz loopne ud2a ud2 ud2b ud1 xlatb xlat "
    "retn ret fcompi fcomip fucompi fucomip icebp int1 int03 int3";
constexpr std::string_view kOtherConditions =
    "c b nae b nc nb ae nb e z ne nz na be a nbe pe p po np nge l ge nl ng le g nle";
constexpr std::string_view kAttOnlyNames =
    "cbtw cbw cwtl cwde cltq cdqe cwtd cwd cltd cdq cqto cqo movsl movsd cmpsl cmpsd stosl stosd lodsl lodsd "
    "scasl scasd insl insd outsl outsd iretl iretd";
/// Whose size the operands give.
constexpr std::string_view kStringStems = "movs cmps stos lods scas ins outs";
constexpr std::string_view kWaiting = "init clex stsw stcw stenv save";

constexpr std::string_view kOfAnySize =
    "adc add and cmp cmpxchg crc32 dec div idiv imul inc mov movabs mul neg not or rcl rcr rol ror sal sar sbb shl shr "
    "sub test xadd xchg xor in out";
constexpr std::string_view kOfWordOrMore =
    "bsf bsr bt btc btr bts lar lea lsl lzcnt movbe nop popcnt rdrand rdseed shld shrd sldt smsw str tzcnt ud1 "
    "lfs lgs lss";
constexpr std::string_view kOfLongOrQuad =
    "adcx adox andn bextr blsi blsmsk blsr bswap bzhi movnti mulx pdep pext rorx sarx shlx shrx ptwrite sysret sysexit "
    "cvtsi2sd cvtsi2ss cvtsd2si cvtss2si cvttsd2si cvttss2si vcvtsi2sd vcvtsi2ss vcvtsd2si vcvtss2si vcvttsd2si "
    "vcvttss2si vcvtusi2sd vcvtusi2ss vcvtsd2usi vcvtss2usi vcvttsd2usi vcvttss2usi vcvtsi2sh vcvtusi2sh rdfsbase "
    "rdgsbase wrfsbase wrgsbase";
constexpr std::string_view kOfWordOrQuad = "push pop enter leave";
constexpr std::string_view kOfQuad = "call jmp sysret lgdt lidt sgdt sidt";
constexpr std::string_view kOfVectorLength =
    "vcvtpd2dq vcvtpd2ps vcvttpd2dq vcvtpd2udq vcvttpd2udq vcvtqq2ps vcvtuqq2ps vfpclasspd vfpclassps vfpclassph "
    "vcvtneps2bf16 vcvtdq2ph vcvtudq2ph vcvtpd2ph vcvtqq2ph vcvtuqq2ph vcvtps2phx";
constexpr std::string_view kOfFloats = "fld fst fstp fadd fsub fsubr fmul fdiv fdivr fcom fcomp";
constexpr std::string_view kOfIntegers = "fild fist fistp fisttp fiadd fisub fisubr fimul fidiv fidivr ficom ficomp";

// By their numbers. A slash parts two names for one.
constexpr std::string_view kPredicates = "eq lt le unord neq nlt nle ord";
constexpr std::string_view kVexPredicates =
    "eq/eq_oq lt/lt_os le/le_os unord/unord_q neq/neq_uq nlt/nlt_us nle/nle_us ord/ord_q eq_uq nge/nge_us ngt/ngt_us "
    "false/false_oq neq_oq ge/ge_os gt/gt_os true/true_uq eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s eq_us "
    "nge_uq ngt_uq false_os neq_os ge_oq gt_oq true_us";
constexpr std::string_view kIntegerPredicates = "eq lt le false neq nlt/ge nle/gt true";

std::string joined(std::string_view a, std::string_view b, std::string_view c = {}) {
  return std::string(a).append(b).append(c);
}

uint8_t bytesOfSuffix(char suffix) { return static_cast<uint8_t>(1U << std::string_view("bwlqxyz").find(suffix)); }

/// Every spelling, written out, so that one look-up reads a name and one list completes it.
class MnemonicTable {
 public:
  explicit MnemonicTable(Syntax syntax) {
    addCommonNames();
    addPredicates();
    if (syntax != Syntax::Nasm) addGnuNames();

    if (syntax == Syntax::Att) addAttSuffixes();
    std::sort(names_.begin(), names_.end());
  }

  const Mnemonic* find(std::string_view name) const {
    const Row row = table_.find(name);
    return row == kNo<Row> ? nullptr : &rows_[row];
  }
  std::span<const std::string_view> names() const { return names_; }

 private:
  enum class Row : uint32_t {};

  Mnemonic named(std::string_view name) const {
    const Mnemonic* found = find(name);
    require(found != nullptr, "a table of mnemonics names one that Zydis lacks");
    return *found;
  }

  /// A name keeps its first meaning, so `cmovl` is no `cmov` of four bytes.
  void add(std::string name, const Mnemonic& mnemonic) {
    if (find(name) != nullptr) return;
    names_.push_back(texts_.emplace_back(std::move(name)));
    table_.findOrAdd(names_.back(), [&] { return rows_.add(mnemonic); });
  }

  void addPairs(std::string_view pairs, std::string_view stem = {}) {
    while (!pairs.empty()) {
      const std::string name = joined(stem, takeListed(pairs));
      add(name, named(joined(stem, takeListed(pairs))));
    }
  }

  void addSuffixes(std::string_view stems, std::string_view suffixes, uint8_t Mnemonic::*member) {
    while (!stems.empty()) {
      const std::string_view stem = takeListed(stems);
      for (const char& suffix : suffixes) addSized(stem, {&suffix, 1}, member, bytesOfSuffix(suffix));
    }
  }

  void addSized(std::string_view stems, std::string_view suffix, uint8_t Mnemonic::*member, uint8_t bytes) {
    while (!stems.empty()) {
      const std::string_view stem = takeListed(stems);
      Mnemonic mnemonic = named(stem);
      mnemonic.*member = bytes;
      add(joined(stem, suffix), mnemonic);
    }
  }

  void addCommonNames() {
    // Both assemblers take these three for their usual size, where to Zydis they are the 16-bit forms.
    add("pushf", {ZYDIS_MNEMONIC_PUSHFQ});
    add("popf", {ZYDIS_MNEMONIC_POPFQ});
    add("iret", {ZYDIS_MNEMONIC_IRETD});
    add("pushfw", {ZYDIS_MNEMONIC_PUSHF});
    add("popfw", {ZYDIS_MNEMONIC_POPF});
    add("iretw", {ZYDIS_MNEMONIC_IRET});
    for (int number = 1; number <= ZYDIS_MNEMONIC_MAX_VALUE; ++number) {
      const auto id = static_cast<ZydisMnemonic>(number);
      if (!isOnlyOfXeonPhi(id)) add(std::string(decode::spellingOf(id)), {id});
    }
    addPairs(kOtherNames);
    for (const std::string_view stem : {"j", "set", "cmov"}) addPairs(kOtherConditions, stem);
    for (std::string_view rest = kWaiting; !rest.empty();) {
      const std::string_view stem = takeListed(rest);
      add(joined("f", stem), {.id = named(joined("fn", stem)).id, .waits = true});
    }
    addSuffixes("ret", "q", &Mnemonic::size);
    add("retf", {.id = ZYDIS_MNEMONIC_RET, .isFar = true});
    add("retfq", {.id = ZYDIS_MNEMONIC_RET, .size = 8, .isFar = true});
  }

  void addComparisons(std::string_view stem, std::string_view predicates, std::string_view endings) {
    while (!endings.empty()) {
      const std::string_view ending = takeListed(endings);
      Mnemonic mnemonic = named(joined(stem, ending));
      uint8_t number = 0;
      for (std::string_view rest = predicates; !rest.empty(); ++number) {
        const std::string_view both = takeListed(rest);
        mnemonic.predicate = number;
        add(joined(stem, both.substr(0, both.find('/')), ending), mnemonic);
        add(joined(stem, both.substr(both.find('/') + 1), ending), mnemonic);
      }
    }
  }

  void addPredicates() {
    addComparisons("cmp", kPredicates, "ps pd ss sd");
    addComparisons("vcmp", kVexPredicates, "ps pd ss sd ph sh");
    addComparisons("vpcmp", kIntegerPredicates, "b w d q ub uw ud uq");
    for (const std::string_view stem : {"pclmul", "vpclmul"}) {
      Mnemonic mnemonic = named(joined(stem, "qdq"));
      for (const uint8_t halves : std::initializer_list<uint8_t>{0x00, 0x01, 0x10, 0x11}) {
        mnemonic.predicate = halves;
        add(joined(joined(stem, halves % 2 == 0 ? "lq" : "hq"), halves < 0x10 ? "lq" : "hq", "dq"), mnemonic);
      }
    }
  }

  void addGnuNames() {
    addPairs(kAttOnlyNames);
    addSuffixes(kOfWordOrQuad, "wq", &Mnemonic::size);
    addSuffixes(kOfQuad, "q", &Mnemonic::size);
    add("movabs", {.id = ZYDIS_MNEMONIC_MOV, .isWide = true});
    for (std::string_view rest = kStringStems; !rest.empty();) {
      const std::string_view stem = takeListed(rest);
      add(std::string(stem), {.id = named(joined(stem, "b")).id, .isSizedByOperands = true});
    }
    for (const std::string_view stem : {"movz", "movs", "movzx", "movsx"}) {
      for (std::string_view rest = "b w l bw bl bq wl wq lq"; !rest.empty();) {
        const std::string_view sizes = takeListed(rest);
        add(joined(stem, sizes), {.id = stem[3] == 'z' ? ZYDIS_MNEMONIC_MOVZX : ZYDIS_MNEMONIC_MOVSX,
                                  .size = sizes.size() > 1 ? bytesOfSuffix(sizes[1]) : uint8_t{0},
                                  .sourceSize = bytesOfSuffix(sizes[0])});
      }
    }
  }

  void addAttSuffixes() {
    add("ljmp", {.id = ZYDIS_MNEMONIC_JMP, .isFar = true});
    add("lcall", {.id = ZYDIS_MNEMONIC_CALL, .isFar = true});
    add("lret", {.id = ZYDIS_MNEMONIC_RET, .isFar = true});
    addSuffixes("lret", "wlq", &Mnemonic::size);
    addSuffixes(kOfAnySize, "bwlq", &Mnemonic::size);
    addSuffixes(kOfWordOrMore, "wlq", &Mnemonic::size);
    addSuffixes(kOfLongOrQuad, "lq", &Mnemonic::size);
    // These two do not exist in 64-bit code, but deserve a better message than an unknown name gets.
    addSuffixes("push pop", "l", &Mnemonic::size);
    addSuffixes(kOfVectorLength, "xyz", &Mnemonic::sourceSize);
    for (const std::string_view name : std::vector(names_)) {
      const std::string_view plain = decode::spellingOf(named(name).id);
      if (plain.starts_with("cmov")) addSuffixes(name, "wlq", &Mnemonic::size);
      if (plain.starts_with("set") && plain != "setssbsy") addSuffixes(name, "b", &Mnemonic::size);
    }
    addSized(kOfFloats, "s", &Mnemonic::sourceSize, 4);
    addSized(kOfFloats, "l", &Mnemonic::sourceSize, 8);
    addSized("fld fstp", "t", &Mnemonic::sourceSize, 10);
    addSized(kOfIntegers, "s", &Mnemonic::sourceSize, 2);
    addSized(kOfIntegers, "l", &Mnemonic::sourceSize, 4);
    for (const std::string_view suffix : {"ll", "q"}) addSized("fild fistp fisttp", suffix, &Mnemonic::sourceSize, 8);
  }

  std::deque<std::string> texts_;
  std::vector<std::string_view> names_;
  NameTable<Row> table_;
  IdMap<Row, Mnemonic> rows_;
};

template <Syntax kSyntax>
const MnemonicTable& tableMadeOnce() {
  static const MnemonicTable table(kSyntax);
  return table;
}

const MnemonicTable& mnemonicTableOf(Syntax syntax) {
  return syntax == Syntax::Att     ? tableMadeOnce<Syntax::Att>()
         : syntax == Syntax::Intel ? tableMadeOnce<Syntax::Intel>()
                                   : tableMadeOnce<Syntax::Nasm>();
}

struct Prefix {
  std::string_view name;
  uint8_t byte;
};

constexpr Prefix kPrefixes[] = {{"lock", kLock},
                                {"rep", kRepeat},
                                {"repe", kRepeat},
                                {"repz", kRepeat},
                                {"repne", kRepeatWhileUnequal},
                                {"repnz", kRepeatWhileUnequal},
                                {"bnd", kRepeatWhileUnequal},
                                {"xacquire", kRepeatWhileUnequal},
                                {"xrelease", kRepeat},
                                {"data16", kOperandSize},
                                {"o16", kOperandSize},
                                {"addr32", kAddressSize},
                                {"a32", kAddressSize},
                                {"notrack", 0x3e},
                                {"es", 0x26},
                                {"cs", 0x2e},
                                {"ss", 0x36},
                                {"ds", 0x3e},
                                {"fs", 0x64},
                                {"gs", 0x65}};

}  // namespace

const Mnemonic* findMnemonic(std::string_view name, Syntax syntax) {
  return mnemonicTableOf(syntax).find(lowered(name));
}

std::span<const std::string_view> mnemonicsOf(Syntax syntax) { return mnemonicTableOf(syntax).names(); }

std::optional<uint8_t> prefixNamed(std::string_view name) {
  for (const Prefix& prefix : kPrefixes) {
    if (equalsIgnoringCase(name, prefix.name)) return prefix.byte;
  }
  return std::nullopt;
}

bool isAmong(ZydisMnemonic id, std::string_view list) {
  const std::string_view name = ZydisMnemonicGetString(id);
  for (size_t at = list.find(name); at != std::string_view::npos; at = list.find(name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

unsigned operandCountsOf(ZydisMnemonic id) {
  constexpr unsigned kCountBits = 7;
  unsigned counts = 0;
  for (const ZydisEncodableInstruction& form : encodableFormsOf(id)) {
    if ((form.modes & ZYDIS_WIDTH_64) != 0) counts |= 1U << (form.operand_mask & kCountBits);
  }
  return counts;
}

bool isBranch(ZydisMnemonic id) {
  return ZydisMnemonicGetString(id)[0] == 'j' || isAmong(id, "call loop loope loopne xbegin");
}

}  // namespace spillway::assembly
