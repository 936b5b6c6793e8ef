#pragma once

#include "core/measure/launch_checks.h"
#include "core/measure/messages.h"
#include "core/measure/sampler.h"

// All that a back end supplies: it compiles, moves memory and launches. A config's fault is a ConfigFailure.

namespace ks {

class Memory {
public:
    virtual ~Memory() = default;
};

struct Region {
    Memory* memory = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

/// A program's launches, loaded and given their arguments.
class Executable {
public:
    virtual ~Executable() = default;

    /// Queues the launches, which make one Reading.
    virtual void enqueue() = 0;
    /// A device variable, by its lowered name.
    virtual Region symbol(const std::string& name) = 0;
};

/// Work is done in the order queued. Regions are never empty.
class Device {
public:
    virtual ~Device() = default;

    virtual const DeviceInfo& info() const = 0;

    /// `bytes` that a kernel is given, with a `margin` before and after. Offsets count from the first margin's start.
    virtual std::unique_ptr<Memory> allocate(std::uint64_t bytes, std::uint64_t margin) = 0;
    /// `from` may be freed on return.
    virtual void write(Region to, const char* from) = 0;
    /// `to` is filled by the time that finish() returns.
    virtual void read(Region from, char* to) = 0;
    virtual void fill(Region to, std::uint8_t byte) = 0;
    virtual void copy(Region to, Region from) = 0;
    /// Leaves none of this memory in the caches. Null entries are skipped.
    virtual void evict(std::span<Memory* const> memory) = 0;

    /// `buffers` has an entry for each of the job's; a null one is passed as a null pointer.
    virtual std::unique_ptr<Executable> load(const Program& program, const Compiled& compiled,
                                             std::span<Memory* const> buffers) = 0;

    /// Waits for all that is queued, and gives the readings since the last call.
    virtual std::vector<Reading> finish() = 0;
};

class BackEnd {
public:
    virtual ~BackEnd() = default;

    virtual std::string name() const = 0;
    virtual std::string compilerVersion() = 0;
    virtual DeviceList listDevices() = 0;
    virtual Compiled compile(const CompileRequest& request) = 0;
    /// Whether some of the compiler's work waits for a first launch, so that rehearse() should follow compile().
    virtual bool compilesAtLaunch(const CompileRequest&) { return false; }
    /// Gets that work done. False where a kernel is left running, so that the process must end.
    virtual bool rehearse(const CompileRequest&, const Compiled&) { return true; }
    /// The index is one that listDevices() gave.
    virtual std::unique_ptr<Device> open(const OpenDevice& request) = 0;
};

/// A worker's whole life: answers requests on standard input until it closes.
[[noreturn]] void serve(BackEnd& backEnd, std::span<char*> arguments);

} // namespace ks
