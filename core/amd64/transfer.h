#pragma once

#include <array>
#include <bit>

#include "core/amd64/mnemonic.h"

// The instructions that move just so many bytes into or out of a register.
namespace spillway::amd64 {

constexpr Mnemonic maskMove(uint8_t size) {
  constexpr std::array kMoves = {Mnemonic::Kmovb, Mnemonic::Kmovw, Mnemonic::Kmovd, Mnemonic::Kmovq};
  return kMoves[std::countr_zero(size)];
}

/// As SSE names it. It allows any address: a frame is aligned to 16 bytes only, and an array's elements to less.
constexpr Mnemonic vectorLoadOrStore(uint8_t size) {
  if (size >= 16) return Mnemonic::Movups;
  return size == 4 ? Mnemonic::Movss : Mnemonic::Movsd;
}

}  // namespace spillway::amd64
