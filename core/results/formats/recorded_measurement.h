#pragma once

#include "core/results/run_record.h"

namespace ks {

/// A success with the time that its recording ranks by, or a failure where that is no usable time.
/// It has an interval only where the time is the mean or the median of several samples: otherwise none is known.
Measurement recordedSuccess(double milliseconds, std::vector<float> samples);

/// `cause` is the other tuner's word for the failure, and becomes the message.
Measurement recordedFailure(std::string_view cause);

/// Whether the time is usable and lies within its interval.
bool isSound(const Timing& timing);

/// For "microseconds", "us" and the like. An empty unit is milliseconds, and an unknown one is an Error.
double millisecondsPer(std::string_view unit);

/// The throughputs that tuners' users record as metrics, from which the work of a launch follows.
struct RecordedRates {
    double gigaflops = 0;
    double gigabytes = 0;

    /// Where a metric of this name goes; null for any other.
    double* slotFor(std::string_view metric);
    Result resultWith(Measurement measurement) const;
};

} // namespace ks
