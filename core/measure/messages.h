#pragma once

#include "core/measure/compiled.h"
#include "core/measure/device_info.h"
#include "core/measure/measurement.h"

// A worker says Hello as it starts, then answers requests in order. Each request ends in exactly one reply, the one
// named beside it, Failure or Crash; Stage and Samples may come first. A worker ends at once when its input closes.

namespace ks {

/// Ends in DeviceList.
struct ListDevices {};

/// Ends in DeviceInfo, with its timer. Comes once, before any request that runs a kernel.
struct OpenDevice {
    int index = 0;
    bool eventTimer = false; ///< Times with CUDA events although CUPTI is there.
};

/// Ends in Compiled, also where the code does not compile. Needs no open device, and for CUDA no driver.
struct CompileRequest {
    CompileUnit unit;
    int capability = 0; ///< For CUDA: as in DeviceInfo.
    int device = 0;     ///< For OpenCL.
    /// Launches that the binary is likely to get, for a compiler that would else finish its work at the first one.
    std::vector<Launch> launches;
    bool listing = false; ///< Asks for the compiler's input and the PTX.
};

struct Candidate {
    Job job;
    std::optional<Compiled> compiled; ///< The job's kernel. The worker compiles what is absent.
    std::optional<Compiled> compiledReference;
};

/// Checks a config and times it. Ends in Measured.
struct MeasureRequest {
    Candidate candidate;
    std::optional<double> bestMilliseconds; ///< The median to beat, so that a clear loser stops early.
};

/// Checks configs again and times them by turns, so that drift touches all alike. Ends in Measured. Where one spoils
/// the process, those that it kept from being timed are Refused.
struct RetimeRequest {
    std::vector<Candidate> finalists;
};

/// Times the job's reference as a baseline. Ends in Measured.
struct TimeReferenceRequest {
    Job job;
};

/// Runs the launches once, neither checked nor timed. Ends in Traced.
struct TraceRequest {
    Candidate candidate;
};

using Request = std::variant<ListDevices, OpenDevice, CompileRequest, MeasureRequest, RetimeRequest,
                             TimeReferenceRequest, TraceRequest>;

struct Hello {
    std::string productVersion;
    std::string host;
    std::string backEnd;  ///< "cuda" or "opencl".
    std::string compiler; ///< For CUDA: "NVRTC 13.0". OpenCL's is the device's own.
};

struct DeviceList {
    std::vector<DeviceInfo> devices;
    std::string whyNone;
    bool unusable = false; ///< The hardware is there, so no other back end should quietly take its place.
};

/// What the worker turns to. Each restarts the timeout, as Samples do, and says whom to blame if the worker dies.
enum class Stage {
    Preparing,
    Reference,
    Compiling,
    Launching,
    Rehearsing, ///< Trying a CompileRequest's launches. Nobody is to blame: ask again without them.
};

struct Samples {
    std::vector<float> milliseconds; ///< Those taken since the last such reply.
};

struct Measured {
    std::vector<Measurement> measurements; ///< One; for a RetimeRequest, one a finalist.
    bool replaceWorker = false;            ///< This process is spoilt: end it and start another.
};

struct Traced {
    std::string trace; ///< The trace buffer's bytes.
    std::string log;
};

/// The request failed through no fault of a config, as with a faulty reference. The worker should be ended.
struct Failure {
    std::string message;
};

/// The last words of a worker that a kernel or the compiler brought down, which tell that from a lost link.
struct Crash {
    std::string message; ///< "Segmentation fault"
};

using Reply = std::variant<Hello, DeviceList, DeviceInfo, Compiled, Stage, Samples, Measured, Traced, Failure, Crash>;

} // namespace ks
