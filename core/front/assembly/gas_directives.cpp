#include "core/front/assembly/gas_directives.h"

#include <vector>

#include "core/base/name_table.h"
#include "core/front/assembly/lexer.h"

namespace spillway::assembly {
namespace {

using Does = GasDirective::Does;

constexpr GasDirective kGasDirectives[] = {
    {".text .data .bss", Does::UsualSection},
    {".section", Does::Section},
    {".pushsection", Does::PushSection},
    {".popsection", Does::PopSection},
    {".previous", Does::PreviousSection},
    {".globl .global", Does::Global},
    {".weak", Does::Weak},
    {".local", Does::Local},
    {".extern", Does::External},
    {".type", Does::Type},
    {".comm", Does::Common},
    {".lcomm", Does::LocalCommon},
    {".equ .set", Does::Set},
    {".equiv .eqv", Does::SetOnce},
    {".weakref", Does::WeakReference},
    {".byte", Does::Integers, 1},
    {".word .short .value .hword .2byte", Does::Integers, 2},
    {".long .int .4byte", Does::Integers, 4},
    {".quad .8byte", Does::Integers, 8},
    {".octa", Does::Integers, 16},
    {".float .single", Does::Floats, 4},
    {".double", Does::Floats, 8},
    {".tfloat", Does::Floats, 10},
    {".ascii", Does::Strings, 0},
    {".string .asciz", Does::Strings, 1},
    {".uleb128", Does::Leb128, 0},
    {".sleb128", Does::Leb128, 1},
    {".zero .skip .space", Does::Space},
    {".fill", Does::Fill},
    {".nops", Does::Nops},
    {".org", Does::Origin},
    {".align .balign", Does::Align},
    {".p2align", Does::AlignToPower},
    {".intel_syntax", Does::IntelSyntax},
    {".att_syntax", Does::AttSyntax},
    {".rept .rep", Does::Repeat},
    {".endr", Does::EndRepeat},
    {".end", Does::End},
    {".error .err", Does::Error},
    {".warning", Does::Warning},
    {".size .file .loc .loc_mark_labels .ident .hidden .protected .internal .code64 .arch .addrsig .addrsig_sym "
     ".cg_profile .symver .def .scl .endef .linkonce .stabs .stabn .stabd .version .title .sbttl .list .nolist .psize "
     ".eject .print .func .endfunc .att_mnemonic .intel_mnemonic .build_version .subsections_via_symbols",
     Does::Nothing},
    {".macro", Does::RefuseMacro},
    {kGasConditions, Does::RefuseCondition},
    {".irp .irpc", Does::RefuseLoop},
    {".include .incbin", Does::RefuseFile},
    {".code16 .code32 .code16gcc", Does::RefuseMode},
    {".subsection .struct .offset .reloc .altmacro .purgem .exitm .endm .else .elseif .endif", Does::Refuse},
};

enum class DirectiveRow : uint32_t {};

NameTable<DirectiveRow> makeDirectiveTable() {
  NameTable<DirectiveRow> table;
  for (const DirectiveRow row : IdRange<DirectiveRow>(std::size(kGasDirectives))) {
    for (std::string_view names = kGasDirectives[indexOf(row)].names; !names.empty();)
      table.findOrAdd(takeListed(names), [&] { return row; });
  }
  return table;
}

std::vector<std::string_view> listUsefulDirectives() {
  std::vector<std::string_view> useful;
  for (const GasDirective& directive : kGasDirectives) {
    if (directive.does == Does::Nothing) break;
    for (std::string_view names = directive.names; !names.empty();) useful.push_back(takeListed(names));
  }
  return useful;
}

}  // namespace

const GasDirective* findGasDirective(std::string_view name) {
  static constexpr GasDirective kForOtherTools = {"", Does::Nothing};
  static const NameTable<DirectiveRow> table = makeDirectiveTable();
  if (name.starts_with(".cfi_") || name.starts_with(".seh_") || name.starts_with(".cv_")) return &kForOtherTools;
  const DirectiveRow row = table.find(lowered(name));
  return row == kNo<DirectiveRow> ? nullptr : &kGasDirectives[indexOf(row)];
}

std::span<const std::string_view> usefulGasDirectives() {
  static const std::vector<std::string_view> names = listUsefulDirectives();
  return names;
}

}  // namespace spillway::assembly
