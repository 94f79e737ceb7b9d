// What the editor and the menus do in each language.

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/examples/example.h"
#include "web/files/files.h"
#include "web/notices/notices_feature.h"
#include "web/options/options_feature.h"
#include "web/plain/plain_page.h"
#include "web/reference/vocabulary.h"
#include "web/sharing/sharing.h"
#include "web/source/language_aids.h"
#include "web/source/source_feature.h"

namespace spillway::web {
namespace {

using enum Language;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr const char* kAttText = "twice:\n\tleaq (%rdi,%rdi), %rax\n\tret\n#: test twice(2) == 4\n";
constexpr const char* kIntelText = ".intel_syntax noprefix\ntwice:\n  lea rax, [rdi+rdi]\n  ret\n";
constexpr const char* kNasmText = "section .text\nglobal twice\ntwice:\n  lea rax, [rdi+rdi]\n  ret\n";
constexpr const char* kBrilJson =
    R"({"functions": [{"name": "main", "instrs": [{"op": "const", "dest": "x", "type": "int", "value": 7},
                                                  {"op": "print", "args": ["x"]}]}]})";

/// A document with the caret where the text has its `|`.
Document documentAt(std::string text, Language language) {
  const size_t caret = text.find('|');
  Document document(oneFile(text.erase(caret, 1), language));
  document.editor().select(Selection::at(caret));
  return document;
}

std::vector<std::string> offeredIn(Language language, const std::string& text) {
  const Document document = documentAt(text, language);
  std::vector<std::string> words;
  for (const Completion& choice : completionsAt(document, document.editor().selection().caret).choices)
    words.push_back(choice.word);
  return words;
}

std::string hoverIn(Language language, const std::string& text) {
  const Document document = documentAt(text, language);
  const Editor& editor = document.editor();
  const std::optional<Help> help = helpOnSource(document, editor.caretLine(), editor.lineBeforeSelection().size());
  return help ? help->heading + ". " + help->text : "";
}

std::string editedIn(Language language, const std::string& text, void (Editor::*edit)()) {
  Document document = documentAt(text, language);
  (document.editor().*edit)();
  return document.editor().text();
}

TEST(LanguageHabits, CommentsAreTheLanguagesOwnAndAClaimIsNotOne) {
  EXPECT_EQ(editedIn(Gas, "\tret|", &Editor::toggleComment), "\t# ret");
  EXPECT_EQ(editedIn(Gas, "; ret|", &Editor::toggleComment), "# ; ret");
  EXPECT_EQ(editedIn(Gas, "#: test f()|", &Editor::toggleComment), "# #: test f()");
  EXPECT_EQ(editedIn(Gas, "# #: test f()|", &Editor::toggleComment), "#: test f()");
  EXPECT_EQ(editedIn(Nasm, ";: test f()|", &Editor::toggleComment), "; ;: test f()");
  EXPECT_EQ(editedIn(Bril, "  nop;|", &Editor::toggleComment), "  # nop;");
}

TEST(LanguageHabits, IndentationFollowsTheText) {
  EXPECT_EQ(editedIn(Gas, "  f:|", &Editor::breakLine), "f:\n  ");
  EXPECT_EQ(editedIn(Nasm, "f: ; why|", &Editor::breakLine), "f: ; why\n    ");
  EXPECT_EQ(editedIn(Gas, "f:\n\tnop\n\t.L1:|", &Editor::breakLine), "f:\n\tnop\n.L1:\n\t");
  EXPECT_EQ(editedIn(Gas, "f:\n\tnop\n|", &Editor::indent), "f:\n\tnop\n\t");
  EXPECT_EQ(editedIn(Bril, "@f {|", &Editor::breakLine), "@f {\n  ");
}

TEST(LanguageAids, CompleteAssemblyInEachSyntax) {
  const auto inGas = [](const std::string& line) {
    return offeredIn(Gas,
                     ".data\ntotal: .quad 0\n.text\n.globl step\nstep:\n\tmovq %rdi, %rax\n.Lagain:\n\t" + line + "\n");
  };
  EXPECT_THAT(inGas("movzb|"), IsSupersetOf({"movzbl", "movzbq"}));
  EXPECT_THAT(inGas("m|").front(), StartsWith("mov")) << "what is used every day comes first";
  EXPECT_THAT(inGas("next: lock xad|"), Contains("xaddq"));
  EXPECT_THAT(inGas(".asc|"), ElementsAre(".asciz", ".ascii"));
  EXPECT_THAT(inGas(".section .ro|"), ElementsAre(".rodata"));
  EXPECT_THAT(inGas("addq $1, (%rd|"), ElementsAre("%rdx", "%rdi"));
  EXPECT_THAT(inGas("jne .L|"), ElementsAre(".Lagain"));
  EXPECT_THAT(inGas("incq $to|"), ElementsAre("total"));
  EXPECT_THAT(inGas("call st|"), IsSupersetOf({"step", "strlen"}));
  for (const char* line : {"ret # m|", ".ascii \"m|", "movl $1|"}) EXPECT_THAT(inGas(line), IsEmpty()) << line;

  EXPECT_THAT(offeredIn(Gas, ".intel_syntax noprefix\nf: movz|"), ElementsAre("movzx"));
  EXPECT_THAT(offeredIn(Gas, ".intel_syntax noprefix\nf: inc qword p|"), ElementsAre("ptr"));
  EXPECT_THAT(offeredIn(Nasm, "f: mov eax, ed|"), ElementsAre("edx", "edi"));
  EXPECT_THAT(offeredIn(Nasm, "buffer res|"), ElementsAre("resb", "resw", "resd", "resq"));
  EXPECT_THAT(offeredIn(Nasm, "extern putc|"), Contains("putchar"));
  EXPECT_THAT(offeredIn(Nasm, "f:\n.again: dec edi\n jnz .a|"), ElementsAre(".again"));
}

TEST(LanguageAids, CompleteBril) {
  const auto inBril = [](const std::string& line) {
    return offeredIn(Bril, "@other(nope: int) {\n}\n@main(num: int, flag: bool) {\n.again:\n  " + line + "\n}\n");
  };
  EXPECT_THAT(inBril("x: int = fa|"), ElementsAre("fadd"));
  EXPECT_THAT(inBril("nop; pr|"), ElementsAre("print"));
  EXPECT_THAT(inBril("x: ptr<fl|"), ElementsAre("float"));
  EXPECT_THAT(inBril("x: int = add num n|;"), Contains("num"));
  EXPECT_THAT(inBril("x: int = add num n|;"), Not(Contains("nope")));
  EXPECT_THAT(inBril("br flag .a|"), Contains(".again"));
  EXPECT_THAT(inBril("call @o|"), ElementsAre("@other"));
  EXPECT_THAT(inBril("# pr|"), IsEmpty());
}

TEST(LanguageAids, CompleteClaimsInComments) {
  EXPECT_THAT(offeredIn(Gas, "#: f|"), ElementsAre("func"));
  EXPECT_THAT(offeredIn(Bril, "#: f|"), IsEmpty());
  EXPECT_THAT(offeredIn(Gas, "#: func f(a: i3|"), Contains("i32"));
  EXPECT_THAT(offeredIn(Nasm, "twice: ret\n  ;: test tw|"), ElementsAre("twice"));
  EXPECT_THAT(offeredIn(Bril, "@main {\n}\n#: test main() pr|"), ElementsAre("prints"));
  EXPECT_THAT(offeredIn(Nasm, ";: options abi=w|"), ElementsAre("win64"));
}

TEST(LanguageAids, ExplainAWordAsItIsMeantThere) {
  EXPECT_THAT(hoverIn(Gas, "f: m|ovl $1, %eax"), StartsWith("movl: mov, on 4 bytes. Copies"));
  EXPECT_THAT(hoverIn(Gas, "f: c|ltq"), StartsWith("cltq: cdqe."));
  EXPECT_THAT(hoverIn(Gas, "f: j|e nowhere"), StartsWith("je: jz. Jumps if")) << "even with errors";
  EXPECT_THAT(hoverIn(Gas, "f: m|ovq %rax, %xmm0\nret"), HasSubstr("vector register"));
  EXPECT_THAT(hoverIn(Nasm, "f: I|DIV ecx\nret"), HasSubstr("Divides edx:eax"));
  EXPECT_THAT(hoverIn(Gas, "f: push %r|15"), AllOf(HasSubstr("callee-saved"), Not(HasSubstr("runtime"))));
  EXPECT_THAT(hoverIn(Gas, ".q|uad 1"), HasSubstr("64-bit"));
  EXPECT_THAT(hoverIn(Nasm, "x r|esb 1"), HasSubstr("Reserves"));
  EXPECT_THAT(hoverIn(Gas, "f: call p|uts@PLT"), StartsWith("int puts("));
  EXPECT_EQ(hoverIn(Gas, "f: call p|uts\nputs: ret"), "");
  EXPECT_EQ(hoverIn(Gas, "# m|ov"), "");
  EXPECT_THAT(hoverIn(Bril, "@f { b|r c .a .b; }"), StartsWith("br "));
}

TEST(LanguageAids, OfferOnlyDirectivesThatAreTaken) {
  for (const Language language : {Gas, Nasm}) {
    for (const Term& term : language == Gas ? gnuDirectives() : nasmDirectives()) {
      const auto compiled = front::compile(oneFile(fmt::format("main: ret\n{}\n", term.example), language));
      const bool isHalfOfPair = term.name.ends_with("rept") || term.name.ends_with("rep") || term.name == ".endr";
      EXPECT_TRUE(compiled->ok() || isHalfOfPair) << term.example << ": " << compiled->firstError().message;
    }
  }
}

class OtherLanguages : public testing::Test {
 protected:
  DescribedPage<SourceFeature> page{""};
  SheetReader notices{[this](Sheet& sheet) { page.find<NoticesFeature>()->describe(sheet); }};
  SheetReader options{[this](Sheet& sheet) { page.find<OptionsFeature>()->describe(sheet); }};
};

TEST_F(OtherLanguages, APasteUnderTheWrongOneGetsOneMessageAndOneClick) {
  const std::pair<const char*, Language> pastes[] = {
      {kAttText, Gas}, {kNasmText, Nasm}, {kBrilJson, Bril}, {"func f() {\n}\n", Sir}};
  for (const auto& [text, language] : pastes) {
    page.document().editor().selectAll();
    page.document().editor().paste(text);
    page.catchUp();
    EXPECT_EQ(page.document().compilation()->diagnostics().size(), 1U) << text;
    EXPECT_THAT(notices.text(), HasSubstr(fmt::format("[Switch to {}]", infoOf(language).title)));
    notices.press("notice:switch");
    EXPECT_EQ(page.document().language(), language);
    EXPECT_TRUE(page.document().hasCode()) << text;
    EXPECT_FALSE(page.notices().current());
  }
}

TEST_F(OtherLanguages, BrilsJsonBecomesTextHoweverItComes) {
  openFiles(page, {{"seven.json", kBrilJson}});
  const std::string text = page.document().editor().text();
  EXPECT_THAT(text, HasSubstr("x: int = const 7;"));
  saveSource(page);
  EXPECT_EQ(page.browser.downloads.back().name, "seven.bril");

  page.open(oneFile("", Bril));
  PlainPage(page).edit(kBrilJson, false);
  EXPECT_EQ(page.document().editor().text(), text);
}

TEST_F(OtherLanguages, TheMenuSwapsAnExampleAndKeepsAnyOtherText) {
  page.open(Example::all().front().sources);
  for (const LanguageInfo& info : kLanguages) {
    page.reader.press(fmt::format("language={}", info.name));
    EXPECT_EQ(page.document().language(), info.language);
    EXPECT_TRUE(page.document().hasCode()) << info.name << " needs an example";
  }
  page.open(kNasmText);
  page.reader.press("language=nasm");
  EXPECT_EQ(page.document().sources(), oneFile(kNasmText, Nasm));
  saveSource(page);
  EXPECT_EQ(page.browser.downloads.back().name, "twice.asm");
}

TEST_F(OtherLanguages, TheListingIsInTheSourcesSyntaxUnlessAnotherIsChosen) {
  const auto firstInstruction = [](const Workspace& in) { return in.document().listing()[InstructionRef()].text; };
  for (const Sources& sources : {oneFile(kIntelText, Gas), oneFile(kNasmText, Nasm), oneFile(kAttText, Gas)}) {
    page.open(sources);
    EXPECT_EQ(firstInstruction(page).find('%') != std::string::npos, sources[FileId{}].text == kAttText);
    EXPECT_THAT(*page.link(), Not(HasSubstr("syntax=")));
  }
  page.setSyntax(decode::Syntax::Intel);
  page.setOption("abi", "win64");
  TestPage other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.document().language(), Gas);
  EXPECT_THAT(firstInstruction(other), StartsWith("lea rax"));
}

TEST_F(OtherLanguages, AssemblyHasOnlyTheOptionsThatBearOnIt) {
  page.open(oneFile(kNasmText, Nasm));
  EXPECT_EQ(options.text(), "abi: sysv");
  options.press("option:abi=win64");
  EXPECT_THAT(page.document().editor().text(), HasSubstr(";: options abi=win64"));
  page.reader.press("files:add=bril");
  EXPECT_TRUE(options.has("option:opt"));
}

TEST_F(OtherLanguages, PanelsOfTheCompilerWaitUnderMoreBesideAssembly) {
  const auto tabs = [this] {
    finishWork(page);
    std::vector<std::string_view> names;
    for (const Panels::Entry* entry : page.panels().at(Place::Details)) {
      if (entry->hasTab()) names.push_back(entry->row().name);
    }
    return names;
  };
  page.open(oneFile(kNasmText, Nasm));
  EXPECT_THAT(tabs(), ElementsAre("encoding", "graph"));
  page.open("func f() {\n}\n");
  EXPECT_THAT(tabs(), ElementsAre("encoding", "intervals"));
}

TEST_F(OtherLanguages, ARunOfAssemblyShowsRegistersAndNoVariables) {
  page.open(oneFile("#: func f(a: i32, b: i32)\nf: ret\n.data\nx: .long 1\n", Gas));
  ASSERT_TRUE(page.run().start("f(1, 2)"));
  EXPECT_TRUE(page.panels().isOpen("registers"));
  EXPECT_EQ(page.run().paused()->variables().size(), 1U) << "its heading";
}

TEST_F(OtherLanguages, ALinkInACommentIsText) {
  const std::string link = *page.link();
  EXPECT_FALSE(opensAsLink(link, "  ret # see ", Gas));
  EXPECT_TRUE(opensAsLink(link, "  ret ; ", Gas));
}

}  // namespace
}  // namespace spillway::web
