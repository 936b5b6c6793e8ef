#pragma once

#include "core/run/link/device_address.h"

#include <chrono>
#include <memory>
#include <stop_token>

class QProcess;

namespace ks {

/// A worker, or the ssh or srun that leads to one. It belongs to the thread that made it and never outlives it.
class WorkerProcess {
public:
    using Clock = std::chrono::steady_clock;

    struct Exit {
        int code = 0;
        int signal = 0; ///< That ended the worker, here or at the far end; 0 for none.
    };

    WorkerProcess(const DeviceAddress& address, std::stop_token stop);
    ~WorkerProcess();

    void write(const std::string& bytes);
    /// Waits for output. Gives none once the process has ended or the deadline has passed. Throws Cancelled.
    std::string read(Clock::time_point deadline);
    /// Closes the worker's input, which ends it even in a hung kernel, and says whether it went within `patience`.
    bool dismiss(Clock::duration patience);

    /// Nothing while it runs.
    std::optional<Exit> exit() const;
    /// Whether it ended because the place has no such worker program.
    bool lacksWorker() const;
    /// The end of what it wrote to standard error.
    const std::string& errorText() const { return m_errorText; }

private:
    std::unique_ptr<QProcess> m_process;
    std::stop_token m_stop;
    bool m_isRemote;
    std::string m_errorText;
};

} // namespace ks
