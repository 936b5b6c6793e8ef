#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace ks {

/// Unwinds work whose answer nobody wants any more.
struct Cancelled : std::exception {};

/// Lets slow work say how far it is and learn that it should stop. The default does neither.
struct Progress {
    std::stop_token stop;
    std::function<void(double fraction)> listener;

    void throwIfCancelled() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void report(double fraction) const
    {
        throwIfCancelled();
        if (listener)
            listener(fraction);
    }
};

} // namespace ks
