#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/inspect/code/stage_report.h"
#include "core/render/diagrams.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// A feature that is about the blocks of the function in view, at a stage that the user chooses.
///
/// Its sheet has up to three parts for a panel to arrange: kControls, kWords and kTables.
class StageFeature : public FunctionFeature {
 public:
  static constexpr std::string_view kControls = "flow:controls";
  static constexpr std::string_view kWords = "flow:words";
  static constexpr std::string_view kTables = "flow:tables";

  /// How a picture sets a block off.
  enum class Mark : uint8_t { None, Lit, Chosen, Related, Frontier };

  /// `name` is its row's.
  StageFeature(Workspace& workspace, std::string_view name) : FunctionFeature(workspace), name_(name) {}

  void describe(Sheet& sheet) final;
  /// The same without the tables, unless they are what is shown.
  void describeBesidePicture(Sheet& sheet);
  void textOpened(From from) override;
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;

  /// Why there is nothing to show, or nothing.
  std::string whyEmpty();
  /// What takes the most of the panel, as links have it. The first of `pictures` is the default.
  std::string_view picture() const { return pictures()[picture_].value; }
  bool showsTables() const { return picture() == "table"; }

  // These need a function.
  const inspect::StageReport& report();
  /// Changes whenever the report does, or what is made of it.
  uint64_t revision() const { return revision_; }
  /// Of the text in the blocks, unless that is machine code.
  Language language();

  // These need something to show.
  virtual Mark markOf(uint32_t block) { return isLit(block) ? Mark::Lit : Mark::None; }
  /// The block to keep in view.
  virtual std::optional<uint32_t> focus();
  bool isLit(uint32_t block) { return analysis::has(litBlocks(), block); }
  bool isLit(uint32_t block, size_t instruction);
  bool hasRunIn(uint32_t block);
  /// "lines 3–5", "line 2 in square", or what it is for if it is a stub.
  std::string summaryOf(uint32_t block);
  /// In SSA form a block's lines are scattered, so there it stands for the one that is given, or else its first.
  void point(uint32_t block, uint32_t line);
  void select(uint32_t block, uint32_t line = 0);

 protected:
  /// Works out its own part of a new report. Returns why it cannot, or nothing.
  virtual std::string analyse(const inspect::StageReport& report) = 0;
  virtual std::string_view purpose() const = 0;
  virtual std::span<const Sheet::Alternative> pictures() const = 0;
  virtual bool offersMachineCode() const { return false; }
  virtual void describeControls(Sheet&) {}
  virtual void describeWords(Sheet&) {}
  virtual void describeTables(Sheet& sheet) = 0;

  bool isOpen() const;
  /// Whether any function of the text has a label.
  bool hasLabels() const;
  /// Whether it is in the language of a compilers course, and has blocks to analyse.
  bool isCoursework() const;
  /// After a change to how its own part is worked out.
  void reanalyse();
  /// Its name, which selects it.
  Phrase blockSelector(const Sheet& sheet, uint32_t block);

 private:
  /// A block that the user has meant by a subject, which may light others as well.
  struct Meant {
    Subject subject;
    uint32_t block = 0;
  };

  void describeParts(Sheet& sheet, bool hasTables, bool hasPicture);
  void describeStageChoice(Sheet& sheet);
  void describePictureChoice(Sheet& sheet);
  /// Has it made again when it is next asked for.
  void forgetReport() { key_ = {}; }
  const analysis::Set& litBlocks();
  bool hasAnythingLit(uint32_t block);
  Subject subjectFor(uint32_t block, uint32_t line);
  std::optional<uint32_t> meantBlock() const;
  bool isMachineCode() { return report().stage.is == inspect::FlowStage::Is::Machine; }

  std::string_view name_;
  std::string stage_;  // as links have it. It is kept through options under which its pass does not run
  size_t picture_ = 0;

  FunctionKey key_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  inspect::StageReport report_;
  std::string refusal_;
  uint64_t revision_ = 0;
  std::optional<Meant> pointed_;
  std::optional<Meant> selected_;
  analysis::Set lit_;
  std::optional<std::pair<std::optional<Subject>, std::optional<uint32_t>>>
      litFor_;  // the subject, and the block meant
};

}  // namespace spillway::web
