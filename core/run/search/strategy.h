#pragma once

#include "core/space/row_source.h"

namespace ks {

enum class StrategyKind { All, Random, Guided };

/// Chooses which config to measure next. Equal seeds and equal lessons give equal choices.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// A row not yet chosen or learnt; nothing once none is left. Earlier choices may still be under way.
    virtual std::optional<Config> next() = 0;
    /// A result, chosen or stored; no time means that the config failed.
    virtual void learn(const Config& config, std::optional<double> milliseconds) = 0;
};

std::unique_ptr<Strategy> makeStrategy(StrategyKind kind, Rows rows, std::uint64_t seed);

} // namespace ks
