#pragma once

#include <thread>

namespace ks::cli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP request a stop. If that takes too long, they end the program.
class Interruption {
public:
    Interruption();
    ~Interruption();

    std::stop_token token() const { return m_stop.get_token(); }
    /// What a shell reports for a program that the signal ended; 0 where none came.
    static int exitStatus();

private:
    std::stop_source m_stop;
    std::jthread m_watcher;
};

} // namespace ks::cli
