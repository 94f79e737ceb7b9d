#include "tests/bril/model.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace spillway::bril::model {
namespace {

constexpr uint32_t kBlocks = 6;

class Writer {
 public:
  explicit Writer(Random& random) : random_(random) {}

  Body write() {
    body_ = {{"const", "fuel", {}, {}, "6"}, {"const", "one", {}, {}, "1"}, {"const", "yes", {}, {}, "true"}};
    for (uint32_t block = 0; block < kBlocks; ++block) {
      body_.push_back({.labels = {fmt::format("b{}", block)}});
      for (uint32_t left = random_.below(6); left > 0; --left) addInstruction();
      addExit(block);
    }
    body_.push_back({.labels = {fmt::format("b{}", kBlocks)}});
    return std::move(body_);
  }

 private:
  std::string anyName() { return {static_cast<char>('a' + random_.below(5))}; }

  /// One that was last given this type in the text, which says little of the run.
  std::string nameOfType(bool isBool) {
    const std::string name = anyName();
    const auto known = areBools_.find(name);
    if (known != areBools_.end() && known->second == isBool) return name;
    return isBool ? "yes" : random_.oneIn(2) ? "fuel" : "one";
  }

  void assign(Item item, bool isBool) {
    if (item.dest.empty()) item.dest = anyName();
    areBools_[item.dest] = isBool;
    body_.push_back(std::move(item));
  }

  void addInstruction() {
    constexpr std::array kLiterals = {"0", "-1", "3", "9223372036854775807", "-9223372036854775808"};
    constexpr std::array kArithmetic = {"add", "sub", "mul", "div"};
    constexpr std::array kComparisons = {"eq", "lt", "ge"};
    const bool isBool = random_.oneIn(2);
    const std::vector<std::string> ints = {nameOfType(false), nameOfType(false)};
    const std::vector<std::string> bools = {nameOfType(true), nameOfType(true)};
    const std::string any = isBool ? bools[0] : ints[0];
    switch (random_.below(9)) {
      case 0:
        return assign({.op = "const", .literal = isBool ? "false" : random_.pick(kLiterals)}, isBool);
      case 1:
        return assign({.op = random_.pick(kArithmetic), .args = ints}, false);
      case 2:
        return assign({.op = random_.pick(kComparisons), .args = ints}, true);
      case 3:
        return assign({.op = isBool ? "and" : "or", .args = bools}, true);
      case 4:
        return assign({.op = "id", .args = {any}}, isBool);
      case 5:
        shadow_ = anyName();
        return body_.push_back({.op = "set", .args = {shadow_, any}});
      case 6:
        if (shadow_.empty()) return body_.push_back({"nop"});
        return assign({random_.oneIn(5) ? "undef" : "get", shadow_}, isBool);
      default:
        return body_.push_back({.op = "print", .args = {ints[0], bools[0]}});
    }
  }

  // Each jump backwards takes fuel.
  void addExit(uint32_t block) {
    const std::string next = fmt::format("b{}", block + 1);
    const uint32_t other = random_.below(kBlocks + 1);
    if (other > block) return body_.push_back({"br", "", {nameOfType(true)}, {fmt::format("b{}", other), next}});
    if (random_.oneIn(2)) return;
    body_.push_back({"sub", "fuel", {"fuel", "one"}});
    body_.push_back({"ge", "more", {"fuel", "one"}});
    body_.push_back({"br", "", {"more"}, {fmt::format("b{}", other), next}});
  }

  Random& random_;
  Body body_;
  std::map<std::string, bool> areBools_;
  std::string shadow_;  // that was set last
};

class Evaluator {
 public:
  explicit Evaluator(const Body& body) : body_(body) {}

  Ending run() {
    while (next_ < body_.size()) {
      const Item& item = body_[next_++];
      if (item.op.empty()) continue;
      ++ending_.instructions;
      const size_t line = next_ + 1;
      if (execute(item)) continue;
      ending_.lineOfError = static_cast<uint32_t>(line);
      break;
    }
    return ending_;
  }

 private:
  struct Undef {};
  using Datum = std::variant<std::monostate, Undef, int64_t, bool>;

  bool execute(const Item& item) {
    if (item.op == "nop") return true;
    if (item.op == "print") return print(item);
    if (item.op == "br") return branch(item);
    Datum& result = item.op == "set" ? shadows_[item.args[0]] : variables_[item.dest];
    result = valueOf(item);
    return !std::holds_alternative<std::monostate>(result);
  }

  Datum valueOf(const Item& item) {
    if (item.op == "undef") return Undef();
    if (item.op == "get") return shadows_[item.dest];
    if (item.op == "id" || item.op == "set") return variables_[item.args.back()];
    if (item.literal == "true" || item.literal == "false") return item.literal == "true";
    if (item.op == "const") return static_cast<int64_t>(std::stoll(item.literal));
    const Datum& a = variables_[item.args[0]];
    const Datum& b = variables_[item.args[1]];
    if (item.op == "and" || item.op == "or") {
      if (!std::holds_alternative<bool>(a)) return {};
      const Datum& decisive = std::get<bool>(a) == (item.op == "or") ? a : b;
      return std::holds_alternative<bool>(decisive) ? decisive : Datum();
    }
    if (!std::holds_alternative<int64_t>(a) || !std::holds_alternative<int64_t>(b)) return {};
    return computed(item.op, std::get<int64_t>(a), std::get<int64_t>(b));
  }

  static Datum computed(const std::string& op, int64_t a, int64_t b) {
    const auto x = static_cast<uint64_t>(a);
    const auto y = static_cast<uint64_t>(b);
    if (op == "add") return static_cast<int64_t>(x + y);
    if (op == "sub") return static_cast<int64_t>(x - y);
    if (op == "mul") return static_cast<int64_t>(x * y);
    if (op == "eq") return a == b;
    if (op == "lt") return a < b;
    if (op == "ge") return a >= b;
    if (b == 0) return {};
    return b == -1 ? static_cast<int64_t>(0 - x) : a / b;
  }

  bool print(const Item& item) {
    std::vector<std::string> words;
    for (const std::string& name : item.args) {
      if (const auto* number = std::get_if<int64_t>(&variables_[name])) words.push_back(std::to_string(*number));
      if (const auto* truth = std::get_if<bool>(&variables_[name])) words.emplace_back(*truth ? "true" : "false");
    }
    if (words.size() == item.args.size()) ending_.output += fmt::format("{}\n", fmt::join(words, " "));
    return words.size() == item.args.size();
  }

  bool branch(const Item& item) {
    const bool* condition = std::get_if<bool>(&variables_[item.args[0]]);
    if (condition == nullptr) return false;
    const auto isTarget = [&](const Item& each) {
      return each.op.empty() && each.labels[0] == item.labels[*condition ? 0 : 1];
    };
    next_ = static_cast<size_t>(std::find_if(body_.begin(), body_.end(), isTarget) - body_.begin());
    return true;
  }

  const Body& body_;
  size_t next_ = 0;
  std::map<std::string, Datum> variables_;
  std::map<std::string, Datum> shadows_;
  Ending ending_;
};

}  // namespace

Body randomBody(Random& random) { return Writer(random).write(); }

std::string textOf(const Body& body) {
  std::string text = "@main {\n";
  for (const Item& item : body) {
    if (item.op.empty()) {
      text += '.' + item.labels[0] + ":\n";
      continue;
    }
    text += "  " + (item.dest.empty() ? "" : item.dest + " = ") + item.op;
    for (const std::string& argument : item.args) text += ' ' + argument;
    for (const std::string& label : item.labels) text += " ." + label;
    text += (item.literal.empty() ? "" : ' ' + item.literal) + ";\n";
  }
  return text + "}\n";
}

std::string jsonOf(const Body& body) {
  nlohmann::json program;
  program["functions"][0]["name"] = "main";
  for (const Item& item : body) {
    nlohmann::json& object = program["functions"][0]["instrs"].emplace_back();
    if (item.op.empty()) {
      object["label"] = item.labels[0];
      continue;
    }
    object = {{"op", item.op}, {"args", item.args}, {"labels", item.labels}};
    if (!item.dest.empty()) object["dest"] = item.dest;
    if (!item.literal.empty()) object["value"] = nlohmann::json::parse(item.literal);
  }
  return program.dump();
}

Ending endingOf(const Body& body) { return Evaluator(body).run(); }

}  // namespace spillway::bril::model
