#pragma once

#include "core/measure/protocol.h"

#include <mutex>

namespace ks {

/// This process's tie to the program that started it. From its construction on:
/// - what is printed to standard output is kept for takePrinted() and never reaches the channel;
/// - the process ends when its input closes or its parent dies, whatever it is doing;
/// - a fatal signal sends Crash.
/// It must live until the process ends.
class Channel {
public:
    Channel();

    Request receive();
    void send(const Reply& reply) const;
    /// What was printed since the last call, a little past the longest log.
    std::string takePrinted();

private:
    [[noreturn]] void watch(int parent);
    void drainPrinted();

    RequestDecoder m_requests;
    int m_output = -1;
    int m_printedPipe = -1;
    std::mutex m_printedMutex;
    std::string m_printed;
};

} // namespace ks
