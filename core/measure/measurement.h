#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class Status { Ok, Wrong, Refused, CompileFailed, Crashed, TimedOut };

/// "ok", "wrong", "refused", "compile-failed", "crashed" or "timed-out".
std::string_view nameOf(Status status);
std::optional<Status> parseStatus(std::string_view name);

/// A time with its 95% interval, in milliseconds.
struct Timing {
    double median = 0;
    double low = 0;
    double high = 0;
};

/// How one config fared on one device.
struct Measurement {
    Status status = Status::Ok;
    std::optional<Timing> timing; ///< Present and finite exactly when the status is Ok.
    std::vector<float> samples;   ///< Milliseconds, in the order taken.
    bool verified = false;        ///< The outputs matched a reference.
    bool throttled = false;       ///< The clock stayed low through every retry.
    bool stoppedEarly = false;    ///< Sampling ended because the config clearly loses.
    std::string message;          ///< The cause of a failure.
    std::string log;              ///< What the compiler and the kernel printed, capped.
};

} // namespace ks
