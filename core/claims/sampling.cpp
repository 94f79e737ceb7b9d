#include "core/claims/sampling.h"

#include <algorithm>
#include <bit>
#include <set>
#include <string>
#include <type_traits>
#include <utility>

namespace spillway::claims {
namespace {

constexpr size_t kMostExhaustive = 256;
constexpr size_t kDrawsPerSeed = 96;
constexpr size_t kDrawsOfEdges = 32;

class Fingerprint {
 public:
  uint64_t value() const { return value_; }

  void add(uint64_t word) {
    value_ = (value_ ^ word) * 0x9e37'79b9'7f4a'7c15;
    value_ ^= value_ >> 29;
  }

  template <class Words>
  void addAll(const Words& words) {
    for (const auto word : words) add(static_cast<std::make_unsigned_t<decltype(word)>>(word));
  }

  void add(const program::Function& function) {
    for (const program::Statement& statement : function.statements) {
      add(static_cast<uint64_t>(statement.op));
      add(indexOf(statement.result.variable));
      add(indexOf(statement.callee));
    }
    for (const program::Operand& operand : function.operandPool)
      add(operand.isVariable() ? indexOf(operand.variable) : operand.bits);
    for (const program::Target& target : function.targetPool) add(function.labels[target.label].statement);
    for (const std::string& string : function.strings) addAll(string);
    for (const WideBits& literal : function.wideLiterals) addAll(literal);
  }

 private:
  uint64_t value_ = 1;
};

class Sampler {
 public:
  explicit Sampler(std::span<const Argument> arguments) : arguments_(arguments) {}

  /// Each way to take one value from the list of each choice; or none, if that would be too many.
  template <class ValuesOf>
  bool addCombinations(ValuesOf valuesOf) {
    std::vector<Sample> all = {Sample(arguments_.size())};
    for (size_t i = 0; i < arguments_.size(); ++i) {
      if (arguments_[i].hasOpenLength) continue;
      for (const Choice& choice : arguments_[i].choices) {
        const std::vector<uint64_t> values = valuesOf(choice);
        if (values.empty() || all.size() * values.size() > kMostExhaustive) return false;
        all = extended(all, i, values);
      }
    }
    samples_.insert(all.begin(), all.end());
    return true;
  }

  /// Each edge of each choice, alongside the same edge of the others.
  void addEdges() {
    constexpr size_t kMostEdges = 34;
    for (size_t edge = 0; edge < kMostEdges; ++edge) {
      add([&] { return 1 + edge % 3; },
          [&](const Choice& choice) {
            const std::vector<uint64_t> edges = choice.edges();
            return edges[edge % edges.size()];
          });
    }
  }

  void addDrawnEdges(Random& random) {
    for (size_t i = 0; i < kDrawsOfEdges; ++i)
      add([&] { return random.below(5); }, [&](const Choice& choice) { return choice.drawEdge(random); });
  }

  void addDraws(Random& random) {
    for (size_t i = 0; i < kDrawsPerSeed; ++i) addDraw(random);
  }

  std::vector<Sample> simplestFirst() const {
    std::set<std::pair<uint64_t, Sample>> ranked;
    for (const Sample& sample : samples_) ranked.emplace(complexityOf(sample), sample);
    std::vector<Sample> samples;
    samples.reserve(ranked.size());
    for (const auto& [complexity, sample] : ranked) samples.push_back(sample);
    return samples;
  }

 private:
  static std::vector<Sample> extended(const std::vector<Sample>& samples, size_t argument,
                                      const std::vector<uint64_t>& values) {
    std::vector<Sample> longer;
    for (const Sample& sample : samples) {
      for (const uint64_t value : values) longer.emplace_back(sample)[argument].push_back(value);
    }
    return longer;
  }

  template <class Length, class Number>
  void add(Length length, Number number) {
    Sample sample;
    for (const Argument& argument : arguments_) {
      std::vector<uint64_t>& numbers = sample.emplace_back(argument.hasOpenLength ? length() : argument.choices.size());
      for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = number(argument.choiceFor(i));
    }
    samples_.insert(std::move(sample));
  }

  // Some arrays are longer than the widest vector. Some numbers come again, as they seldom would by chance.
  void addDraw(Random& random) {
    std::vector<std::pair<Choice, uint64_t>> earlier;
    add([&] { return random.below(random.oneIn(4) ? 80 : 12); },
        [&](const Choice& choice) {
          if (!earlier.empty() && random.oneIn(8)) {
            const auto& [other, number] = random.pick(earlier);
            if (other.type() == choice.type() && choice.contains(number)) return number;
          }
          return earlier.emplace_back(choice, choice.draw(random)).second;
        });
  }

  uint64_t complexityOf(const Sample& sample) const {
    constexpr uint64_t kCountedExactly = 1024;
    uint64_t total = 0;
    for (size_t i = 0; i < sample.size(); ++i) {
      for (size_t at = 0; at < sample[i].size(); ++at) {
        const uint64_t own = arguments_[i].choiceFor(at).complexityOf(sample[i][at]);
        total += 1 + std::min(own, kCountedExactly) + (64 - std::countl_zero(own));
      }
    }
    return total;
  }

  std::span<const Argument> arguments_;
  std::set<Sample> samples_;
};

std::vector<Sample> withShorter(size_t argument, const Sample& sample) {
  std::vector<Sample> shorter;
  const auto length = static_cast<ptrdiff_t>(sample[argument].size());
  for (ptrdiff_t count = length; count > 0; count /= 2) {
    for (ptrdiff_t first = 0; first + count <= length; first += count) {
      std::vector<uint64_t>& numbers = shorter.emplace_back(sample)[argument];
      numbers.erase(numbers.begin() + first, numbers.begin() + first + count);
    }
  }
  return shorter;
}

}  // namespace

uint64_t fingerprintOf(const program::Draft& program) {
  Fingerprint fingerprint;
  for (const program::Function& function : program.functions) fingerprint.add(function);
  for (const program::Data& data : program.data) {
    fingerprint.addAll(data.bytes);
    for (const program::Data::Address& address : data.addresses)
      fingerprint.add(address.symbol.bits() ^ static_cast<uint64_t>(address.addend));
  }
  return fingerprint.value();
}

std::vector<Sample> samplesOf(std::span<const Argument> arguments, uint64_t seed) {
  Sampler sampler(arguments);
  const bool areLengthsFixed =
      std::none_of(arguments.begin(), arguments.end(), [](const Argument& each) { return each.hasOpenLength; });
  if (areLengthsFixed && sampler.addCombinations([](const Choice& choice) { return choice.allUpTo(kMostExhaustive); }))
    return sampler.simplestFirst();

  sampler.addEdges();
  sampler.addCombinations([](const Choice& choice) {
    constexpr size_t kCombinedEdges = 5;
    std::vector<uint64_t> edges = choice.edges();
    edges.resize(std::min(edges.size(), kCombinedEdges));
    return edges;
  });
  Random fixed(0);
  sampler.addDrawnEdges(fixed);
  sampler.addDraws(fixed);
  Random seeded(seed);
  sampler.addDraws(seeded);
  return sampler.simplestFirst();
}

size_t countParts(const Sample& sample) {
  size_t count = 0;
  for (const std::vector<uint64_t>& numbers : sample) count += 1 + numbers.size();
  return count;
}

std::vector<Sample> simplerIn(size_t part, const Sample& sample, std::span<const Argument> arguments) {
  size_t argument = 0;
  for (; part > sample[argument].size(); ++argument) part -= 1 + sample[argument].size();
  std::vector<Sample> simpler;
  if (part == 0) return arguments[argument].hasOpenLength ? withShorter(argument, sample) : simpler;
  for (const uint64_t number : arguments[argument].choiceFor(part - 1).simplerThan(sample[argument][part - 1]))
    simpler.emplace_back(sample)[argument][part - 1] = number;
  return simpler;
}

}  // namespace spillway::claims
