#pragma once

#include "core/meta/metadata.h"
#include "shell/system/packing.h"

namespace spillway::hardware {

// What the runner needs of an image besides its code. Each names the parts once, for an archive that writes them or one
// that reads them.

/// What a runner maps before it enters its sandbox, and keeps for life.
template <class Archive, class ImageOrConst>
void transferFixedParts(Archive& archive, ImageOrConst& image) {
  archive.value(image.layout);
  archive.values(image.constants);
  archive.values(image.data);
  archive.value(image.dataSize);
  archive.value(image.arenaSize);
}

template <class Archive, class MetadataOrConst>
void transfer(Archive& archive, MetadataOrConst& metadata) {
  archive.value(metadata.options);
  archive.value(metadata.usesHeap);
  archive.value(metadata.mayMisbehave);
  archive.value(metadata.usesLibrary);
  archive.value(metadata.hasAssembly);
  archive.length(metadata.classes);
  for (auto& layout : metadata.classes) {
    archive.value(layout.size);
    archive.values(layout.referenceOffsets);
  }
  archive.length(metadata.data);
  for (auto& item : metadata.data) {
    archive.value(item.offset);
    archive.value(item.isConstant);
  }
  archive.length(metadata.functions);
  for (auto& code : metadata.functions) {
    archive.value(code.entry);
    archive.value(code.frameSize);
    archive.value(code.realignsStack);
    archive.values(code.call.arguments);
    archive.value(code.call.result);
    archive.value(code.call.resultAddress);
    archive.value(code.call.stackSize);
    archive.value(code.call.sizeWithCopies);
    archive.value(code.call.generalCount);
    archive.value(code.call.vectorCount);
    archive.value(code.call.tellsVectorCount);
    archive.value(code.resultAddressOffset);
    archive.value(code.saveAreaOffset);
    archive.value(code.call.alignment);
    archive.values(code.saved);
    archive.values(code.table.safepoints);
    archive.values(code.table.referenceSlots);
    archive.values(code.table.frames);
    archive.values(code.table.objects);
    archive.values(code.table.values);
    archive.values(code.table.constants);
  }
}

}  // namespace spillway::hardware
