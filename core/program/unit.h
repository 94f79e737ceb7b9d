#pragma once

#include <string>

#include "core/program/program.h"

namespace spillway::program {

/// A text, and the program whose names are views into it. So it stays where it is made.
struct Unit {
  explicit Unit(std::string source) : text(std::move(source)) {}
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  std::string text;
  Program program;
};

}  // namespace spillway::program
