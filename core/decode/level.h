#pragma once

#include "core/decode/decoded.h"

namespace spillway::decode {

/// The least of x86-64-v2, v3 and v4, by its number, whose registers and instructions this one needs. One that is in no
/// level has that of its encoding.
inline unsigned levelOf(const Decoded& decoded) {
  const ZydisISASet set = decoded.info.meta.isa_set;
  const ZydisISAExt extension = decoded.info.meta.isa_ext;
  if (extension == ZYDIS_ISA_EXT_AVX512EVEX || extension == ZYDIS_ISA_EXT_AVX512VEX) return 4;
  // `tzcnt` is not among them: compilers write it for any CPU, since an older one takes it for `bsf`.
  const bool isLater = set == ZYDIS_ISA_SET_LZCNT || set == ZYDIS_ISA_SET_MOVBE;
  return isLater || decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX ? 3 : 2;
}

}  // namespace spillway::decode
