#pragma once

#include <cstdint>

#include "core/lower/selector.h"

// What the two ends of a call share.
namespace spillway::lower {

CallLayout layOutCall(const Selector& selector, const Prototype& prototype);

/// A register that can carry a piece of an aggregate.
VReg temporaryFor(Selector& selector, const AggregatePiece& piece);
// Neither touches a byte beyond the piece, since the aggregate may end where memory does.
VReg loadPiece(Selector& selector, const Spec& aggregate, const AggregatePiece& piece);
void storePiece(Selector& selector, const Spec& aggregate, const AggregatePiece& piece, VReg value);

void loadVector(Selector& selector, ValueId value, const Spec& memory);
VReg temporaryForAddressOf(Selector& selector, ValueId value);

}  // namespace spillway::lower
