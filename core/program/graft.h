#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/program/program.h"

/// Joining part of one program to another, whatever languages they came from.
namespace spillway::program {

/// A function of the donor's, and the one of the stock's that takes its place.
struct Substitution {
  FunctionId donors;
  FunctionId stocks;
};

/// Whether a function of one program can be called as one of another is: their types have the same names.
bool haveSameSignature(const Draft& a, FunctionId ofA, const Draft& b, FunctionId ofB);

/// A class that the donor's function takes or gives, however indirectly, and that the stock does not declare likewise.
std::optional<ClassId> findUnsharedClass(const Draft& stock, const Draft& donor, FunctionId donors);

/// Gives each untyped function in assembly the types of the key's function of that name. Says whether there was any.
bool imposeTypes(Draft& draft, const Draft& key);

/// The stock, and after it the donor's `roots` with all that they need. Each substitution must have the same signature
/// and no unshared class. They are the only ways from one part into the other: names that both have join nothing, but
/// for those of classes that are declared alike.
///
/// The stock keeps its ids and lines, and the donor its functions' names. The donor's lines become 0, or unknown, since
/// they would be taken for the stock's.
Draft graft(const Draft& stock, const Draft& donor, std::span<const FunctionId> roots,
            std::span<const Substitution> substitutions);

}  // namespace spillway::program
