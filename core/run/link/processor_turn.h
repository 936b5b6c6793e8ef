#pragma once

#include "core/run/link/device_address.h"

#include <stop_token>

namespace ks {

/// A turn on a host's processor, among all of this program's workers there. Compilers share it; timing on a CPU
/// device has it alone and goes first. Slurm deals out its nodes' cores itself, so its workers never wait.
class ProcessorTurn {
public:
    enum class Use { Shared, Alone };

    /// Waits for the turn. Throws Cancelled.
    ProcessorTurn(const DeviceAddress& place, Use use, const std::stop_token& stop);
    ~ProcessorTurn();

    ProcessorTurn(const ProcessorTurn&) = delete;
    ProcessorTurn& operator=(const ProcessorTurn&) = delete;

private:
    struct Processor;

    Processor* m_processor = nullptr;
};

} // namespace ks
