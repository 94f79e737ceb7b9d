#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/encoding/pasted_code.h"
#include "web/reference/help.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// One instruction, field by field and bit by bit: the selected one, or one of some bytes that were pasted.
class EncodingFeature final : public FunctionFeature {
 public:
  static constexpr std::string_view kInvitation = "Paste hex bytes";
  static constexpr std::string_view kWhyEmpty = "An instruction's bits are explained here.";

  struct Explained {
    std::string_view text;
    std::span<const uint8_t> bytes;  // none of data
    std::string remark;
    std::vector<Help> help;
  };

  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  void describeCommands(Sheet& sheet);

  std::optional<Explained> explained();

  /// What the field has.
  const std::string& hex() const { return hex_; }
  void setHex(std::string hex);
  /// It is explained in place of the selected instruction. Null while the field is blank.
  const PastedCode* pasted();
  size_t chosen() const { return chosen_; }
  void choose(size_t instruction) { chosen_ = instruction; }

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void textOpened(From) override { setHex(""); }
  void selectionMade() override { setHex(""); }

 private:
  void openPasted();
  Explained explainSelected() const;
  Explained explainPasted(const PastedCode& code) const;
  void describePasted(Sheet& sheet, const PastedCode& code);

  std::string hex_;
  std::optional<PastedCode> pasted_;
  decode::Syntax pastedSyntax_ = decode::Syntax::Intel;
  size_t chosen_ = 0;
};

std::unique_ptr<View> viewOf(EncodingFeature& feature);

}  // namespace spillway::web
