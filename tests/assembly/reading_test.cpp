#include <algorithm>

#include <gmock/gmock.h>

#include "core/front/assembly/colouring.h"
#include "core/front/assembly/recognition.h"
#include "core/front/assembly/vocabulary.h"
#include "tests/assembly/images.h"
#include "tests/support/compile.h"

namespace spillway::assembly::test {
namespace {

using Symbol = object::Assembly::Symbol;
using testing::ElementsAre;

Symbol symbolCalled(const object::Assembly& assembly, std::string_view name) {
  const auto found = std::find_if(assembly.symbols.begin(), assembly.symbols.end(),
                                  [&](const Symbol& one) { return one.name == name; });
  if (found != assembly.symbols.end()) return *found;
  ADD_FAILURE() << "no symbol is called " << name;
  return {};
}

std::vector<std::string> targetsIn(const object::Assembly& assembly) {
  std::vector<std::string> names;
  for (const object::Assembly::Section& section : assembly.sections) {
    for (const object::Assembly::Relocation& relocation : section.relocations)
      names.push_back(assembly.symbols[relocation.target].name + (relocation.isThroughGot ? " by the GOT" : ""));
  }
  return names;
}

TEST(AssemblerReading, TakesWhatPeopleType) {
  EXPECT_EQ(codeOf("\tMOVL $1, %EAX // one\r\n/* a\r\n b */ Next:RET\r/ the end", Dialect::Gas), "b8 01 00 00 00 c3");
  EXPECT_EQ(codeOf("mov\xc2\xa0"
                   "eax, 1\nret",
                   Dialect::Gas),
            "b8 01 00 00 00 c3");
  EXPECT_EQ(codeOf("SECTION .text\r\nMain MOV EAX, 1 ; one\r\n.end: RET", Dialect::Nasm), "b8 01 00 00 00 c3");
}

TEST(AssemblerReading, UsesANumberBeforeTheLineThatGivesIt) {
  EXPECT_EQ(codeOf("add $A, %ebx\nA = B * 2\nB = end - start\nstart: jmp end\nend:", Dialect::Gas), "83 c3 04 eb 00");
  std::string paddings = "a: jmp a\n";
  for (int count = 0; count < 30; ++count) paddings += "times 4-($-$$) % 4 nop\n";
  EXPECT_EQ(imageOf(assembled(paddings, Dialect::Nasm).assembly)[".text"].size(), 120);
}

TEST(AssemblerReading, TakesCompilerExplorersText) {
  const std::string text = testing_support::readProjectFile("tests/fuzz/assembly/explorer.s");
  const Assembled result = assembled(text, Dialect::Gas);
  ASSERT_EQ(result.messages, "");
  const std::string count = "Stack<int, 4>::next() const::count";
  EXPECT_THAT(targetsIn(result.assembly),
              ElementsAre(count, count, "square(int)", "Stack<int, 4>::next() const", ".LC0", "printf"));
  ASSERT_EQ(result.assembly.prototypes.size(), 1);
  EXPECT_EQ(result.assembly.prototypes[0].of(text), "func square(x: i32) -> i32");
  const auto sectionOf = [](const Assembled& in, std::string_view name) {
    return in.assembly.sections[symbolCalled(in.assembly, name).section].is;
  };
  using Is = object::Assembly::Section::Is;
  EXPECT_EQ(sectionOf(result, count), Is::Data);
  EXPECT_EQ(sectionOf(result, ".LC0"), Is::Constants);
  EXPECT_EQ(sectionOf(result, "main"), Is::Code);
  // With a directive that says so, or where it is run or measured, data stays where it was written.
  for (const char* kept :
       {".globl f\nf: incl x\nx: .long 1", "call x\nx: .byte 0xc3", "movl $y-x, %eax\nx: .long 1\ny:"})
    EXPECT_EQ(sectionOf(assembled(kept, Dialect::Gas), "x"), Is::Code) << kept;
  EXPECT_THAT(targetsIn(assembled("call operator new(unsigned long)@PLT\njmp \"f(int)\"\n"
                                  "movq vtable for A@GOTPCREL(%rip), %rax\njne f() [clone .cold]\n"
                                  "vtable for A:\nf() [clone .cold]:\nf():\n",
                                  Dialect::Gas)
                            .assembly),
              ElementsAre("operator new(unsigned long)", "f(int)", "vtable for A by the GOT", "f() [clone .cold]"));
}

TEST(AssemblerReading, KnowsADemangledNameFromItsDeclaration) {
  const Assembled result = assembled(".local f()::$_0::n\n.comm f()::$_0::n,4,4\nincl f()::$_0::n(%rip)", Dialect::Gas);
  EXPECT_THAT(targetsIn(result.assembly), ElementsAre("f()::$_0::n"));
}

TEST(AssemblerReading, DescribesSymbolsAndLeavesOutWhatIsNeverLoaded) {
  const Assembled result = assembled(R"(
    .weak f; .type f, @function; f: .cfi_startproc; .loc 1 2 3 view .LVU1
    call *g@GOTPCREL(%rip)
    .L1: ret
    .comm shared, 12, 4; .local own; .comm own, 1000000, 32; .set other, puts; call other
    .section .debug_info,"",@progbits; .Ld: .uleb128 .LVU1; .quad .L1-f; .long .Lmissing
    .section .note.GNU-stack,"",@progbits)",
                                     Dialect::Gas);
  ASSERT_EQ(result.messages, "");
  EXPECT_THAT(targetsIn(result.assembly), ElementsAre("g by the GOT", "puts"));
  EXPECT_EQ(symbolCalled(result.assembly, "f").binding, Symbol::Binding::Weak);
  EXPECT_EQ(symbolCalled(result.assembly, "f").type, Symbol::Type::Function);
  EXPECT_TRUE(symbolCalled(result.assembly, ".L1").isTemporary);
  EXPECT_EQ(symbolCalled(result.assembly, "shared").is, Symbol::Is::Common);
  ASSERT_EQ(result.assembly.sections.size(), 2);
  const object::Assembly::Section& zeros = result.assembly.sections[symbolCalled(result.assembly, "own").section];
  EXPECT_EQ(zeros.size, 1000000);
  EXPECT_EQ(zeros.alignment, 32);
  EXPECT_THAT(zeros.bytes, testing::IsEmpty());
  EXPECT_THAT(targetsIn(assembled("mov rax, [rel stdout wrt ..got]", Dialect::Nasm).assembly),
              ElementsAre("stdout by the GOT"));
}

/// A letter for each token: the first of its role, with `y` for a symbol.
std::string rolesIn(std::string_view line, Dialect dialect) {
  std::string letters;
  for (const front::ColouredToken& token : colourLine(line, dialect))
    letters += "KOTVLFNSyCI"[static_cast<size_t>(token.role)];
  return letters;
}

TEST(AssemblerColouring, GoesByPlaceAndName) {
  EXPECT_EQ(rolesIn("f: movl $1, 8(%rbp); jmp 1f # go", Dialect::Gas), "FyONNyNyVyyOLC");
  EXPECT_EQ(rolesIn("rep stos QWORD PTR [rdi], %rxa", Dialect::Gas), "OOTTyVyyI");
  EXPECT_EQ(rolesIn(".L2: .string \"#\"", Dialect::Gas), "LyKS");
  EXPECT_EQ(rolesIn("square(int):", Dialect::Gas), "Fy");
  EXPECT_EQ(rolesIn("text db 'a', 0 ; b", Dialect::Nasm), "FKSyNC");
  EXPECT_EQ(rolesIn("call puts wrt ..plt", Dialect::Nasm), "OFKK");
}

TEST(AssemblerRecognition, TellsTheDialectsFromEachOtherAndFromTheRest) {
  const auto dialectsOf = [](std::string_view text) {
    return std::string(looksLike(Dialect::Gas, text) ? "gas" : "") + (looksLike(Dialect::Nasm, text) ? "nasm" : "");
  };
  EXPECT_EQ(dialectsOf(testing_support::readProjectFile("tests/fuzz/assembly/every.s")), "gas");
  EXPECT_EQ(dialectsOf(testing_support::readProjectFile("tests/fuzz/assembly/explorer.s")), "gas");
  EXPECT_EQ(dialectsOf(testing_support::readProjectFile("tests/fuzz/assembly/every.asm")), "nasm");
  EXPECT_EQ(dialectsOf("f:\n mov eax, 1 ; the result\n ret"), "nasm");
  EXPECT_EQ(dialectsOf("f:\n mov eax, 1\n ret"), "gasnasm");
  EXPECT_EQ(dialectsOf("extern func g()\nfunc f(si: i32) -> i32 {\n  call g()\n  ret si\n}"), "");
  EXPECT_EQ(dialectsOf("@main {\n.a:\n  jmp .a;\n  ret;\n}"), "");
  EXPECT_EQ(dialectsOf(""), "");
  EXPECT_EQ(syntaxOfGnu("mov eax, 1"), Syntax::Intel);
  EXPECT_EQ(syntaxOfGnu(".intel_syntax noprefix\nret"), Syntax::Intel);
  EXPECT_EQ(syntaxOfGnu("ret"), Syntax::Att);
}

TEST(AssemblerVocabulary, HasEachSpellingOfItsSyntax) {
  const auto has = [](Syntax syntax, std::string_view name) {
    return std::binary_search(mnemonicsOf(syntax).begin(), mnemonicsOf(syntax).end(), name);
  };
  EXPECT_TRUE(has(Syntax::Att, "cmovgeq") && has(Syntax::Nasm, "cmovge"));
  EXPECT_FALSE(has(Syntax::Nasm, "movl") || has(Syntax::Att, "jeq") || has(Syntax::Att, "vloadunpackhd"));
  EXPECT_EQ(plainMnemonic("movslq", Syntax::Att), "movsxd");
  EXPECT_EQ(plainMnemonic("JE", Syntax::Nasm), "jz");
  EXPECT_THAT(hintForUnknownName("ffh"), testing::HasSubstr("0ffh"));
}

}  // namespace
}  // namespace spillway::assembly::test
