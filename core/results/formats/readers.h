#pragma once

#include "core/results/formats/json_reading.h"

namespace ks {

void readKernelTunerCache(JsonDocument& document, RecordBuilder& builder);
void readT4(JsonDocument& document, RecordBuilder& builder);
void readKtt(JsonDocument& document, RecordBuilder& builder);
/// Also reads the verdicts.json beside the file, if there is one.
void readLaunchbound(JsonDocument& document, RecordBuilder& builder);
void readRunFile(JsonDocument& document, RecordBuilder& builder);

} // namespace ks
